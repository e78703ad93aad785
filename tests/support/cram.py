"""Cram, as a whole rules file: the players take turns to cover two free squares with a domino."""

from typing import NamedTuple

from games.game import Side
from games.grid.grid import GridGame
from games.options import SquareDiagram
from games.views import GridView, Piece


class Free(NamedTuple):
    squares: int
    to_move: Side


class Cram(GridGame):
    key, title, tagline = "cram", "Cram", "Place the last domino."
    picture = ("* * .", ". . *", ". . *")
    impartial = True

    board = SquareDiagram("The free squares.", "oo/o.")

    def __init__(self, **settings):
        super().__init__(**settings)
        self.size_from(self.board)

    def start(self):
        return Free(self.grid.mask(self.board, "o") if self.board else self.grid.full, Side.FIRST)

    def moves(self, position):
        grid = self.grid
        for name in grid.named(position.squares):
            square = grid.index[name]
            later = grid.beside(1 << square) & position.squares >> square << square
            yield from (f"{name}-{other}" for other in grid.named(later))

    def play(self, position, move):
        covered = sum(1 << self.grid.index[name] for name in move.split("-"))
        return Free(position.squares ^ covered, position.to_move.other)

    def view(self, position, picks=()):
        return GridView(
            self.size, dict.fromkeys(self.grid.named(position.squares), Piece.NEUTRAL), shows_takers=True
        )

    def parts(self, position):
        groups = self.grid.sorted_as_read(self.grid.groups(position.squares))
        return [position._replace(squares=group) for group in groups if group.bit_count() > 1]
