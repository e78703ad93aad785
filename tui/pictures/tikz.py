"""A picture as a TikZ environment, for `\\input` in a document that loads the tikz package."""

from collections.abc import Sequence

from tui.pictures.shapes import Circle, Line, Point, Polygon, Shape, Words, box_of

_POINTS, _WIDEST = 22.0, 340.0
_FONT = r"\sffamily\fontsize{10}{10}\selectfont"
_SPECIAL = {
    **{char: rf"\{char}" for char in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "|": r"\textbar{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "-": "-{}",
    "`": r"\textasciigrave{}",
    '"': "''",
    "↑": r"$\uparrow$",
    "↓": r"$\downarrow$",
    "±": r"$\pm$",
}
_ESCAPES = str.maketrans(_SPECIAL)


def _name(colour: str | None) -> str:
    return f"c{colour[1:]}" if colour else "none"


def _path(points: Sequence[Point]) -> str:
    # Adding 0 turns -0.0 into 0.0.
    return " -- ".join(f"({round(x, 3) + 0:g},{round(y, 3) + 0:g})" for x, y in points)


def _command(shape: Shape, unit: float) -> str:
    match shape:
        case Circle(centre, radius, fill, stroke):
            return rf"\path[fill={_name(fill)},draw={_name(stroke)}] {_path([centre])} circle ({radius:g});"
        case Polygon(points, fill, stroke):
            return rf"\path[fill={_name(fill)},draw={_name(stroke)}] {_path(points)} -- cycle;"
        case Line(points, stroke, width):
            return rf"\draw[{_name(stroke)},line width={width * unit:.2f}pt] {_path(points)};"
        case Words(centre, text, size, fill):
            # Scaled, since not every font comes in every size.
            style = f"text={_name(fill)},scale={size * unit / 10:.3f}"
            return rf"\node[{style}] at {_path([centre])} {{{text.translate(_ESCAPES)}}};"


def as_tikz(shapes: Sequence[Shape], title: str) -> str:
    box = box_of(shapes)
    unit = min(_POINTS, _WIDEST / max(box.right - box.left, box.bottom - box.top, 1))
    colours = sorted(
        {colour for shape in shapes for part in ("fill", "stroke") if (colour := getattr(shape, part, None))}
    )
    style = rf"x={unit:.2f}pt,y=-{unit:.2f}pt,line cap=round,line join=round,font={_FONT}"
    return "\n".join(
        [
            f"% {title.translate(_ESCAPES)}",
            rf"\begin{{tikzpicture}}[{style}]",
            *(rf"\definecolor{{{_name(colour)}}}{{HTML}}{{{colour[1:].upper()}}}" for colour in colours),
            *(_command(shape, unit) for shape in shapes),
            "\\end{tikzpicture}\n",
        ]
    )
