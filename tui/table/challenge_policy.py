"""A table with a task. Each try is judged, and one that loses is taken back."""

import asyncio
from typing import Literal

from ai.core.question import Limits, Question, Want
from ai.study.review import Prospect, finished_analysis, prospect
from ai.worker import Channel
from games.game import Move, Side
from games.text import counted
from games.timeline import Timeline
from tui.table.achievements import Achievements, streak
from tui.table.challenge import Challenge, Task
from tui.table.help import Step
from tui.table.house import HintMode
from tui.table.policy import Act, Policy, Remark, Turn
from tui.table.state import TableState, me_against
from tui.table.table import Table

_JUDGING = Limits(3.0)
# By whether that is proved, and whether there is an answer to show.
_REFUTED = {
    (True, True): "{move} does not win: the answer is {reply}. Try again.",
    (True, False): "{move} does not win. Try again.",
    (False, True): "{move} is weak by estimate: the answer is {reply}. Try again.",
    (False, False): "{move} is weak by estimate. Try again.",
}


def table_for(challenge: Challenge, achievements: Achievements) -> Table:
    timeline = challenge.timeline.cut()
    seats = me_against(challenge.opponent, timeline.to_move)
    state = TableState(timeline, seats, paused=challenge.task is not Task.WIN)
    return Table(state, policy=ChallengePolicy(challenge, achievements))


class ChallengePolicy(Policy):
    keeps_games = shows_play = False

    def __init__(self, challenge: Challenge, achievements: Achievements) -> None:
        super().__init__()
        self._challenge, self._achievements = challenge, achievements
        self._verdict = Remark()
        self._trying: Timeline | None = None
        kind, name = challenge.achievement or ("", "")
        self._puzzle = name if kind == "puzzle" else None
        self.introduces_game = self._puzzle is not None
        self._helped = self._puzzle in achievements.done("shown")
        self._counted: bool | None = None

    @property
    def done(self) -> bool:
        state, task = self.table.state, self._challenge.task
        if task is Task.WIN:
            return state.result is not None and state.result.side is state.me
        return task is Task.READ or state.timeline.ply > self.table.opening.ply

    @property
    def _succeeded(self) -> bool:
        return self.done and self._challenge.task is not Task.READ

    def acts(self) -> set[Act]:
        if self.done:
            return {Act.RESTART, Act.ONWARD}
        explain = [Act.EXPLAIN] if self._asked and self.turn().open else []
        return {Act.RESTART, *explain, *(super().acts() & {Act.TYPE, Act.REVEAL})}

    def successor(self, act: Act) -> Table | None:
        following = self._challenge.following
        challenge = self._challenge if act is Act.RESTART else following and following()
        return table_for(challenge, self._achievements) if challenge else None

    def turn(self) -> Turn:
        state = self.table.state
        return Turn(self._trying or state.timeline, state.human_to_move and not (self._trying or self.done))

    def submit(self, move: Move) -> None:
        self._trying = self.table.state.timeline.play(move)
        self.table.helper.point(None)
        self._say(Remark(f"Checking {move}...", "muted"))
        self.table.errand("judge", self._judge(self._trying))

    def _say(self, verdict: Remark) -> None:
        self._verdict = verdict._replace(bold=True)
        self.table.refresh()

    async def _judge(self, trial: Timeline) -> None:
        analysis, move = finished_analysis(trial), trial.moves[-1]
        if analysis is None:
            question = Question(trial, Want.MOVE, _JUDGING)
            analysis = [None, *[it async for it in self.table.analyses(Channel.MOVE, question)]][-1]
        if self.table.house.embargo:
            self._trying = None
            self._say(Remark(self.table.house.embargo, "bad"))
            return
        mine = (prospect(analysis) or Prospect(0.5, False)).opposite
        if mine.score > 0.5 or mine == Prospect(0.5, False):
            self._trying = None
            self.table.play(trial.mover(trial.ply - 1), move)
            self._say(Remark(f"Yes, {move} wins." if mine.proved else f"{move} is good by estimate.", "good"))
            return
        self._say(Remark(f"{move} does not win." if mine.proved else f"{move} is weak by estimate.", "bad"))
        await asyncio.sleep(self.table.house.pace)
        reply = analysis and analysis.best
        if reply:
            self._trying = trial.play(reply)
        self._say(Remark(_REFUTED[mine.proved, bool(reply)].format(move=move, reply=reply), "bad"))
        await asyncio.sleep((3 if reply else 1) * self.table.house.pace)
        self._trying = None
        self.table.refresh()

    def follow(self) -> None:
        achievement = self._challenge.achievement
        if achievement and self.done and self._counted is None:
            if not (self._helped and self._puzzle):
                self._achievements.mark(*achievement)
                if self._challenge.day:
                    self._achievements.mark("daily", self._challenge.day.isoformat())
            self._counted = not self._puzzle or self._puzzle in self._achievements.done("puzzle")

    @property
    def hint_mode(self) -> HintMode:
        return HintMode.ANALYSIS if self._challenge.explained or self._asked else HintMode.OFF

    @property
    def explanation(self) -> Literal["whole", "figures", "none"]:
        if self.hint_mode is HintMode.OFF or self._succeeded:
            return "none"
        return "whole" if self._asked else "figures"

    def no_hints_note(self) -> str:
        return "Press w for help."

    @property
    def _asked(self) -> Step:
        return self.table.helper.help.step

    @property
    def shows_refutations(self) -> bool:
        return self._asked >= Step.MOVE

    def grant_help(self) -> str:
        if not self.turn().open:
            return "Help is given only on your own turn."
        self._helped = True
        if self._puzzle:
            self._achievements.mark("shown", self._puzzle)
        return ""

    def learn_winning_side(self, side: Side) -> None:
        if self._challenge.task is Task.WIN and side is not self.table.state.me:
            self._say(Remark("This position cannot be won against best play.", "bad"))

    @property
    def heading(self) -> str:
        return self._challenge.title

    def status(self) -> str:
        return self._challenge.timeline.game.title if self.done else super().status()

    def note(self) -> list[Remark]:
        if not self._succeeded:
            return [Remark(self._challenge.text)]
        aided = (
            []
            if self._counted is not False
            else [Remark("Help was given, so it does not count as solved unaided.")]
        )
        if self._challenge.day and self._counted:
            days = streak(self._achievements, self._challenge.day)
            aided = [
                Remark(
                    counted(days, "Your streak has begun.", "Your streak is {n} days."), "accent", bold=True
                )
            ]
        return [Remark(self._challenge.praise or "Well done.", "good"), *aided]

    def ending(self) -> None:
        return None

    def news(self) -> list[Remark]:
        return [self._verdict, *([] if self.done or self.table.state.result else super().news())]

    def prompt(self) -> Remark | None:
        return Remark() if self.done else super().prompt()

    def offers(self) -> dict[Act, str]:
        if self.done:
            return {Act.ONWARD: "Next" if self._challenge.following else "Finish"}
        return {Act.REVEAL: "Help me"} if self.table.state.result is None else {Act.RESTART: "Start again"}
