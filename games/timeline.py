"""The moves of one game so far, with a cursor for undo and redo."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Self

from games.display import displayed
from games.errors import GameError
from games.game import AnyGame, Move, Pick, Result, Side
from games.text import quoted


@dataclass(frozen=True)
class Timeline:
    """An immutable line of play. Moves past `ply` have been undone and can be redone."""

    game: AnyGame
    moves: tuple[Move, ...]
    positions: tuple[Any, ...]
    ply: int

    @classmethod
    def of(cls, game: AnyGame, moves: Iterable[str] = ()) -> Self:
        """Return the line that these moves make from the start. An error names the move at fault."""
        played = []
        positions = [game.start()]
        for number, text in enumerate(moves, 1):
            try:
                played.append(game.read_move(positions[-1], text))
            except GameError as error:
                raise type(error)(f"Move {number} ({quoted(text)}): {error}") from None
            positions.append(game.play(positions[-1], played[-1]))
        return cls(game, tuple(played), tuple(positions), len(played))

    def __repr__(self) -> str:
        return displayed("board_text", self)

    def _repr_svg_(self) -> str:
        return displayed("timeline_picture", self)

    @property
    def position(self) -> Any:
        """The position at the cursor."""
        return self.positions[self.ply]

    @property
    def played(self) -> tuple[Move, ...]:
        """The moves up to the cursor."""
        return self.moves[: self.ply]

    @property
    def to_move(self) -> Side:
        return self.mover(self.ply)

    @property
    def winner(self) -> Result | None:
        """The result at the cursor, or None while the game goes on."""
        return self.game.winner(self.position)

    def mover(self, ply: int) -> Side:
        """Return the side that is to move once `ply` moves have been played."""
        side: Side = self.positions[ply].to_move
        return side

    def play(self, text: str) -> Self:
        """Return the line with a move played at the cursor, in place of any undone moves.

        A move that is not legal raises a `GameError`.
        """
        move = self.game.read_move(self.position, text)
        positions = (*self.positions[: self.ply + 1], self.game.play(self.position, move))
        return replace(self, moves=(*self.played, move), positions=positions, ply=self.ply + 1)

    def at(self, ply: int) -> Self:
        """Return the same line with its cursor after `ply` moves, or at the nearer end."""
        return replace(self, ply=max(0, min(ply, len(self.moves))))

    def cut(self) -> Self:
        """Return the line without its undone moves."""
        return replace(self, moves=self.played, positions=self.positions[: self.ply + 1])

    def touched(self, ply: int) -> frozenset[Pick]:
        """Return the places changed by move number `ply`."""
        if ply < 1:
            return frozenset()
        return frozenset(self.game.touched(self.positions[ply - 1], self.moves[ply - 1]))

    def trail(self) -> dict[Pick, tuple[int, Side]]:
        """Return, for each place, the number and the player of the last move that changed it."""
        plies = range(1, self.ply + 1)
        return {place: (ply, self.mover(ply - 1)) for ply in plies for place in self.touched(ply)}

    def mirror_reply(self) -> Move | None:
        """Return the symmetric answer to the last move, or None if there is no legal one."""
        if self.ply == 0 or self.winner is not None:
            return None
        return self.game.mirror(self.positions[self.ply - 1], self.moves[self.ply - 1], self.position)
