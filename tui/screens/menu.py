"""The front page."""

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Grid
from textual.widgets import Label

from games.catalog import GAME_TITLES, GAMES
from games.game import Family
from tui.screens.page import RULES, Page
from tui.storage.library import Entry
from tui.widgets.bars import Buttons, Chip, KeyBar, TitleBar
from tui.widgets.cursor import neighbour
from tui.widgets.game_card import GameCard
from tui.widgets.shelves import Shelves
from tui.widgets.styled import Styled

_LOGO = ("┏━╸┏━┓┏┳┓┏┓ ╻   ╺┳╸╻ ╻╻", "┃  ┃ ┃┃┃┃┣┻┓┃╺━╸ ┃ ┃ ┃┃", "┗━╸┗━┛╹ ╹┗━┛╹    ╹ ┗━┛╹")
_ASCII_LOGO = (" _ _ ._ _ |_ o  _|_   o", "(_(_)| | ||_)|-- |_|_||", "")


class Logo(Styled):
    def render(self) -> Text:
        blue, red = self.look.palette.sides
        rows = _ASCII_LOGO if self.look.ascii else _LOGO
        return Text("\n").join(Text.assemble((row[:14], blue), (row[14:], red)) for row in rows)


class MenuScreen(Page[None], inherit_bindings=False):
    BINDINGS = [
        Binding("left", "move(-1, 0)", show=False),
        Binding("right", "move(1, 0)", show=False),
        Binding("up", "move(0, -1)", show=False),
        Binding("down", "move(0, 1)", show=False),
        Binding("tab", "app.focus_next", show=False),
        Binding("shift+tab", "app.focus_previous", show=False),
        RULES,
        Binding("o", "continue", "continue", tooltip="Continue your latest unfinished game"),
        Binding("p", "lobby", "lobby", tooltip="Play or watch the other guests"),
        Binding("l", "learn", "learn", tooltip="Lessons, puzzles, the decision tree and the strategy lab"),
        Binding("g", "library", "library", tooltip="Open the library of your games"),
        Binding("equals_sign", "calculator", "calculator", tooltip="Open the calculator of game values"),
    ]

    _unfinished: Entry | None = None

    def __init__(self, *, covered: bool = False) -> None:
        """A menu that is covered from the start stays empty until it is uncovered, to launch sooner."""
        super().__init__()
        self._covered = self._empty = covered

    def compose(self) -> ComposeResult:
        if self._empty:
            return
        yield TitleBar("combi-tui: games of pure skill, with hints that show who wins and why")
        with Shelves():
            yield Logo()
            for family in Family:
                if cards := [GameCard(game) for game in GAMES.values() if game.family is family]:
                    yield Label(family.value, classes="family" if family is Family.HEAPS else "family later")
                    yield Grid(*cards)
        yield Buttons()
        yield KeyBar()

    def on_mount(self) -> None:
        if not self._empty:
            self._focus_last_game()

    def _focus_last_game(self) -> None:
        cards = list(self.query(GameCard))
        next((card for card in cards if card.game.key == self.arcade.settings.last_game), cards[0]).focus()

    def on_screen_suspend(self) -> None:
        self._covered = False

    async def on_screen_resume(self) -> None:
        if self._covered:
            return
        if self._empty:
            self._empty = False
            await self.recompose()
            self._focus_last_game()
        self._unfinished = self.arcade.home.library.to_continue()
        chips = [Chip("l", "Learn"), Chip("g", "Library"), Chip("equals_sign", "Calculator")]
        if self.arcade.has_lobby:
            chips.insert(0, Chip("p", "Lobby"))
        if self._unfinished is not None:
            chips.insert(0, Chip("o", f"Continue {GAME_TITLES.get(self._unfinished.game, '')}"))
        self.query_one(Buttons).chips = tuple(chips)
        self.refresh_bindings()
        self.arcade.tell_notices()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return {"continue": self._unfinished is not None, "lobby": self.arcade.has_lobby}.get(action, True)

    def action_continue(self) -> None:
        if self._unfinished is not None:
            self.arcade.resume(self._unfinished.id)

    def action_lobby(self) -> None:
        self.arcade.show_lobby()

    def action_learn(self) -> None:
        from tui.screens.learn import LearnScreen

        self.app.push_screen(LearnScreen())

    def action_library(self) -> None:
        from tui.screens.library import LibraryScreen

        self.app.push_screen(LibraryScreen())

    def action_move(self, dx: int, dy: int) -> None:
        centres = {
            card: shelf.virtual_region.offset + card.virtual_region.offset
            for shelf in self.query(Grid)
            for card in shelf.query(GameCard)
        }
        here = self.focused if isinstance(self.focused, GameCard) else next(iter(centres))
        neighbour(centres, here, dx, dy).focus()

    def action_rules(self) -> None:
        if isinstance(self.focused, GameCard):
            self.arcade.show_rules(self.focused.game)

    def action_calculator(self) -> None:
        from tui.screens.calculator import CalculatorScreen

        self.app.push_screen(CalculatorScreen())

    def on_game_card_chosen(self, message: GameCard.Chosen) -> None:
        from tui.screens.setup import SetupScreen

        if self.is_active:
            self.app.push_screen(SetupScreen(message.game))
