"""Heaps as rows of counters, coins or pins."""

from functools import lru_cache, partial
from typing import NamedTuple

from games.game import Pick
from games.heaps.heaps import locate
from games.text import letters
from games.views import HeapsView, counter_name
from tui.drawing.canvas import Canvas, Disc, Drawing, Point
from tui.drawing.look import Look
from tui.drawing.pieces import HUGE, LARGE, MEDIUM, SMALL, paint_counter, paint_pin, paint_taken, pin_foot
from tui.drawing.scene import Scene


class Scale(NamedTuple):
    across: int
    down: int
    middle: int
    """The row, among those of one line, on which the signs are written."""
    disc: Disc = ()


_DISCS = (
    Scale(15, 8, 3, HUGE),
    Scale(10, 5, 2, LARGE),
    Scale(8, 4, 2, MEDIUM),
    Scale(7, 4, 2, MEDIUM),
    Scale(6, 3, 1, SMALL),
    Scale(5, 3, 1, SMALL),
)
_PINS = (
    Scale(12, 10, 5, HUGE),
    Scale(8, 8, 3, LARGE),
    Scale(6, 5, 2, MEDIUM),
    Scale(4, 5, 2, MEDIUM),
    Scale(4, 4, 1, SMALL),
    Scale(3, 4, 1, SMALL),
)
_SIGNS = (Scale(4, 2, 0), Scale(3, 2, 0), Scale(2, 2, 0), Scale(2, 1, 0))
_MOST_LINES_OF_DISCS = 5
_LONG_ROW = 10
_ALL_GONE = "Nothing is left to take."
Layout = list[list[Point]]
"""The centre of each place of each heap."""


def heap_drawings(view: HeapsView, scene: Scene, look: Look, width: int) -> list[Drawing]:
    if not view.heaps:
        return [
            Drawing(len(_ALL_GONE), 1, lambda canvas, _: canvas.text(0, 0, _ALL_GONE, look.palette.muted))
        ]
    lengths = [max(size, room, 1) for size, room in zip(view.heaps, view.room, strict=True)]
    for heap, place in map(locate, scene.last):
        lengths[heap] = max(lengths[heap], place)
    margin = len(_label(view, len(lengths) - 1, max(lengths))) + 2
    scales: tuple[Scale, ...] = _SIGNS
    if look.tiled:
        scales = (_DISCS if view.fallen is None else _PINS) + _SIGNS
    # Heaps are easiest to compare when each is one line, so only a lone long row is wrapped by choice.
    may_wrap = not view.lettered or (view.fallen is None and len(lengths) <= 2 and max(lengths) >= _LONG_ROW)
    drawings = []
    for scale in scales:
        layout = _lay_out(tuple(lengths), scale, margin, width, scene.hints.grouping)
        lines = layout[-1][-1][1] // scale.down + 1
        if may_wrap:
            wraps_badly = lines > _MOST_LINES_OF_DISCS and scale in _DISCS
        else:
            wraps_badly = lines > len(lengths) and scale not in _SIGNS[-2:]
        if not wraps_badly:
            right = max(max(heap)[0] for heap in layout) + scale.across // 2 + 1
            paint = partial(_paint, view, layout, scale)
            drawings.append(
                Drawing(right, lines * scale.down, paint, len(scale.disc) + 1 if scale.disc else scale.down)
            )
    return drawings


def _standing(view: HeapsView, heap: int) -> int:
    """Return how many counters a heap has, or how many pins of a row still stand."""
    places = range(1, view.heaps[heap] + 1)
    if not view.fallen:
        return len(places)
    return sum(counter_name(heap, place) not in view.fallen for place in places)


def _label(view: HeapsView, heap: int, size: int) -> str:
    """Return the letter and the size that stand before a heap."""
    if not view.lettered:
        return ""
    digits = len(str(max(*view.heaps, *view.room)))
    return f"{letters(heap)} {size:>{digits}}"


