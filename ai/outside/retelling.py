"""A position as a series of plain moves, which is all that every engine understands."""

from itertools import zip_longest
from typing import NamedTuple

from games.bitsets import bits
from games.connection.connection import SWAP, ConnectionGame
from games.game import Move, Side
from games.timeline import Timeline


class Retelling(NamedTuple):
    """A position as an outside engine is told it.

    Where the second colour has the first stone, as after a swap, the colours are `exchanged`.
    """

    game: ConnectionGame
    stones: tuple[tuple[Side, Move], ...]
    to_move: Side
    exchanged: bool

    def cell(self, name: Move) -> Move:
        """Translate a cell from our board to the engine's, or back."""
        graph = self.game.graph
        mirrored = self.exchanged and self.game.swap_is_mirrored and name in graph.index
        return graph.names[self.game.twin(graph.index[name])] if mirrored else name


def retold(timeline: Timeline) -> Retelling:
    """Return the timeline's position as stones to play in order, with no swap and no set-up board."""
    game = timeline.game
    assert isinstance(game, ConnectionGame)
    start = timeline.played.index(SWAP) + 1 if SWAP in timeline.played else 0
    mover = timeline.mover(start)
    set_up = timeline.positions[start].stones
    # Backwards from the side that moved last, so that the colours take turns for as long as they can.
    sides = (mover.other, mover)
    rounds = zip_longest(*([(side, game.graph.names[cell]) for cell in bits(set_up[side])] for side in sides))
    stones = [stone for pair in rounds for stone in pair if stone][::-1]
    stones += [(timeline.mover(ply), timeline.moves[ply]) for ply in range(start, timeline.ply)]
    opener = stones[0][0] if stones else timeline.to_move
    if opener is Side.FIRST or not game.can_swap:
        return Retelling(game, tuple(stones), timeline.to_move, exchanged=False)
    seen = Retelling(game, (), timeline.to_move.other, exchanged=True)
    return seen._replace(stones=tuple((side.other, seen.cell(cell)) for side, cell in stones))
