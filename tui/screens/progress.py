"""How I am doing: what to do next, my rating over time, and my results by game and by theme."""

from collections.abc import Iterator

from rich.table import Table as Columns
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import Static

from ai.study.puzzles.themes import THEMES
from games.catalog import GAMES
from games.text import counted, plain
from tui.lessons import Lesson, latest_lesson, lesson_about, lessons
from tui.practice.mistakes import due_mistakes
from tui.practice.overview import last_miss_in_weakest_theme, score_of, theme_scores
from tui.practice.ratings import Attempt, attempts, rating_at, rating_history
from tui.screens.page import Page
from tui.table.achievements import LEVEL_OPPONENTS, stars, today
from tui.text.plot import rating_plot
from tui.widgets.bars import Buttons, Chip, KeyBar, TitleBar


class ProgressScreen(Page[None]):
    DEFAULT_CSS = """
    ProgressScreen {
        VerticalScroll { padding: 1 2 0 2; }
        Static, Buttons { margin-bottom: 1; }
    }
    """
    BINDINGS = [
        Binding("R", "practise", "practice", tooltip="Solve puzzles at your strength"),
        Binding("l", "lesson", "lesson", tooltip="Open the lesson that is suggested"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._title = TitleBar("Your progress")
        self._advice = Static()
        self._buttons = Buttons(loud=1)
        self._plot = Static()
        self._games = Static()
        self._themes = Static()
        self._lesson: Lesson | None = None

    def compose(self) -> ComposeResult:
        yield self._title
        yield VerticalScroll(self._advice, self._buttons, self._plot, self._games, self._themes)
        yield KeyBar()

    def on_mount(self) -> None:
        self.watch(self.app, "look", self.on_screen_resume, init=False)

    def on_resize(self) -> None:
        self.on_screen_resume()

    def on_screen_resume(self) -> None:
        progress = self.arcade.home.progress
        tried = attempts(progress)
        finished = set(progress.done("lesson")) & {lesson.key for lesson in lessons()}
        self._title.status = Text(f"{len(finished)} of {len(lessons())} lessons done")
        self._advise(tried, finished)
        self._plot.update(self._rating(tried))
        self._games.update(self._by_game(tried))
        self._themes.update(self._by_theme(tried))
        self.refresh_bindings()

    def _advise(self, tried: list[Attempt], finished: set[str]) -> None:
        """Say what to do next: mistakes that are due, then a weak theme, and then the course."""
        due = len(due_mistakes(self.arcade.home.progress, today()))
        miss = last_miss_in_weakest_theme(tried)
        at = lessons().index(latest_lesson(self.arcade.home.progress))
        onward = [*lessons()[at:], *lessons()[:at]]
        self._lesson = next((lesson for lesson in onward if lesson.key not in finished), None)
        if miss is not None:
            self._lesson = lesson_about(THEMES[miss.theme].lesson, miss.game) or self._lesson
        if due:
            words = counted(
                due,
                "One of your mistakes is due for another try.",
                "{n} of your mistakes are due for another try.",
            )
        elif miss is not None:
            words = f'You often miss the theme "{THEMES[miss.theme].title}". Its lesson may help.'
        else:
            words = (
                "Go on with the course."
                if self._lesson
                else "You have finished the course. Keep in practice."
            )
        self._advice.update(Text.assemble(("Next: ", "bold"), words))
        chips = [Chip("R", "Practice")]
        if self._lesson is not None:
            chips.insert(1 if due else 0, Chip("l", self._lesson.title))
        self._buttons.chips = tuple(chips)

    def _rating(self, tried: list[Attempt]) -> Text:
        look = self.arcade.look
        if not tried:
            return Text(
                "Solve some puzzles in Practice, and your rating is plotted here.", look.palette.muted
            )
        ratings = rating_history(tried)
        heading = Text(f"Puzzle rating in all games: {ratings[-1]}\n", "bold")
        first, last = tried[0].day.isoformat(), tried[-1].day.isoformat()
        return Text.assemble(heading, rating_plot(ratings, first, last, look, min(self.size.width - 6, 100)))

    def _by_game(self, tried: list[Attempt]) -> Columns | Text:
        table = Columns("Game", "Stars", "Rating", "Puzzles", "Won-lost-drawn", box=None, pad_edge=False)
        for row in self._game_rows(tried):
            table.add_row(*map(Text, row))
        return (
            table
            if table.rows
            else Text("Play a game, and it is counted here.", self.arcade.look.palette.muted)
        )

    def _game_rows(self, tried: list[Attempt]) -> Iterator[tuple[str, ...]]:
        won, tallies = self.arcade.home.progress.done("rung"), self.arcade.home.library.tallies()
        for key, game in GAMES.items():
            score = score_of(attempt for attempt in tried if attempt.game == key)
            earned = sum(stars(won, key))
            results = "\n".join(
                "{}-{}-{} against {}".format(*counts, plain(opponent))
                for played, opponent, *counts in tallies
                if played == key
            )
            if score.tried or earned or results:
                rating = str(rating_at(tried, key)) if score.tried else ""
                yield game.title, f"{earned} of {len(LEVEL_OPPONENTS)}", rating, str(score), results

    def _by_theme(self, tried: list[Attempt]) -> Columns | str:
        table = Columns("Theme", "Right first time", box=None, pad_edge=False)
        for key, score in theme_scores(tried).items():
            table.add_row(THEMES[key].title, str(score))
        return table if table.rows else ""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "lesson" or self._lesson is not None

    def action_practise(self) -> None:
        self.arcade.practise()

    def action_lesson(self) -> None:
        if self._lesson is not None:
            self.arcade.challenge(self._lesson.resumed(self.arcade.home.progress))
