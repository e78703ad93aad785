"""Exact proofs for the small positions of puzzles, whose cost is a count that is the same everywhere.

The analysers cannot serve here: what they prove depends on the clock and on what they remember.
"""

from typing import Any

from ai.core.slices import Work
from games.bitsets import bits
from games.game import Move, Result

WIN = 1
DRAW = 0
LOSS = -1
_POSITIONS_PER_PAUSE = 16


class OverBudgetError(Exception):
    """The proof needs more positions than were allowed."""


class Prover:
    """Finds a position's value for its mover, WIN, DRAW or LOSS, within an `allowance` of positions.

    A game may override `state` and `expand`, to search a compact form of its positions.
    """

    def __init__(self, game: Any) -> None:
        self.game = game
        self.examined = 0
        self.allowance = 0
        """The value of `examined` at which a proof is given up."""
        self._values: dict[Any, int] = {}

    def state(self, position: Any) -> Any:
        """Return a position in the form that `expand` takes."""
        return position

    def expand(self, state: Any) -> int | list[Any]:
        """The value if it is plain, or else the states after every move that could be best."""
        if (result := self.game.winner(state)) is not None:
            if result.side is None:
                return DRAW
            return WIN if result.side is state.to_move else LOSS
        return [self.game.play(state, move) for move in self.game.moves(state)]

    def value(self, position: Any) -> Work[int]:
        """Return the value of a position that is not finished."""
        return self._value(self.state(position))

    def move_wins(self, position: Any, move: Move) -> Work[bool]:
        after = self.game.play(position, move)
        if (result := self.game.winner(after)) is not None:
            return result is Result.won_by(position.to_move)
        return (yield from self._value(self.state(after))) == LOSS

    def _value(self, state: Any) -> Work[int]:
        values = self._values
        if state in values:
            return values[state]
        self.examined += 1
        if self.examined > self.allowance:
            raise OverBudgetError
        if self.examined % _POSITIONS_PER_PAUSE == 0:
            yield
        children = self.expand(state)
        if isinstance(children, int):
            best = children
        elif LOSS in map(values.get, children):
            best = WIN
        else:
            best = LOSS
            for child in children:
                best = max(best, -(yield from self._value(child)))
                if best == WIN:
                    break
        values[state] = best
        return best


def singles(mask: int) -> list[int]:
    """Split a mask into masks of one bit each."""
    return [1 << cell for cell in bits(mask)]
