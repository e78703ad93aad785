"""A board with a task. Each try is judged, and one that loses is taken back."""

import asyncio
from dataclasses import replace

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll

from ai.analyse import Limits
from ai.study.review import Prospect, finished_analysis, prospect
from ai.worker import Channel
from games.game import Move, Side
from games.timeline import Timeline
from tui.screens.game import GameScreen
from tui.storage.settings import HintMode
from tui.table.challenge import Challenge, Task
from tui.widgets.bars import Chip
from tui.widgets.hint_panel import HintPanel
from tui.widgets.note import Note
from tui.widgets.play_board import Turn
from tui.widgets.players import Players

_JUDGING = Limits(3.0, any_win=True)
_NOT_HERE = {"undo", "redo", "pause", "hints", "history", "resign", "switch", "tree"}


class ChallengeScreen(GameScreen):
    KEEPS_GAMES = False
    HINT_ACTIONS = ()
    BINDINGS = [
        Binding("enter", "onward", "next", tooltip="Go on to what comes next", priority=True),
        Binding("n", "again", "start again", tooltip="Go back to the first position"),
    ]

    def __init__(self, challenge: Challenge) -> None:
        super().__init__(challenge.table())
        self._challenge = challenge
        self._title.heading = challenge.title
        self._note = Note()
        self._verdict = Text()
        self._trying: Timeline | None = None
        kind, name = challenge.achievement or ("", "")
        self._puzzle = name if kind == "puzzle" else None
        self._helped = self._puzzle in self.arcade.home.progress.done("shown")

    def compose_panel(self) -> ComposeResult:
        game, position = self._challenge.timeline.game, self._challenge.timeline.position
        if game.goal(position, position.to_move):
            yield Players().data_bind(ChallengeScreen.state)
        yield VerticalScroll(self._note, HintPanel().data_bind(ChallengeScreen.hint), can_focus=False)

    def learn_winning_side(self, side: Side) -> None:
        if self._challenge.task is Task.WIN and side is not self.table.state.me:
            self._say("This position cannot be won against best play.", self.arcade.look.palette.bad)

    @property
    def done(self) -> bool:
        state, task = self.table.state, self._challenge.task
        if task is Task.WIN:
            return state.result is not None and state.result.side is state.me
        return task is Task.READ or state.timeline.ply > self.table.opening.ply

    @property
    def hint_mode(self) -> HintMode:
        return HintMode.ANALYSIS if self._challenge.explained or self.revealed else HintMode.OFF

    def watch_revealed(self, revealed: bool) -> None:
        self._helped |= revealed
        if revealed and self._puzzle:
            self.arcade.home.progress.mark("shown", self._puzzle)
        self.follow_settings()
        self.refresh_bindings()

    def show(self) -> None:
        super().show()
        challenge, state, palette = self._challenge, self.table.state, self.arcade.look.palette
        self._title.status = Text(state.timeline.game.name.split(",")[0]) if self.done else self._title.status
        succeeded = self.done and challenge.task is not Task.READ
        self._note.text = (
            Text(challenge.praise or "Well done.", palette.good) if succeeded else Text(challenge.text)
        )
        if succeeded and self._puzzle and self._puzzle not in self._solved():
            self._note.text += Text("\n\nA move was shown, so it does not count as solved unaided.")
        if self.hint_mode is HintMode.OFF or succeeded or self.hint is None:
            self.hint = None
        else:
            self.hint = replace(self.hint, figures_only=not self.revealed)
        last_move = "" if state.result is not None or challenge.task is Task.READ else self._news.text
        self._news.text = Text.assemble(
            self._verdict, " " * bool(self._verdict), last_move if not self.done else ""
        )
        if self.done:
            self._prompt.text = Text()
            self._remember()

    def _solved(self) -> list[str]:
        self._remember()
        return self.arcade.home.progress.done("puzzle")

    def no_hints_note(self) -> str:
        return "Press w to be shown it."

    def current_turn(self) -> Turn:
        state = self.table.state
        return Turn(self._trying or state.timeline, state.human_to_move and not (self._trying or self.done))

    def _remember(self) -> None:
        achievement = self._challenge.achievement
        if achievement is not None and not (self._helped and achievement[0] == "puzzle"):
            self._challenge = replace(self._challenge, achievement=None)
            self.arcade.home.progress.mark(*achievement)

    def chips(self) -> tuple[Chip, ...]:
        if self.done:
            return (Chip("enter", "Next" if self._challenge.following else "Finish"),)
        if self.table.state.result is not None:
            return (Chip("n", "Start again"),)
        return super().chips() if self.entry.step and self.entry.step.buttons else (Chip("w", "Show me"),)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "onward":
            return self.done
        if action == "explain":
            return self.revealed and self.current_turn().open
        if action in ("type", "reveal") and self.done:
            return False
        return action not in _NOT_HERE and super().check_action(action, parameters)

    def submit(self, move: Move) -> None:
        self._trying = self.table.state.timeline.play(move)
        self._say(f"Checking {move}...", self.arcade.look.palette.muted)
        self._judge(self._trying)

    def _say(self, verdict: str, colour: str) -> None:
        self._verdict = Text.assemble((verdict, f"bold {colour}"))
        self.show()
        self.refresh_bindings()

    @work(exclusive=True, group="judge")
    async def _judge(self, trial: Timeline) -> None:
        analysis, move, palette = finished_analysis(trial), trial.moves[-1], self.arcade.look.palette
        if analysis is None:
            async for analysis in self.analyses(Channel.MOVE, trial, _JUDGING):  # noqa: B007
                pass
        mine = (prospect(analysis) or Prospect(0.5, False)).opposite
        if mine.score > 0.5 or mine == Prospect(0.5, False):
            self._trying = None
            self.table.play(trial.mover(trial.ply - 1), move)
            self._say(f"Yes, {move} wins." if mine.proved else f"{move} is good by estimate.", palette.good)
            return
        self._say(
            f"{move} does not win. Try again." if mine.proved else f"{move} is weak by estimate. Try again.",
            palette.bad,
        )
        await asyncio.sleep(2 * self.arcade.pace)
        self._trying = None
        self.show()

    def action_again(self) -> None:
        self.app.switch_screen(
            ChallengeScreen(replace(self._challenge, achievement=None) if self._helped else self._challenge)
        )

    def action_onward(self) -> None:
        if not self.is_active:
            return
        if self._challenge.following is None:
            self.dismiss()
        else:
            self.app.switch_screen(ChallengeScreen(self._challenge.following()))
