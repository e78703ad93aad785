"""Clobber: move a stone onto a neighbouring enemy stone, which is removed."""

import re
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from games.bitsets import bits
from games.errors import IllegalMoveError
from games.game import Level, Move, Pick, Picks, Side, all_best
from games.grid.grid import GridGame
from games.options import BoardSize, MoverChoice, Size, StoneDiagram
from games.views import GridView, Piece

_MOVE = re.compile(r"([a-z]{1,2}[0-9]{1,3})[x-]([a-z]{1,2}[0-9]{1,3})")


class Army(NamedTuple):
    """A position of Clobber: the squares of each side's stones."""

    stones: tuple[int, int]
    to_move: Side = Side.FIRST


def _chequered(size: Size) -> list[str]:
    """Return the diagram of the usual start, which has x at the top left."""
    alternating = "xo" * size.columns
    return [alternating[row % 2 :][: size.columns] for row in range(size.rows)]


class Clobber(GridGame[Army]):
    """Clobber from the chequered start, or from any board."""

    key = "clobber"
    title = "Clobber"
    tagline = "Capture until one side cannot move."
    picture = ("x o x o", "o . x x", "x o . o")
    presets = {"5x6": {}, "4x3": {"size": "4x3"}, "4x5": {"size": "4x5"}, "8x8": {"size": "8x8"}}
    how_to_win = "Make the last capture, and you win."
    ladder = (
        Level("Strand the other side's stones.", board="xoxo/ox.o/xx.o"),
        Level("Two stones against one get the last capture.", board="xoxo/oo.x/xx.o"),
        Level("Split the board into small fights.", size="4x4"),
        Level("Keep your stones together.", size="5x6"),
        Level("Count who gets the last capture in each fight.", size="5x4"),
    )
    term = "xox/ox."
    greedy_means = "It captures so as to leave its opponent as few stones that can move as it can."

    size = BoardSize(Size(5, 6), range(1, 101), most_cells=100)
    board = StoneDiagram(
        "A position to start from, with x and o for the sides. It sets the size.", "xoxo/ox.x"
    )
    to_move = MoverChoice("Who moves first: x is first, and o is second.")

    def __init__(self, **settings: object) -> None:
        super().__init__(**settings)
        self.size_from(self.board)

    def start(self) -> Army:
        diagram = self.board or _chequered(self.size)
        stones = (self.grid.mask(diagram, "x"), self.grid.mask(diagram, "o"))
        return Army(stones, Side.labelled(self.to_move))

    def moves(self, position: Army) -> Iterator[Move]:
        grid = self.grid
        targets = position.stones[position.to_move.other]
        for source in bits(self.mobile(position, position.to_move)):
            for target in bits(grid.beside(1 << source) & targets):
                yield f"{grid.names[source]}x{grid.names[target]}"

    def mobile(self, position: Army, side: Side) -> int:
        """Return those stones of a side that have an enemy beside them."""
        return position.stones[side] & self.grid.beside(position.stones[side.other])

    def play(self, position: Army, move: Move) -> Army:
        source, target = (1 << self.grid.index[name] for name in self.routes(position, move)[0])
        own = position.stones[position.to_move] ^ source ^ target
        other = position.stones[position.to_move.other] ^ target
        stones = (own, other) if position.to_move == Side.FIRST else (other, own)
        return Army(stones, position.to_move.other)

    def regions(self, position: Army) -> list[int]:
        """Return the groups of stones in which a move is left.

        Stones only go onto stones, so groups never join.
        """
        first, second = position.stones
        return [group for group in self.grid.groups(first | second) if group & first and group & second]

    def parts(self, position: Army) -> list[Army]:
        first, second = position.stones
        regions = self.grid.sorted_as_read(self.regions(position))
        return [Army((first & region, second & region), position.to_move) for region in regions]

    def places(self, part: Army) -> list[Pick]:
        return self.grid.in_reading_order(sum(part.stones))

    def view(self, position: Army, picks: Picks = ()) -> GridView:
        pieces = {name: Piece.of(side) for side in Side for name in self.grid.named(position.stones[side])}
        dead = sum(position.stones) & ~sum(self.regions(position))
        return GridView(self.size, pieces, frozenset(self.grid.named(dead)))

    def canonical(self, position: Army) -> Hashable:
        live = sum(self.regions(position))
        own = self.grid.images(position.stones[position.to_move] & live)
        other = self.grid.images(position.stones[position.to_move.other] & live)
        return min(zip(own, other, strict=True))

    def ending(self, position: Army) -> str:
        return "No capture is left, and whoever cannot move loses."

    def judge(self, position: Army, text: str) -> Move:
        if not (match := _MOVE.fullmatch(text)):
            raise self.unreadable(position, text)
        source, target = (self.grid.names[self.grid.square(name)] for name in match.groups())
        if (move := f"{source}x{target}") in self.moves(position):
            return move
        is_own = position.stones[position.to_move] >> self.grid.index[source] & 1
        if not is_own:
            raise IllegalMoveError(self.refusal(position, (), source))
        raise IllegalMoveError(self.refusal(position, (source,), target))

    def describe(self, position: Army, move: Move) -> str:
        source, target = self.routes(position, move)[0]
        return f"Capture {target} with {source}."

    def in_words(self, position: Army, move: Move) -> str:
        source, target = self.routes(position, move)[0]
        return f"took {target} with {source}"

    def spelt_out(self, position: Army, move: Move) -> str:
        source, target = self.routes(position, move)[0]
        return f"This would capture {target} with {source}."

    def routes(self, position: Army, move: Move) -> list[Picks]:
        return [tuple(re.split(r"(?<=[0-9])x", move))]

    def prompt(self, position: Army, picks: Picks) -> str:
        if picks:
            return "Click the enemy stone to capture."
        return "Click a stone of yours, or drag it onto an enemy."

    def refusal(self, position: Army, picks: Picks, pick: Pick) -> str:
        square = 1 << self.grid.index[pick]
        own = square & position.stones[position.to_move]
        other = square & position.stones[position.to_move.other]
        if not (own or other):
            return f"There is no stone on {pick}."
        if not picks:
            return f"No enemy stone is next to {pick}." if own else f"The stone on {pick} is your opponent's."
        if own:
            return "You cannot capture your own stone."
        return f"{pick} is not next to {picks[0]} in a row or column."

    def greediest(self, position: Army) -> list[Move]:
        def gain(move: Move) -> int:
            return -self.mobile(self.play(position, move), position.to_move.other).bit_count()

        return all_best(self.moves(position), gain)
