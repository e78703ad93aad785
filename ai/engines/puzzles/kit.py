"""How a game's puzzles are found. This way serves any game that can be set up, and a game may know better.

A game, a difficulty and a seed give the same puzzle in every release, so every draw here keeps its order.
"""

from collections.abc import Iterator, Mapping, Sequence
from math import inf
from typing import Any, NamedTuple

from ai.core.portable_rng import PortableRng
from ai.engines.puzzles.prover import Prover
from games.errors import PluginError
from games.game import AnyGame, Move

_ALTERNATIVES = 5


class NoPuzzleError(PluginError):
    """A plug-in's game in which no position was found that makes a puzzle."""

    def __init__(self, kind: type[AnyGame]) -> None:
        super().__init__(f"No position of {kind.title} was found in which the choice of move decides.")


class Recipe(NamedTuple):
    """The rules of a puzzle, and how far into the game it lies."""

    choices: Mapping[str, Sequence[object]] = {}
    """The values from which each option is drawn."""
    room: range = range(0)
    """How much is left to play, as the kit counts it. Empty means the start."""
    heap_counts: Sequence[int] = ()
    heap_sizes: Sequence[int] = ()


def span(least: int, most: int) -> range:
    """Return the numbers from `least` to `most`, both included."""
    return range(least, most + 1)


def on_board(size: str, least: int, most: int) -> Recipe:
    """Return a recipe for one size of board, with from `least` to `most` room left."""
    return Recipe({"size": [size]}, span(least, most))


class PuzzleKit:
    """Makes the positions from which one game's puzzles are picked, and says which moves are obvious."""

    prover = Prover
    recipes: Sequence[Recipe] = (Recipe(room=span(3, 6)), Recipe(room=span(5, 10)), Recipe(room=span(9, 14)))
    """The recipes for easy, medium and hard puzzles."""
    allows_win_in_one = False
    """Whether an easy puzzle may be a win in one move."""
    patience: float = 400
    """After so many games, the next easier standard will do: a game may have no position that meets one."""
    most_games: float = inf
    """After so many games, the search gives up."""
    fewest_moves = 3
    """A position with fewer legal moves is no puzzle."""

    def __init__(self, kind: type[AnyGame]) -> None:
        self.kind = kind

    def game(self, recipe: Recipe, rng: PortableRng) -> AnyGame:
        """Draw the rules of a game from a recipe."""
        settings = {option: rng.pick(values) for option, values in recipe.choices.items()}
        if recipe.heap_counts:
            settings["heaps"] = [rng.pick(recipe.heap_sizes) for _ in range(rng.pick(recipe.heap_counts))]
        return self.kind(**settings)

    def room(self, game: Any, position: Any) -> int:
        """Return how much is left to play. By default it is the number of legal moves."""
        return len(list(game.moves(position)))

    def plausible_move(self, game: Any, position: Any, rng: PortableRng) -> Move:
        """Return a move for the game that leads up to a puzzle."""
        moves: list[Move] = list(game.moves(position))
        return rng.pick(moves)

    def is_symmetric(self, game: Any, position: Any, move: Move) -> bool:
        """Whether a move makes or keeps a symmetry, which is what mirroring means with no last move."""
        return bool(game.mirror(position, move, position) == move)

    def obvious_moves(self, game: Any, position: Any) -> set[Move]:
        """Return the moves that a player would try without looking ahead."""
        symmetric = (move for move in game.moves(position) if self.is_symmetric(game, position, move))
        return {*symmetric, *game.greediest(position)}

    def natural_moves(self, game: Any, position: Any) -> set[Move]:
        """Return the moves that a player with some experience would try next."""
        return set()

    def candidates(self, game: AnyGame, room: range, rng: PortableRng) -> Iterator[Any | None]:
        """The positions of one game that have the right room left, and near misses of it. None is a pause."""
        position = game.start()
        if not room:
            yield position
            return
        while game.winner(position) is None and self.room(game, position) > room[0]:
            played = game.play(position, self.plausible_move(game, position, rng))
            yield None
            if self.room(game, played) in room:
                # These share most of their proofs, so each further one comes cheap.
                others = rng.shuffled(game.moves(position))[:_ALTERNATIVES]
                for after in dict.fromkeys([played, *(game.play(position, move) for move in others)]):
                    if self.room(game, after) in room and game.winner(after) is None:
                        yield after
            position = played
