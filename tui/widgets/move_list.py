"""Every move of a game, each marked safe or unsafe."""

from collections.abc import Mapping

from rich.text import Text
from textual.reactive import reactive

from ai.core.analysis import Analysis, Outcome
from ai.study.review import Judgement
from games.timeline import Timeline
from tui.text.hints import percent
from tui.widgets.line_list import LineList
from tui.widgets.players import side_mark


class MoveList(LineList):
    """Row 0 is the start, and row n the position after move n."""

    analyses: reactive[Mapping[int, Analysis]] = reactive(dict)
    errors: reactive[Mapping[int, Judgement]] = reactive(dict)

    def __init__(self, timeline: Timeline) -> None:
        super().__init__()
        self._timeline = timeline
        self._margin = max(map(len, [*timeline.moves, "start"]))
        self.set_reactive(MoveList.index, timeline.ply)
        self.set_reactive(MoveList.length, len(timeline.positions))

    def row(self, ply: int, width: int) -> Text:
        timeline = self._timeline
        if ply == 0:
            return Text.assemble(" " * 6, "start".ljust(self._margin + 2), self._mark(0))
        mark = side_mark(timeline.at(ply), timeline.mover(ply - 1), self.look)
        return Text.assemble(
            f"{ply:>3} ", mark, f" {timeline.moves[ply - 1]:{self._margin}}  ", self._mark(ply)
        )

    def _mark(self, ply: int) -> tuple[str, str]:
        palette, analysis = self.look.palette, self.analyses.get(ply)
        if ply in self.errors:
            return "unsafe: mistake" if self.errors[ply].proved else "likely mistake", f"bold {palette.bad}"
        if analysis is None:
            return "...", palette.faint
        if analysis.outcome is None:
            return (
                "unknown" if analysis.chance is None else f"estimate {percent(1 - analysis.chance)}",
                palette.muted,
            )
        marks = {Outcome.LOSS: ("safe", palette.good), Outcome.WIN: ("unsafe", palette.muted)}
        return marks.get(analysis.outcome, ("draw", palette.muted))
