"""A table runs one game: it takes what the player does, moves for the computer, and hands out views."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ai.analysis import Analysis, Outcome, Stage
from ai.core.question import Limits, Question, Want
from ai.outside.engine import RESIGN
from ai.outside.names import OutsideError
from ai.worker import Channel
from games.errors import GameError, IllegalMoveError
from games.timeline import Timeline
from tui.table.actions import Act, Destination, Response
from tui.table.computer import ComputerPlayers, Thinking
from tui.table.context import TableContext
from tui.table.help import HelpLevel
from tui.table.narrator import Narrator
from tui.table.policy import Policy
from tui.table.presenter import turn_in_view, view_of
from tui.table.referee import Referee
from tui.table.report import Report, reports
from tui.table.services import HintMode, Services
from tui.table.state import TableState
from tui.table.view import Entry, TableView, Turn

_GLANCE = Limits(seconds=1.0, simulations=2000)


class Table(Referee):
    """A table is its own referee, and watches itself: each change of state leads to a new view."""

    view: TableView
    """What the player sees. There is one from the moment that the table is opened."""

    def __init__(
        self,
        state: TableState,
        thinking: Thinking | None = None,
        *,
        policy: Policy | None = None,
        narrator: Callable[[Any], Narrator[Any]] = Narrator,
        toss: bool = False,
        opening: Timeline | None = None,
    ) -> None:
        """`narrator` makes the narrator, given the policy."""
        self._thinking = thinking or Thinking()
        super().__init__(state, seed=self._thinking.seed, toss=toss, opening=opening)
        self._context = TableContext(self, self.refresh)
        self._adviser = self._context.adviser
        self._tasks = self._context.tasks
        self.policy = policy or Policy()
        self.policy.context = self._context
        self._make_narrator = narrator
        self.narrator = narrator(self.policy)
        self._computer = ComputerPlayers(self._thinking, self.rng)
        self._listener: Callable[[TableView], None] | None = None
        self._state_before = self.state
        self._turn_of_entry: Turn | None = None
        self._response: Response | None = None
        self._hinted: Timeline | None = None
        """The position that the engine was last asked to give a hint on."""
        self._chosen_hints: HintMode | None = None
        self._hint_in_sight = True
        self._is_computer_held = False

    # Opening and closing

    def open(self, services: Services, listener: Callable[[TableView], None] = lambda view: None) -> None:
        """Start the game. The listener is given each new view."""
        self._context.services = services
        self._listener = listener
        if self.policy.keeps_clock:
            self.read_clock()
        self.watchers.append(self._follow_state)
        self._follow_state(self.state)
        if self.policy.hints_allowed and self.state.result is None:
            self._tasks.start("opening", self._prove_opening())

    def close(self) -> None:
        self.watchers.remove(self._follow_state)
        self._listener = None
        if self.policy.keeps_clock:
            self.read_clock()
        self._tasks.cancel_all()
        self._computer.close()
        self.policy.on_close()

    def step_away(self, *, hint_in_sight: bool = False) -> None:
        """Note that the player cannot see the board. Our own clock stops meanwhile."""
        self._hint_in_sight = hint_in_sight
        if self.policy.keeps_clock:
            self.hold_clock(True)

    def come_back(self) -> None:
        """Let the clock run again, and finish what another screen's requests to the engine have cut short."""
        self._hint_in_sight = True
        if self.policy.keeps_clock:
            self.hold_clock(False)
        analysis, report = self._adviser.analysis, self._context.report
        if analysis is None or analysis.stage is not Stage.SETTLED:
            self._ask_for_hints()
        if report is not None and not report.is_finished:
            self._tasks.start("report", self._report_on(self.state))
        self.refresh()

    # What the player does

    def do(self, act: Act) -> "Destination | Table | None":
        """Carry out an action. Return where it takes the player, which may be to another table."""
        action = self.policy.actions().get(act)
        if action is None:
            raise IllegalMoveError("That cannot be done now.")
        result = action.handler()
        self._response = result if isinstance(result, Response) else None
        self.refresh()
        if result is Destination.NEXT_TABLE:
            return self._next_table(act) or Destination.BACK
        return result if isinstance(result, Destination) else None

    def _next_table(self, act: Act) -> "Table | None":
        game = self.policy.next_game(act)
        if game is None:
            return None
        return Table(game.state, self._thinking, policy=game.policy, narrator=self._make_narrator)

    def submit(self, text: str) -> None:
        """Take a move, or an answer that was typed. If it is refused, the next view says why."""
        self._context.entry = replace(self._context.entry, refusal="")
        try:
            self.policy.take_text(text)
        except GameError as error:
            self._context.entry = replace(self._context.entry, refusal=str(error))
            self._response = None
            self.refresh()

    def enter(self, turn: Turn, entry: Entry) -> None:
        """Note how far a move has been entered. News of a turn that has passed is ignored."""
        before = self._context.entry
        if turn != turn_in_view(self.policy) or entry == before:
            return
        self._context.entry = entry
        self._response = None
        analysis = self._adviser.analysis
        if entry.picks != before.picks and analysis is not None and analysis.by_pick:
            self._ask_for_hints()
        self._adviser.point(entry.previewed)
        self.refresh()

    def respond(self, response: Response) -> None:
        """Say something under the board, until the player does something else."""
        self._response = response
        self.refresh()

    def browse(self, ply: int) -> None:
        """Show the position after so many moves, without changing the game."""
        if self.policy.may_browse:
            self._context.browse(ply)
            self.refresh()

    @property
    def analysis(self) -> Analysis | None:
        """The analysis of the position in play, if hints are allowed and there is one."""
        is_of_play = self.policy.hints_allowed and self._context.browsed is None
        return self._adviser.analysis if is_of_play else None

    def take_notices(self) -> list[str]:
        """Return the things that the player should be told once, and forget them."""
        notices, self._context.notices = self._context.notices, []
        return notices

    # From a change to a new view

    def refresh(self) -> None:
        """Bring the help up to date, and hand the listener a new view. Call it when the services change."""
        if self._listener is None:
            return
        self._forget_stale_entry()
        self._update_help()
        self._update_coach()
        self.view = view_of(self.policy, self.narrator, self._response)
        self._listener(self.view)

    def _update_help(self) -> None:
        """Ask the engine for whatever the next view lacks, and tell the policy if that view shows a move."""
        if self._chosen_hints is not self._context.services.hints:
            self._chosen_hints = self._context.services.hints
            self._adviser.withdraw_help()
        if self._hinted != self._wanted_hint():
            self._ask_for_hints()
        if self.policy.shows_refutations:
            self._adviser.refute_pointed_move()
        if self._shows_a_good_move():
            self.policy.on_move_shown()

    def _update_coach(self) -> None:
        """Show the coach the latest analysis, and hold the computer for as long as the coach objects."""
        coaching = self._context.coaching
        if self.policy.is_coached:
            coaching.consider(self.state, self.analysis)
        else:
            coaching.drop_objection()
        if self._is_computer_held != (coaching.objection is not None):
            self._restart_computer()

    def _restart_computer(self) -> None:
        self._tasks.cancel("move")
        self._is_computer_held = self._context.coaching.objection is not None
        if self.state.computer_to_move and not self._is_computer_held:
            self._tasks.start("move", self._move_for_the_computer(self.state))

    def _forget_stale_entry(self) -> None:
        turn = turn_in_view(self.policy)
        if turn != self._turn_of_entry:
            self._turn_of_entry = turn
            self._context.entry = Entry()

    def _shows_a_good_move(self) -> bool:
        report, analysis = self._context.report, self._adviser.analysis
        if report is not None and report.mistakes:
            return True
        # The settings may pass through full hints while they hide the board.
        marks_moves = (
            self.policy.hint_mode is HintMode.FULL and self.state.human_to_move and self._hint_in_sight
        )
        is_wanted = marks_moves or self._adviser.help.level >= HelpLevel.MOVE
        return is_wanted and analysis is not None and analysis.best is not None

    def _follow_state(self, state: TableState) -> None:
        """Start over whatever depends on the state: the computer's move, the clock and the hint."""
        before, self._state_before = self._state_before, state
        if (before.timeline, before.seats) != (state.timeline, state.seats):
            was_shown = self._adviser.help.level >= HelpLevel.MOVE or self.policy.hint_mode is HintMode.FULL
            earlier = self.analysis if self.policy.is_coached and before.seats == state.seats else None
            self._context.coaching.follow(before.timeline, state, earlier, was_shown=was_shown)
            self._context.browsed = None
            self._adviser.turn_to(state.timeline)
        self._response = None
        if not state.paused:
            self._context.trouble = ""
        self._forget_stale_entry()
        self.policy.on_state_changed()
        self._follow_result(
            state, has_changed=(before.timeline, before.result) != (state.timeline, state.result)
        )
        self._restart_computer()
        self._tasks.cancel("clock")
        if state.clock and self.policy.keeps_clock:
            self._tasks.start("clock", self._watch_the_flag())
        self._ask_for_hints()
        self.refresh()

    def _follow_result(self, state: TableState, *, has_changed: bool) -> None:
        """Begin the report on a game that has just ended, and drop that on one that goes on again."""
        if has_changed:
            self._context.report = None
            self._tasks.cancel("report")
        if self._context.report is None and self.narrator.ending() and self.policy.hints_allowed:
            self._context.report = Report()
            self._tasks.start("report", self._report_on(state))

    # Work in the background

    def _wanted_hint(self) -> Timeline | None:
        """Return the position that a hint is wanted for, if one is."""
        state = self._context.state_in_view
        return state.timeline if state.result is None and self.policy.hint_mode is not HintMode.OFF else None

    def _ask_for_hints(self) -> None:
        services = self._context.services
        timeline = self._hinted = self._wanted_hint()
        if timeline is None:
            self._adviser.stop_analysing()
            self._adviser.withdraw_help()
        elif not self._hint_in_sight and self._adviser.analysis is None:
            # The screen on top may be using the hints' channel. `come_back` asks again.
            self._adviser.stop_analysing()
        elif self.state.computer_to_move and not self._context.coaching.is_watching:
            # A short look is enough, and leaves the engine's time to the computer.
            if services.is_crowded:
                self._adviser.stop_analysing()
            else:
                self._adviser.analyse(Question(timeline, Want.GLANCE, _GLANCE))
        else:
            limits = Limits(services.hint_seconds, threads=self._thinking.threads_under(services))
            question = Question(timeline, Want.HINT, limits, self._context.entry.picks)
            self._adviser.analyse(question, sparingly=services.is_crowded)

    async def _watch_the_flag(self) -> None:
        while (seconds := self.seconds_to_flag) is not None and not self.check_flag():
            await asyncio.sleep(seconds)

    async def _prove_opening(self) -> None:
        mover = self.opening.to_move
        question = Question(self.opening, Want.GLANCE, _GLANCE)
        async for analysis in self._context.analyses(Channel.BACKGROUND, question):
            if analysis.stage is Stage.SETTLED and analysis.outcome in (Outcome.WIN, Outcome.LOSS):
                self.policy.on_opening_proved(mover if analysis.outcome is Outcome.WIN else mover.other)
                self.refresh()

    async def _report_on(self, state: TableState) -> None:
        async for report in reports(
            self._context.services.engine, state.timeline, self.policy.reported_sides
        ):
            self._context.report = report
            self.refresh()

    async def _move_for_the_computer(self, state: TableState) -> None:
        services, mover = self._context.services, state.timeline.to_move
        try:
            decision = await self._computer.decide(state, services)
        except OutsideError as error:
            self._pause_for(str(error))
            return
        if services.analysis_ban:
            self._pause_for(services.analysis_ban)
        elif decision is not None and decision.move == RESIGN:
            self.lose(mover)
        elif decision is not None:
            self.play(mover, decision.move, decision.remark)

    def _pause_for(self, trouble: str) -> None:
        self._context.trouble = trouble
        self.pause(True)
