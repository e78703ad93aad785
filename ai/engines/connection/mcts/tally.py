"""Reading whole moves, with their totals and proofs, out of the trees."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from ai.analysis import Outcome
from ai.engines.connection.mcts.actions import move_of
from ai.engines.connection.mcts.layout import (
    ACTION,
    CELL_BITS,
    CELL_MASK,
    DEMOTE,
    DRAWN,
    LANES,
    LOST,
    NEUTRALISE,
    OPEN,
    PLACE,
    POINTS,
    PROMOTE,
    PROMOTE_SECOND,
    PROOF,
    RAVE_POINTS,
    RAVE_VISITS,
    VISITS,
    WON,
)
from ai.engines.connection.mcts.tree import RaveTree
from games.bitsets import bits
from games.connection.connection import ConnectionGame, Stones
from games.game import Move

_OUTCOMES = {OPEN: None, LOST: Outcome.LOSS, DRAWN: Outcome.DRAW, WON: Outcome.WIN}
_NEXT_PICK = {PLACE: NEUTRALISE, PROMOTE: PROMOTE_SECOND, PROMOTE_SECOND: DEMOTE}
_ENDINGS_SHOWN = 3
_RAVE_AS_VISITS = 4


@dataclass
class MoveTally:
    """What the tree has counted and proved of one whole move."""

    outcome: Outcome | None
    visits: int
    points: float
    guess: float
    """The chance by RAVE, which steadies that of a move with few visits."""

    @property
    def chance(self) -> float:
        return (self.points / LANES + _RAVE_AS_VISITS * self.guess) / (self.visits + _RAVE_AS_VISITS)


class Reader:
    """Reads the moves of one position out of a tree that is rooted there."""

    def __init__(self, game: ConnectionGame, position: Stones, *, every_move: bool) -> None:
        self._game = game
        self._position = position
        self._every_proof = every_move

    def outcome(self, tree: RaveTree) -> Outcome | None:
        """Return the proved result for the mover, leaving the swap rule aside."""
        proofs = set(tree.children(0)[:, PROOF].tolist())
        if WON in proofs:
            return Outcome.WIN
        if not proofs or OPEN in proofs:
            return None
        return _OUTCOMES[max(proofs)]

    def tallies(self, tree: RaveTree) -> dict[Move, MoveTally]:
        """Return each move's tally. A conversion of Nex can be reached in two orders, which are added."""
        merged: dict[Move, MoveTally] = {}
        for node, row in enumerate(tree.children(0).tolist(), tree.first_child(0)):
            for move, tally in self._moves_from(tree, node, row):
                if (known := merged.setdefault(move, tally)) is not tally:
                    known.outcome = known.outcome or tally.outcome
                    known.visits += tally.visits
                    known.points += tally.points
        return merged

    def _moves_from(self, tree: RaveTree, node: int, row: list[int]) -> Iterator[tuple[Move, MoveTally]]:
        """Yield the moves that begin with one child of the root: the best few, and any proved."""
        guess = row[RAVE_POINTS] / row[RAVE_VISITS]
        endings = self._endings(tree, node, row, ())
        if not self._every_proof:
            endings = islice(endings, _ENDINGS_SHOWN)
        for rank, (actions, last) in enumerate(endings):
            # The best ending gets all of a first pick's credit: the neutral often matters little.
            counts = last if rank else row
            if rank < _ENDINGS_SHOWN or last[PROOF] != OPEN:
                tally = MoveTally(_OUTCOMES[last[PROOF]], counts[VISITS], counts[POINTS], guess)
                yield move_of(self._game, actions), tally

    def _endings(
        self, tree: RaveTree, node: int, row: list[int], before: tuple[int, ...]
    ) -> Iterator[tuple[tuple[int, ...], list[int]]]:
        """The ways to complete a move from this pick, best first, each with its last node."""
        actions = (*before, row[ACTION])
        if not self._game.has_neutrals or row[ACTION] >> CELL_BITS not in _NEXT_PICK:
            yield actions, row
        elif len(children := tree.children(node)):
            proofs = children[:, PROOF]
            # Wins come first and losses last. Visits order the rest, and RAVE breaks ties.
            promise = np.select([proofs == WON, proofs == LOST], [2.0**32, -(2.0**32)]) + children[:, VISITS]
            promise += children[:, RAVE_POINTS] / children[:, RAVE_VISITS]
            for child in (-promise).argsort(kind="stable").tolist():
                yield from self._endings(
                    tree, tree.first_child(node) + child, children[child].tolist(), actions
                )
        else:
            # A proved pick that has no children decides the game however the move ends.
            yield self._any_ending(actions), row

    def _any_ending(self, actions: tuple[int, ...]) -> tuple[int, ...]:
        """Complete a move of Nex with the first legal picks."""
        position = self._position
        choices = {
            NEUTRALISE: self._game.empty(position),
            PROMOTE_SECOND: position.neutral,
            DEMOTE: position.stones[position.to_move],
        }
        while kind := _NEXT_PICK.get(actions[-1] >> CELL_BITS):
            cell = next(bits(choices[kind] & ~(1 << (actions[0] & CELL_MASK))))
            actions += (kind << CELL_BITS | cell,)
        return actions
