"""A picture as SVG."""

from collections.abc import Sequence
from xml.sax.saxutils import escape

from tui.pictures.shapes import Circle, Line, Point, Polygon, Shape, Words, box_of

_PIXELS, _MARGIN = 48, 0.3


def _number(length: float) -> str:
    # Adding 0 turns -0.0 into 0.0.
    return f"{round(length * _PIXELS, 1) + 0:g}"


def _points(points: Sequence[Point]) -> str:
    return " ".join(f"{_number(x)},{_number(y)}" for x, y in points)


def _element(shape: Shape) -> str:
    match shape:
        case Circle((x, y), radius, fill, stroke):
            place = f'cx="{_number(x)}" cy="{_number(y)}" r="{_number(radius)}"'
            return f'<circle {place} fill="{fill or "none"}" stroke="{stroke or "none"}"/>'
        case Polygon(points, fill, stroke):
            return (
                f'<polygon points="{_points(points)}" fill="{fill or "none"}" stroke="{stroke or "none"}"/>'
            )
        case Line(points, stroke, width):
            pen = f'stroke="{stroke}" stroke-width="{_number(width)}"'
            return f'<polyline points="{_points(points)}" fill="none" {pen}/>'
        case Words((x, y), text, size, fill):
            place = f'x="{_number(x)}" y="{_number(y + 0.35 * size)}" font-size="{_number(size)}"'
            return f'<text {place} fill="{fill}">{escape(text)}</text>'


def as_svg(shapes: Sequence[Shape], title: str) -> str:
    left, top, right, bottom = box_of(shapes)
    width, height = _number(right - left + 2 * _MARGIN), _number(bottom - top + 2 * _MARGIN)
    corner = f"{_number(left - _MARGIN)} {_number(top - _MARGIN)}"
    frame = f'width="{width}" height="{height}" viewBox="{corner} {width} {height}"'
    style = 'font-family="sans-serif" text-anchor="middle" stroke-linecap="round" stroke-linejoin="round"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {frame} {style}>'
    # Characters past ASCII become references, so that the file reads the same in any encoding.
    text = "\n".join([opening, f"<title>{escape(title)}</title>", *map(_element, shapes), "</svg>\n"])
    return text.encode("ascii", "xmlcharrefreplace").decode()
