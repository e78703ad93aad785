"""Gives help in steps, and asks the engine for the lines and the answers that it needs."""

from dataclasses import replace
from functools import reduce
from typing import TYPE_CHECKING

from ai.analysis import Outcome, Rating, Stage
from ai.core.question import Limits, Question, Want
from ai.worker import Channel
from games.game import Move
from games.timeline import Timeline
from tui.table.help import Help, Step
from tui.table.house import HintMode

if TYPE_CHECKING:
    from tui.table.table import Table

_LOOK_AHEAD = Limits(seconds=3.0)


class Helper:
    def __init__(self, table: "Table") -> None:
        self._table = table
        self.help = Help()

    def forget(self) -> None:
        self.help = Help()
        self._table.errand("help", None)

    def go_further(self) -> str:
        """Take the next step of help, or say why not. After the last, the help is put away."""
        if refusal := self._table.policy.grant_help():
            return refusal
        step = (
            max(self.help.step, Step.MOVE)
            if self._table.policy.hint_mode is HintMode.FULL
            else self.help.step
        )
        if (
            step is Step.MOVE
            and self._table.analysis
            and self._table.analysis.best
            and (self._table.analysis.best_is_proved or self._table.analysis.line)
        ):
            self._begin_line(self._table.analysis.best, proved=self._table.analysis.outcome is not None)
        else:
            self.put_at(Step(step + 1) if step < Step.MOVE else Step.NONE)
        return ""

    def put_at(self, step: Step) -> None:
        self.help = Help(step)
        self._table.errand("help", None)
        self._table.refresh()

    def step_line(self, by: int) -> str:
        """Go along the best line, or along the refutation in view, without changing the game."""
        line, analysis, refutation = self.help.line, self._table.analysis, self.help.refutation
        if line is not None and line.ply + by <= self._table.state.timeline.ply:
            self.put_at(Step.MOVE)
        elif line is not None:
            self.help = replace(self.help, line=line.at(line.ply + by))
            self._table.refresh()
        elif refusal := self._table.policy.grant_help():
            return refusal
        elif refutation is not None and refutation.reply:
            self._begin_line(refutation.move, proved=True)
        elif analysis is not None and analysis.best and (analysis.best_is_proved or analysis.line):
            self._begin_line(analysis.best, proved=analysis.outcome is not None)
        else:
            return "No line is known here yet."
        return ""

    def _begin_line(self, move: Move, *, proved: bool) -> None:
        line = self._table.state.timeline.play(move)
        self.help = Help(Step.LINE, line, line_is_proved=proved)
        self._table.errand("help", self._follow_line(line))
        self._table.refresh()

    async def _follow_line(self, start: Timeline) -> None:
        expected = self._table.analysis.line if self._table.analysis else ()
        moves = () if self.help.line_is_proved else expected[1:]
        if self.help.line_is_proved:
            async for analysis in self._table.analyses(Channel.MOVE, Question(start, Want.LINE, _LOOK_AHEAD)):
                moves = analysis.line
        line = reduce(Timeline.play, moves, start).at(start.ply)
        self.help = replace(self.help, line=line, line_is_whole=True)
        self._table.refresh()

    def point(self, move: Move | None) -> None:
        """The player is pointing at a move, and may be shown what beats it."""
        if move != self.help.pointed and self.help.line is None:
            self.help = replace(self.help, pointed=move, refutation=None)
            self._table.errand("help", None)
            self.refute()

    def refute(self) -> None:
        move, analysis = self.help.pointed, self._table.analysis
        if (
            move is None
            or analysis is None
            or self.help.refutation
            or not self._table.policy.shows_refutations
        ):
            return
        rating = analysis.rating(move)
        if rating.outcome is Outcome.LOSS or (analysis.outcome and rating.outcome is None):
            self.help = replace(self.help, refutation=rating)
            self._table.errand("help", None if rating.reply else self._find_reply(move))

    async def _find_reply(self, move: Move) -> None:
        after = self._table.state.timeline.play(move)
        async for analysis in self._table.analyses(Channel.MOVE, Question(after, Want.REPLY, _LOOK_AHEAD)):
            if analysis.outcome is Outcome.WIN and analysis.stage is Stage.SETTLED:
                self.help = replace(self.help, refutation=Rating(move, Outcome.LOSS, reply=analysis.best))
                self._table.refresh()
