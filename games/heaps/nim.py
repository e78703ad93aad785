"""Nim: take one or more counters from one heap."""

import re
from collections.abc import Hashable, Iterable, Iterator
from random import Random

from games.game import Level, Move, Pick, Picks, Step
from games.heaps.heaps import (
    TAKE,
    HeapGame,
    Heaps,
    all_counters,
    check_take,
    count_from,
    existing_heap,
    heaps_in_brief,
    read_take,
    tail,
    take_text,
)
from games.misere import MisereChoice, misere_option
from games.options import HeapSizes
from games.text import letters
from games.views import HeapsView, counter_name


class Nim(HeapGame[Heaps], MisereChoice[Heaps]):
    """Nim with either ending. A move is a heap's letter and a count: `b-2`."""

    key = "nim"
    title = "Nim"
    tagline = "Take any number from one heap."
    picture = ("* *", "* * *", "* * * *")
    presets = {
        "3-4-5": {},
        "1-3-5-7 misère": {"heaps": "1,3,5,7", "misere": True},
        "2-3": {"heaps": "2,3"},
        "Large": {"heaps": "7,11,13,14,20"},
    }
    ladder = (
        Level("Balance the heaps: pair off their bundles of 4, 2 and 1.", heaps="3,4,5"),
        Level("Two equal heaps cancel each other.", heaps="6,3,6"),
        Level("With more heaps, each bundle still needs a partner.", heaps="1,3,5,6"),
        Level("If the last counter loses, only the ending changes.", heaps="3,5,7", misere=True),
        Level("Large heaps need bundles of 8 and 16 too.", heaps="7,11,13,14,20"),
    )
    impartial = True
    greedy_means = "It takes the whole of the largest heap."
    mirror_means = "It repeats the last take on another heap of the same size."

    heaps = HeapSizes("Heaps", "The size of each heap.", (3, 4, 5), most=26, sizes=range(256))
    misere = misere_option("counter", False)

    @property
    def name(self) -> str:
        sizes = heaps_in_brief(self.heaps)
        return f"Misère Nim {sizes}" if self.misere else f"Nim {sizes}"

    def start(self) -> Heaps:
        return Heaps(self.heaps)

    def moves(self, position: Heaps) -> Iterator[Move]:
        for heap, size in enumerate(position.heaps):
            for count in range(1, size + 1):
                yield take_text(heap, count)

    def play(self, position: Heaps, move: Move) -> Heaps:
        heap, count = read_take(move)
        heaps = list(position.heaps)
        heaps[heap] -= count
        return Heaps(tuple(heaps), position.to_move.other)

    def view(self, position: Heaps, picks: Picks = ()) -> HeapsView:
        return HeapsView(position.heaps, room=self.heaps)

    def canonical(self, position: Heaps) -> Hashable:
        return tuple(sorted(filter(None, position.heaps)))

    def parts(self, position: Heaps) -> list[Heaps]:
        """Return each heap alone. Empty heaps stand before it, so that it keeps its letter."""
        heaps = position.heaps
        return [position._replace(heaps=(0,) * heap + (size,)) for heap, size in enumerate(heaps) if size]

    def random_move(self, position: Heaps, rng: Random) -> Move:
        [heap] = rng.choices(range(len(position.heaps)), position.heaps)
        return take_text(heap, rng.randint(1, position.heaps[heap]))

    def judge(self, position: Heaps, text: str) -> Move:
        if not (match := re.fullmatch(TAKE, text)):
            raise self.unreadable(position, text)
        heap = existing_heap(position.heaps, match[1])
        count = int(match[2])
        check_take(position.heaps, heap, count)
        return take_text(heap, count)

    def describe(self, position: Heaps, move: Move) -> str:
        heap, count = read_take(move)
        return f"Take {count} from heap {letters(heap)}."

    def in_words(self, position: Heaps, move: Move) -> str:
        heap, count = read_take(move)
        return f"took {count} from {letters(heap)}"

    def spelt_out(self, position: Heaps, move: Move) -> str:
        heap, count = read_take(move)
        return f"This would take {count} from heap {letters(heap)}."

    def routes(self, position: Heaps, move: Move) -> Iterable[Picks]:
        heap, count = read_take(move)
        return [(counter_name(heap, position.heaps[heap] - count + 1),)]

    def step(self, position: Heaps, picks: Picks) -> Step | Move:
        if picks:
            return take_text(*count_from(position.heaps, picks[0]))
        return Step("Click a counter to take it and all those to its right.", all_counters(position.heaps))

    def refusal(self, position: Heaps, picks: Picks, pick: Pick) -> str:
        return "That counter has already been taken."

    def dragged(self, position: Heaps, start: Pick, end: Pick) -> Picks:
        return (start,)

    def touched(self, position: Heaps, move: Move) -> Iterable[Pick]:
        return tail(position.heaps, *read_take(move))

    def greediest(self, position: Heaps) -> list[Move]:
        largest = max(position.heaps)
        return [take_text(heap, size) for heap, size in enumerate(position.heaps) if size == largest]

    def mirror(self, before: Heaps, move: Move, position: Heaps) -> Move | None:
        heap, count = read_take(move)
        for twin, size in enumerate(position.heaps):
            if twin != heap and size == before.heaps[heap]:
                return take_text(twin, count)
        return None
