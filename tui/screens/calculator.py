"""The calculator of game values."""

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.reactive import reactive
from textual.widgets import Input

from ai.study.calculator.answers import Answer
from ai.study.calculator.evaluate import Calculate
from ai.study.calculator.functions import functions
from ai.study.calculator.syntax import parse
from ai.study.calculator.tokens import ExpressionError
from ai.values.printer import MOST_CHARACTERS, MOST_NESTING
from ai.worker import Channel, EngineError
from games.errors import GameError
from games.text import plain
from tui.screens.page import Page
from tui.text.answers import answer_text
from tui.widgets.bars import KeyBar, TitleBar
from tui.widgets.chooser import Chooser
from tui.widgets.shelves import Shelves
from tui.widgets.styled import Styled
from tui.widgets.text_field import TextField

HISTORY_KEPT = 50
LONGEST_KEPT = 1000
EXAMPLES = ("^ + *", "{3||2|1}", "nim(3,4,5)", "clobber(xxo) + nim(1) ? 0", "born_by(2)")
NOTATION = {
    "{0,*|-1}": "Left's moves, then Right's. More bars bind less tightly.",
    "3  -3/4": "Numbers: moves in hand for Left, or if negative for Right.",
    "*  *5": "Nimbers: a Nim heap of one, and one of five.",
    "^ ^3 v vv": "Ups and downs: tiny edges for Left and for Right.",
    "6^*": "A number, ups and a nimber side by side are added.",
    "+-1": "A switch, {1|-1}. +-{1,1*} takes a list.",
    "G + H  G - H": "Both games side by side. A minus exchanges the players.",
    "G ? H": "Compare: the answer is <, =, > or || (confused).",
}
FIGURES = {
    "Birthday": "The height of the simplest form's tree.",
    "Stops": "The number reached when Left, or Right, starts.",
    "Mean": "What each copy is worth in a sum of many.",
    "Temperature": "How much it is worth to move first.",
    "Atomic weight": "About how many ups an all-small game is worth.",
}


class Display(Styled):
    """Shows an answer, a refusal or a message, or else the help."""

    DEFAULT_CSS = "Display { height: auto; }"

    shown: reactive[Answer | Text | None] = reactive(None, layout=True, always_update=True)

    def render(self) -> Text:
        if isinstance(self.shown, Text):
            return self.shown
        if self.shown is not None:
            return answer_text(
                self.shown, self.look, max(self.app.size.width - 3, 20), self.app.size.height - 5
            )
        palette = self.look.palette
        lines = []
        for heading, rows in (
            ("Notation", NOTATION),
            ("Functions, in normal play", functions()),
            ("Figures", FIGURES),
        ):
            lines.append(Text(heading, f"bold {palette.sides[0]}"))
            lines += [Text.assemble((f"{name:17}", palette.accent), text) for name, text in rows.items()]
        lines.append(
            Text(
                f"Brackets nest {MOST_NESTING} deep. Loopy games and products are not supported.",
                palette.muted,
            )
        )
        return Text("\n").join(lines)


class CalculatorScreen(Page[None]):
    DEFAULT_CSS = """
    CalculatorScreen {
        Input { margin: 1 1 0 1; background: $panel; }
        Shelves { margin: 1 0 0 1; }
    }
    """
    AUTO_FOCUS = "Input"
    BINDINGS = [
        Binding("up", "recall(-1)", "history", tooltip="Bring back an earlier expression", priority=True),
        Binding("down", "recall(1)", show=False, priority=True),
        Binding("f1", "help", "help", tooltip="List the notation and the functions"),
        Binding("f2", "day_two", "day 2", tooltip="Draw the games born by day 2 in their order"),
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

    def compose(self) -> ComposeResult:
        yield TitleBar("Calculator: every position has a value, and values add up")
        yield self._input
        examples = Chooser({example: f'"{example}"' for example in EXAMPLES}, "", id="examples")
        # Typing goes on in the field after a click on one.
        examples.can_focus = False
        yield examples
        yield Shelves(self._display)
        yield KeyBar()

    async def on_unmount(self) -> None:
        await self._engine.close()

    def on_chooser_chosen(self, event: Chooser.Chosen) -> None:
        self._enter(event.value)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if event.value.strip():
            self._enter(event.value)

    def _enter(self, expression: str) -> None:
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
        try:
            if len(expression) <= LONGEST_KEPT:
                parse(expression)
            async for answer in self._engine.stream(Channel.BACKGROUND, Calculate(expression)):
                self._show(self._refusal(expression, answer) if isinstance(answer, GameError) else answer)
        except (GameError, EngineError) as error:
            self._show(self._refusal(expression, error))
        self._busy = False

    def _refusal(self, expression: str, error: Exception) -> Text:
        bad = f"bold {self.arcade.look.palette.bad}"
        if not isinstance(error, ExpressionError):
            return Text.assemble((str(error), bad))
        self._input.cursor_position = error.column - 1
        start = max(error.column - 30, 0)
        before, after = plain(expression[start : error.column - 1]), plain(expression[error.column - 1 :], 30)
        return Text.assemble(before, after, "\n", (" " * Text(before).cell_len + "^\n" + str(error), bad))

    def _show(self, shown: Answer | Text | None) -> None:
        self._display.shown = shown
        self.query_one(Shelves).scroll_home(animate=False)

    def _cancel(self) -> None:
        if self._busy:
            self._busy = False
            self.workers.cancel_group(self, "calculation")
            self.app.run_worker(self._engine.close())
            self._engine = self._engine.sibling()
            self._show(Text("Cancelled."))

    def action_back(self) -> None:
        if self._busy:
            self._cancel()
        else:
            super().action_back()

    def action_recall(self, step: int) -> None:
        past = [*self.arcade.settings.calculations, ""]
        self._recalled = min(max(self._recalled + step, 0), len(past) - 1)
        self._input.value = plain(past[self._recalled], LONGEST_KEPT)
        self._input.action_end()

    def action_help(self) -> None:
        self._cancel()
        self._show(None)

    def action_day_two(self) -> None:
        self._enter("born_by(2)")

    def action_scroll(self, pages: int) -> None:
        shelves = self.query_one(Shelves)
        shelves.scroll_relative(y=pages * shelves.size.height, animate=False)
