"""The one screen of every table. It mirrors the table in reactives, and hands it what the player does."""

from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, HorizontalGroup, VerticalScroll
from textual.reactive import var
from textual.widget import Widget

from ai.analysis import Analysis
from games.errors import GameError
from games.game import MAX_MOVE_TEXT, AnyGame, Family
from games.records import Record
from games.timeline import Timeline
from tui.drawing.hint_marks import ALL_MOVES
from tui.screens.game_keys import KEY_FOR, KEYS
from tui.screens.page import Page
from tui.storage.autosave import Autosave
from tui.storage.library import Slot
from tui.table import narration
from tui.table.help import Step
from tui.table.hint import Hint
from tui.table.house import HintMode
from tui.table.policy import Act, Remark, Turn
from tui.table.records import record_of
from tui.table.state import TableState
from tui.table.table import Table
from tui.widgets.bars import Buttons, Chip, KeyBar, Line, TitleBar
from tui.widgets.ending_card import EndingCard
from tui.widgets.note import Note
from tui.widgets.play_board import Entry, Overlay, PlayBoard
from tui.widgets.players import Players, RecentMoves, side_mark
from tui.widgets.primer import Primer
from tui.widgets.side_panel import SidePanel

if TYPE_CHECKING:
    from tui.widgets.text_field import TextField

_HINT_MODES = {
    HintMode.OFF: "Hints: off.",
    HintMode.ANALYSIS: "Hints: analysis. You see who wins and why, and w helps in steps.",
    HintMode.FULL: "Hints: full. A * marks a proved win, and 1, 2, 3 the best guesses.",
}
_KINDS_OF_LINE = "An estimate of best play.", "Best play. The game is unchanged."
_ALONG_A_LINE = (
    Chip("left_square_bracket", "Back"),
    Chip("right_square_bracket", "On"),
    Chip("escape", "Return"),
)


