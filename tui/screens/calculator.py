"""The calculator of game values."""

from collections.abc import Mapping

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.reactive import reactive
from textual.widgets import Input

from ai.study.calculator.answers import Answer
from ai.study.calculator.evaluate import Calculate
from ai.worker import Channel, EngineError
from games.catalog import create
from games.errors import GameError
from games.notation.terms import MOST_CHARACTERS
from games.notation.tokens import ExpressionError
from games.text import plain
from tui.screens.page import Page
from tui.table.choices import Setup
from tui.table.state import HUMAN
from tui.text.answers import answer_text
from tui.text.notation import notation_help
from tui.widgets.bars import KeyBar, TitleBar
from tui.widgets.chooser import Chooser
from tui.widgets.shelves import Shelves
from tui.widgets.styled import Styled
from tui.widgets.text_field import TextField

WELCOME = "{4|1||0|-1} + *"
"""Worked out at the start, where the help stands beside the answer."""
HISTORY_KEPT = 50
LONGEST_KEPT = 1000
EXAMPLES = ("^ + *", "{3||2|1}", "{1,*,0|-1}", "nim(3,4,5)", "clobber(xxo) + nim(1) ? 0")


class Display(Styled):
    """Shows an answer, a refusal or a message, or else the help."""

    DEFAULT_CSS = "Display { height: auto; }"

    shown: reactive[Answer | Text | None] = reactive(None, layout=True, always_update=True)

    def render(self) -> Text:
        if isinstance(self.shown, Text):
            return self.shown
        if self.shown is not None:
            return answer_text(self.shown, self.look, max(self.size.width - 1, 20), self.app.size.height - 5)
        return notation_help(self.look, self.size.width or 78)


class CalculatorScreen(Page[None]):
    """A field for an expression, with its answer below."""

    DEFAULT_CSS = """
    CalculatorScreen {
        Input { margin: 1 1 0 1; background: $panel; }
        Shelves { margin: 1 0 0 1; }
        #help { display: none; width: 45%; max-width: 80; padding: 0 1; background: $surface; }
        &.-wide #help { display: block; }
    }
    """
    AUTO_FOCUS = "Input"
    IS_ANALYSIS = True
    BINDINGS = [
        Binding("up", "recall(-1)", "history", tooltip="Bring back an earlier expression", priority=True),
        Binding("down", "recall(1)", show=False, priority=True),
        Binding("f1", "help", "help", tooltip="List the notation and the functions"),
        Binding("f8", "day_two", "day 2", tooltip="Draw the games born by day 2 in their order"),
        Binding("f3", "play", "play it", tooltip="Play this game, or the difference of the two compared"),
        Binding("pagedown", "scroll(1)", "read on", tooltip="Scroll the answer", priority=True),
        Binding("pageup", "scroll(-1)", show=False, priority=True),
    ]

    def __init__(self) -> None:
        super().__init__()
        # A calculation cannot pause, so it has an engine of its own, which cancelling kills.
        self._engine = self.arcade.engine.sibling()
        self._busy = False
        self._recalled = len(self.arcade.settings.calculations)
        self._input = TextField(placeholder="Type a game, or click an example", longest=MOST_CHARACTERS)
        self._display = Display()
        self._names: Mapping[str, str] = {}
        self._playable = ""

    def compose(self) -> ComposeResult:
        yield TitleBar("Calculator: every position has a value, and values add up")
        yield self._input
        examples = Chooser({example: f'"{example}"' for example in EXAMPLES}, "", id="examples")
        # Typing goes on in the field after a click on one.
        examples.can_focus = False
        yield examples
        yield Horizontal(Shelves(self._display), Shelves(Display(), id="help"))
        yield KeyBar()

    def on_mount(self) -> None:
        if self.has_class("-wide"):
            self._input.value = WELCOME
            self._input.select_all()
            self._calculate(WELCOME)

    async def on_unmount(self) -> None:
        await self._engine.close()

    def on_chooser_chosen(self, event: Chooser.Chosen) -> None:
        self._enter(event.value)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if event.value.strip():
            self._enter(event.value)

    def _enter(self, expression: str) -> None:
        """Work an expression out, and add it to the history."""
        self._input.value = expression
        self._input.select_all()
        earlier = [past for past in self.arcade.settings.calculations if past != expression]
        if len(expression) <= LONGEST_KEPT:
            self.arcade.change(calculations=[*earlier, expression][-HISTORY_KEPT:])
        self._recalled = len(self.arcade.settings.calculations) - 1
        self._cancel()
        self._calculate(expression)

    @work(exclusive=True, group="calculation")
    async def _calculate(self, expression: str) -> None:
        self._show(Text("Working it out. Escape cancels.", self.arcade.look.palette.muted))
        self._busy = True
        self._playable = ""
        try:
            async for done in self._engine.stream(Channel.BACKGROUND, Calculate(expression, self._names)):
                if isinstance(done, GameError):
                    raise done
                self._names = done.names
                self._playable = done.playable
                self._show(done.answer)
        except (GameError, EngineError) as error:
            self._show(self._refusal(expression, error))
        self._busy = False
        self.refresh_bindings()

    def _refusal(self, expression: str, error: Exception) -> Text:
        """Return an error's message, under the place in the expression if it names one."""
        bad = f"bold {self.arcade.look.palette.bad}"
        if not isinstance(error, ExpressionError):
            return Text.assemble((str(error), bad))
        self._input.cursor_position = error.column - 1
        start = max(error.column - 30, 0)
        before = plain(expression[start : error.column - 1])
        after = plain(expression[error.column - 1 :], 30)
        pointer = " " * Text(before).cell_len + "^"
        return Text.assemble(before, after, "\n", (f"{pointer}\n{error}", bad))

    def _show(self, shown: Answer | Text | None) -> None:
        self._display.shown = shown
        self.query(Shelves).first().scroll_home(animate=False)

    def _cancel(self) -> None:
        """Stop any calculation, by replacing its engine."""
        if self._busy:
            self._busy = False
            self.workers.cancel_group(self, "calculation")
            self.app.run_worker(self._engine.close())
            self._engine = self._engine.sibling()
            self._show(Text("Cancelled."))

    def action_back(self) -> None:
        if self._busy and self._input.value != WELCOME:
            self._cancel()
        else:
            super().action_back()

    def action_recall(self, step: int) -> None:
        past = [*self.arcade.settings.calculations, ""]
        self._recalled = min(max(self._recalled + step, 0), len(past) - 1)
        self._input.value = plain(past[self._recalled], LONGEST_KEPT)
        self._input.action_end()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "play" or bool(self._playable)

    def action_play(self) -> None:
        try:
            self.arcade.sit_at(Setup(create("sum", of=self._playable), (HUMAN, "best")).table())
        except GameError as error:
            self.notify(f"That cannot be played. {error}", severity="error", markup=False)

    def action_help(self) -> None:
        self._cancel()
        self._show(None)

    def action_day_two(self) -> None:
        self._enter("born_by(2)")

    def action_scroll(self, pages: int) -> None:
        shelves = self.query(Shelves).first()
        shelves.scroll_relative(y=pages * shelves.size.height, animate=False)
