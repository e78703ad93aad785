"""Every move of a game, each with who was winning after it."""

from collections.abc import Mapping

from rich.text import Text
from textual.reactive import reactive

from ai.analysis import Analysis
from ai.study.review import Judgement
from games.timeline import Timeline
from tui.text.verdicts import first_colour, in_brief, name_of, percent, side_mark
from tui.widgets.line_list import LineList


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
        timeline, room = self._timeline, width - self._margin - 8
        if ply == 0:
            return Text.assemble(" " * 6, "start".ljust(self._margin + 2), self._mark(0, room))
        mark = side_mark(timeline.at(ply), timeline.mover(ply - 1), self.look)
        return Text.assemble(
            f"{ply:>3} ", mark, f" {timeline.moves[ply - 1]:{self._margin}}  ", self._mark(ply, room)
        )

    def _mark(self, ply: int, room: int) -> Text:
        palette, analysis, timeline = self.look.palette, self.analyses.get(ply), self._timeline.at(ply)
        if ply in self.errors:
            return Text("mistake" if self.errors[ply].proved else "likely mistake", f"bold {palette.bad}")
        if analysis is None:
            return Text("...", palette.faint)
        if analysis.outcome is not None:
            return Text(*in_brief(timeline, analysis.outcome, self.look, room))
        if analysis.chance is None:
            return Text("not known", palette.muted)
        side = first_colour(timeline)
        chance = analysis.chance if side is timeline.to_move else 1 - analysis.chance
        return Text(f"{name_of(timeline, side, self.look)} ~{percent(chance)}", palette.muted)
