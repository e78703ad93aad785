"""The Grundy sequence of any subtraction or octal game, with a plot and the mex behind each value."""

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding

from ai.study.grundy_table import MOST_VALUES, USUAL_LENGTH, Tabulate
from ai.worker import Channel, EngineError
from games.errors import BadOptionError, GameError
from games.heaps.kayles import Kayles
from games.heaps.subtraction import Subtraction
from games.options import Number
from games.timeline import Timeline
from tui.screens.page import Page
from tui.text.grundy import mex_lines, period_words, plot_lines, rule_of
from tui.widgets.bars import KeyBar, TitleBar
from tui.widgets.chooser import Chooser
from tui.widgets.forms import NEXT_LINE, PREVIOUS_LINE, Feedback, Field
from tui.widgets.note import Note
from tui.widgets.text_field import TextField
from tui.widgets.value_table import ValueTable

_PRESETS = {
    "1,3,4": "1,3,4",
    "2,5,7": "2,5,7",
    "0.77": "Kayles",
    "0.07": "Dawson's Kayles",
    "0.137": "0.137",
    "0.6": "0.6",
}
_UP_TO = Number("The largest heap", "", USUAL_LENGTH, range(MOST_VALUES + 1))


class GrundyScreen(Page[None]):
    """A rule to type or choose, and its table of values."""

    DEFAULT_CSS = """
    GrundyScreen {
        Field, Feedback, Note { padding: 0 1; margin: 0; }
        Feedback { width: 100%; }
        #mex { height: 3; }
    }
    """
    AUTO_FOCUS = "Chooser"
    IS_ANALYSIS = True
    BINDINGS = [
        NEXT_LINE,
        PREVIOUS_LINE,
        Binding("f3", "play", "play it", tooltip="Play this game from this heap"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._presets = Chooser(_PRESETS, "0.77", id="preset")
        self._rule = TextField("0.77", longest=200)
        self._up_to = TextField(str(USUAL_LENGTH), longest=9)
        self._table = ValueTable()
        self._title = TitleBar("Grundy values")
        self._feedback = Feedback()
        self._plot = Note()
        self._mex = Note(id="mex")

    def compose(self) -> ComposeResult:
        yield self._title
        yield Field("Preset", self._presets)
        yield Field("Takes or code", self._rule)
        yield Field("Up to", self._up_to)
        yield self._feedback
        yield self._table
        yield self._mex
        yield self._plot
        yield KeyBar()

    def on_mount(self) -> None:
        self.watch(self._table, "heap", self._show, init=False)
        self.watch(self.app, "look", self._show, init=False)

    def on_resize(self) -> None:
        self._show()

    def on_chooser_chosen(self, event: Chooser.Chosen) -> None:
        self._rule.value = event.value

    @work(exclusive=True)
    async def on_input_changed(self) -> None:
        rule = self._rule.value.strip()
        self._presets.value = rule
        try:
            game = Kayles(code=rule) if "." in rule else Subtraction(takes=rule)
            task = Tabulate(game, _UP_TO.read(self._up_to.value))
            self._feedback.say("Working them out...")
            async for table in self.arcade.engine.stream(Channel.BACKGROUND, task):
                self._table.set_reactive(ValueTable.heap, min(self._table.heap or 6, task.up_to))
                self._table.table = table
                self._title.heading = f"The Grundy values of {rule_of(game)}"
                self._feedback.say(period_words(table.period))
                self._show()
        except (GameError, EngineError) as error:
            self._feedback.say(GameError(str(error)))

    def _show(self) -> None:
        table = self._table.table
        if table is None:
            return
        look = self.arcade.look
        heap = self._table.heap
        width, height = self.app.size
        self._mex.text = Text("\n").join(mex_lines(table.strip(heap), look))
        self._plot.text = Text("\n").join(
            plot_lines(table.values, look, width - 2, max(height // 4, 2), heap)
        )

    def action_play(self) -> None:
        try:
            if (table := self._table.table) is not None:
                self.arcade.play_from(Timeline.of(table.game.changed(heaps=self._table.heap)))
        except BadOptionError:
            self._feedback.say(GameError("Only a heap of up to 255 can be played."))
