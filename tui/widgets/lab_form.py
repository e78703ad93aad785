"""What a round robin is to be: the game, its options, the strategies and their time."""

from collections.abc import Sequence

from rich.style import Style
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.reactive import reactive

from ai.analyse import Limits
from ai.outside.names import is_outside, plays
from ai.players import PLAYERS
from ai.study.match import RoundRobin
from games.errors import GameError
from games.game import AnyGame
from games.timeline import Timeline
from tui.table.choices import describe
from tui.widgets.bars import Buttons, Chip
from tui.widgets.chooser import Chooser
from tui.widgets.forms import NEXT_LINE, PREVIOUS_LINE, Feedback, Field, focused_id
from tui.widgets.rules_form import GameForm
from tui.widgets.shelves import Shelves
from tui.widgets.styled import Styled

_FIELD_HELP = {
    "game": "Run makes the ticked strategies play each other, and shows who won. The arrows fill this in.",
    "rounds": "How many games each pair plays with each of them moving first.",
    "seconds": "The longest that a strategy may search for one move.",
}


class StrategyTicks(Styled, can_focus=True):
    """A tick box for each strategy. `pointed` is the one that the keys would tick."""

    DEFAULT_CSS = "StrategyTicks { width: 1fr; height: auto; }"
    BINDINGS = [
        Binding("left", "step(-1)", show=False),
        Binding("right", "step(1)", show=False),
        Binding("space", "tick", "tick", tooltip="Include this strategy, or leave it out"),
    ]

    ticked: reactive[frozenset[str]] = reactive(frozenset({"best", "random", "greedy"}))
    pointed: reactive[str] = reactive(next(iter(PLAYERS)))

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__()
        self.names = names

    def render(self) -> Text:
        palette = self.look.palette
        cells = []
        for name in self.names:
            mark, colour = ("x", f"bold {palette.accent}") if name in self.ticked else (" ", palette.muted)
            cursor = " reverse" if self.has_focus and name == self.pointed else ""
            cell = Text.assemble((f"[{mark}] {name:6}", colour + cursor), " ")
            cell.stylize(Style(meta={"name": str(name)}))
            cells.append(cell)
        fitting = max(self.size.width // max(map(len, cells)), 1)
        across = len(cells) if fitting >= len(cells) else min(fitting, len(cells) // 2)
        return Text("\n").join(Text().join(cells[at : at + across]) for at in range(0, len(cells), across))

    def action_step(self, step: int) -> None:
        self.pointed = self.names[(self.names.index(self.pointed) + step) % len(self.names)]

    def action_tick(self) -> None:
        self.ticked ^= {self.pointed}

    def on_click(self, event: events.Click) -> None:
        if name := event.style.meta.get("name"):
            self.pointed = self.names[self.names.index(name)]
            self.action_tick()


class LabForm(Shelves):
    """The form above the lab's results."""

    DEFAULT_CSS = """
    LabForm {
        padding: 1 1 0 1;
        Feedback { width: 1fr; min-height: 2; padding-left: 15; color: $text-muted; }
        Buttons { margin-left: 15; }
    }
    """
    BINDINGS = [NEXT_LINE, PREVIOUS_LINE]

    def __init__(self, outside: Sequence[str] = ()) -> None:
        super().__init__()
        self._rules = GameForm()
        self._ticks = StrategyTicks([*PLAYERS, *outside])
        self._rounds = Chooser({count: count for count in ("1", "5", "10", "20", "100")}, "10", id="rounds")
        times = ("0.02", "0.1", "0.5", "2")
        self._seconds = Chooser({seconds: f"{seconds} s" for seconds in times}, "0.1", id="seconds")
        self._help = Feedback()

    @property
    def game(self) -> AnyGame:
        return self._rules.game

    def compose(self) -> ComposeResult:
        yield self._rules
        yield Field("Strategies", self._ticks)
        yield Field("Games a pair", self._rounds)
        yield Field("Time a move", self._seconds)
        yield self._help
        yield Buttons(Chip("enter", "Run"))

    def on_mount(self) -> None:
        self.watch(self._ticks, "pointed", self._explain)
        self.watch(self._ticks, "ticked", self._explain)

    def on_rules_form_changed(self) -> None:
        self._explain()

    def on_mouse_down(self) -> None:
        # The Run chip presses Enter, which would replay a game if the results kept the focus.
        if not self.has_focus_within:
            self.screen.set_focus(self.query_one("#game"), scroll_visible=False)

    def on_descendant_focus(self) -> None:
        self._explain()

    @property
    def _problem(self) -> GameError | None:
        """Why the form cannot be run as it stands, or None."""
        if self._rules.error:
            return self._rules.error
        if self.game.winner(self.game.start()) is not None:
            return GameError("That game is over before it starts.")
        if any(map(is_outside, self._ticks.ticked)) and not plays(self.game):
            return GameError("An outside engine can play only Hex, Y and Havannah.")
        return None if self._ticks.ticked else GameError("Tick at least one strategy.")

    def _explain(self) -> None:
        focused = self.screen.focused
        options = self.game.options
        name = focused_id(self.screen)
        if focused is self._ticks:
            about = f"{self._ticks.pointed}: {describe(self._ticks.pointed, self.game)}"
        else:
            about = options[name].summary if name in options else _FIELD_HELP.get(name, "")
        self._help.say(self._problem or about)

    def round_robin(self) -> RoundRobin | None:
        """Return the round robin that the form describes, or None while it shows a problem."""
        if self._problem:
            return None
        players = tuple(name for name in self._ticks.names if name in self._ticks.ticked)
        limits = Limits(float(self._seconds.value))
        return RoundRobin(Timeline.of(self.game), players, int(self._rounds.value), limits)
