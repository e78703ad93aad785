"""A position as a whole picture, with its caption."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from math import inf
from textwrap import wrap

from ai.analysis import Analysis, Outcome
from ai.figures import Connection, Pairing
from games.game import Move, Pick
from games.records import Record
from games.text import plain
from games.timeline import Timeline
from games.views import GridView
from tui.drawing.hint_marks import hint_marks, places_of
from tui.drawing.look import Look
from tui.drawing.scene import Hints, scene_of
from tui.drawing.signs import Role
from tui.pictures.boards import sheet_of
from tui.pictures.printing import PRINT_LOOK
from tui.pictures.shapes import Shape, Words, box_of, moved
from tui.pictures.sheet import Sheet
from tui.pictures.svg import as_svg
from tui.pictures.tikz import as_tikz
from tui.table.view import ALL_MOVES

WRITERS = {".svg": as_svg, ".tex": as_tikz}
_LONGEST_CAPTION, _LETTERS_A_UNIT = 600, 4.5


def picture(
    record: Record,
    suffix: str,
    look: Look,
    analysis: Analysis | None = None,
    *,
    numbered: bool = False,
    annotations: Sequence[tuple[Pick, str]] = (),
    move: Move | None = None,
    figures: Collection[str] = (),
    seconds: float = inf,
) -> str:
    """Return the text of a picture file. An analysis adds its marks, and says whether they are proved.

    `annotations` are a person's own marks, as a node holds them.
    `move` is a legal move to draw, and `figures` may hold `values`, `mex` and `thermograph`.
    """
    timeline = record.timeline
    look = Look.of("light", look.stone_set, look.orientation)
    if look.stone_set == PRINT_LOOK.stone_set:
        look = replace(look, palette=PRINT_LOOK.palette)
    marks = hint_marks(timeline, (), analysis, ALL_MOVES)
    if move is None and analysis and not _are_single_places(timeline, analysis, marks):
        move = analysis.best
    if move is not None:
        marks = replace(marks, moves=())
    sheet = sheet_of(
        replace(scene_of(timeline, numbered=numbered), hints=marks, annotations=annotations), look
    )
    names = [who.name for who in record.players]
    caption = [" - ".join(names) if all(names) else "", record.comment, *_legend(marks, analysis)]
    if move is not None:
        _draw_move(sheet, timeline, move)
        is_ringed = not sheet.places.keys().isdisjoint(places_of(timeline, move))
        caption.append(_about_move(timeline, move, analysis, is_ringed=is_ringed))
    below = _figures(sheet, timeline, figures, seconds) if figures else []
    box = box_of(sheet.shapes)
    width = max(int((box.right - box.left) * _LETTERS_A_UNIT), 30)
    lines = (line for text in caption for line in wrap(plain(text, _LONGEST_CAPTION), width))
    words = [Words((0, 0.5 * row), line, 0.36) for row, line in enumerate(lines)]
    return WRITERS[suffix](stacked(sheet.shapes, words, *below), plain(timeline.game.name))


def stacked(first: Sequence[Shape], *others: Sequence[Shape]) -> list[Shape]:
    """Return groups of shapes, each centred under the one before."""
    shapes = list(first)
    for group in filter(None, others):
        above, box = box_of(shapes), box_of(group)
        shift = (above.left + above.right - box.left - box.right) / 2
        shapes += moved(group, shift, above.bottom + 0.5 - box.top)
    return shapes


def _are_single_places(timeline: Timeline, analysis: Analysis, marks: Hints) -> bool:
    """Whether each marked move is one place. Marks for longer moves would run into each other."""
    first_few = analysis.ratings[: len(marks.moves)]
    return all(len(places_of(timeline, rating.move)) == 1 for rating in first_few)


def _legend(marks: Hints, analysis: Analysis | None) -> Iterator[str]:
    if marks.signed(Role.GOOD):
        yield "Ticks: proved to win."
    if marks.signed(Role.GUESS):
        yield "1, 2, 3: estimates, not proof."
    for proof in analysis.figures if analysis else ():
        if isinstance(proof, Connection | Pairing):
            after = f"After {proof.move}, the" if proof.move else "The"
            yield f"{after} winner answers each letter with its twin, and has room in any cells marked ~."


def _draw_move(sheet: Sheet, timeline: Timeline, move: Move) -> None:
    view = sheet.scene.view
    route = timeline.game.usual_route(timeline.position, move)
    sheet.ring(sorted(places_of(timeline, move)))
    if isinstance(view, GridView) and view.has_colours and len(set(route)) == len(route) == 2:
        sheet.arrow(*route)


def _about_move(timeline: Timeline, move: Move, analysis: Analysis | None, *, is_ringed: bool) -> str:
    words = timeline.game.describe(timeline.position, move)
    said = f"Ringed: {words}" if is_ringed else f"The move: {words}"
    if analysis is None:
        return said
    rating = analysis.rating(move)
    verdicts = {
        Outcome.WIN: "It is proved to win.",
        Outcome.LOSS: "It is proved to lose.",
        Outcome.DRAW: "It draws.",
    }
    if rating.outcome is not None:
        return f"{said} {verdicts[rating.outcome]}"
    return f"{said} That is an estimate, not proof." if move == analysis.best else said


def _figures(sheet: Sheet, timeline: Timeline, wanted: Collection[str], seconds: float) -> list[list[Shape]]:
    # Imported here, since the screen that exports a picture must not load the engine.
    from tui.pictures.mathematics import Mathematics, thermograph_shapes

    mathematics = Mathematics(timeline, sheet, seconds)
    drawings: dict[str, Callable[[], list[Shape]]] = {
        "values": mathematics.values,
        "mex": mathematics.mexes,
        "thermograph": lambda: thermograph_shapes(mathematics.total),
    }
    return [draw() for name, draw in drawings.items() if name in wanted]
