"""A plug-in's game on heaps."""

import re
from collections.abc import Hashable, Iterator, Mapping

from games.game import Move, Pick, Picks, Side
from games.heaps.heaps import HeapGame, heaps_in_brief, heaps_text, locate, tail
from games.options import HeapSizes
from games.plugin.adapter import BadMoveError, PluginGame, PluginPosition
from games.views import HeapsView

Sizes = tuple[int, ...]
_SIZES = range(256)
_MOST_AT_THE_START = 26
_MOST_IN_PLAY = 300


def heaps_option(default: Sizes) -> HeapSizes:
    return HeapSizes("Heaps", "The size of each heap.", default, _MOST_AT_THE_START, _SIZES)


class PluginHeapGame(PluginGame, HeapGame[PluginPosition]):  # type: ignore[type-var]
    """A plug-in's game on heaps. `register` gives a subclass its own `heaps`."""

    heaps = heaps_option((1,))

    @property
    def name(self) -> str:
        return f"{self.title} {heaps_in_brief(self.heaps)}"

    def start(self) -> PluginPosition:
        return PluginPosition(self.heaps, Side.labelled(self.to_move))

    def to_rules(self, board: Sizes) -> Sizes:
        return board

    def from_rules(self, board: object) -> Sizes:
        if not isinstance(board, tuple | list) or not all(
            type(size) is int and size in _SIZES for size in board
        ):
            raise BadMoveError(f"A move must end with a list of heaps, each from 0 to {_SIZES[-1]}.")
        if len(board) > _MOST_IN_PLAY:
            raise BadMoveError(f"A move may leave at most {_MOST_IN_PLAY} heaps.")
        return tuple(board) or (0,)

    def has_place(self, board: Sizes, place: str) -> bool:
        if not re.fullmatch("[a-z]{1,2}[1-9][0-9]{0,2}", place):
            return False
        heap, number = locate(place)
        return heap < len(board) and number <= board[heap]

    def pieces_of(self, board: Sizes) -> Iterator[Sizes]:
        return ((0,) * heap + (size,) for heap, size in enumerate(board) if size)

    def view(self, position: PluginPosition, picks: Picks = ()) -> HeapsView:
        heaps = position.board
        return HeapsView(heaps, (max(*self.heaps, *heaps),) * len(heaps), shows_taken=False)

    def written(self, position: PluginPosition) -> str:
        return heaps_text(position.board)

    def places(self, part: PluginPosition) -> list[Pick]:
        return [place for heap, size in enumerate(part.board) for place in tail(part.board, heap, size)]

    def touched(self, position: PluginPosition, move: Move) -> list[Pick]:
        """Return the clicks, and the counters that go, unless a split or a merge has renamed the heaps."""
        before, after = position.board, self.play(position, move).board
        gone = []
        if len(before) == len(after):
            for heap, (old, new) in enumerate(zip(before, after, strict=True)):
                gone += tail(before, heap, old - new)
        return list(dict.fromkeys([*move.split("-"), *gone]))

    def canonical(self, position: PluginPosition) -> Hashable:
        heaps = tuple(sorted(filter(None, position.board))) if self.rules.local else position.board
        return heaps, self._turn(position)

    def equivalent_boards(self, position: PluginPosition) -> Mapping[str, str]:
        backwards = list(filter(None, position.board))[::-1]
        is_claimed = self.rules.local and 0 < len(backwards) <= _MOST_AT_THE_START
        return {heaps_text(backwards): "local"} if is_claimed else {}
