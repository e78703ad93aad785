"""Domineering: Left places upright dominoes, and Right flat ones."""

import re
from collections.abc import Hashable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from games.bitsets import bits
from games.errors import IllegalMoveError
from games.game import Level, Move, Pick, Picks, Side
from games.grid.grid import SQUARE, GridGame
from games.options import BoardSize, MoverChoice, Size, SquareDiagram
from games.views import DominoesView, Piece

_WAYS = {Side.FIRST: "one above the other", Side.SECOND: "side by side"}


class Squares(NamedTuple):
    """A position of Domineering: the squares that are still free."""

    free: int
    to_move: Side = Side.FIRST
    played: tuple[int, int] = (0, 0)
    """The first square of each domino, by side."""


class Domineering(GridGame[Squares]):
    """Domineering on a rectangle, or on any of its squares. The first side is Left."""

    key = "domineering"
    title = "Domineering"
    tagline = "Upright dominoes against flat."
    picture = ("| ===  ", "| . . |", "===   |")
    presets = {"4x4": {}, "5x5": {"size": "5x5"}, "6x6": {"size": "6x6"}, "8x8": {"size": "8x8"}}
    how_to_win = "Lay the last domino, and you win."
    ladder = (
        Level("Make a place where only you can play.", size="3x3"),
        Level("Gain room, and take it from the other side.", size="4x4"),
        Level("Keep your reserve for the end.", size="5x4"),
        Level("Count each separate region by itself.", size="6x6"),
        Level("Play first where most is at stake.", size="4x6"),
    )
    term = "oo./ooo"
    mirror_means = "On a square board, it reflects the last domino in the diagonal."

    size = BoardSize(Size(4, 4), range(1, 13))
    board = SquareDiagram("A position to start from, with o for a free square. It sets the size.", "oo./ooo")
    to_move = MoverChoice("Who moves first: Left, who plays upright, is first.")

    def __init__(self, **settings: object) -> None:
        super().__init__(**settings)
        self.size_from(self.board)

    def start(self) -> Squares:
        free = self.grid.mask(self.board, "o") if self.board else self.grid.full
        return Squares(free, Side.labelled(self.to_move))

    def stride(self, side: Side) -> int:
        """Return what to add to the index of a domino's first square to get its second."""
        return self.grid.columns if side == Side.FIRST else 1

    def openings(self, free: int, side: Side) -> int:
        """Return the first squares of the side's dominoes that fit on the free squares."""
        starts = free & (free >> self.stride(side))
        # A flat domino must not wrap round to the next row.
        return starts if side == Side.FIRST else starts & self.grid.not_rightmost

    def spelt(self, square: int, side: Side) -> Move:
        """Return the move that lays a side's domino from this square."""
        return f"{self.grid.names[square]}-{self.grid.names[square + self.stride(side)]}"

    def moves(self, position: Squares) -> Iterator[Move]:
        return (
            self.spelt(square, position.to_move)
            for square in bits(self.openings(position.free, position.to_move))
        )

    def play(self, position: Squares, move: Move) -> Squares:
        first, second = (1 << self.grid.index[name] for name in move.split("-"))
        upright, flat = position.played
        played = (upright | first, flat) if position.to_move == Side.FIRST else (upright, flat | first)
        return Squares(position.free ^ first ^ second, position.to_move.other, played)

    def view(self, position: Squares, picks: Picks = ()) -> DominoesView:
        names = self.grid.names
        dominoes = (
            (names[square], names[square + self.stride(side)], Piece.of(side))
            for side in Side
            for square in bits(position.played[side])
        )
        return DominoesView(self.size, frozenset(self.grid.named(position.free)), tuple(dominoes))

    def diagram_pieces(self, position: Squares) -> dict[Pick, Piece]:
        """Return the free squares, since those are what a diagram marks."""
        return dict.fromkeys(self.grid.named(position.free), Piece.NEUTRAL)

    def goal(self, position: Squares, side: Side) -> str:
        return "lays upright dominoes" if side == Side.FIRST else "lays flat dominoes"

    def ending(self, position: Squares) -> str:
        return "No room is left for the other side's domino, and whoever cannot move loses."

    def canonical(self, position: Squares) -> Hashable:
        # A quarter turn would exchange the sides, so only the four flips count.
        flips = islice(self.grid.images(position.free), 4)
        return min(map(self.grid.in_corner, flips)), position.to_move

    def parts(self, position: Squares) -> list[Squares]:
        regions = (group for group in self.grid.groups(position.free) if group.bit_count() > 1)
        return [Squares(region, position.to_move) for region in self.grid.sorted_as_read(regions)]

    def places(self, part: Squares) -> list[Pick]:
        return self.grid.in_reading_order(part.free)

    def judge(self, position: Squares, text: str) -> Move:
        if not re.fullmatch(rf"{SQUARE}-{SQUARE}", text):
            raise self.unreadable(position, text)
        squares = sorted(map(self.grid.square, text.split("-")))
        if covered := [self.grid.names[square] for square in squares if not position.free >> square & 1]:
            raise IllegalMoveError(f"{covered[0]} is not free.")
        move = "-".join(self.grid.names[square] for square in squares)
        if move not in self.moves(position):
            raise IllegalMoveError(f"Your domino must cover two squares {_WAYS[position.to_move]}.")
        return move

    def describe(self, position: Squares, move: Move) -> str:
        return f"Lay a domino on {move}."

    def in_words(self, position: Squares, move: Move) -> str:
        return f"covered {move}"

    def spelt_out(self, position: Squares, move: Move) -> str:
        return f"This would cover {move}."

    def routes(self, position: Squares, move: Move) -> list[Picks]:
        """Return a pick of the first square, and one of the second unless a domino starts there too."""
        first, second = move.split("-")
        starts_another = self.openings(position.free, position.to_move) >> self.grid.index[second] & 1
        return [(first,)] if starts_another else [(first,), (second,)]

    def towards(self, position: Squares, picks: Picks, move: Move) -> list[Pick]:
        return super().towards(position, picks, move)[:1]

    def prompt(self, position: Squares, picks: Picks) -> str:
        if position.to_move == Side.FIRST:
            return "Click the lower square of an upright domino."
        return "Click the left square of a flat domino."

    def refusal(self, position: Squares, picks: Picks, pick: Pick) -> str:
        if not position.free >> self.grid.index[pick] & 1:
            return f"{pick} is not free."
        return f"Your domino needs two free squares {_WAYS[position.to_move]}."

    def dragged(self, position: Squares, start: Pick, end: Pick) -> Picks:
        return (min(start, end, key=self.grid.index.__getitem__),)

    def touched(self, position: Squares, move: Move) -> Iterable[Pick]:
        return move.split("-")

    def mirror(self, before: Squares, move: Move, position: Squares) -> Move | None:
        if self.size.columns != self.size.rows:
            return None
        squares = (divmod(self.grid.index[name], self.size.rows) for name in move.split("-"))
        image = "-".join(self.grid.names[column * self.size.rows + row] for row, column in squares)
        return image if image in self.moves(position) else None
