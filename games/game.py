"""The interface that every game implements.

Positions are immutable, hashable values that include the player to move. A move is its one text form.
A person enters a move as a series of picks, each the name of a place on the board or of a button.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from functools import partial
from itertools import islice
from random import Random
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar

from games.errors import BadOptionError, IllegalMoveError, UnreadableMoveError
from games.options import Diagram, Option, Setting
from games.text import quoted
from games.views import CellsView, GridView, View

Move = str
Pick = str
Picks = tuple[Pick, ...]
MAX_MOVE_TEXT = 100


class Side(IntEnum):
    """The two players, named by who began."""

    FIRST = 0
    SECOND = 1

    @property
    def other(self) -> "Side":
        return _OTHER[self]

    @property
    def label(self) -> str:
        return self.name.lower()


_OTHER = (Side.SECOND, Side.FIRST)


class Result(StrEnum):
    FIRST = "first"
    SECOND = "second"
    DRAW = "draw"

    @staticmethod
    def won_by(side: Side) -> "Result":
        return Result.SECOND if side else Result.FIRST

    @property
    def side(self) -> Side | None:
        return None if self is Result.DRAW else Side[self.name]


class Family(StrEnum):
    HEAPS = "Heap games"
    GRID = "Grids, trees and sums"
    CONNECTION = "Connection games"


class Position(Hashable, Protocol):
    @property
    def to_move(self) -> Side: ...


@dataclass(frozen=True)
class Step:
    """What may come next in a half-entered move."""

    prompt: str
    picks: frozenset[Pick]
    buttons: Mapping[Pick, str] = field(default_factory=dict)
    """The labels of those picks that are not on the board."""


P = TypeVar("P", bound=Position)
T = TypeVar("T")


def all_best(items: Iterable[T], score: Callable[[T], float]) -> list[T]:
    """Every item that ties for the highest score."""
    scored = [(score(item), item) for item in items]
    top = max((points for points, _ in scored), default=0)
    return [item for points, item in scored if points == top]


class Game(ABC, Generic[P]):
    """One game with its options chosen. A new game needs only the four abstract methods."""

    key: ClassVar[str]
    title: ClassVar[str]
    family: ClassVar[Family]
    tagline: ClassVar[str]
    """What the game is, in two lines of 17 characters."""
    picture: ClassVar[tuple[str, ...]]
    """Three rows of seven signs for the menu: x and o for the sides, * a counter, $ a coin, . a place."""
    presets: ClassVar[Mapping[str, Mapping[str, Setting]]] = {"Standard": {}}
    """Named choices of options. The first is the one for a newcomer."""
    how_to_move: ClassVar[str] = ""
    """One line for a newcomer. By default, the first prompt."""
    ladder: ClassVar[Sequence[Mapping[str, Setting]]] = ()
    """The options for each of five rungs. Where it is known who wins, that must be whoever starts."""
    greedy_means: ClassVar[str] = "It leaves its opponent as few moves as it can."
    mirror_means: ClassVar[str] = "It repeats the last move on the opposite side of the centre."
    impartial: ClassVar[bool] = False
    """Whether both sides always have the same moves."""
    term: ClassVar[str] = ""
    """What goes between the brackets of an example for the calculator. By default, the usual start."""
    options: ClassVar[Mapping[str, Option[Any]]] = {}

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        own = {name: value for name, value in vars(cls).items() if isinstance(value, Option)}
        cls.options = own | {name: option for name, option in cls.options.items() if name not in own}

    def __init__(self, **settings: object) -> None:
        for name, given in settings.items():
            if name not in self.options:
                known = ", ".join(self.options)
                raise BadOptionError(f"{self.title} has no option {quoted(name)}; it has {known}.")
            setattr(self, name, self.options[name].read(given))

    @classmethod
    def first_preset(cls) -> Self:
        return cls(**next(iter(cls.presets.values())))

    @property
    def settings(self) -> dict[str, Setting]:
        """Every option in its stored form. `type(game)(**game.settings)` equals `game`."""
        return {name: option.write(getattr(self, name)) for name, option in self.options.items()}

    def __eq__(self, other: object) -> bool:
        if self is other:
            return True
        return isinstance(other, Game) and (self.key, self.settings) == (other.key, other.settings)

    def __hash__(self) -> int:
        return hash((self.key, *self.settings.values()))

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), **self.settings), ()

    def __repr__(self) -> str:
        settings = ", ".join(f"{name}={value!r}" for name, value in self.settings.items())
        return f"{type(self).__name__}({settings})"

    @property
    def name(self) -> str:
        """The title, with whatever tells this game from others of its kind."""
        return self.title

    # The rules

    @abstractmethod
    def start(self) -> P: ...

    @abstractmethod
    def moves(self, position: P) -> Iterator[Move]:
        """Every legal move, once; none when the game is over."""

    @abstractmethod
    def play(self, position: P, move: Move) -> P:
        """The position after a move from `moves`, `read_move` or `step`. It is not checked again."""

    @abstractmethod
    def view(self, position: P, picks: Picks = ()) -> View:
        """The board as it looks with these picks made."""

    @property
    def last_move_wins(self) -> bool:
        return not getattr(self, "misere", False)

    def winner(self, position: P) -> Result | None:
        """The result, or None while the game goes on."""
        if next(self.moves(position), None) is not None:
            return None
        return Result.won_by(position.to_move.other if self.last_move_wins else position.to_move)

    def colour(self, position: P, side: Side) -> Side:
        """The colour that a side plays: its own, unless the players have traded."""
        return side

    def goal(self, position: P, side: Side) -> str:
        """A few words on what a side must do, where the board alone may not make that plain."""
        return ""

    @property
    def how_to_win(self) -> str:
        return (
            "Make the last move, and you win." if self.last_move_wins else "Make the last move, and you lose."
        )

    def ending(self, position: P) -> str:
        """What decided a finished game."""
        return "The last move wins." if self.last_move_wins else "The last move loses."

    def winning_shape(self, position: P) -> str:
        """The kind of win in a finished game, where there is more than one kind."""
        return ""

    def paths(self, position: P) -> tuple[frozenset[Pick], frozenset[Pick]] | None:
        """Each colour's shortest way to its goal, in a game that has such ways."""
        return None

    def canonical(self, position: P) -> Hashable:
        """A key shared only by positions that are the same game for their player to move."""
        return position

    def random_move(self, position: P, rng: Random) -> Move:
        return rng.choice(list(self.moves(position)))

    # Theory

    @property
    def has_values(self) -> bool:
        """Whether whoever cannot move loses, so that every position has a value and values add up."""
        return self.last_move_wins and type(self).winner is Game.winner

    def parts(self, position: P) -> list[P]:
        """The position as a sum, in reading order, without the parts in which nobody can move.

        A move changes one part alone, and is spelt there as it is in the whole.
        """
        live = any(next(self.moves(self.with_mover(position, side)), None) for side in Side)
        return [position] if live else []

    def places(self, part: P) -> list[Pick]:
        """Where a part lies on the board. The first of them names it."""
        turns = [self.with_mover(part, side) for side in Side]
        picks = (pick for it in turns for move in self.moves(it) for pick in self.touched(it, move))
        return list(dict.fromkeys(picks))

    def with_mover(self, position: P, side: Side) -> P:
        """The same board with this side to move. This serves a position that is a named tuple."""
        moved: P = position._replace(to_move=side)  # type: ignore[attr-defined]
        return moved

    @classmethod
    def from_term(cls, arguments: str) -> Self:
        """The game in normal play that the calculator's `key(arguments)` stands for."""
        return cls(
            **{str(cls.position_option()): arguments},
            **({"misere": False} if "misere" in cls.options else {}),
        )

    @property
    def as_term(self) -> str:
        """The calculator's term for the start."""
        return f"{self.key}({self.written(self.start())})"

    # Positions as options

    @classmethod
    def position_option(cls) -> str | None:
        """The option that sets a position up. With one, a game has the editor and puzzles."""
        return next((name for name, option in cls.options.items() if option.sets_position), None)

    @property
    def diagram_places(self) -> list[list[Pick]]:
        """The places in the order of a board's diagram, row by row."""
        return []

    def written(self, position: P) -> str:
        """A position as the text of the option that sets it up."""
        view, option = self.view(position), self.options[str(self.position_option())]
        if not isinstance(option, Diagram):
            return ",".join(map(str, position.heaps))  # type: ignore[attr-defined]
        assert isinstance(view, GridView | CellsView)
        signs = {name: option.sign_of(piece) for name, piece in view.pieces.items()}
        return "/".join("".join(signs.get(name, ".") for name in row) for row in self.diagram_places)

    def editing_view(self) -> View | None:
        """The start as the editor shows it, for a game that is neither heaps nor a diagram."""
        return None

    def edited(self, pick: Pick) -> Self | None:
        """For such a game, the start with one place changed."""
        return None

    def starting_at(self, position: P) -> Self:
        """The same rules, from a position met in play."""
        if position == self.start():
            return self
        turn = {"to_move": position.to_move.label} if "to_move" in self.options else {}
        return self.changed(**{str(self.position_option()): self.written(position)}, **turn)

    def changed(self, **settings: object) -> Self:
        return type(self)(**{**self.settings, **settings})

    # Moves as text

    def read_move(self, position: P, text: str) -> Move:
        """The legal move that the text spells, in any case and with any spacing."""
        if self.winner(position) is not None:
            raise IllegalMoveError("The game is already over.")
        if len(text) > MAX_MOVE_TEXT:
            raise self.unreadable(position, text)
        return self.judge(position, "".join(text.lower().split()))

    def judge(self, position: P, text: str) -> Move:
        """Turn tidied text into a legal move, or raise an error that says why it is none."""
        if text in self.moves(position):
            return text
        examples = ", ".join(islice(self.moves(position), 3))
        raise IllegalMoveError(f"{quoted(text)} cannot be played here. Legal moves include {examples}.")

    def unreadable(self, position: P, text: str) -> UnreadableMoveError:
        *_, example = islice(self.moves(position), 2)
        return UnreadableMoveError(f"{quoted(text)} is not a move of {self.title}. Write it like {example}.")

    def describe(self, position: P, move: Move) -> str:
        """The move as an instruction to a player."""
        return f"Play {move}."

    def spelt_out(self, position: P, move: Move) -> str:
        """What a move would do, in words that do not recommend it."""
        return f"The move here is {move}."

    def recounted(self, position: P, move: Move) -> str:
        """What a move did, where the board after it does not show that."""
        return ""

    # Moves as picks

    def routes(self, position: P, move: Move) -> Iterable[Picks]:
        """The series of picks that enter a move."""
        return [(move,)]

    def towards(self, position: P, picks: Picks, move: Move) -> list[Pick]:
        """The picks that would carry these on towards a move."""
        routes = (route for route in self.routes(position, move) if route[: len(picks)] == picks)
        return [route[len(picks)] for route in routes if len(route) > len(picks)]

    def prompt(self, position: P, picks: Picks) -> str:
        return "Pick where the move ends." if picks else "Pick where to play."

    def step(self, position: P, picks: Picks) -> Step | Move:
        """The move that these legal picks make, or else what may come next."""
        following = set()
        for move in self.moves(position):
            for route in self.routes(position, move):
                if route == picks:
                    return move
                if route[: len(picks)] == picks:
                    following.add(route[len(picks)])
        return Step(self.prompt(position, picks), frozenset(following))

    def refusal(self, position: P, picks: Picks, pick: Pick) -> str:
        """Why a pick is not among those that may come next."""
        return (
            f"No legal move goes from {picks[-1]} to {pick}." if picks else f"No legal move starts at {pick}."
        )

    def dragged(self, position: P, start: Pick, end: Pick) -> Picks:
        """The picks that a drag across the board stands for."""
        return start, end

    def touched(self, position: P, move: Move) -> Iterable[Pick]:
        """The places that a move changes, named as on the board after it."""
        return next(iter(self.routes(position, move)))

    def answer_places(self, position: P, move: Move, reply: Move) -> Iterable[Pick]:
        """Where a reply to a move would go, named as on the board while that move is only pointed at."""
        after = self.play(position, move)
        return self.preview(after, next(iter(self.routes(after, reply))))

    def vicinity(self, position: P, move: Move) -> list[Pick]:
        """Some places, among which is the one where a move starts."""
        step = self.step(position, ())
        return sorted(step.picks - set(step.buttons)) if isinstance(step, Step) else []

    def preview(self, position: P, picks: Picks) -> Iterable[Pick]:
        """The places to light up while the last of these picks is only pointed at."""
        step = self.step(position, picks)
        return picks if isinstance(step, Step) else self.touched(position, step)

    # What the classic strategies mean in this game

    def greediest(self, position: P) -> list[Move]:
        """The moves that gain most at once."""
        return all_best(self.moves(position), lambda move: -len(list(self.moves(self.play(position, move)))))

    def mirror(self, before: P, move: Move, position: P) -> Move | None:
        """The symmetric answer in `position` to the move that was played in `before`, if it is legal."""
        return None


AnyGame = Game[Any]
