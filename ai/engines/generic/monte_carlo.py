"""Monte Carlo tree search (UCT) for any game. It estimates, and proves nothing."""

from collections.abc import Iterator
from itertools import islice, pairwise
from math import log, sqrt
from random import Random
from typing import Any

from ai.analysis import Outcome
from ai.engines.generic.solver import ExactSolver
from games.game import AnyGame, Move
from games.timeline import Timeline

_EXPLORATION = 0.8
_MOST_NODES = 60_000
_BYTES_A_NODE = 1000
# A position with more moves than this gets a growing random sample of them.
_MOST_LISTED = 400
_POINTS = {Outcome.WIN: 1.0, Outcome.DRAW: 0.5, Outcome.LOSS: 0.0}


class Node:
    """A position in the tree, with the results of the games that passed through it."""

    __slots__ = ("children", "points", "position", "sampled", "untried", "visits")

    def __init__(self, position: Any) -> None:
        self.position = position
        self.visits = 0
        self.points = 0.0
        """Scored by the player who moved here."""
        self.children: dict[Move, Node] = {}
        self.untried: list[Move] | None = None
        self.sampled = False
        """Whether the moves are too many to list, and are drawn at random instead."""

    @property
    def chance(self) -> float:
        """The share of points, smoothed so that a few lucky games do not look like certainty."""
        return (self.points + 1) / (self.visits + 2)


class KeptTree:
    """The latest tree of a game, kept so that a later position can start from its own branch."""

    def __init__(self, game: AnyGame) -> None:
        self._played: tuple[Move, ...] = ()
        self._root = Node(game.start())

    @property
    def nbytes(self) -> int:
        return _BYTES_A_NODE * min(self._root.visits, _MOST_NODES)

    def root_for(self, timeline: Timeline) -> Node:
        """Return the node of the timeline's position, from the kept tree if that has one."""
        played = timeline.played
        depth = len(self._played)
        node = self._root if played[:depth] == self._played else None
        for move in played[depth:]:
            node = node.children.get(move) if node else None
        if node is None or node.position != timeline.position:
            node = Node(timeline.position)
        self._played = played
        self._root = node
        return self._root


class MonteCarlo:
    """Grows a tree under one root. Where the solver knows a position's outcome, a game stops there."""

    def __init__(self, game: AnyGame, root: Node, solver: ExactSolver, rng: Random) -> None:
        self._game = game
        self._root = root
        self._solver = solver
        self._rng = rng

    def simulate(self) -> Iterator[None]:
        """Play one game down the tree and on at random, pausing after each move, and record its result."""
        path = [self._root]
        outcome = None
        while outcome is None and (child := self._descend(path[-1])):
            path.append(child)
            outcome = self._solver.known(child.position)
            yield
            if child.visits == 0:
                break
        position = path[-1].position
        while outcome is None:
            position = self._game.play(position, self._game.random_move(position, self._rng))
            if self._game.winner(position) is not None:
                outcome = self._solver.known(position)
            yield
        points = _POINTS[outcome]
        self._root.visits += 1
        for parent, child in pairwise(path):
            child.visits += 1
            child.points += points if parent.position.to_move == position.to_move else 1 - points

    def _descend(self, node: Node) -> Node | None:
        """Return a new child of a node if it gets one now, and otherwise the most urgent old one."""
        # A simulation adds at most one node, so the root's visits bound the size of the tree.
        if self._root.visits < _MOST_NODES and (move := self._new_move(node)):
            node.children[move] = Node(self._game.play(node.position, move))
            return node.children[move]
        spread = _EXPLORATION * sqrt(log(node.visits + 1))
        return max(
            node.children.values(),
            key=lambda child: child.chance + spread / sqrt(child.visits + 1),
            default=None,
        )

    def _new_move(self, node: Node) -> Move | None:
        if node.untried is None:
            moves = list(islice(self._game.moves(node.position), _MOST_LISTED + 1))
            node.sampled = len(moves) > _MOST_LISTED
            node.untried = [] if node.sampled else self._rng.sample(moves, len(moves))
        if node.untried:
            return node.untried.pop()
        if node.sampled and len(node.children) <= 2 * sqrt(node.visits):
            move = self._game.random_move(node.position, self._rng)
            return None if move in node.children else move
        return None