@lru_cache(maxsize=32)
def _lay_out(
    lengths: tuple[int, ...], scale: Scale, margin: int, width: int, grouping: tuple[int, int] | None
) -> Layout:
    """Return the centre of each place. Long heaps wrap, between groups where there are any."""
    room = max(width - margin - 2, scale.across)
    period, before = grouping or (1, 0)
    gap = max(scale.across // 2, 2) if grouping else 0
    groups = (room + gap) // (period * scale.across + gap)
    per_line = groups * period or room // scale.across
    # Coins before the first group sit at the end of a group of their own, so that the groups line up.
    skipped = -before % period if groups and lengths[0] > per_line - period + before else 0
    shift = -(before + skipped) % period
    layout = []
    top = 0
    for length in lengths:
        centres = []
        for index in range(length):
            line, column = divmod(index + skipped, per_line)
            gaps = (column + shift) // period if groups else 0
            x = margin + column * scale.across + gaps * gap + scale.across // 2
            centres.append((x, top + line * scale.down + scale.middle))
        layout.append(centres)
        top += ((length + skipped - 1) // per_line + 1) * scale.down
    return layout


def _paint(view: HeapsView, layout: Layout, scale: Scale, canvas: Canvas, scene: Scene) -> None:
    palette = canvas.look.palette
    for heap, centres in enumerate(layout):
        if view.lettered:
            canvas.text(0, centres[0][1], _label(view, heap, _standing(view, heap)), palette.muted)
            canvas.text(0, centres[0][1], letters(heap), palette.text, bold=True)
        for place, centre in enumerate(centres, 1):
            pick = counter_name(heap, place)
            if centre[1] not in canvas.in_sight:
                canvas.centres[pick] = centre
                continue
            canvas.place(pick, centre, scale.across, scale.down)
            if pick in scene.hints.region and canvas.look.tiled:
                canvas.block(centre, scale.across, len(scale.disc) + 1, palette.region)
            if (
                view.fallen is not None
                and scale.across > 2
                and (place in (1, len(centres)) or place % 5 == 0)
            ):
                below = (pin_foot(scale.disc) + 1) // 2 if scale.disc else 1
                canvas.sign((centre[0], centre[1] + below), str(place), palette.faint, bold=False)
            if place <= view.heaps[heap] and pick not in (view.fallen or ()):
                _paint_standing(view, scale, canvas, scene, pick, centre)
            else:
                _paint_gone(view, scale, canvas, scene, pick, centre)
    if view.splits:
        _paint_split_or_merge(layout, scale, canvas, scene)


def _paint_standing(
    view: HeapsView, scale: Scale, canvas: Canvas, scene: Scene, pick: Pick, centre: Point
) -> None:
    look, palette = canvas.look, canvas.look.palette
    bright, faded = (palette.counter, palette.faded_counter) if view.lettered else palette.coin
    usual = faded if scene.legal is not None and pick not in scene.legal else bright
    if view.fallen is not None and scale.across > 2:
        paint_pin(canvas, scene, pick, centre, scale.disc, usual)
    elif scale.across < 3 and scene.is_picked(pick) and pick != scene.cursor and look.needs_shapes:
        # The counters are too close together for brackets, so show the mark that taking them would leave.
        canvas.sign(centre, look.taken, palette.sides[scene.mover])
    else:
        paint_counter(
            canvas, scene, pick, centre, scale.disc, usual, _counter_label(view, scale, scene, pick)
        )


def _counter_label(view: HeapsView, scale: Scale, scene: Scene, pick: Pick) -> str:
    heap, place = locate(pick)
    if view.splits and place == 1 and len(view.heaps) > 1 and scene.legal is not None:
        return "+"
    if place < len(scene.hints.values):
        return str(scene.hints.values[place])
    if scene.hints.bundles and scale.disc:
        return str(_bundle_of(place, view.heaps[heap]))
    return str(place) if scale.disc and not view.lettered else ""


def _bundle_of(place: int, size: int) -> int:
    """Return the size of the bundle that holds a counter. The largest bundle lies on the left."""
    bundle = 1 << (size.bit_length() - 1)
    return bundle if place <= bundle else _bundle_of(place - bundle, size - bundle)


def _paint_gone(
    view: HeapsView, scale: Scale, canvas: Canvas, scene: Scene, pick: Pick, centre: Point
) -> None:
    look = canvas.look
    if pick in scene.last:
        disc = scale.disc if view.fallen is None else ()
        canvas.disc(centre, disc, look.palette.board[1])
        paint_taken(canvas, scene, pick, centre, disc)
    elif view.shows_taken or pick == scene.cursor:
        canvas.sign(centre, look.stones[0], look.palette.faint, scene.brackets(pick, look), bold=False)


def _paint_split_or_merge(layout: Layout, scale: Scale, canvas: Canvas, scene: Scene) -> None:
    """Draw the cut of a split that is pointed at or advised, and the brace between heaps that would merge."""
    look, palette = canvas.look, canvas.look.palette
    changes = [
        (move.effect, scene.hint_colour(min(move.effect), palette))
        for move in scene.hints.moves
        if move.effect
    ]
    changes.append((scene.preview | scene.chosen, palette.sides[scene.mover]))
    for places, colour in changes:
        starts: dict[int, int] = {}
        for heap, place in sorted(map(locate, places), reverse=True):
            if heap < len(layout) and place <= len(layout[heap]):
                starts[heap] = place
        centres = [layout[heap][place - 1] for heap, place in starts.items()]
        if len(centres) == 2:
            (x, bottom), (_, top) = centres
            _paint_brace(canvas, x - scale.across // 2 - 1, top, bottom, colour or palette.text)
        elif len(centres) == 1 and min(starts.values()) > 1:
            x, y = centres[0]
            reach = len(scale.disc) // 2 + 1 if scale.disc else 0
            for row in range(y - reach, y + reach + 1):
                bar = "|" if look.ascii else "┃"
                canvas.put(x - (scale.across + 1) // 2, row, (bar, palette.accent, palette.background, True))


def _paint_brace(canvas: Canvas, x: int, top: int, bottom: int, colour: str) -> None:
    upper, side, lower = "+|+" if canvas.look.ascii else "┏┃┗"
    for y in range(top, bottom + 1):
        canvas.text(x, y, {top: upper, bottom: lower}.get(y, side), colour, bold=True)
