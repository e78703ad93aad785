"""Games of a network against itself or another, by Gumbel search (Danihelka and others, 2022)."""

from typing import NamedTuple

import numpy as np

from ai.engines.connection.mcts.layout import EMPTY
from ai.engines.connection.network.board import NetworkBoard
from ai.engines.connection.network.layout import BLOCK, UNDECIDED, Weights
from ai.engines.connection.network.tree import NetworkTree
from games.connection.connection import Stones

_HALVING = ((6, 1), (3, 2), (2, 4))
"""How many candidates are left in each round, and how many simulations each gets."""
_TRUST = 7.0
"""How many logits a difference in value is worth."""
_LAMBDA = 0.85
_RESIGN = 0.93
_PLAYED_OUT = 1 / 6
_OPENING_MOVES = 6
_ROWS = 2000


class Examples(NamedTuple):
    """Positions of one board, each with what the search made of it."""

    cells: np.ndarray
    movers: np.ndarray
    policies: np.ndarray
    values: np.ndarray


def _values(tree: NetworkTree) -> np.ndarray:
    """Return each move's value. An untried one gets the mean of the tried, mixed with the network's own."""
    children = tree.children
    visits = children["visits"]
    priors = np.where(children["visits"] > 0, children["prior"], 0) + 1e-12
    means = children["total"] / np.maximum(visits, 1)
    mixed = (tree.value + visits.sum() * (priors @ means) / priors.sum()) / (1 + visits.sum())
    return np.asarray(np.where(visits > 0, means, mixed))


def _worth(values: np.ndarray) -> np.ndarray:
    """Turn values into logits, stretched near the ends so that a decided game still tells moves apart."""
    worth: np.ndarray = _TRUST * np.arctanh(0.92 * values)
    return worth


def gumbel_search(tree: NetworkTree, rng: np.random.Generator, noise: float) -> tuple[int, np.ndarray, float]:
    """The child to play, the improved policy, and the root's value."""
    scores = tree.logits + noise * rng.gumbel(size=len(tree.logits))
    candidates = np.argsort(-scores)
    rounds = ((1, 4),) if tree.settled == BLOCK else _HALVING
    for left, each in rounds:
        candidates = candidates[:left]
        tree.simulate(np.repeat(candidates + 1, each).astype(np.int32))
        children = tree.children[candidates]
        candidates = candidates[
            np.argsort(-scores[candidates] - _worth(children["total"] / children["visits"]))
        ]
    values = _values(tree)
    logits = tree.logits + _worth(values)
    policy = np.exp(logits - logits.max())
    policy /= policy.sum()
    return int(candidates[0]), policy, float(policy @ values)


def opening(board: NetworkBoard, rng: np.random.Generator, moves: int) -> tuple[np.ndarray, int]:
    """Return the cells and the mover after so many random moves."""
    cells = board.flat.cells(Stones())
    for ply, cell in enumerate(rng.choice(board.size, moves, replace=False)):
        cells[cell] = ply % 2
    return cells, moves % 2


def play(board: NetworkBoard, weights: Weights, rng: np.random.Generator) -> Examples | None:
    """Play one game of the network against itself, and return its positions, or None if it has none."""
    tree = NetworkTree(board, weights, _ROWS)
    tree.seed(int(rng.integers(1 << 62)))
    random_moves = int(rng.geometric(0.4))
    if rng.random() < 0.03:
        # This is how a few games come to start from the empty board.
        random_moves -= 1
    cells, mover = opening(board, rng, min(random_moves, _OPENING_MOVES))
    resigns = rng.random() > _PLAYED_OUT
    rows = []
    last = 0.0
    while (cells == EMPTY).any():
        tree.root_at(cells, mover, keep=False)
        if tree.settled < UNDECIDED:
            last = tree.settled
            break
        child, policy, value = gumbel_search(tree, rng, 1.0)
        whole = np.zeros(board.size, np.float16)
        whole[tree.children["cell"]] = policy
        rows.append((cells.copy(), mover, whole, value))
        cells[tree.children["cell"][child]] = mover
        mover = 1 - mover
        if resigns and len(rows) > 1 and min(value, -rows[-2][3]) > _RESIGN:
            last = -value
            break
    if not rows:
        return None
    examples = Examples(*map(np.array, zip(*rows, strict=True)))
    for ply in reversed(range(len(rows))):
        examples.values[ply] = last = (1 - _LAMBDA) * examples.values[ply] - _LAMBDA * last
    return examples


def duel(board: NetworkBoard, ours: Weights, theirs: Weights, seed: int) -> float:
    """Play one opening from both sides, and return our points, from 0 to 2."""
    points = 0.0
    for our_colour in range(2):
        rng = np.random.default_rng(seed)
        cells, mover = opening(board, rng, 2)
        trees = [NetworkTree(board, ours if colour == our_colour else theirs, _ROWS) for colour in range(2)]
        result = 0.0
        for tree in trees:
            tree.seed(seed)
        while (cells == EMPTY).any():
            tree = trees[mover]
            tree.root_at(cells, mover, keep=False)
            if tree.settled < UNDECIDED:
                result = tree.settled if mover == our_colour else -tree.settled
                break
            cells[tree.children["cell"][gumbel_search(tree, rng, 0.0)[0]]] = mover
            mover = 1 - mover
        points += (result + 1) / 2
    return points
