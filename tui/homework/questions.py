"""What a homework file says, and a question as one student gets it."""

import re
import shlex
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from time import time

from ai.analysis import Analysis, Outcome
from ai.core.portable_rng import PortableRng
from games.catalog import game_class
from games.errors import GameError
from games.flags import read_rules
from games.game import AnyGame, Move
from games.options import Switch
from games.timeline import Timeline

_RANGE = re.compile(r"(?<![0-9])([0-9]{1,6})\.\.([0-9]{1,6})(?![0-9])")


class Kind(StrEnum):
    """What a question asks."""

    WHO_WINS = "who-wins"
    FIND_MOVE = "find-move"
    WIN = "win"
    VALUE = "value"
    CLASS = "class"
    COMPARE = "compare"
    WRITTEN = "written"


TASKS = {
    Kind.WHO_WINS: "Who wins with best play?",
    Kind.FIND_MOVE: "Find a winning move.",
    Kind.WIN: "Win this game against best play.",
    Kind.VALUE: "What is this position's value?",
    Kind.CLASS: "What is its outcome class?",
    Kind.COMPARE: "How does G compare with H?",
    Kind.WRITTEN: "Answer in your own words.",
}
CHOICES = {
    Kind.CLASS: {letter: letter for letter in "LRNP"},
    Kind.COMPARE: {"L": "G > H", "R": "G < H", "P": "G = H", "N": "G || H"},
}
"""The right choice for each outcome class. Two games are compared by the class of G - H."""


@dataclass(frozen=True)
class Exercise:
    """One question as the file has it."""

    kind: Kind
    game: str
    """As on the command line, with `2..7` for a number that is drawn for each student."""
    moves: str = ""
    random_moves: int = 0
    difficulty: str = ""
    """If there is one, the puzzle generator makes the position."""
    text: str = ""
    answer: str = ""
    """What the teacher believes, to be checked."""
    help: bool = True
    expression: str = ""
    """If it is given, `game` is the sum that plays it."""
    other: str = ""
    """The H with which the expression is compared."""
    points: int = 1
    tries: int = 0
    """How many answers may be given. With 0, there is no limit."""
    line: int = 0
    id: str = ""
    """The key of its marks, which outlasts a change of the wording or the order."""

    @property
    def is_recipe(self) -> bool:
        """Whether each student gets a position of their own."""
        return bool(self.random_moves or self.difficulty or _RANGE.search(self.game))

    @property
    def is_answered_by_moves(self) -> bool:
        return self.kind in (Kind.FIND_MOVE, Kind.WIN)

    def start(self, rng: PortableRng) -> Timeline:
        """Return the game with its numbers drawn and its moves played."""

        def drawn(match: re.Match[str]) -> str:
            low, high = sorted(map(int, match.groups()))
            return str(rng.pick(range(low, high + 1)))

        try:
            key, *rules = shlex.split(_RANGE.sub(drawn, self.game))
        except ValueError:
            raise GameError("The game must be a name and its options, like nim --heaps 3,4,5.") from None
        game = read_rules(game_class(key), rules)
        if self.expression and game.winner(game.start()) is not None:
            # Who moves makes no difference to such a question, and a table needs someone who can.
            game = game.changed(to_move="second")
        return Timeline.of(game, self.moves.split())


@dataclass(frozen=True)
class Posed:
    """One position of an exercise, with all that was proved of it."""

    timeline: Timeline
    analysis: Analysis
    value: str = ""

    @property
    def mover_wins(self) -> bool:
        return self.analysis.outcome is Outcome.WIN

    @property
    def winning_moves(self) -> list[Move]:
        return [rating.move for rating in self.analysis.ratings if rating.outcome is Outcome.WIN]


@dataclass(frozen=True)
class Homework:
    """A file's questions. Its id comes from its title."""

    id: str
    title: str
    exercises: tuple[Exercise, ...]
    source: str
    """The file's text."""
    proved: dict[str, Posed] = field(default_factory=dict)
    """By an exercise's id, once it has been checked. Of a recipe, this is one example."""
    due: datetime | None = None

    def heading_of(self, exercise: Exercise) -> str:
        return f"{self.title} ({self.exercises.index(exercise) + 1} of {len(self.exercises)})"

    @property
    def points(self) -> int:
        return sum(exercise.points for exercise in self.exercises)

    @property
    def due_in_words(self) -> str:
        return "" if self.due is None else self.due.strftime("%H:%M on %Y-%m-%d")

    def lateness(self) -> str:
        """Return why no more answers are taken, or nothing if they still are."""
        if self.due is None or time() <= self.due.timestamp():
            return ""
        return f"This homework was due at {self.due_in_words}, so it takes no more answers."


def as_words(game: AnyGame) -> str:
    """Return what an exercise's `game` must say to mean this one."""
    words = [game.key]
    for name, value in game.settings.items():
        option = game.options[name]
        if isinstance(option, Switch) and value != option.default:
            words.append(option.flag if value else option.flag.replace("--", "--no-", 1))
        elif value != option.write(option.default):
            words += [f"{option.flag}={value}"] if str(value).startswith("-") else [option.flag, str(value)]
    return shlex.join(words)
