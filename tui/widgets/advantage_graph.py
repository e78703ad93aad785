"""Who was winning after each move."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count

from rich.text import Text
from textual import events
from textual.message import Message
from textual.reactive import reactive

from ai.study.review import Analyses, Judgement, prospect
from games.game import Side
from games.timeline import Timeline
from tui.drawing.canvas import Canvas
from tui.text.verdicts import first_colour
from tui.widgets.styled import Styled

_WIDEST_COLUMN = 4
_AXIS_WIDTH = 7
_ROWS = 5


class AdvantageGraph(Styled):
    """A bar for each position, up from the midline for one colour and down for the other."""

    DEFAULT_CSS = "AdvantageGraph { height: 6; padding: 0 1; }"

    analyses: reactive[Analyses] = reactive(dict)
    errors: reactive[Mapping[int, Judgement]] = reactive(dict)
    ply: reactive[int] = reactive(0)

    @dataclass
    class Chosen(Message):
        ply: int

    def __init__(self, timeline: Timeline) -> None:
        super().__init__()
        self._timeline = timeline

    @property
    def _span(self) -> int:
        return max(min(self.size.width - _AXIS_WIDTH, _WIDEST_COLUMN * len(self._timeline.positions)), 1)

    def _ply_at(self, x: int) -> int:
        return min(x, self._span - 1) * len(self._timeline.positions) // self._span

    def _column_of(self, ply: int) -> int:
        return _AXIS_WIDTH + (2 * ply + 1) * self._span // (2 * len(self._timeline.positions))

    def on_click(self, event: events.Click) -> None:
        self.post_message(self.Chosen(self._ply_at(max(event.x - self.gutter.left - _AXIS_WIDTH, 0))))

    def render(self) -> Text:
        palette, timeline = self.look.palette, self._timeline
        canvas = Canvas(max(self.size.width, _AXIS_WIDTH + 1), _ROWS + 1, self.look)
        view = timeline.game.view(timeline.positions[0])
        for row in range(_ROWS):
            canvas.text(_AXIS_WIDTH - 1, row, "|" if self.look.ascii else "│", palette.faint)
        for row, side in ((0, Side.FIRST), (_ROWS - 1, Side.SECOND)):
            canvas.text(0, row, self.look.side_name(view, side).rjust(_AXIS_WIDTH - 1), palette.sides[side])
        canvas.text(0, _ROWS // 2, "  even", palette.muted)
        canvas.text(0, _ROWS, "  move", palette.muted)
        for x in range(self._span):
            self._paint_column(canvas, x)
        self._paint_move_numbers(canvas)
        return canvas.as_text()

    def _paint_move_numbers(self, canvas: Canvas) -> None:
        palette, positions = self.look.palette, len(self._timeline.positions)
        marks = {self._column_of(ply): ("?", palette.bad) for ply in self.errors}
        marks[self._column_of(self.ply)] = "?" if self.ply in self.errors else "^", palette.accent
        steps = (step * 10**power for power in count() for step in (1, 2, 5))
        every = next(step for step in steps if step * self._span >= (len(str(positions)) + 3) * positions)
        for ply in range(0, positions, every):
            column = self._column_of(ply)
            if marks.keys().isdisjoint(range(column - 1, column + len(str(ply)) + 1)):
                canvas.text(column, _ROWS, str(ply), palette.muted)
        for column, (sign, colour) in marks.items():
            canvas.text(column, _ROWS, sign, colour, bold=True)

    def _paint_column(self, canvas: Canvas, x: int) -> None:
        palette, timeline, middle = self.look.palette, self._timeline.at(self._ply_at(x)), _ROWS // 2
        x += _AXIS_WIDTH
        canvas.text(x, middle, "-" if self.look.ascii else "─", palette.faint)
        if (mover := prospect(self.analyses.get(timeline.ply))) is None:
            return
        first = mover if first_colour(timeline) is timeline.to_move else mover.opposite
        side = Side.FIRST if first.score > 0.5 else Side.SECOND
        colour = (palette.sides if first.proved else palette.faded_sides)[side]
        per_row = 2 if self.look.tiled else 1
        for step in range(round(abs(2 * first.score - 1) * middle * per_row)):
            at = (middle + 1) * per_row + step if side else middle * per_row - 1 - step
            if self.look.tiled:
                canvas.pixel(x, at, colour)
            else:
                canvas.text(x, at, "#" if first.proved else ":", colour)
