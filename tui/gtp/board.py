"""The board as GTP sees it: either colour may move at any time, also after the game is decided."""

from dataclasses import dataclass, replace

from games.connection.connection import SWAP, SWAP_NOW, ConnectionGame, Stones
from games.connection.havannah import Havannah
from games.connection.hex import Hex
from games.connection.y import Y
from games.errors import IllegalMoveError
from games.game import Result, Side
from games.timeline import Timeline

GTP_GAMES: dict[str, type[ConnectionGame]] = {game.key: game for game in (Hex, Y, Havannah)}
SWAP_PIECES = "swap-pieces"
SWAP_SIDES = "swap-sides"
RESIGN = "resign"


def sign_at(stones: tuple[int, int], cell: int) -> str:
    """Return a cell's sign in a diagram: x, o or a dot."""
    if stones[Side.FIRST] >> cell & 1:
        return "x"
    return "o" if stones[Side.SECOND] >> cell & 1 else "."


@dataclass(frozen=True)
class GtpBoard:
    """One state of the board. Black is the first side.

    Moves in turn extend one timeline, so that the engine keeps its search tree.
    """

    timeline: Timeline
    swapped: bool = False
    resigned: Side | None = None
    if_sides_swapped: "GtpBoard | None" = None
    """Just after swap-pieces: the board as MoHex means it, with the stone left where it was."""

    @classmethod
    def empty(cls, like: ConnectionGame, *, swap: bool) -> "GtpBoard":
        """Return an empty board of the same game and size as `like`."""
        return cls(Timeline.of(type(like)(size=like.settings["size"], swap=swap and like.can_swap)))

    @property
    def game(self) -> ConnectionGame:
        assert isinstance(self.timeline.game, ConnectionGame)
        return self.timeline.game

    @property
    def position(self) -> Stones:
        position: Stones = self.timeline.position
        return position

    @property
    def winner(self) -> Result | None:
        if self.timeline.winner is None and self.resigned is not None:
            return Result.won_by(self.resigned.other)
        return self.timeline.winner

    def for_move_by(self, colour: Side) -> "GtpBoard":
        """Return the board on which a colour is about to move.

        After swap-pieces, the colour that moves next tells which of its two meanings was meant.
        """
        return self.if_sides_swapped if self.if_sides_swapped and colour is Side.SECOND else self

    def turn_of(self, colour: Side) -> Timeline:
        """Return a timeline with these stones, and with this colour to move."""
        if self.timeline.to_move is colour:
            return self.timeline
        return self._set_up(self.position.stones, colour)

    def play(self, colour: Side, move: str) -> "GtpBoard":
        """Return the board after a colour has placed a stone, swapped or resigned."""
        if move == RESIGN:
            return replace(self, resigned=colour)
        if move in (SWAP, SWAP_PIECES, SWAP_SIDES):
            if_sides_swapped = self.play(colour, SWAP_SIDES) if move == SWAP_PIECES else None
            return GtpBoard(self._after_swap(move), swapped=True, if_sides_swapped=if_sides_swapped)
        cell = self.game.graph.index[self.game.judge_placement(self.position, move)]
        if self.timeline.to_move is colour and self.timeline.winner is None:
            return GtpBoard(self.timeline.play(move), self.swapped)
        stones = list(self.position.stones)
        stones[colour] |= 1 << cell
        return GtpBoard(self._set_up((stones[0], stones[1]), colour.other), self.swapped)

    def _after_swap(self, move: str) -> Timeline:
        black, white = self.position.stones
        if self.swapped or white or black.bit_count() != 1:
            raise IllegalMoveError("A swap can only answer Black's first stone.")
        if move == SWAP_SIDES:
            # Only the people change places. White is still to move, and may not swap again.
            return self._set_up(self.position.stones, Side.SECOND)
        if self.position.swap_in == SWAP_NOW:
            return self.timeline.play(SWAP)
        if not self.game.can_swap:
            raise IllegalMoveError(f"Pieces can be swapped only on a square board. Use {SWAP_SIDES}.")
        return self._set_up(self.game.swapped(self.position).stones, Side.FIRST)

    def _set_up(self, stones: tuple[int, int], to_move: Side) -> Timeline:
        diagram = "/".join("".join(sign_at(stones, cell) for cell in row) for row in self.game.rows)
        return Timeline.of(type(self.game)(board=diagram, to_move=to_move.label))
