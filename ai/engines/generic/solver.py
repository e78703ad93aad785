"""Exact search of any game, depth first, that can pause after every position."""

from collections.abc import Generator, Hashable
from typing import Any

from ai.analysis import Outcome, outcome_for
from ai.core.slices import Work
from games.game import AnyGame

_GENERATION_SIZE = 200_000
_BYTES_A_POSITION = 200
# So many moves are checked for a known win before any of them is searched.
_LOOKAHEAD = 64

_Frame = Generator[Any, Outcome | None, Outcome]
"""The search of one position. It yields None to pause, or a position whose outcome it must be sent."""


def for_mover(before: Any, after: Any, outcome: Outcome) -> Outcome:
    """Turn the outcome of the position after a move into the outcome for whoever made it."""
    return outcome if before.to_move == after.to_move else outcome.opposite


class ExactSolver:
    """Proves outcomes for the player to move. It stores only finished proofs, so searches can share it."""

    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self._recent: dict[Hashable, Outcome] = {}
        self._older: dict[Hashable, Outcome] = {}

    @property
    def nbytes(self) -> int:
        return _BYTES_A_POSITION * (len(self._recent) + len(self._older))

    def known(self, position: Any) -> Outcome | None:
        """The outcome, if the game is over or the position has been solved."""
        key = self._game.canonical(position)
        if outcome := self._recent.get(key):
            return outcome
        if outcome := self._older.get(key) or self._final(position):
            self._store(key, outcome)
        return outcome

    def solve(self, position: Any) -> Work[Outcome]:
        # An explicit stack, because a game can last longer than Python's recursion limit.
        outcome = self.known(position)
        stack = [] if outcome else [self._search(position)]
        while stack:
            try:
                wanted = stack[-1].send(outcome)
            except StopIteration as finished:
                stack.pop()
                outcome = finished.value
            else:
                outcome = None
                if wanted is not None:
                    stack.append(self._search(wanted))
            yield
        assert outcome is not None
        return outcome

    def _search(self, position: Any) -> _Frame:
        best = yield from self._best_of_moves(position)
        self._store(self._game.canonical(position), best)
        return best

    def _best_of_moves(self, position: Any) -> _Frame:
        best = Outcome.LOSS
        moves = self._game.moves(position)
        unsolved: list[Any] = []
        while True:
            move = next(moves, None) if len(unsolved) < _LOOKAHEAD else None
            if not move and not unsolved:
                return best
            if move:
                child = self._game.play(position, move)
                outcome = self.known(child)
                yield None
            else:
                child = unsolved.pop()
                outcome = self.known(child) or (yield child)
            if outcome is None:
                unsolved.append(child)
            elif (mine := for_mover(position, child, outcome)) is Outcome.WIN:
                return mine
            elif mine is Outcome.DRAW:
                best = mine

    def _final(self, position: Any) -> Outcome | None:
        result = self._game.winner(position)
        return None if result is None else outcome_for(position.to_move, result)

    def _store(self, key: Hashable, outcome: Outcome) -> None:
        """Remember an outcome. When the recent ones are too many, the older generation is dropped."""
        if len(self._recent) >= _GENERATION_SIZE:
            self._older = self._recent
            self._recent = {}
        self._recent[key] = outcome
