"""What a homework file says, and a question as one student gets it."""

import re
import shlex
from dataclasses import dataclass, field
from enum import StrEnum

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


TASKS = {
    Kind.WHO_WINS: "Who wins with best play?",
    Kind.FIND_MOVE: "Find a winning move.",
    Kind.WIN: "Win this game against best play.",
    Kind.VALUE: "What is this position's value?",
}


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
    line: int = 0
    id: str = ""
    """The key of its marks, which outlasts a change of the wording or the order."""

    @property
    def is_recipe(self) -> bool:
        """Whether each student gets a position of their own."""
        return bool(self.random_moves or self.difficulty or _RANGE.search(self.game))

    def start(self, rng: PortableRng) -> Timeline:
        """Return the game with its numbers drawn and its moves played."""

        def drawn(match: re.Match[str]) -> str:
            low, high = sorted(map(int, match.groups()))
            return str(rng.pick(range(low, high + 1)))

        try:
            key, *rules = shlex.split(_RANGE.sub(drawn, self.game))
        except ValueError:
            raise GameError("The game must be a name and its options, like nim --heaps 3,4,5.") from None
        return Timeline.of(read_rules(game_class(key), rules), self.moves.split())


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
