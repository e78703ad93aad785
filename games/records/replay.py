"""Playing out the moves of other programs, which name colours where we name players."""

from dataclasses import dataclass
from enum import Enum, auto

from games.connection.connection import SWAP, ConnectionGame
from games.errors import GameError
from games.game import Side
from games.records.record import RecordError
from games.text import quoted
from games.timeline import Timeline


class Action(Enum):
    PLACE = auto()
    SWAP_PIECES = auto()
    """The stone changes colour, as in our swap."""
    SWAP_SIDES = auto()
    """The stone stays as it is, and the players change colours."""
    RESIGN = auto()


SWAPS = (Action.SWAP_PIECES, Action.SWAP_SIDES)


@dataclass(frozen=True)
class Written:
    action: Action
    written: str
    """As the file has it, for error messages."""
    colour: Side | None = None
    """Named by who holds it at the start. None means whoever is to move."""
    cell: str = ""


def move_error(number: int, written: str, cause: object) -> RecordError:
    return RecordError(f"Move {number} ({quoted(written)}): {cause}")


def offers_swap(turns: list[Written]) -> bool:
    return len(turns) > 1 and turns[1].action in SWAPS


def replay(game: ConnectionGame, turns: list[Written]) -> tuple[Timeline, Side | None]:
    """The game that these turns make, and who resigned it."""
    timeline, resigned, traded = Timeline.of(game), None, False
    for number, turn in enumerate(turns, 1):
        side = timeline.to_move if turn.colour is None else turn.colour.other if traded else turn.colour
        try:
            if resigned is not None:
                raise RecordError("It comes after a resignation.")
            if turn.action is Action.RESIGN:
                resigned = side
            elif side is not timeline.to_move and timeline.winner is None:
                raise RecordError("It is the other colour's turn.")
            elif turn.action in SWAPS:
                timeline, traded = _swap(timeline), turn.action is Action.SWAP_SIDES
            else:
                timeline = timeline.play(_transposed(game, timeline, turn.cell) if traded else turn.cell)
        except GameError as error:
            raise move_error(number, turn.written, error) from None
    return timeline, resigned


def _swap(timeline: Timeline) -> Timeline:
    if timeline.ply != 1:
        raise RecordError("Only move 2 can be a swap.")
    return timeline.play(SWAP)


def _transposed(game: ConnectionGame, timeline: Timeline, cell: str) -> str:
    """Our swap mirrors a Hex board, so after a trade of colours every later move is mirrored too."""
    if not game.swap_is_mirrored:
        return cell
    graph = game.graph
    image = graph.names[game.twin(graph.cell(cell))]
    if timeline.winner is None and not game.empty(timeline.position) >> graph.index[image] & 1:
        raise RecordError(f"There is already a stone on {cell}.")
    return image