class GameScreen(Page[None]):
    HINT_ACTIONS = ("reveal", "hints")
    AUTO_FOCUS = "PlayBoard"
    BINDINGS = [*KEYS]

    state: var[TableState | None] = var(None)
    turn: var[Turn | None] = var(None)
    overlay: var[Overlay] = var(Overlay())
    hint: var[Hint | None] = var(None)
    shrink_by: var[int] = var(0)

    def __init__(self, table: Table, slot: Slot | None = None) -> None:
        super().__init__()
        self.table, self._policy, self.entry = table, table.policy, Entry()
        if table.policy.keeps_games:
            Autosave(self.arcade.home.library, table, slot)
        self._keys: object = None
        self.set_class(table.state.clock is not None, "timed", update=False)
        self._paths = self._covered = False
        self._title, self._board, self._note = TitleBar(table.policy.heading), PlayBoard(), Note()
        self._news, self._prompt, self._buttons = Line(id="news"), Line(id="prompt"), Buttons()
        self._card = EndingCard()
        met = self.arcade.home.progress.done("met")
        self._is_new = table.policy.introduces_game and self._game.key not in met

    @property
    def _game(self) -> AnyGame:
        return self.table.state.timeline.game

    def compose(self) -> ComposeResult:
        timeline = self.table.state.timeline
        yield self._title
        yield from self._primer()
        with Horizontal(id="table"):
            yield self._board.data_bind(GameScreen.turn, GameScreen.overlay, GameScreen.shrink_by)
            yield SidePanel(timeline, 4, *self._beside_board())
        yield self._news
        yield HorizontalGroup(self._prompt, self._buttons, id="message")
        yield KeyBar()

    def _primer(self) -> list[Primer]:
        return [Primer(self._game)] if self._is_new and self.table.state.humans else []

    def _beside_board(self) -> list[Widget]:
        from tui.widgets.hint_panel import HintPanel

        timeline, shows_play = self.table.state.timeline, self._policy.shows_play
        has_players = shows_play or timeline.game.goal(timeline.position, timeline.to_move)
        hints = HintPanel().data_bind(GameScreen.hint)
        return [
            *([Players(lambda: self._policy.turn().open).data_bind(GameScreen.state)] if has_players else []),
            VerticalScroll(self._card, *self._primer(), self._note, hints, can_focus=False),
            *([RecentMoves().data_bind(GameScreen.state)] if shows_play else []),
        ]

    def on_mount(self) -> None:
        self.table.open(self.arcade.house, self._show)
        for name in ("settings", "look"):
            self.watch(self.app, name, self.table.refresh, init=False)
        self.app.app_suspend_signal.subscribe(self, lambda _: self.table.step_away(True), immediate=True)
        self.app.app_resume_signal.subscribe(self, lambda _: self.table.step_away(not self.is_active))

    def on_unmount(self) -> None:
        self.table.close()

    def on_screen_suspend(self) -> None:
        self._covered = True
        self.table.step_away(True)

    def on_screen_resume(self) -> None:
        if self._covered:
            self.table.step_away(False)
            self.table.finish_hint()

    def record(self) -> Record:
        return record_of(self.table.state)

    def in_view(self) -> Timeline:
        return self.table.turn().timeline

    # From the table to the widgets

    def _show(self) -> None:
        table, policy, settings = self.table, self._policy, self.arcade.settings
        state, mode, turn, help = table.state, policy.hint_mode, table.turn(), table.helper.help
        if turn != self.turn:
            self.entry = Entry()
        self.state, self.turn, self.shrink_by = state, turn, settings.shrink
        hint = Hint(state, table.analysis, mode, help, policy.no_hints_note())
        self.hint = (
            None
            if policy.explanation == "none"
            else replace(hint, figures_only=policy.explanation == "figures")
        )
        overlay = Overlay(
            state.timeline, numbered=settings.numbers, paths=self._paths, motion=settings.motion
        )
        if mode is not HintMode.OFF:
            shown = (
                ALL_MOVES if mode is HintMode.FULL else int(help.step >= Step.MOVE)
            ) * state.human_to_move
            # The card takes the place of the words that would explain the marks.
            analysis = None if policy.ending() else table.analysis
            overlay = replace(overlay, analysis=analysis or Analysis(), moves_shown=shown, help=help)
        self.overlay = overlay
        self._say()
        if self._is_new and state.humans and not table.untouched:
            self._is_new = False
            self.query("SidePanel Primer").remove()
            self.arcade.home.progress.mark("met", self._game.key)
        if self._keys != (keys := (policy.acts(), help.line is None)):
            self._keys = keys
            self.refresh_bindings()

    def _say(self) -> None:
        policy, timeline, step = self._policy, self.table.state.timeline, self.entry.step
        while self.table.notices:
            self.notify(self.table.notices.pop(0), markup=False)
        self.arcade.tell_notices()
        status = Text(policy.status(), "bold")
        if self.table.state.result is None and Act.ONWARD not in policy.acts():
            status = side_mark(timeline, timeline.to_move, self.arcade.look) + " " + status
        self._title.status = status
        look = self.arcade.look
        self._note.text = self._text(
            "\n\n", *(it._replace(text=look.renamed(it.text)) for it in policy.note())
        )
        self._news.text = self._text(" ", *policy.news())
        self._prompt.text = self._text("", self._what_to_do())
        chips = tuple(Chip(KEY_FOR[act], label) for act, label in policy.offers().items())
        self._buttons.chips = (
            (Chip("b", next(iter(step.buttons.values()))),) if step and step.buttons else chips
        )

        self._card.motion, self._card.ending = self.arcade.settings.motion, policy.ending()
        # A class on the screen itself would have every widget styled again.
        self.query("HintPanel, Primer, RecentMoves").set_class(self._card.ending is not None, "ended")
        if self._card.ending is not None:
            leave = Chip("escape", "Menu" if len(self.app.screen_stack) == 2 else "Back")
            self._card.chips, self._buttons.chips = (*chips, leave), ()
        elif self.has_class("-tight") and self._news.text:
            self._prompt.text = Text.assemble(self._news.text, " ", self._prompt.text)
        if (line := self.table.helper.help.line) is not None:
            where = narration.along_line(self.table.state, line, whole=self.table.helper.help.line_is_whole)
            self._news.text = self._text("", Remark(where, "accent", bold=True))
            self._prompt.text = self._text(
                "", Remark(_KINDS_OF_LINE[self.table.helper.help.line_is_proved], "muted")
            )
            self._buttons.chips = _ALONG_A_LINE

    def _what_to_do(self) -> Remark:
        timeline, entry = self.table.state.timeline, self.entry
        if entry.refusal and self.table.state.result is None:
            return Remark(entry.refusal, "bad", bold=True)
        if entry.previewed:
            return Remark(timeline.game.spelt_out(timeline.position, entry.previewed))
        prompt = self._policy.prompt() or Remark(entry.step.prompt if entry.step else "", "muted")
        if entry.pointed and timeline.game.view(timeline.position).names_places:
            return prompt._replace(text=f"This is {entry.pointed}. {prompt.text}")
        return prompt

    def _text(self, between: str, *remarks: Remark) -> Text:
        palette = self.arcade.look.palette
        return Text(between).join(
            Text.assemble((it.text, "bold " * it.bold + getattr(palette, it.tone)))
            for it in remarks
            if it.text
        )

    def _tell(self, news: str) -> None:
        """Answer a key under the board, until the next change."""
        self._prompt.text = self._text("", Remark(news, "accent"))

    # From the player to the table

    def on_play_board_progressed(self, event: PlayBoard.Progressed) -> None:
        if event.turn == self.turn and event.entry != self.entry:
            self.entry = event.entry
            self.table.pick(event.entry.picks)
            self.table.helper.point(event.entry.previewed)
            self._show()

    def on_play_board_moved(self, event: PlayBoard.Moved) -> None:
        if self.table.turn() == (event.timeline, True):
            self.table.submit(event.move)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        act, timeline = parameters[0] if action in ("do", "go") else action, self.table.state.timeline
        if self.has_class("typing"):
            return action == "back"
        if action == "line":
            going_back_from_nowhere = parameters == (-1,) and self.table.helper.help.line is None
            return self.check_action("reveal", ()) and not going_back_from_nowhere
        if act in KEY_FOR:
            return self.turn is not None and act in self._policy.acts()
        return action != "paths" or timeline.game.family is Family.CONNECTION

    def action_do(self, act: str) -> None:
        self.table.do(Act(act))

    def action_go(self, act: str) -> None:
        if self.is_active and (table := self._policy.successor(Act(act))):
            self.app.switch_screen(GameScreen(table))
        elif self.is_active:
            self.dismiss()

    def action_resign(self) -> None:
        from tui.screens.confirm import ConfirmScreen

        def resign(agreed: bool | None) -> None:
            if agreed and Act.RESIGN in self._policy.acts():
                self.table.do(Act.RESIGN)

        if self._policy.resigning_is_final:
            self.app.push_screen(
                ConfirmScreen("Resign this game? That cannot be taken back.", "Resign", "Play on"), resign
            )
        else:
            resign(True)

    def action_back(self) -> None:
        if self.has_class("typing"):
            self._stop_typing()
        elif self.table.helper.help.line is not None:
            self.table.helper.put_at(Step.MOVE)
        elif self.entry.picks:
            self._board.cancel()
        else:
            super().action_back()

    def action_button(self) -> None:
        if self.entry.step is not None and self.entry.step.buttons:
            self._board.picked(next(iter(self.entry.step.buttons)))

    def action_hints(self) -> None:
        modes = list(HintMode)
        mode = modes[(modes.index(self.arcade.settings.hints) + 1) % len(modes)]
        self.arcade.change(hints=mode)
        self._tell(_HINT_MODES[mode])

    def action_reveal(self) -> None:
        if refusal := self.table.helper.go_further():
            self._tell(refusal)

    def action_line(self, by: int) -> None:
        if refusal := self.table.helper.step_line(by):
            self._tell(refusal)

    def action_paths(self) -> None:
        if self._policy.hint_mode is HintMode.OFF:
            self._tell(f"The paths are a hint. {self._policy.no_hints_note()}")
        else:
            self._paths = not self._paths
            self._show()

    def action_shrink(self, step: int) -> None:
        smallest = max(len(self._board.fitting()) - 1, 0)
        shrink = min(self.shrink_by, smallest) + step
        self.arcade.change(shrink=min(max(shrink, 0), smallest))
        if not 0 <= shrink <= smallest:
            self._tell("No larger board fits this window." if step < 0 else "This is the smallest board.")

    def action_rules(self) -> None:
        self.arcade.show_rules(type(self.table.state.timeline.game))

    def _play_on(self, timeline: Timeline | None) -> None:
        if timeline is not None and not self._policy.play_on_from(timeline):
            self.arcade.play_from(timeline)

    def action_picture(self) -> None:
        from tui.screens.picture import PictureScreen

        shown = self.table.analysis if Act.TREE in self._policy.acts() or self.overlay.moves_shown else None
        self._policy.note_help()
        self.app.push_screen(PictureScreen(self.record(), shown))

    def action_tree(self) -> None:
        self._policy.note_help()
        self.arcade.show_tree(self.table.state.timeline, self._play_on)

    def action_analyse(self) -> None:
        self._policy.note_help()
        if not self.table.state.humans:
            self.table.pause(True)
        self.arcade.show_analysis_board(self.record())

    def action_history(self) -> None:
        from tui.screens.history import HistoryScreen

        if not self.table.state.humans:
            self.table.pause(True)
        self._policy.note_help()
        self.app.push_screen(HistoryScreen(self.table.state), self._play_on)

    @cached_property
    def _typed(self) -> "TextField":
        """Most games are played without it, and it is slow to import and to style."""
        from tui.widgets.text_field import TextField

        self.mount(field := TextField(longest=MAX_MOVE_TEXT))
        field.select_on_focus = False
        return field

    def action_type(self) -> None:
        self._typed.placeholder = self._policy.typing_prompt()
        self._typed.clear()
        self.add_class("typing")
        self.set_focus(self._typed)

    def on_paste(self, event: events.Paste) -> None:
        """Pasted text is a move, and never a series of commands."""
        if self.check_action("type", ()):
            self.action_type()
            self._typed.paste(event.text.removeprefix("/"))
            if self._typed.value and event.text.endswith(("\r", "\n")):
                self.app.simulate_key("enter")

    def _stop_typing(self) -> None:
        self.remove_class("typing")
        self.set_focus(self._board)

    def on_input_blurred(self) -> None:
        self._stop_typing()

    def on_input_submitted(self, event: "TextField.Submitted") -> None:
        self._stop_typing()
        try:
            if event.value.strip():
                self._policy.take_typed(event.value)
        except GameError as error:
            self.entry = replace(self.entry, refusal=str(error))
            self._show()
