"""What is allowed at a table with a task. Each try is judged, and one that loses is taken back."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from ai.coach import comment_on
from ai.core.question import Limits, Question, Want
from ai.reasons import Reason
from ai.study.review import Prospect, finished_analysis, prospect
from ai.worker import Channel
from games.game import Move, Side
from games.timeline import Timeline
from tui.table.achievements import Achievements
from tui.table.actions import Act, Action, Cost, Destination
from tui.table.answering import Answering
from tui.table.challenge import Challenge, Task
from tui.table.help import HelpLevel
from tui.table.next_challenge import NextChallenge
from tui.table.policy import VIEWING_ACTS, Actions, Explanation, NextGame, Policy, only
from tui.table.sayings import deed
from tui.table.services import HintMode
from tui.table.state import TableState, me_against
from tui.table.view import QuestionView, Turn

_JUDGING = Limits(3.0)
_COMMENTING = Limits(0.5)
_UNKNOWN = Prospect(0.5, proved=False)


@dataclass(frozen=True)
class Verdict:
    """What has been found of the player's last try."""

    kind: Literal["checking", "good", "bad", "refuted", "banned", "cannot be won"]
    move: str = ""
    """The try, in words."""
    proved: bool = False
    reply: str = ""
    """What the other side did in answer, in words."""


def first_state(challenge: Challenge) -> TableState:
    """Return the state in which a challenge begins. The computer plays only if the game is to be won."""
    timeline = challenge.timeline.cut()
    # A step that is only read has no move to make, so the reader keeps the first colour whoever is to move.
    is_first_colour = challenge.task is Task.READ and not timeline.game.impartial
    seats = me_against(challenge.opponent, Side.FIRST if is_first_colour else timeline.to_move)
    return TableState(timeline, seats, paused=challenge.task is not Task.WIN)


