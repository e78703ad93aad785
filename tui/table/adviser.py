"""The adviser holds the engine's analysis of a position, and gives it out as help, a level at a time."""

from collections.abc import AsyncIterator, Callable
from dataclasses import replace
from functools import reduce
from time import monotonic

from ai.analysis import Analysis, Outcome, Rating, Stage
from ai.core.question import Limits, Question, Want
from ai.worker import Channel
from games.game import Move
from games.timeline import Timeline
from tui.table.background import BackgroundTasks
from tui.table.help import Help, HelpLevel

_SPARING_SECONDS = 5.0
_LOOK_AHEAD = Limits(seconds=3.0)
Ask = Callable[[Channel, Question], AsyncIterator[Analysis]]
"""Puts a question to the engine, and returns ever better analyses."""


class Adviser:
    """Holds the analysis, and the help that was asked for. The policy says whether the player may ask."""

    def __init__(
        self, timeline: Timeline, ask: Ask, tasks: BackgroundTasks, changed: Callable[[], None]
    ) -> None:
        self.analysis: Analysis | None = None
        self.help = Help()
        self._timeline = timeline
        self._ask = ask
        self._tasks = tasks
        self._changed = changed

    # The analysis

    def turn_to(self, timeline: Timeline) -> None:
        """Forget the last position, and advise on this one from now on."""
        self._timeline = timeline
        self.analysis = None
        self.withdraw_help()

    def analyse(self, question: Question, *, sparingly: bool = False) -> None:
        """Ask the engine, and keep each better analysis as it comes, or `sparingly` only a few of them."""
        self._tasks.start("hint", self._keep_analyses(question, _SPARING_SECONDS if sparingly else 0))

    def stop_analysing(self) -> None:
        self._tasks.cancel("hint")

    async def _keep_analyses(self, question: Question, seconds_between: float) -> None:
        next_at = monotonic()
        async for analysis in self._ask(Channel.HINT, question):
            is_new_proof = analysis.outcome and not (self.analysis and self.analysis.outcome)
            if analysis.stage is not Stage.SEARCHING or is_new_proof or monotonic() >= next_at:
                next_at = monotonic() + seconds_between
                self.analysis = analysis
                self._changed()

    # The levels of help

    def set_level(self, level: HelpLevel) -> None:
        self.help = Help(level)
        self._tasks.cancel("help")

    def withdraw_help(self) -> None:
        self.set_level(HelpLevel.NONE)

    def next_level(self, *, move_is_shown: bool) -> HelpLevel:
        """Return the level that the player gets by asking again. After the last, the help is put away."""
        level = max(self.help.level, HelpLevel.MOVE) if move_is_shown else self.help.level
        if self.analysis is not None and self.analysis.stage is Stage.PREPARING:
            return max(level, HelpLevel.NUDGE)
        if level < HelpLevel.MOVE:
            return HelpLevel(level + 1)
        if level is HelpLevel.MOVE and self._first_move_of_line() is not None:
            return HelpLevel.LINE
        return HelpLevel.NONE

    def give(self, level: HelpLevel) -> None:
        move = self._first_move_of_line()
        if level is HelpLevel.LINE and move is not None and self.analysis is not None:
            self._begin_line_with(move, proved=self.analysis.outcome is not None)
        else:
            self.set_level(level)

    # A line of play, which is looked at without changing the game

    def step_along_line(self, by: int) -> None:
        """Go on or back along the line in view. Going back past its start leaves it."""
        line = self.help.line
        if line is None:
            return
        if line.ply + by <= self._timeline.ply:
            self.set_level(HelpLevel.MOVE)
        else:
            self.help = replace(self.help, line=line.at(line.ply + by))

    def _first_move_of_line(self) -> Move | None:
        """Return the losing move that is pointed at, or else the best move, if a line is known for it."""
        analysis, refutation = self.analysis, self.help.refutation
        if analysis is None:
            return None
        if refutation is not None and refutation.reply and analysis.outcome is not None:
            return refutation.move
        return analysis.best if analysis.best_is_proved or analysis.line else None

    def _begin_line_with(self, move: Move, *, proved: bool) -> None:
        line = self._timeline.play(move)
        self.help = Help(HelpLevel.LINE, line, line_is_proved=proved)
        self._tasks.start("help", self._complete_line(line))

    async def _complete_line(self, start: Timeline) -> None:
        moves: tuple[Move, ...] = ()
        if self.help.line_is_proved:
            async for analysis in self._ask(Channel.MOVE, Question(start, Want.LINE, _LOOK_AHEAD)):
                moves = analysis.line
        elif self.analysis is not None:
            moves = self.analysis.line[1:]
        line = reduce(Timeline.play, moves, start).at(start.ply)
        self.help = replace(self.help, line=line, line_is_whole=True)
        self._changed()

    # The move under the pointer

    def point(self, move: Move | None) -> None:
        if move != self.help.pointed and self.help.line is None:
            self.help = replace(self.help, pointed=move, refutation=None)
            self._tasks.cancel("help")

    def refute_pointed_move(self) -> None:
        """Show what beats the move under the pointer, if it loses. The engine is asked if need be."""
        move = self.help.pointed
        if move is None or self.analysis is None or self.help.refutation is not None:
            return
        rating = self.analysis.rating(move)
        may_lose = self.analysis.outcome is not None and rating.outcome is None
        if rating.outcome is Outcome.LOSS or may_lose:
            self.help = replace(self.help, refutation=rating)
            if not rating.reply:
                self._tasks.start("help", self._find_reply(move))

    async def _find_reply(self, move: Move) -> None:
        question = Question(self._timeline.play(move), Want.REPLY, _LOOK_AHEAD)
        async for analysis in self._ask(Channel.MOVE, question):
            if analysis.outcome is Outcome.WIN and analysis.stage is Stage.SETTLED:
                self.help = replace(self.help, refutation=Rating(move, Outcome.LOSS, reply=analysis.best))
                self._changed()
