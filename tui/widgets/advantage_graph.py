"""Who was winning after each move."""

from collections.abc import Mapping
from dataclasses import dataclass

from rich.text import Text
from textual import events
from textual.message import Message
from textual.reactive import reactive

from ai.study.review import Analyses, Judgement, prospect
from games.game import Side
from games.timeline import Timeline
from tui.drawing.canvas import Canvas
from tui.widgets.styled import Styled

_WIDEST_COLUMN, _LEGEND_WIDTH = 4, 16


class AdvantageGraph(Styled):
    """A column for each position, shared between the colours. Estimates are faded or in small letters."""

    DEFAULT_CSS = "AdvantageGraph { height: 4; padding: 0 1; }"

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
        positions = len(self._timeline.positions)
        room = (
            self.size.width - _LEGEND_WIDTH
            if positions <= self.size.width - _LEGEND_WIDTH
            else self.size.width
        )
        return max(min(room, _WIDEST_COLUMN * positions), 1)

    def _ply_at(self, x: int) -> int:
        return min(x, self._span - 1) * len(self._timeline.positions) // self._span

    def _column_of(self, ply: int) -> int:
        return (2 * ply + 1) * self._span // (2 * len(self._timeline.positions))

    def on_click(self, event: events.Click) -> None:
        self.post_message(self.Chosen(self._ply_at(max(event.x - self.gutter.left, 0))))

    def render(self) -> Text:
        palette, rows = self.look.palette, max(self.size.height - 1, 1)
        canvas = Canvas(self.size.width, rows + 1, self.look)
        for x in range(min(self._span, canvas.width)):
            self._paint_column(canvas, x, rows)
        for ply in self.errors:
            canvas.text(self._column_of(ply), rows, "?", palette.bad, bold=True)
        canvas.text(
            self._column_of(self.ply),
            rows,
            "?" if self.ply in self.errors else "^",
            palette.accent,
            bold=True,
        )
        if canvas.width - self._span >= _LEGEND_WIDTH:
            canvas.text(self._span + 1, 0, "Who was winning", palette.muted)
            canvas.text(self._span + 1, 1, "? is a mistake", palette.muted)
        lines = (
            Text.assemble(*((char, f"{ink} on {paper}") for char, ink, paper, _ in row))
            for row in canvas.rows
        )
        return Text("\n").join(lines)

    def _paint_column(self, canvas: Canvas, x: int, rows: int) -> None:
        palette, timeline = self.look.palette, self._timeline.at(self._ply_at(x))
        if (mover := prospect(self.analyses.get(timeline.ply))) is None:
            canvas.text(x, rows // 2, ".", palette.faint)
            return
        first = (
            mover
            if timeline.game.colour(timeline.position, timeline.to_move) is Side.FIRST
            else mover.opposite
        )
        colours = palette.sides if first.proved else palette.faded_sides
        steps = 2 * rows if self.look.tiled else rows
        for step in range(steps):
            side = Side.FIRST if steps - step <= round(first.score * steps) else Side.SECOND
            if self.look.tiled:
                canvas.pixel(x, step, colours[side])
            else:
                canvas.text(x, step, ("XO" if first.proved else "xo")[side], colours[side])
