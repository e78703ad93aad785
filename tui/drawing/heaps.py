"""Heaps as rows of counters."""

from functools import lru_cache, partial
from typing import NamedTuple

from games.heaps.heaps import locate
from games.text import letters
from games.views import HeapsView, Piece, counter_name
from tui.drawing.canvas import Canvas, Disc, Drawing, Point
from tui.drawing.look import Look
from tui.drawing.pieces import LARGE, MEDIUM, SMALL, brackets, paint_piece, paint_pin, paint_taken
from tui.drawing.scene import Scene


class Scale(NamedTuple):
    across: int
    down: int
    disc: Disc


DISCS = (
    Scale(10, 5, LARGE),
    Scale(8, 4, MEDIUM),
    Scale(7, 4, MEDIUM),
    Scale(6, 3, SMALL),
    Scale(5, 3, SMALL),
)
PINS = (Scale(6, 5, MEDIUM), Scale(4, 5, MEDIUM), Scale(4, 4, SMALL), Scale(3, 4, SMALL))
SIGNS = (Scale(4, 2, ()), Scale(3, 2, ()), Scale(2, 2, ()), Scale(2, 1, ()))
MOST_LINES_OF_DISCS, _LONG_ROW = 5, 10
_ALL_GONE = "Nothing is left to take."
Layout = list[list[Point]]


def heap_drawings(view: HeapsView, scene: Scene, look: Look, width: int) -> list[Drawing]:
    if not view.heaps:
        return [
            Drawing(len(_ALL_GONE), 1, lambda canvas, _: canvas.text(0, 0, _ALL_GONE, look.palette.muted))
        ]
    lengths = [max(size, room, 1) for size, room in zip(view.heaps, view.room, strict=True)]
    for heap, place in map(locate, scene.last):
        lengths[heap] = max(lengths[heap], place)
    margin = len(_label(view, len(lengths) - 1, max(lengths, default=0))) + 1
    drawings = []
    for scale in ((DISCS if view.fallen is None else PINS) if look.tiled else ()) + SIGNS:
        layout = _lay_out(tuple(lengths), scale, margin, width, scene.hints.grouping)
        lines = layout[-1][-1][1] // scale.down + 1
        if view.lettered and (len(lengths) > 2 or view.fallen is not None or max(lengths) < _LONG_ROW):
            wraps_badly = lines > len(lengths) and scale not in SIGNS[-2:]
        else:
            wraps_badly = lines > MOST_LINES_OF_DISCS and scale in DISCS
        if not wraps_badly:
            right = max(max(heap)[0] for heap in layout) + scale.across // 2 + 1
            drawings.append(Drawing(right, max(lines, 1) * scale.down, partial(_paint, view, layout, scale)))
    return drawings


def _label(view: HeapsView, heap: int, size: int) -> str:
    return (
        f"{letters(max(heap, 0))} {size:>{len(str(max((*view.heaps, *view.room, 0))))}}"
        if view.lettered
        else ""
    )


@lru_cache(maxsize=32)
def _lay_out(
    lengths: tuple[int, ...], scale: Scale, margin: int, width: int, grouping: tuple[int, int] | None
) -> Layout:
    """The centre of each place. Long heaps wrap, between groups where there are any."""
    room = max(width - margin - 2, scale.across)
    period, before = grouping or (1, 0)
    gap = max(scale.across // 2, 2) if grouping else 0
    groups = (room + gap) // (period * scale.across + gap)
    per_line = groups * period or room // scale.across
    # Coins before the first group sit at the end of a group of their own, so that the groups line up.
    skipped = -before % period if groups and lengths[0] > per_line - period + before else 0
    layout, top = [], 0
    for length in lengths:
        centres = []
        for index in range(length):
            line, column = divmod(index + skipped, per_line)
            gaps = (column + -(before + skipped) % period) // period if groups else 0
            x = margin + column * scale.across + gaps * gap + scale.across // 2
            centres.append(
                (x, top + line * scale.down + (scale.down - 1) // 2 + (scale.down == 4 and scale not in PINS))
            )
        layout.append(centres)
        top += ((length + skipped - 1) // per_line + 1) * scale.down
    return layout


def _paint(view: HeapsView, layout: Layout, scale: Scale, canvas: Canvas, scene: Scene) -> None:
    look, palette = canvas.look, canvas.look.palette
    for heap, (size, centres) in enumerate(zip(view.heaps, layout, strict=True)):
        canvas.text(0, centres[0][1], _label(view, heap, size), palette.muted)
        canvas.text(0, centres[0][1], letters(heap) if view.lettered else "", palette.text, bold=True)
        for place, centre in enumerate(centres, 1):
            pick = counter_name(heap, place)
            if centre[1] not in canvas.in_sight:
                canvas.centres[pick] = centre
                continue
            canvas.place(pick, centre, scale.across, scale.down)
            stands = place <= size and pick not in (view.fallen or ())
            faded = scene.legal is not None and pick not in scene.legal
            if view.fallen is not None and scale.across > 2 and (place in (1, len(centres)) or not place % 5):
                canvas.sign(
                    (centre[0], centre[1] + 1 + bool(scale.disc)), str(place), palette.faint, bold=False
                )
            if stands and view.fallen is not None and scale.across > 2:
                paint_pin(canvas, scene, pick, centre, scale.disc, faded=faded)
            elif stands and scale.across < 3 and pick in scene.preview | scene.chosen:
                # Too close together for brackets, so show the mark that taking them would leave.
                around = "[]" if pick == scene.cursor else ""
                canvas.sign(centre, look.taken, palette.sides[scene.mover], around)
            elif stands:
                label = "" if view.lettered else str(place)
                paint_piece(
                    canvas,
                    scene,
                    pick,
                    centre,
                    Piece.NEUTRAL,
                    scale.disc,
                    faded=faded,
                    coin=label,
                    value="".join(map(str, scene.hints.values[place : place + 1])),
                    roomy=scale.across > 2,
                )
            elif pick in scene.last:
                canvas.disc(centre, scale.disc if view.fallen is None else (), palette.board[1])
                paint_taken(canvas, scene, pick, centre, scale.disc if view.fallen is None else ())
            elif view.shows_taken or pick == scene.cursor:
                canvas.sign(centre, look.stones[0], palette.faint, brackets(scene, pick), bold=False)
