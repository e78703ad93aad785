"""A position as a whole picture, with its caption."""

from dataclasses import replace
from textwrap import wrap

from ai.analysis import Analysis
from ai.figures import Connection, Pairing
from games.records import Record
from games.text import plain
from tui.drawing.hint_marks import hint_marks
from tui.drawing.look import Look
from tui.drawing.scene import scene_of
from tui.drawing.signs import Role
from tui.pictures.boards import shapes_of
from tui.pictures.shapes import Words, box_of
from tui.pictures.svg import as_svg
from tui.pictures.tikz import as_tikz
from tui.table.view import ALL_MOVES

WRITERS = {".svg": as_svg, ".tex": as_tikz}
_LONGEST_CAPTION, _LETTERS_A_UNIT = 600, 4.5


def picture(
    record: Record, suffix: str, look: Look, analysis: Analysis | None = None, *, numbered: bool = False
) -> str:
    """Return the text of a picture file. An analysis adds its marks, and says whether they are proved."""
    timeline = record.timeline
    look = Look.of("light", look.stone_set, look.orientation)
    marks = hint_marks(timeline, (), analysis, ALL_MOVES)
    shapes = shapes_of(replace(scene_of(timeline, numbered=numbered), hints=marks), look)
    names = [who.name for who in record.players]
    caption = [" - ".join(names)] if all(names) else []
    caption.append(record.comment)
    if marks.signed(Role.GOOD):
        caption.append("Green: proved to win.")
    if marks.signed(Role.GUESS):
        caption.append("1, 2, 3: estimates, not proof.")
    for proof in analysis.figures if analysis else ():
        if isinstance(proof, Connection | Pairing):
            after = f"After {proof.move}, the" if proof.move else "The"
            caption.append(
                f"{after} winner answers each letter with its twin, and has room in any cells marked ~."
            )
    box = box_of(shapes)
    width = max(int((box.right - box.left) * _LETTERS_A_UNIT), 30)
    lines = (line for text in caption for line in wrap(plain(text, _LONGEST_CAPTION), width))
    shapes += [
        Words(((box.left + box.right) / 2, box.bottom + 0.7 + 0.5 * row), line, 0.36)
        for row, line in enumerate(lines)
    ]
    return WRITERS[suffix](shapes, plain(timeline.game.name))
