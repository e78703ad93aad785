"""The front page."""

from itertools import accumulate

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Grid
from textual.widgets import Label

from games.catalog import GAMES, game_titles
from games.game import AnyGame, Family
from games.records import Record, RecordError
from games.text import counted
from games.timeline import Timeline
from tui.screens.page import ANALYSE, RULES, SETTINGS, Page
from tui.storage.library import Entry
from tui.table.achievements import best_scores, stars, streak, today
from tui.widgets.bars import Buttons, Chip, KeyBar, Line
from tui.widgets.cursor import neighbour
from tui.widgets.game_card import GameCard
from tui.widgets.masthead import Masthead
from tui.widgets.shelves import Shelves

_COLUMNS, _NARROWEST_CARD = 6, 13


class MenuScreen(Page[None], inherit_bindings=False):
    DEFAULT_CSS = """
    MenuScreen {
        Shelves { padding: 0 1; align: center middle; }
        Shelves > * { width: 100%; max-width: 150; }
        Masthead { height: 3; }
        Buttons { text-align: center; }
        .family { color: $text-muted; }
        Grid { height: auto; grid-rows: 5; grid-gutter: 1 1; }
        GameCard { height: 100%; }
        &.-wide.-tall {
            Masthead { height: 5; }
            Buttons { margin-top: 1; }
            Grid { grid-rows: 9; grid-gutter: 0 0; }
            #news { text-align: center; }
        }
    }
    """
    BINDINGS = [
        Binding("left", "move(-1, 0)", show=False),
        Binding("right", "move(1, 0)", show=False),
        Binding("up", "move(0, -1)", show=False),
        Binding("down", "move(0, 1)", show=False),
        Binding("tab", "app.focus_next", show=False),
        Binding("shift+tab", "app.focus_previous", show=False),
        RULES,
        SETTINGS,
        ANALYSE,
        Binding("o", "continue", "continue", tooltip="Continue your latest unfinished game"),
        Binding("p", "lobby", "lobby", tooltip="Play or watch the other guests"),
        Binding("H", "homework", "homework", tooltip="Do the homework that has been set"),
        Binding("l", "learn", "learn", tooltip="Lessons, puzzles, the decision tree and the strategy lab"),
        Binding("D", "daily", "daily puzzle", tooltip="Solve today's puzzle, and keep up your streak"),
        Binding("W", "sprint", "who wins?", tooltip="Say who wins each position, against the clock"),
        Binding("g", "library", "library", tooltip="Open the library of your games"),
        Binding("equals_sign", "calculator", "calculator", tooltip="Open the calculator of game values"),
    ]

    _unfinished: Entry | None = None
    _offers: tuple[Chip, ...] = ()

    def compose(self) -> ComposeResult:
        with Shelves():
            yield Masthead()
            yield Buttons(loud=1)
            for family in Family:
                if cards := [GameCard(game) for game in GAMES.values() if game.family is family]:
                    yield Label(family.value, classes="family")
                    yield self._fitted(Grid(*cards))
        yield Line(id="news")
        yield KeyBar()

    def on_mount(self) -> None:
        self.watch(self.app, "homework", self.on_screen_resume, init=False)
        cards = list(self.query(GameCard))
        next((card for card in cards if card.game.key == self.arcade.settings.last_game), cards[0]).focus()

    def on_resize(self) -> None:
        for shelf in self.query(Grid):
            self._fitted(shelf)
        self._fit()

    def _fitted(self, shelf: Grid) -> Grid:
        shelf.styles.grid_size_columns = min(max(self.app.size.width // _NARROWEST_CARD, 1), _COLUMNS)
        return shelf

    def _fit(self) -> None:
        """The buttons that do not fit on their line are left to the footer."""
        width = self.app.size.width
        if self._offers:
            ends = accumulate(len(f" {chip.shown_key} {chip.label}  ") for chip in self._offers)
            chips = tuple(chip for chip, end in zip(self._offers, ends, strict=True) if end < width)
            self.query_one(Buttons).chips = chips
            self.query_one(KeyBar).shown_elsewhere = frozenset(chip.key for chip in chips)

    def on_screen_resume(self) -> None:
        if not self.is_active:
            return
        self._unfinished = self.arcade.home.library.to_continue()
        self._show_progress()
        self.on_descendant_focus()
        self.refresh_bindings()
        self.arcade.tell_notices()

    def _show_progress(self) -> None:
        progress = self.arcade.home.progress
        won, lessons, days = progress.done("rung"), progress.done("lesson"), streak(progress, today())
        is_new, cards = not (lessons or progress.done("met")), list(self.query(GameCard))
        for card in cards:
            card.stars, card.starts_here = tuple(stars(won, card.game.key)), is_new and card is cards[0]
        earned = [star for card in cards for star in card.stars]
        best = max(best_scores(progress).values(), default=0)
        self.query_one(Masthead).progress = (
            f"{sum(earned)} of {len(earned)} stars, "
            + counted(len(lessons), "1 lesson done", "{n} lessons done"),
            f"Daily streak {days}, best run {best}",
        )
        solved = today().isoformat() in progress.done("daily")
        self._offers = (
            *(
                [Chip("o", f"Continue {game_titles().get(self._unfinished.game, '')}")]
                if self._unfinished
                else []
            ),
            *([Chip("p", "Lobby")] if self.arcade.has_lobby else []),
            *([Chip("f5", "Desk")] if self.arcade.has_desk else []),
            *([Chip("H", "Homework")] if self.arcade.homework else []),
            Chip("l", "Learn"),
            Chip("D", "Today: solved" if solved else "Today's puzzle"),
            Chip("W", "Who wins?"),
            Chip("g", "Library"),
            Chip("equals_sign", "Calculator"),
            Chip("comma", "Settings"),
        )
        self._fit()

    def _chosen_setup(self, game: type[AnyGame]) -> object:
        """What was last set up for a game, unless a rung of its ladder has been chosen since."""
        stored = self.arcade.settings.setups.get(game.key)
        return stored if isinstance(stored, dict) and not stored.get("ladder") else None

    def on_descendant_focus(self) -> None:
        if isinstance(card := self.focused, GameCard) and card.stars:
            rung = 1 + [*card.stars[:-1], False].index(False)
            starts = "your last setup" if self._chosen_setup(card.game) else f"rung {rung}"
            self.query_one(Line).text = Text.assemble(
                (f"{card.game.title}: ", "bold"),
                card.game.tagline,
                (f" Enter plays {starts}.", self.arcade.look.palette.muted),
            )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        allowed = {
            "continue": self._unfinished is not None,
            "lobby": self.arcade.has_lobby,
            "homework": bool(self.arcade.homework),
            "analyse": self.hints_allowed,
        }
        return allowed.get(action, True)

    def action_continue(self) -> None:
        if self._unfinished is not None:
            try:
                self.arcade.resume(*self.arcade.home.library.load(self._unfinished.id))
            except RecordError as error:
                self.notify(f"That game cannot be opened. {error}", severity="error", markup=False)

    def action_lobby(self) -> None:
        self.arcade.show_lobby()

    def action_homework(self) -> None:
        self.arcade.show_homework()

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

    def action_analyse(self) -> None:
        """With the rules that were last set up, or else the game's usual ones."""
        from tui.table.choices import Setup

        if isinstance(card := self.focused, GameCard):
            stored = self._chosen_setup(card.game)
            game = (
                Setup.recalled(card.game, stored, self.arcade.services.outside).game
                if stored
                else card.game()
            )
            self.arcade.show_analysis_board(Record(Timeline.of(game)))

    def action_calculator(self) -> None:
        from tui.screens.calculator import CalculatorScreen

        if self.hints_allowed:
            self.app.push_screen(CalculatorScreen())
        else:
            self.notify(f"The calculator is closed. {self.arcade.services.why_no_hints}", markup=False)

    def action_daily(self) -> None:
        from tui.screens.puzzles import PuzzlesScreen

        self.app.push_screen(PuzzlesScreen(daily=True))

    def action_sprint(self) -> None:
        from tui.screens.sprint import SprintScreen

        self.app.push_screen(
            SprintScreen(self.focused.game.key if isinstance(self.focused, GameCard) else "")
        )

    def on_game_card_chosen(self, message: GameCard.Chosen) -> None:
        from tui.screens.ladder import LadderScreen
        from tui.screens.setup import SetupScreen
        from tui.table.choices import Setup
        from tui.table.ladder import Rung

        game, progress = message.game, self.arcade.home.progress
        if not self.is_active:
            return
        if message.wish != "play":
            self.app.push_screen(SetupScreen(game) if message.wish == "setup" else LadderScreen(game))
            return
        self.arcade.change(last_game=game.key)
        stored = self._chosen_setup(game)
        self.arcade.sit_at(
            Setup.recalled(game, stored, self.arcade.services.outside).table()
            if stored
            else Rung.next_for(game, progress).table(progress)
        )