class ChallengePolicy(Policy):
    keeps_games = False
    may_be_coached = False
    may_browse = False

    def __init__(self, challenge: Challenge, achievements: Achievements) -> None:
        super().__init__()
        self.challenge = challenge
        self.achievements = achievements
        self.verdict: Verdict | None = None
        self.counted: bool | None = None
        """Once the task is done, whether that counts as an achievement."""
        kind, name = challenge.achievement or ("", "")
        self.puzzle_code = name if kind == "puzzle" else None
        self._was_helped = self.puzzle_code in achievements.done("shown")
        self._was_solved = self.puzzle_code in achievements.done("puzzle")
        self.comment: tuple[Reason, ...] = ()
        """What the player's last wrong try does, or their first right one."""
        self.key_move = ""
        """The first right move, in words."""
        self.answering = Answering(challenge.asks)
        self.closing_words: str | None = None
        """What the challenge had to say of the first try. None until there has been one."""
        self.lesson = challenge.lesson or ""
        self._next: NextChallenge | None = None
        self._trial: Timeline | None = None
        """A try that is on the board while it is judged, and is not part of the game."""

    @property
    def done(self) -> bool:
        if self.challenge.task is Task.ANSWER:
            return self.answering.ask is None
        if self.challenge.task is Task.WIN:
            return self.state.result is not None and self.state.result.side is self.state.me
        return self.challenge.task is Task.READ or self.state.timeline.ply > self.referee.opening.ply

    @property
    def has_succeeded(self) -> bool:
        """Whether the player has done a task that took more than reading."""
        return self.done and self.challenge.task is not Task.READ

    # Actions

    def actions(self) -> Actions:
        actions = {}
        # Starting again would give a second first try.
        if self.challenge.on_result is None or self.puzzle_code:
            actions[Act.RESTART] = Action("Start again", lambda: Destination.NEXT_TABLE)
        if self.done:
            return actions | self._closing_actions()
        if (ask := self.answering.ask) is None:
            return actions | only(super().actions(), Act.TYPE, *VIEWING_ACTS)
        if ask.takes_many:
            actions[Act.CHECK] = Action("Check", partial(self._answer, self.answering.check))
        return actions

    def _closing_actions(self) -> Actions:
        actions = {}
        if not self.is_preparing:
            goes_on = self._next is not None and not self._next.has_failed
            actions[Act.ONWARD] = Action("Next" if goes_on else "Finish", lambda: Destination.NEXT_TABLE)
        if self.challenge.lesson is not None:
            actions[Act.LESSON] = Action("Its lesson", lambda: Destination.LESSON)
        return actions

    @property
    def is_preparing(self) -> bool:
        """Whether the engine is still at work on what comes next."""
        return self._next is not None and self._next.is_preparing

    def buttons(self) -> list[Act]:
        if self.done:
            return [Act.LESSON, Act.ONWARD]
        return [Act.CHECK] if self.state.result is None else [Act.RESTART]

    def next_game(self, act: Act) -> NextGame | None:
        challenge: Challenge | None = self.challenge
        if act is Act.ONWARD:
            challenge = self._next.challenge() if self._next else None
        if challenge is None:
            if self.challenge.bookmark and self.counted:
                self.context.notices.append("You have finished the lesson.")
            return None
        return NextGame(first_state(challenge), ChallengePolicy(challenge, self.achievements))

    # Questions

    @property
    def question(self) -> QuestionView | None:
        return self.answering.view()

    def take_text(self, text: str) -> None:
        if self.challenge.task is Task.ANSWER:
            self._answer(partial(self.answering.choose, text))
            self.context.changed()
        else:
            super().take_text(text)

    def _answer(self, answer: Callable[[], None]) -> None:
        answer()
        if self.answering.has_erred:
            self._tell_result(is_right=False)
        self.on_state_changed()

    def _tell_result(self, *, is_right: bool) -> None:
        if self.closing_words is None:
            self.closing_words = self.challenge.on_result(is_right) if self.challenge.on_result else ""

    # Tries

    def turn(self) -> Turn:
        if self._trial is not None:
            return Turn(self._trial, open=False)
        return Turn(self.state.timeline, self.state.human_to_move and not (self.done or self.challenge.asks))

    def take_move(self, move: Move) -> None:
        trial = self.state.timeline.play(move)
        self.adviser.point(None)
        if not self.key_move:
            self.comment = ()
            self.context.tasks.cancel("comment")
        self._show(Verdict("checking", deed(trial, trial.ply)), trial)
        self.context.tasks.start("judge", self._judge(trial))

    def _show(self, verdict: Verdict, trial: Timeline | None = None) -> None:
        self.verdict = verdict
        self._trial = trial
        self.context.changed()

    async def _judge(self, trial: Timeline) -> None:
        move, words = trial.moves[-1], deed(trial, trial.ply)
        analysis = finished_analysis(trial)
        if analysis is None:
            async for better in self.context.analyses(Channel.MOVE, Question(trial, Want.MOVE, _JUDGING)):
                analysis = better
        if self.context.services.analysis_ban:
            self._show(Verdict("banned"))
            return
        before = self.state.timeline
        if not self.key_move:
            self.context.tasks.start("comment", self._comment_on(before, move))
        mine = (prospect(analysis) or _UNKNOWN).opposite
        if mine.score > 0.5 or mine == _UNKNOWN:
            self._trial = None
            self.key_move = self.key_move or words
            self.referee.play(self.state.timeline.to_move, move)
            self._show(Verdict("good", words, mine.proved))
        else:
            self._tell_result(is_right=False)
            await self._refute(trial, Verdict("bad", words, mine.proved), analysis.best if analysis else None)

    async def _comment_on(self, before: Timeline, move: Move) -> None:
        async for analysis in self.context.analyses(
            Channel.BACKGROUND, Question(before, Want.HINT, _COMMENTING)
        ):
            self.comment = comment_on(before, move, analysis)
            self.context.changed()

    async def _refute(self, trial: Timeline, verdict: Verdict, reply: Move | None) -> None:
        """Show a bad try, then its answer, and then take both back."""
        pace = self.context.services.pace
        self._show(verdict, trial)
        await asyncio.sleep(pace)
        verdict = replace(
            verdict, kind="refuted", reply=trial.game.in_words(trial.position, reply) if reply else ""
        )
        self._show(verdict, trial.play(reply) if reply else trial)
        await asyncio.sleep(3 * pace if reply else pace)
        self._show(verdict)

    # Hints

    @property
    def hint_mode(self) -> HintMode:
        return HintMode.ANALYSIS if self.challenge.explained or self.has_asked else HintMode.OFF

    @property
    def explanation(self) -> Explanation:
        if self.hint_mode is HintMode.OFF or self.has_succeeded:
            return "none"
        return "whole" if self.has_asked else "figures"

    @property
    def may_ask_for_help(self) -> bool:
        return self.challenge.allows_help and super().may_ask_for_help

    @property
    def shows_refutations(self) -> bool:
        return self.adviser.help.level >= HelpLevel.MOVE

    @property
    def shows_working(self) -> bool:
        return self.challenge.explained or super().shows_working

    def cost_of(self, level: HelpLevel) -> Cost | None:
        if self.puzzle_code:
            return None if self._was_solved or self._was_helped else Cost.UNAIDED
        return Cost.UNAIDED if self.challenge.on_result and self.closing_words is None else None

    # Events

    def on_help_given(self) -> None:
        self._was_helped = True
        self._tell_result(is_right=False)
        if self.puzzle_code:
            self.achievements.mark("shown", self.puzzle_code)

    def on_opening_proved(self, winning_side: Side) -> None:
        if self.challenge.task is Task.WIN and winning_side is not self.state.me:
            self.verdict = Verdict("cannot be won")

    def on_state_changed(self) -> None:
        """Record the achievement. A lesson counts with help or without, and a puzzle only without."""
        if self._next is None and self.challenge.following:
            self._next = NextChallenge(self.challenge.following, self.context)
        if self.done:
            self._tell_result(is_right=True)
        if self.challenge.bookmark:
            self.achievements.stand("step", *self.challenge.bookmark)
        achievement = self.challenge.achievement
        if achievement is None or not self.done or self.counted is not None:
            return
        if not (self.puzzle_code and self._was_helped):
            self.achievements.mark(*achievement)
            if self.challenge.day:
                self.achievements.mark("daily", self.challenge.day.isoformat())
        self.counted = self.puzzle_code is None or self.puzzle_code in self.achievements.done("puzzle")
