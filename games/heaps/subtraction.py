"""Subtraction: take one of the allowed amounts from one heap."""

from collections.abc import Iterator
from random import Random
from typing import Self

from games.errors import BadOptionError, IllegalMoveError
from games.game import Game, Level, Move, Pick, Picks, Step, all_best
from games.heaps.heaps import Heaps, count_from, heaps_in_brief, read_take, take_text
from games.heaps.nim import Nim
from games.misere import misere_option
from games.options import HeapSizes, NumberSet


class Subtraction(Nim):
    """Nim in which only certain amounts may be taken."""

    key = "subtraction"
    title = "Subtraction"
    tagline = "Take one of the allowed amounts."
    picture = ("* * * *", "* * . .", " 1 3 4")
    presets = {
        "1-3-4": {},
        "Two heaps": {"heaps": "13,10"},
        "Squares": {"heaps": "30", "takes": "1,4,9,16,25"},
        "2-5-7": {"heaps": "18,11", "takes": "2,5,7"},
    }
    ladder = (
        Level("Work back from 0 to find the losing sizes.", heaps="6"),
        Level("The losing sizes repeat every 7.", heaps="13"),
        Level("Use the pattern on a long heap.", heaps="22"),
        Level("Each heap acts like a Nim heap.", heaps="13,10"),
        Level("Other takes make another pattern.", heaps="18,11,9", takes="2,5,7"),
    )
    term = "1,3,4;21,8"
    greedy_means = "It takes as many counters as the rules allow."

    heaps = HeapSizes("Heaps", "The size of each heap.", (21,), most=26, sizes=range(256))
    takes = NumberSet("Takes", "The amounts that one move may take.", (1, 3, 4), most=32, sizes=range(1, 256))
    misere = misere_option("turn", False)

    @property
    def name(self) -> str:
        ending = ", last loses" if self.misere else ""
        return f"Subtraction {heaps_in_brief(self.heaps)}, take {self.settings['takes']}{ending}"

    @classmethod
    def from_term(cls, arguments: str) -> Self:
        takes, semicolon, heaps = arguments.partition(";")
        if not semicolon:
            raise BadOptionError(f"Give the takes, a semicolon and the heaps, like subtraction({cls.term}).")
        return cls(takes=takes, heaps=heaps)

    @property
    def as_term(self) -> str:
        return "subtraction({takes};{heaps})".format_map(self.settings)

    @property
    def _amounts(self) -> str:
        """The allowed takes in words: `1, 3 or 4`."""
        *others, last = map(str, self.takes)
        return f"{', '.join(others)} or {last}" if others else last

    def moves(self, position: Heaps) -> Iterator[Move]:
        return (
            take_text(heap, count)
            for heap, size in enumerate(position.heaps)
            for count in self.takes
            if count <= size
        )

    def parts(self, position: Heaps) -> list[Heaps]:
        return [part for part in super().parts(position) if part.heaps[-1] >= self.takes[0]]

    def random_move(self, position: Heaps, rng: Random) -> Move:
        # Nim's shortcuts, here and in `step`, assume that any amount may be taken.
        return Game.random_move(self, position, rng)

    def judge(self, position: Heaps, text: str) -> Move:
        move = super().judge(position, text)
        if read_take(move)[1] not in self.takes:
            raise IllegalMoveError(f"You may take {self._amounts}, and no other amount.")
        return move

    def prompt(self, position: Heaps, picks: Picks) -> str:
        return f"Take {self._amounts}: click a counter, and those after it go too."

    def step(self, position: Heaps, picks: Picks) -> Step | Move:
        return Game.step(self, position, picks)

    def refusal(self, position: Heaps, picks: Picks, pick: Pick) -> str:
        _, count = count_from(position.heaps, pick)
        if count < 1:
            return super().refusal(position, picks, pick)
        return f"That would take {count}, and you may take {self._amounts}."

    def greediest(self, position: Heaps) -> list[Move]:
        return all_best(self.moves(position), lambda move: read_take(move)[1])
