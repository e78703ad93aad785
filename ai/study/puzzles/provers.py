"""Exact proofs for small positions, whose cost is a count that is the same everywhere.

The analysers cannot serve here: what they prove depends on the clock and on what they remember.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import reduce
from itertools import combinations, permutations
from operator import xor
from typing import Any

from ai.core.slices import Work
from ai.engines.heaps.sigma_rule import HeapCounts
from games.bitsets import bits
from games.connection.connection import ConnectionGame
from games.connection.nex import Nex
from games.game import AnyGame, Move, Result
from games.grid.clobber import Clobber
from games.grid.tactix import TacTix
from games.heaps.coins import Coins
from games.heaps.nim import Nim
from games.heaps.sigma import Sigma

WIN, DRAW, LOSS = 1, 0, -1
_POSITIONS_PER_PAUSE = 16


class OverBudgetError(Exception):
    """The proof needs more positions than were allowed."""


class Prover(ABC):
    """Searches a compact form of the game's positions. Values are for the player to move."""

    def __init__(self, game: Any) -> None:
        self.game = game
        self.examined = 0
        self.allowance = 0
        """The value of `examined` at which a proof is given up."""
        self._values: dict[Any, int] = {}

    @abstractmethod
    def state(self, position: Any) -> Any: ...

    @abstractmethod
    def expand(self, state: Any) -> int | list[Any]:
        """The value if it is plain, or else the states after every move that could be best."""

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


class HeapProver(Prover):
    """The closed forms, which need no search."""

    def state(self, position: Any) -> tuple[int, ...]:
        return tuple(sorted(position.heaps))

    def expand(self, state: tuple[int, ...]) -> int:
        game = self.game
        if isinstance(game, Sigma):
            safe = HeapCounts.of(state).is_safe(game)
        elif isinstance(game, Coins):
            safe = state[0] % (game.max_take + 1) == int(game.misere)
        else:
            safe = reduce(xor, state) == int(game.misere and max(state) == 1)
        return LOSS if safe else WIN


class TacTixProver(Prover):
    def state(self, position: Any) -> int:
        return int(position.counters)

    def expand(self, state: int) -> int | list[int]:
        if not state:
            return WIN if self.game.misere else LOSS
        return [state ^ take for take in reversed(self.game.takes.values()) if state & take == take]


class ClobberProver(Prover):
    def state(self, position: Any) -> tuple[int, int]:
        return position.stones[position.to_move], position.stones[position.to_move.other]

    def expand(self, state: tuple[int, int]) -> list[tuple[int, int]]:
        (own, other), beside = state, self.game.grid.beside
        return [
            (other ^ target, own ^ source ^ target)
            for source in _singles(own & beside(other))
            for target in _singles(beside(source) & other)
        ]


_Board = tuple[int, int, int, int]
"""The mover's stones, the opponent's, the neutrals and the mover's colour."""


class ConnectionProver(Prover):
    def __init__(self, game: ConnectionGame) -> None:
        super().__init__(game)
        self._full = game.graph.full
        self._connected: tuple[dict[int, bool], ...] = ({}, {})
        self._threat_counts = dict.fromkeys(_singles(self._full), 0)
        """How often each cell has had to be blocked: such cells tend to matter, and are tried first."""

    def state(self, position: Any) -> _Board:
        side = position.to_move
        return position.stones[side], position.stones[side.other], position.neutral, int(side)

    def expand(self, state: _Board) -> int | list[_Board]:
        own, other, _, colour = state
        empty = self._full ^ own ^ other
        cells = sorted(_singles(empty), key=self._threat_counts.__getitem__, reverse=True)
        if any(self._connects(own | cell, colour, cell) for cell in cells):
            return WIN
        blocks = [cell for cell in cells if self._connects(other | cell, 1 - colour, cell)]
        for cell in blocks:
            self._threat_counts[cell] += 1
        if len(blocks) > 1:
            return LOSS
        if not (self._connects(own | empty, colour) or self._connects(other | empty, 1 - colour)):
            return DRAW
        return [(other, own | cell, 0, 1 - colour) for cell in blocks or cells]

    def _connects(self, stones: int, colour: int, newest: int = 0) -> bool:
        """`newest` is a stone without which they do not, so that only its group need be looked at."""
        known = self._connected[colour]
        if stones not in known:
            known[stones] = self.game.wins(stones, colour, newest.bit_length() - 1 if newest else None)
        return known[stones]


class NexProver(ConnectionProver):
    def expand(self, state: _Board) -> int | list[_Board]:
        own, other, neutral, colour = state
        children = []
        for stones, neutrals in self._outcomes(own, neutral, self._full ^ own ^ other ^ neutral):
            if self._connects(stones, colour):
                return WIN
            children.append((other, stones, neutrals, 1 - colour))
        return children

    def _outcomes(self, own: int, neutral: int, empty: int) -> Iterator[tuple[int, int]]:
        """The mover's stones and the neutrals after each move."""
        converts = own and neutral.bit_count() > 1
        if empty.bit_count() < 2 and not converts:
            yield (own | empty, neutral) if empty else (own | neutral, 0)
        for stone, grey in permutations(_singles(empty), 2):
            yield own | stone, neutral | grey
        for one, other in combinations(_singles(neutral), 2):
            for demoted in _singles(own):
                yield own ^ demoted ^ one ^ other, neutral ^ demoted ^ one ^ other


def _singles(mask: int) -> list[int]:
    return [1 << cell for cell in bits(mask)]


def prover_for(game: AnyGame) -> Prover:
    match game:
        case Nim() | Coins() | Sigma():
            return HeapProver(game)
        case TacTix():
            return TacTixProver(game)
        case Clobber():
            return ClobberProver(game)
        case Nex():
            return NexProver(game)
    assert isinstance(game, ConnectionGame)
    return ConnectionProver(game)
