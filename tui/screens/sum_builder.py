"""Build a sum without typing: add games and values, turn them round, and edit their boards."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Vertical
from textual.widgets import Label

from games.catalog import GAMES
from games.errors import GameError
from games.game import AnyGame
from games.notation.compact import Compact
from games.notation.functions import example, games_with_terms
from games.notation.syntax import parse_term
from games.notation.terms import GameTerm, Summand, sum_text, summands, written
from games.timeline import Timeline
from tui.drawing.scene import scene_of
from tui.screens.editor import EditorScreen
from tui.screens.layouts import SplitPage
from tui.widgets.bars import Buttons, Chip, KeyBar, TitleBar
from tui.widgets.board import Board
from tui.widgets.chooser import Chooser
from tui.widgets.forms import NEXT_LINE, PREVIOUS_LINE, Feedback
from tui.widgets.shelves import Shelves

_VALUES = ("1", "1/2", "*", "*2", "^", "+-1", "{2|0}", "{3|-1}")


class SumBuilderScreen(SplitPage[AnyGame]):
    """The editor of a sum. It returns the sum, after Escape too, so that no change is lost."""

    DEFAULT_CSS = "SumBuilderScreen { Label { color: $text-muted; } Buttons { margin-bottom: 1; } }"
    AUTO_FOCUS = "#parts"
    BINDINGS = [
        Binding(
            "enter",
            "use",
            "add or edit",
            tooltip="Add the game or value, or edit the part's board",
            priority=True,
        ),
        Binding("f2", "edit", "edit", tooltip="Edit this part's board"),
        Binding("minus", "negate", "negate", tooltip="Exchange the players in this part"),
        Binding("delete", "remove", "remove", tooltip="Take this part out of the sum"),
        NEXT_LINE,
        PREVIOUS_LINE,
    ]

    def __init__(self, game: AnyGame) -> None:
        super().__init__()
        self._game = game
        self._board = Board()
        self._feedback = Feedback()
        self._parts = Chooser({}, "0", id="parts", breaks=list("012345678"))
        games = {example(kind): kind.title for kind in games_with_terms(GAMES).values()}
        self._stock = Chooser(
            games | {value: self.arcade.look.with_arrows(value) for value in _VALUES},
            "",
            id="stock",
            breaks=_VALUES[:1],
        )

    def compose(self) -> ComposeResult:
        yield TitleBar("Build a sum")
        with Container(classes="split"):
            with Vertical(classes="choices"):
                with Shelves():
                    yield self._parts
                    yield Buttons(
                        Chip("f2", "Edit"), Chip("minus", "Negate"), Chip("delete", "Remove"), loud=0
                    )
                    yield Label("Click one to add it:")
                    yield self._stock
                yield self._feedback
                yield Buttons(Chip("escape", "Done"))
            yield self._board
        yield KeyBar()

    def on_mount(self) -> None:
        self._change(self._summands)

    @property
    def _summands(self) -> list[Summand]:
        return list(summands(parse_term(str(self._game.settings["of"]), GAMES)))

    def _change(self, parts: list[Summand], chosen: int | None = None) -> None:
        """Make these the parts, if the rules allow, and move the cursor to `chosen` if given."""
        if len(parts) > 1 and parts[0] == Summand(False, Compact()):
            # An emptied sum is 0, which the next part replaces.
            parts = parts[1:]
        try:
            self._game = self._game.changed(of=sum_text(parts))
        except GameError as error:
            self._feedback.say(error)
            return
        parts = self._summands
        look = self.arcade.look
        self._feedback.say("")
        self._parts.choices = {
            str(at): f"p{at + 1} {look.with_arrows(written(part.signed))[:34]}"
            for at, part in enumerate(parts)
        }
        self._parts.value = str(min(int(self._parts.value) if chosen is None else chosen, len(parts) - 1))
        self._board.scene = scene_of(Timeline.of(self._game))

    def _replace(self, *new: Summand) -> None:
        """Put other parts, or none, in place of the one at the cursor."""
        parts = self._summands
        at = int(self._parts.value)
        self._change([*parts[:at], *new, *parts[at + 1 :]])

    def on_chooser_chosen(self, event: Chooser.Chosen) -> None:
        if event.chooser is self._stock and event.clicked:
            self.action_use()

    def action_use(self) -> None:
        if self.focused is not self._stock:
            self.action_edit()
        elif self._stock.value:
            parts = self._summands
            added = summands(parse_term(self._stock.value, GAMES))
            self._change([*parts, *added], chosen=len(parts))

    def action_edit(self) -> None:
        def use(game: AnyGame | None) -> None:
            if game is not None:
                self._replace(part._replace(term=GameTerm(game, game.as_term)))

        part = self._summands[int(self._parts.value)]
        if isinstance(part.term, GameTerm):
            self.app.push_screen(EditorScreen(part.term.game), use)
        else:
            self._feedback.say("A bare value has no board to edit.")

    def action_negate(self) -> None:
        part = self._summands[int(self._parts.value)]
        self._replace(part._replace(negated=not part.negated))

    def action_remove(self) -> None:
        self._replace()

    def action_back(self) -> None:
        if self.is_active:
            self.dismiss(self._game)
