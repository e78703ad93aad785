"""Coins, or Bachet's game: take a few coins from one row."""

from collections.abc import Hashable, Iterable, Iterator
from typing import Self

from games.errors import IllegalMoveError
from games.game import Level, Move, Pick, Picks
from games.heaps.heaps import HeapGame, Heaps, locate, tail
from games.misere import MisereChoice, misere_option
from games.options import Number
from games.text import counted, whole_number
from games.views import HeapsView, counter_name


class Coins(HeapGame[Heaps], MisereChoice[Heaps]):
    """One heap, with a limit on each take. A move is the number of coins taken."""

    key = "coins"
    title = "Coins"
    tagline = "One-row Nim: take up to three."
    picture = ("", "$ $ $ .", "")
    presets = {
        "17 coins": {},
        "21, last wins": {"coins": "21", "misere": False},
        "Race to 100": {"coins": "100", "max_take": "10", "misere": False},
    }
    ladder = (
        Level("Make each pair of takes add up to 4.", coins="15"),
        Level("If the last coin wins, other numbers are safe.", coins="14", misere=False),
        Level("Work back from the end.", coins="28"),
        Level("A larger take makes longer steps.", coins="29", max_take="4"),
        Level("Divide, and look at the remainder.", coins="61", max_take="7"),
    )
    impartial = True
    term = "17,3"
    greedy_means = "It takes as many coins as the rules allow."
    mirror_means = "It takes as many coins as its opponent just took."

    coins = Number("Coins", "How many coins the row starts with.", 17, range(1, 256))
    max_take = Number("Largest take", "The most coins that one move may take.", 3, range(1, 256))
    misere = misere_option("coin", True)

    @property
    def name(self) -> str:
        ending = "last loses" if self.misere else "last wins"
        return f"Coins {self.coins}, take up to {self.max_take}, {ending}"

    @classmethod
    def position_option(cls) -> str:
        return "coins"

    @classmethod
    def from_term(cls, arguments: str) -> Self:
        coins, _, most = arguments.partition(",")
        return cls(coins=coins, max_take=most or 3, misere=False)

    @property
    def as_term(self) -> str:
        return f"coins({self.coins},{self.max_take})"

    def _largest_take(self, position: Heaps) -> int:
        return min(self.max_take, position.heaps[0])

    def start(self) -> Heaps:
        return Heaps((self.coins,))

    def moves(self, position: Heaps) -> Iterator[Move]:
        return map(str, range(1, self._largest_take(position) + 1))

    def play(self, position: Heaps, move: Move) -> Heaps:
        return Heaps((position.heaps[0] - int(move),), position.to_move.other)

    def view(self, position: Heaps, picks: Picks = ()) -> HeapsView:
        return HeapsView(position.heaps, room=(self.coins,), lettered=False)

    def canonical(self, position: Heaps) -> Hashable:
        return position.heaps

    def judge(self, position: Heaps, text: str) -> Move:
        count = whole_number(text)
        if count is None:
            raise self.unreadable(position, text)
        if not 1 <= count <= self._largest_take(position):
            raise IllegalMoveError(
                counted(
                    self._largest_take(position),
                    "You must take one coin.",
                    "You must take from 1 to {n} coins.",
                )
            )
        return str(count)

    def describe(self, position: Heaps, move: Move) -> str:
        return counted(int(move), "Take one coin.", "Take {n} coins.")

    def in_words(self, position: Heaps, move: Move) -> str:
        return counted(int(move), "took one coin", "took {n} coins")

    def spelt_out(self, position: Heaps, move: Move) -> str:
        return counted(int(move), "This would take one coin.", "This would take {n} coins.")

    def routes(self, position: Heaps, move: Move) -> Iterable[Picks]:
        return [(counter_name(0, position.heaps[0] - int(move) + 1),)]

    def prompt(self, position: Heaps, picks: Picks) -> str:
        return counted(
            self._largest_take(position),
            "Click the last coin to take it.",
            "Click one of the last {n} coins to take it and those after it.",
        )

    def refusal(self, position: Heaps, picks: Picks, pick: Pick) -> str:
        count = position.heaps[0] - locate(pick)[1] + 1
        if count < 1:
            return "That coin has already been taken."
        return f"That would take {count} coins, and the most you may take is {self.max_take}."

    def dragged(self, position: Heaps, start: Pick, end: Pick) -> Picks:
        return (min(start, end, key=locate),)

    def touched(self, position: Heaps, move: Move) -> Iterable[Pick]:
        return tail(position.heaps, 0, int(move))

    def greediest(self, position: Heaps) -> list[Move]:
        return [str(self._largest_take(position))]

    def mirror(self, before: Heaps, move: Move, position: Heaps) -> Move | None:
        return move if int(move) <= self._largest_take(position) else None
