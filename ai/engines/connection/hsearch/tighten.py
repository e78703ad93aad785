"""Cutting a proof down to the cells that it cannot do without, so that there is less to draw."""

from itertools import product

from ai.core.slices import Work
from ai.engines.connection.hsearch.budget import within
from ai.engines.connection.hsearch.layout import CELLS
from ai.engines.connection.hsearch.proof import Proof
from ai.engines.connection.hsearch.regions import around, confined
from ai.engines.connection.hsearch.solver import ArenaSolver
from games.bitsets import bits
from games.connection.graph import Graph

_ROWS = 1 << 13
_STEPS_A_CELL = (1, 40)
"""The first pass allows no search, so that it never trades a plain connection for an intricate one."""


def tightened(graph: Graph, stones: tuple[int, int], proof: Proof) -> Work[Proof]:
    """Give the loser one cell after another, for as long as the win can quickly be proved again."""
    key = 0 if proof.move is None else 1 << proof.move
    winner = proof.winner
    own = stones[proof.winner] | key
    carrier = proof.carrier & ~key
    if carrier.bit_count() > CELLS:
        return proof
    solver = ArenaSolver(graph, confined(graph, winner, own, carrier), _ROWS)
    for steps, cell in product(_STEPS_A_CELL, _farthest_first(graph, winner, own, carrier)):
        if carrier >> cell & 1:
            search = solver.solve(confined(graph, winner, own, carrier ^ 1 << cell), 1 - winner)
            narrower = yield from within(steps, search)
            if narrower and narrower.winner == winner:
                carrier = narrower.carrier
            yield
    return proof._replace(carrier=carrier | key)


def _farthest_first(graph: Graph, colour: int, own: int, cells: int) -> list[int]:
    """Order cells by their distance from the stones. The farthest are likeliest to be a detour."""
    order: list[int] = []
    frontier = own
    while cells:
        frontier = (around(graph, colour, frontier) & cells) or cells
        order += bits(frontier)
        cells ^= frontier
    return order[::-1]
