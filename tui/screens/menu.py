"""The front page. It imports other screens and the table on first use, so that it appears sooner."""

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
from tui.screens.confirm import ConfirmScreen
from tui.screens.page import ANALYSE, RULES, SETTINGS, Page
from tui.storage.library import Entry, Status
from tui.table.achievements import best_scores, next_level, stars, streak, today
from tui.widgets.bars import Buttons, Chip, KeyBar, Line
from tui.widgets.cursor import neighbour
from tui.widgets.game_card import GameCard
from tui.widgets.masthead import Masthead
from tui.widgets.shelves import Shelves

_COLUMNS = 6
_NARROWEST_CARD = 13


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
        &.-short.many-buttons Masthead { height: 2; }
        &.-cramped #news { height: 2; text-wrap: wrap; }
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
        Binding("I", "progress", "progress", tooltip="See how you are doing, and what to do next"),
        Binding("W", "sprint", "who wins?", tooltip="Say who wins each position, against the clock"),
        RULES,
        SETTINGS,
        ANALYSE,
        Binding("o", "continue", "continue", tooltip="Continue your latest unfinished game"),
        Binding("p", "lobby", "lobby", tooltip="Play or watch the other guests"),
        Binding("H", "homework", "homework", tooltip="Do the homework that has been set"),
        Binding("l", "learn", "learn", tooltip="Lessons, puzzles, the decision tree and the strategy lab"),
        Binding("R", "practise", "practice", tooltip="Solve puzzles at your strength, and your own mistakes"),
        Binding("D", "daily", "daily puzzle", tooltip="Solve today's puzzle, and keep up your streak"),
        Binding("g", "library", "library", tooltip="Open the library of your games"),
        Binding("equals_sign", "calculator", "calculator", tooltip="Open the calculator of game values"),
    ]

    _unfinished: Entry | None = None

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
        self._make_room_for_buttons()

    def _fitted(self, shelf: Grid) -> Grid:
        shelf.styles.grid_size_columns = min(max(self.app.size.width // _NARROWEST_CARD, 1), _COLUMNS)
        return shelf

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
        won = progress.done("rung")
        lessons = progress.done("lesson")
        is_newcomer = not (lessons or progress.done("met"))
        unfinished = {
            entry.game for entry in self.arcade.home.library.entries(status=Status.UNFINISHED, imported=False)
        }
        cards = list(self.query(GameCard))
        for card in cards:
            card.stars = tuple(stars(won, card.game.key))
            card.starts_here = is_newcomer and card is cards[0]
            card.is_unfinished = card.game.key in unfinished
        earned = [star for card in cards for star in card.stars]
        best = max(best_scores(progress).values(), default=0)
        lessons_done = counted(len(lessons), "1 lesson done", "{n} lessons done")
        self.query_one(Masthead).progress = (
            f"{sum(earned)} of {len(earned)} stars, {lessons_done}",
            f"Daily streak {streak(progress, today())}, best run {best}",
        )
        self.query_one(Buttons).chips = self._chips()
        self._make_room_for_buttons()

    def _make_room_for_buttons(self) -> None:
        """Shrink the title if the buttons take two rows, so that every game still fits in 80x24."""
        self.set_class(self.query_one(Buttons).row_count > 1, "many-buttons")

    def _chips(self) -> tuple[Chip, ...]:
        chips = []
        if self._unfinished:
            chips.append(Chip("o", f"Continue {game_titles().get(self._unfinished.game, '')}"))
        if self.arcade.has_lobby:
            chips.append(Chip("p", "Lobby"))
        if self.arcade.has_desk:
            chips.append(Chip("f5", "Desk"))
        if self.arcade.homework:
            chips.append(Chip("H", "Homework"))
        is_solved = today().isoformat() in self.arcade.home.progress.done("daily")
        return (
            *chips,
            Chip("l", "Learn"),
            Chip("R", "Practice"),
            Chip("D", "Solved" if is_solved else "Daily"),
            Chip("g", "Library"),
            Chip("equals_sign", "Calculator"),
            Chip("comma", "Settings"),
        )

    def _chosen_setup(self, game: type[AnyGame]) -> object:
        """Return what was last set up for a game, unless a level of its ladder has been chosen since."""
        stored = self.arcade.settings.setups.get(game.key)
        return stored if isinstance(stored, dict) and not stored.get("ladder") else None

    def on_descendant_focus(self) -> None:
        if isinstance(card := self.focused, GameCard) and card.stars:
            if card.is_unfinished:
                on_enter = "You have a game to finish."
            elif self._chosen_setup(card.game):
                on_enter = "Enter plays your last setup."
            else:
                on_enter = f"Enter plays level {next_level(card.stars)}."
            self.query_one(Line).text = Text.assemble(
                (f"{card.game.title}: ", "bold"),
                card.game.tagline,
                (f" {on_enter}", self.arcade.look.palette.muted),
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
            self._resume(self._unfinished)

    def _resume(self, entry: Entry) -> None:
        try:
            self.arcade.resume(*self.arcade.home.library.load(entry.id))
        except RecordError as error:
            self.notify(f"That game cannot be opened. {error}", severity="error", markup=False)

    def action_lobby(self) -> None:
        self.arcade.show_lobby()

    def action_homework(self) -> None:
        self.arcade.show_homework()

    def action_learn(self) -> None:
        from tui.screens.learn import LearnScreen

        self.app.push_screen(LearnScreen())

    def action_practise(self) -> None:
        self.arcade.practise()

    def action_progress(self) -> None:
        self.arcade.show_progress()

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
        """Open the analysis board, with the rules that were last set up, or else the game's usual ones."""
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
        from tui.practice.puzzles import todays_puzzle

        self.arcade.challenge(todays_puzzle(self.arcade.home.progress))

    def action_sprint(self) -> None:
        from tui.screens.sprint import SprintScreen

        self.app.push_screen(
            SprintScreen(self.focused.game.key if isinstance(self.focused, GameCard) else "")
        )

    def on_game_card_chosen(self, message: GameCard.Chosen) -> None:
        from tui.screens.ladder import LadderScreen
        from tui.screens.setup import SetupScreen

        if not self.is_active:
            return
        if message.wish == "setup":
            self.app.push_screen(SetupScreen(message.game))
        elif message.wish == "ladder":
            self.app.push_screen(LadderScreen(message.game))
        else:
            self.arcade.change(last_game=message.game.key)
            self._play(message.game)

    def _play(self, game: type[AnyGame]) -> None:
        """Start a game. If one of its kind is unfinished, offer that first."""
        latest = self.arcade.home.library.to_continue(game.key)
        if latest is None:
            self._start(game)
            return

        def chosen(goes_on: bool | None) -> None:
            if goes_on:
                self._resume(latest)
            elif goes_on is not None:
                self._start(game)

        question = f"You have not finished {latest.title}. It stays in the library if you start another game."
        self.app.push_screen(ConfirmScreen(question, "Continue it", "New game", no_goes_back=False), chosen)

    def _start(self, game: type[AnyGame]) -> None:
        from tui.table.choices import Setup
        from tui.table.ladder import LadderLevel

        progress = self.arcade.home.progress
        if stored := self._chosen_setup(game):
            self.arcade.sit_at(Setup.recalled(game, stored, self.arcade.services.outside).table())
        else:
            self.arcade.sit_at(LadderLevel.next_for(game, progress).table(progress))
