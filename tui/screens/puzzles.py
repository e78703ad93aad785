"""Choose a puzzle: a new one, a classic, or one that a teacher has set."""

import random

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding

from ai.study.puzzles import CLASSICS, DIFFICULTIES, MakePuzzle, Puzzle, puzzle_games
from ai.worker import Channel, EngineError
from games.catalog import game_titles
from games.errors import GameError
from games.text import counted
from tui.practice.puzzles import chosen_puzzle
from tui.screens.layouts import FormPage
from tui.widgets.bars import Buttons, Chip, KeyBar, TitleBar
from tui.widgets.chooser import Chooser
from tui.widgets.forms import NEXT_LINE, PREVIOUS_LINE, Feedback, Field
from tui.widgets.shelves import Shelves
from tui.widgets.text_field import TextField


class PuzzlesScreen(FormPage[None]):
    AUTO_FOCUS = "#kind"
    BINDINGS = [
        Binding("enter", "start", "start", tooltip="Start the puzzle", priority=True),
        NEXT_LINE,
        PREVIOUS_LINE,
    ]

    def __init__(self) -> None:
        super().__init__()
        kinds = {"new": "a new one", "classic": "a classic", "code": "by its code"}
        self._kind = Chooser(kinds, "new", id="kind")
        games = {key: game_titles()[key] for key in puzzle_games()}
        last = self.arcade.settings.last_game
        self._game = Chooser(games, last if last in games else puzzle_games()[0], id="game")
        self._difficulty = Chooser({name: name for name in DIFFICULTIES}, DIFFICULTIES[0], id="difficulty")
        self._classic = Chooser({}, next(iter(CLASSICS)), id="classic")
        self._code = TextField(placeholder="Type or paste the code", longest=1000)
        self._rows = {
            "new": [Field("Game", self._game), Field("Difficulty", self._difficulty)],
            "classic": [Field("Problem", self._classic)],
            "code": [Field("Code", self._code)],
        }
        self._feedback = Feedback()

    def compose(self) -> ComposeResult:
        yield TitleBar("Puzzles: find the winning move, and then win the game")
        with Shelves():
            yield Field("Puzzle", self._kind)
            for rows in self._rows.values():
                yield from rows
            yield Buttons(Chip("enter", "Start"))
            yield self._feedback
        yield KeyBar()

    def on_screen_resume(self) -> None:
        self.on_chooser_chosen()

    def on_chooser_chosen(self) -> None:
        self.workers.cancel_node(self)
        for kind, rows in self._rows.items():
            for row in rows:
                row.display = kind == self._kind.value
        if self._kind.value == "code":
            self._code.focus()
        solved = self.arcade.home.progress.done("puzzle")
        self._classic.choices = {
            name: f"{name} (solved)" if puzzle.code in solved else name for name, puzzle in CLASSICS.items()
        }
        count = counted(len(solved), "You have solved one puzzle.", "You have solved {n} puzzles.")
        self._feedback.say(count if solved else "")

    def action_start(self) -> None:
        match self._kind.value:
            case "new":
                self._make(MakePuzzle(self._game.value, self._difficulty.value, random.randrange(2**30)))
            case "classic":
                self._open(CLASSICS[self._classic.value], self._classic.value)
            case _:
                try:
                    self._open(Puzzle.from_code(self._code.value), "Puzzle")
                except GameError as error:
                    self._feedback.say(error)

    @work(exclusive=True)
    async def _make(self, task: MakePuzzle) -> None:
        self._feedback.say("Making a puzzle and proving it. The first of a game can take a while.")
        try:
            puzzles = [puzzle async for puzzle in self.arcade.engine.stream(Channel.BACKGROUND, task)]
        except EngineError as error:
            self._feedback.say(GameError(f"No puzzle could be made. {error}"))
            return
        for puzzle in puzzles:
            self._open(puzzle, "Puzzle")

    def _open(self, puzzle: Puzzle, title: str) -> None:
        if self.is_active:
            self.arcade.challenge(chosen_puzzle(self.arcade.home.progress, puzzle, title))
