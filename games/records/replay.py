"""Playing out the moves of other programs, which name colours where we name players."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from games.bitsets import bits
from games.connection.connection import SWAP, ConnectionGame, Stones
from games.errors import GameError
from games.game import Side
from games.records.record import RecordError
from games.text import quoted
from games.variations import PASS, Node, check_count


class Action(Enum):
    """The kinds of move that other programs write."""

    PLACE = auto()
    SWAP_PIECES = auto()
    """The stone changes colour, as in our swap."""
    SWAP_SIDES = auto()
    """The stone stays as it is, and the players change colours."""
    RESIGN = auto()
    PASS = auto()


SWAPS = (Action.SWAP_PIECES, Action.SWAP_SIDES)


@dataclass(frozen=True)
class Written:
    """One move as a file has it, before it is checked."""

    action: Action
    written: str
    """As the file has it, for error messages."""
    colour: Side | None = None
    """Named by who holds it at the start. None means whoever is to move."""
    cell: str = ""


def move_error(number: int, written: str, cause: object) -> RecordError:
    """Return the error that blames a move of a file."""
    return RecordError(f"Move {number} ({quoted(written)}): {cause}")


def offers_swap(turns: list[Written]) -> bool:
    """Return whether the second move is a swap, which shows that the rule was in force."""
    return len(turns) > 1 and turns[1].action in SWAPS


class Place(NamedTuple):
    """How far one line of a file has been played out."""

    node: int
    game: ConnectionGame
    position: Stones
    number: int = 0
    """Of moves so far."""
    traded: bool = False
    resigned: Side | None = None

    def side(self, colour: Side) -> Side:
        """Return the side that now plays the colour that a file names."""
        return colour.other if self.traded else colour

    def cell(self, name: str) -> int:
        """Return our cell for one that a file names.

        Our swap mirrors a Hex board, so after a trade of colours every later cell is mirrored too.
        """
        cell = self.game.graph.cell(name)
        return self.game.twin(cell) if self.traded and self.game.swap_is_mirrored else cell


def stones_by_side(game: ConnectionGame, position: Stones) -> list[int]:
    """Return the stones of each side, whichever colour it plays."""
    return [position.stones[game.colour(position, side)] for side in Side]


def diagram(game: ConnectionGame, stones: list[int]) -> str:
    """Return the `board` option that sets these stones up, or "" if there are none."""
    signs = {cell: sign for sign, mask in zip("xo", stones, strict=True) for cell in bits(mask)}
    return "/".join("".join(signs.get(cell, ".") for cell in row) for row in game.rows) if signs else ""


class Replay:
    """Builds a tree. What our rules do not allow, such as a pass, becomes a set-up position."""

    def __init__(self, game: ConnectionGame) -> None:
        self.nodes = [Node(set_up=game)]
        self.start = Place(0, game, game.start())
        self._set_ups = 1

    def add(self, at: Place, move: str = "", set_up: ConnectionGame | None = None) -> Place:
        """Add a node after `at`, and return the place that it makes. The move is not played."""
        self.nodes.append(Node(at.node, move, set_up))
        if set_up is not None:
            self._set_ups += 1
        check_count(len(self.nodes), self._set_ups)
        at = at._replace(node=len(self.nodes) - 1)
        return at if set_up is None else at._replace(game=set_up, position=set_up.start())

    def cut_back(self, length: int) -> None:
        """Forget the latest nodes. A tree that has passed its limits is still refused."""
        check_count(len(self.nodes), self._set_ups)
        del self.nodes[length:]

    def set_up(self, at: Place, to_move: Side, stones: list[int] | None = None, move: str = "") -> Place:
        """Add a node that starts afresh from these stones, or from those on the board."""
        board = diagram(at.game, stones or stones_by_side(at.game, at.position))
        return self.add(at, move, at.game.changed(board=board, to_move=to_move.label))

    def take(self, at: Place, turn: Written) -> Place:
        """Play a file's next move, and return the place after it. An error names the move."""
        try:
            return self._take(at._replace(number=at.number + 1), turn)
        except GameError as error:
            raise move_error(at.number + 1, turn.written, error) from None

    def _take(self, at: Place, turn: Written) -> Place:
        side = at.position.to_move if turn.colour is None else at.side(turn.colour)
        if at.resigned is not None:
            raise RecordError("It comes after a resignation.")
        if turn.action is Action.RESIGN:
            return at._replace(resigned=side)
        if turn.action is Action.PASS:
            return self.set_up(at, side.other, move=PASS)
        if turn.action in SWAPS:
            if at.number != 2:
                raise RecordError("Only move 2 can be a swap.")
            if side is not at.position.to_move:
                raise RecordError("It is the other colour's turn.")
            return self._play(at, SWAP)._replace(traded=turn.action is Action.SWAP_SIDES)
        move = turn.cell
        if at.traded and at.position.result is None:
            cell = at.cell(move)
            move = at.game.graph.names[cell]
            if not at.game.empty(at.position) >> cell & 1:
                raise RecordError(f"There is already a stone on {turn.cell}.")
        if side is not at.position.to_move and at.position.result is None:
            at = self.set_up(at, side)
        return self._play(at, move)

    def _play(self, at: Place, text: str) -> Place:
        move = at.game.read_move(at.position, text)
        return self.add(at, move)._replace(position=at.game.play(at.position, move))
