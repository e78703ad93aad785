"""The compiled solver of Domineering, against the plain search and the published results."""

from random import Random

import pytest

from ai.core.slices import finish
from ai.engines.domineering.search import Searcher
from ai.engines.domineering.solver import Solver
from games.bitsets import mask_of
from games.catalog import create
from games.game import Side


@pytest.mark.parametrize(
    ("size", "squares"), [("4x4", 13), ("5x5", 20), ("8x3", 21), ("3x8", 21), ("8x8", 30)]
)
def test_it_agrees_with_the_plain_search_on_boards_with_holes(size, squares):
    game, rng = create("domineering", size=size), Random(size)
    solver, searcher = Solver(game), Searcher(game)
    for _ in range(60):
        free = mask_of(rng.sample(range(len(game.grid.names)), squares))
        for side in Side:
            assert finish(solver.wins(free, side)) == finish(searcher.wins(free, side)), (free, side)


# Breuker, Uiterwijk and van den Herik (2000) give the outcome of each square board.
@pytest.mark.parametrize(
    ("size", "mover_wins"), [(1, False), (2, True), (3, True), (4, True), (5, False), (6, True), (7, True)]
)
def test_the_square_boards(size, mover_wins):
    game = create("domineering", size=size)
    assert finish(Solver(game).wins(game.grid.full, Side.FIRST)) == mover_wins
