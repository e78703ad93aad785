"""A table runs a game under a policy: it asks the engine for the computer's moves and for hints."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass, field, replace

from ai.analysis import Analysis, Outcome, Stage
from ai.core.question import Limits, Question, Want
from ai.native.cores import usual_threads
from ai.outside.names import Outside, OutsideError, is_outside
from ai.worker import Channel, Choose, EngineError
from games.errors import IllegalMoveError
from games.game import Picks
from games.timeline import Timeline
from tui.table import asking
from tui.table.helper import Helper
from tui.table.house import HintMode, House
from tui.table.outside_seats import OutsideSeats
from tui.table.policy import Act, Policy, Turn
from tui.table.referee import Referee
from tui.table.state import TableState

_GLANCE = Limits(seconds=1.0, simulations=2000)


@dataclass(frozen=True)
class Thinking:
    """How the computer players at a table may search."""

    seconds: float | None = None
    """By default, as long as the house allows."""
    threads: int = field(default_factory=usual_threads)
    seed: int | None = None


class Table(Referee):
    house: House

    def __init__(
        self,
        state: TableState,
        thinking: Thinking | None = None,
        *,
        policy: Policy | None = None,
        toss: bool = False,
        opening: Timeline | None = None,
    ) -> None:
        self.thinking = thinking or Thinking()
        super().__init__(state, seed=self.thinking.seed, toss=toss, opening=opening)
        self.policy = policy or Policy()
        self.policy.table = self
        self.analysis: Analysis | None = None
        self.turning_point = ""
        self.helper = Helper(self)
        self.picks: Picks = ()
        self.notices: list[str] = []
        """Things to tell the player. Whoever tells them removes them."""
        self.trouble = ""
        """Why an outside engine is not moving."""
        self._outside = OutsideSeats()
        self._shown = self.state
        self._hinting = False
        self._errands: dict[str, asyncio.Task[None]] = {}
        self._listener: Callable[[], None] | None = None

    def open(self, house: House, listener: Callable[[], None] = lambda: None) -> None:
        """Start the game. The listener is called whenever there is something new to show."""
        self.house, self._listener = house, listener
        if self.policy.keeps_clock:
            self.read_clock()
        self.watchers.append(self._follow)
        self._follow(self.state)
        if self.policy.hints_allowed:
            self.errand("opening", self._judge_opening())

    def close(self) -> None:
        self.watchers.remove(self._follow)
        self._listener = None
        if self.policy.keeps_clock:
            self.read_clock()
        for name in list(self._errands):
            self.errand(name, None)
        self._outside.close()
        self.policy.leave()

    def resume(self) -> None:
        """Only this, which the player does, lets a saved game's engine be one from the settings."""
        first, second = (
            seat
            if isinstance(seat.player, Outside)
            else replace(seat, player=self.house.outside.get(seat.player, seat.player))
            for seat in self.state.seats
        )
        self._change(seats=(first, second), paused=False)

    def step_away(self, away: bool) -> None:
        """Stop our own clock while the player cannot see the board, or start it again."""
        if self.policy.keeps_clock:
            self.hold_clock(away)

    def errand(self, name: str, work: Coroutine[None, None, None] | None) -> None:
        """Do something in the background, in place of the last thing of that name."""
        if (earlier := self._errands.pop(name, None)) and earlier is not asyncio.current_task():
            earlier.cancel()
        if work is not None:
            self._errands[name] = asyncio.create_task(work)
            self._errands[name].add_done_callback(_raise_any_fault)

    def do(self, act: Act) -> None:
        if act not in self.policy.acts():
            raise IllegalMoveError("That cannot be done now.")
        self.policy.perform(act)

    def submit(self, text: str) -> None:
        """A person's move."""
        timeline, is_open = self.policy.turn()
        if not is_open:
            raise IllegalMoveError("It is not your turn.")
        self.policy.submit(timeline.game.read_move(timeline.position, text))

    def pick(self, picks: Picks) -> None:
        """A move has been entered this far."""
        changed, self.picks = picks != self.picks, picks
        if changed and self.analysis is not None and self.analysis.by_pick:
            self._ask_for_hints()

    def turn(self) -> Turn:
        """What the board shows."""
        return self.policy.turn() if (line := self.helper.help.line) is None else Turn(line, False)

    def refresh(self) -> None:
        """The house, the policy or the hint has changed."""
        if self._listener is not None:
            if self._hinting != (self.policy.hint_mode is not HintMode.OFF):
                self._ask_for_hints()
                if not self._hinting:
                    self.helper.forget()
            self.policy.watch()
            self._listener()

    def finish_hint(self) -> None:
        """Something else may have used the hints' channel."""
        if self.analysis is None or self.analysis.stage is not Stage.SETTLED:
            self._ask_for_hints()

    def analyses(self, channel: Channel, question: Question) -> AsyncIterator[Analysis]:
        return asking.analyses(self.house.engine, channel, question)

    def _follow(self, state: TableState) -> None:
        before, self._shown, self.picks = self._shown, state, ()
        if (before.timeline, before.seats) != (state.timeline, state.seats):
            self.analysis = None
            self.helper.forget()
        self.turning_point, self.trouble = "", self.trouble * state.paused
        self.policy.follow()
        self.errand("turning point", self._find_turning_point(state) if self.policy.ending() else None)
        self.errand("move", self._move_for_the_computer(state) if state.computer_to_move else None)
        self.errand("clock", self._mind_the_clock() if state.clock and self.policy.keeps_clock else None)
        self._ask_for_hints()
        self.refresh()

    async def _mind_the_clock(self) -> None:
        while (seconds := self.seconds_to_flag) is not None and not self.check_flag():
            await asyncio.sleep(seconds)

    @property
    def _threads(self) -> int:
        return 1 if self.house.shares_cores else self.thinking.threads

    def _ask_for_hints(self) -> None:
        state = self.state
        self._hinting = self.policy.hint_mode is not HintMode.OFF
        limits = Limits(self.house.hint_seconds, threads=self._threads)
        question = Question(state.timeline, Want.HINT, limits, self.picks)
        if state.computer_to_move:
            # A short look is enough, and leaves the engine's time to the computer.
            question = Question(state.timeline, Want.GLANCE, _GLANCE)
        self.errand("hint", self._hint(question) if self._hinting and state.result is None else None)

    async def _hint(self, question: Question) -> None:
        async for analysis in self.analyses(Channel.HINT, question):
            self.analysis = analysis
            self.helper.refute()
            self.refresh()

    async def _find_turning_point(self, state: TableState) -> None:
        if state.result is None or state.result.side is None or not self.policy.hints_allowed:
            return
        from ai.study.turning_point import FindTurningPoint

        with suppress(EngineError):
            task = FindTurningPoint(state.timeline, state.result.side.other)
            async for reason in self.house.engine.stream(Channel.HINT, task):
                self.turning_point = reason
                self.refresh()

    async def _judge_opening(self) -> None:
        mover = self.opening.to_move
        async for analysis in self.analyses(Channel.BACKGROUND, Question(self.opening, Want.GLANCE, _GLANCE)):
            if analysis.stage is Stage.SETTLED and analysis.outcome in (Outcome.WIN, Outcome.LOSS):
                self.policy.learn_winning_side(mover if analysis.outcome is Outcome.WIN else mover.other)
                self.refresh()

    async def _move_for_the_computer(self, state: TableState) -> None:
        timeline = state.timeline
        player, seed = state.seats[timeline.to_move].player, self.rng.randrange(2**30)
        seconds = self.house.thinking_seconds if self.thinking.seconds is None else self.thinking.seconds
        seconds = min(seconds, state.budget)
        if is_outside(player):
            await self._move_for_an_outside_engine(player, seconds)
            return
        task = Choose(timeline, player, seconds, seed, self._threads)
        # An instant reply would be hard to tell from one's own move. An opening follows none.
        pause = asyncio.sleep(min(self.house.pace, state.budget) if timeline.ply else 0)
        decision, _ = await asyncio.gather(asking.decision(self.house.engine, task, self.rng), pause)
        if self.house.embargo:
            self.trouble = self.house.embargo
            self.pause(True)
        elif decision is not None:
            self.play(timeline.to_move, decision.move, decision.remark)

    async def _move_for_an_outside_engine(self, player: str, seconds: float) -> None:
        from ai.outside.engine import RESIGN

        timeline = self.state.timeline
        try:
            if not isinstance(player, Outside):
                known = player in self.house.outside
                raise OutsideError(
                    f"{player} has not been started." if known else f"{player} is not in your settings."
                )
            decision = await self._outside.decision(player, timeline, seconds)
        except OutsideError as error:
            self.trouble = str(error)
            self.pause(True)
            return
        if decision.move == RESIGN:
            self.lose(timeline.to_move)
        else:
            self.play(timeline.to_move, decision.move)


def _raise_any_fault(task: asyncio.Task[None]) -> None:
    """The event loop logs it."""
    if not task.cancelled():
        task.result()
