"""Every move of a game, each marked safe or unsafe."""

from collections.abc import Mapping

from rich.text import Text
from textual.reactive import var

from ai.analysis import Analysis, Outcome
from ai.review import Judgement
from games.timeline import Timeline
from tui.hint_text import percent
from tui.widgets.players import side_mark
from tui.widgets.rows import Rows
from tui.widgets.styled import Styled


class MoveList(Rows, Styled):
    """Row 0 is the start, and row n the position after move n."""

    analyses: var[Mapping[int, Analysis]] = var(dict)
    errors: var[Mapping[int, Judgement]] = var(dict)

    def __init__(self, timeline: Timeline) -> None:
        super().__init__(*[""] * len(timeline.positions), markup=False, compact=True)
        self._timeline = timeline
        self._margin = max(map(len, [*timeline.moves, "start"]))

    def on_mount(self) -> None:
        self.call_later(self.watch_look)
        self.highlighted = self._timeline.ply

    def watch_look(self) -> None:
        for ply in range(self.option_count):
            self.replace_option_prompt_at_index(ply, self._row(ply))

    def watch_analyses(self, before: Mapping[int, Analysis], analyses: Mapping[int, Analysis]) -> None:
        for ply, analysis in analyses.items():
            if before.get(ply) is not analysis:
                self.replace_option_prompt_at_index(ply, self._row(ply))

    def watch_errors(self, before: Mapping[int, Judgement], errors: Mapping[int, Judgement]) -> None:
        for ply in before.keys() ^ errors.keys():
            self.replace_option_prompt_at_index(ply, self._row(ply))

    def _row(self, ply: int) -> Text:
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
