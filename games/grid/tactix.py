"""Tac-Tix: take neighbouring counters from one row or column."""

import re
from collections.abc import Hashable, Iterable, Iterator
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from games.bitsets import bits
from games.errors import IllegalMoveError
from games.game import Level, Move, Pick, Picks, Side, Step, all_best
from games.grid.grid import SQUARE, GridGame
from games.misere import MisereChoice, misere_option
from games.options import BoardSize, Cap, CounterDiagram, Size, Switch
from games.views import GridView, Piece

TAKE_BUTTON = "take"


class Counters(NamedTuple):
    """A position of Tac-Tix: the squares that still have a counter."""

    counters: int
    to_move: Side = Side.FIRST


class TacTix(GridGame[Counters], MisereChoice[Counters]):
    """Tac-Tix, with its variants: gaps in a take, a largest take, and either ending."""

    key = "tactix"
    title = "Tac-Tix"
    tagline = "Take a run from a row or a column."
    picture = ("* * * *", "* . . *", "* * * *")
    presets = {"4x4": {}, "5x5": {"size": "5x5"}, "6x6": {"size": "6x6"}}
    ladder = (
        Level("Leave an odd number of single counters.", board="oooo/..../o.o."),
        Level("A block of two by two is safe to leave.", size="3x2"),
        Level("Break the board into shapes that you know.", size="4x3"),
        Level("Straight lines play like Nim heaps.", size="5x4"),
        Level("Think of the ending while it is still far off.", size="5x5"),
    )
    impartial = True
    term = "oo/oo"
    greedy_means = "It takes as many counters as it can."

    size = BoardSize(Size(4, 4), range(1, 9))
    misere = misere_option("counter", True)
    gaps = Switch("Gaps", "With gaps, any counters of one line may be taken together.", False)
    max_take = Cap("Largest take", "The most counters that one move may take.", 8)
    board = CounterDiagram("A position to start from, with o for a counter. It sets the size.", "oo.o/oooo")

    def __init__(self, **settings: object) -> None:
        super().__init__(**settings)
        self.size_from(self.board)

    @property
    def name(self) -> str:
        rules = [super().name, "last loses" if self.misere else "last wins"]
        if self.gaps:
            rules.append("gaps")
        if self.max_take:
            rules.append(f"take up to {self.max_take}")
        return ", ".join(rules)

    @cached_property
    def takes(self) -> dict[Move, int]:
        """Every move on a full board, with the counters that it takes."""
        takes = {}
        for line in self.grid.lines():
            for count in range(1, min(len(line), self.max_take or len(line)) + 1):
                runs = (line[start : start + count] for start in range(len(line) - count + 1))
                for squares in combinations(line, count) if self.gaps else runs:
                    mask = sum(1 << square for square in squares)
                    takes[self._spell(mask)] = mask
        return takes

    def _spell(self, mask: int) -> Move:
        """Return the move that takes these squares: `a1-a3` for a run, and otherwise `a1+a3`."""
        squares = list(bits(mask))
        names = self.grid.named(mask)
        if len(squares) > 1 and squares == list(self.grid.between(squares[0], squares[-1])):
            return f"{names[0]}-{names[-1]}"
        return "+".join(names)

    def start(self) -> Counters:
        return Counters(self.grid.mask(self.board, "o") if self.board else self.grid.full)

    def moves(self, position: Counters) -> Iterator[Move]:
        missing = ~position.counters
        return (move for move, mask in self.takes.items() if not mask & missing)

    def play(self, position: Counters, move: Move) -> Counters:
        return Counters(position.counters ^ self.takes[move], position.to_move.other)

    def view(self, position: Counters, picks: Picks = ()) -> GridView:
        pieces = dict.fromkeys(self.grid.named(position.counters), Piece.NEUTRAL)
        return GridView(self.size, pieces, shows_takers=True)

    def canonical(self, position: Counters) -> Hashable:
        return min(self.grid.images(position.counters))

    def groups(self, counters: int) -> list[int]:
        """Return the counters in groups, such that no move takes from two of them."""
        groups = [1 << square for square in bits(counters)]
        for take in self.takes.values():
            if take.bit_count() == 2 and not take & ~counters:
                joined = sum(group for group in groups if group & take)
                groups = [*(group for group in groups if not group & take), joined]
        return self.grid.sorted_as_read(groups)

    def parts(self, position: Counters) -> list[Counters]:
        return [position._replace(counters=group) for group in self.groups(position.counters)]

    def judge(self, position: Counters, text: str) -> Move:
        if re.fullmatch(rf"{SQUARE}-{SQUARE}", text):
            return self._take(position, text.split("-"), run=True)
        if re.fullmatch(rf"{SQUARE}(\+{SQUARE})*", text):
            return self._take(position, text.split("+"), run=False)
        raise self.unreadable(position, text)

    def _take(self, position: Counters, names: Iterable[str], *, run: bool) -> Move:
        """Return the move that takes these squares, or the run between them, if it is legal."""
        squares = set(map(self.grid.square, names))
        line = self.grid.between(min(squares), max(squares))
        if not squares <= set(line):
            raise IllegalMoveError("The counters must all be in one row or in one column.")
        mask = sum(1 << square for square in (line if run else squares))
        if missing := self.grid.named(mask & ~position.counters):
            if self.grid.index[missing[0]] in squares:
                raise IllegalMoveError(f"There is no counter at {missing[0]}.")
            raise IllegalMoveError(f"A run cannot cross the gap at {missing[0]}.")
        if not self.gaps and mask.bit_count() < len(line):
            raise IllegalMoveError("The counters must be next to each other.")
        if self.max_take and mask.bit_count() > self.max_take:
            raise IllegalMoveError(
                f"That is {mask.bit_count()} counters; the largest take is {self.max_take}."
            )
        return self._spell(mask)

    def describe(self, position: Counters, move: Move) -> str:
        if "-" in move:
            return "Take the run from {} to {}.".format(*move.split("-"))
        return f"Take {move}."

    def in_words(self, position: Counters, move: Move) -> str:
        return f"took {move}"

    def spelt_out(self, position: Counters, move: Move) -> str:
        return f"This would take {move}."

    def routes(self, position: Counters, move: Move) -> list[Picks]:
        names = tuple(self.grid.named(self.takes[move]))
        if self.max_take == 1:
            return [names]
        if self.gaps:
            return [(*names, TAKE_BUTTON), (*names[::-1], TAKE_BUTTON)]
        return [(names[0], names[-1]), (names[-1], names[0])]

    def towards(self, position: Counters, picks: Picks, move: Move) -> list[Pick]:
        if not (self.gaps and picks):
            return super().towards(position, picks, move)
        names = self.grid.named(self.takes[move])
        if not set(picks) <= set(names):
            return []
        remaining = [name for name in names if name not in picks]
        # Picking a counter again finishes the move.
        return remaining or [picks[-1]]

    def step(self, position: Counters, picks: Picks) -> Step | Move:
        counters = self.grid.named(position.counters)
        if not picks:
            return Step(self.prompt(position, picks), frozenset(counters))
        finished = picks[-1] in (TAKE_BUTTON, *picks[:-1]) if self.gaps else len(picks) == 2
        if finished or self.max_take == 1:
            return self._take(position, set(picks) - {TAKE_BUTTON}, run=not self.gaps)
        more = {name for name in counters if not self.refusal(position, picks, name)}
        buttons = {TAKE_BUTTON: "Take them"} if self.gaps else {}
        return Step(self.prompt(position, picks), frozenset(more | set(buttons)), buttons)

    def prompt(self, position: Counters, picks: Picks) -> str:
        if self.max_take == 1:
            return "Click a counter to take."
        if self.gaps and picks:
            return "Click more of the line, or one again to take them."
        if self.gaps:
            return "Click the counters to take."
        if picks:
            return f"Click the other end, or {picks[0]} again to take it alone."
        return "Click one end of a run, or drag along it."

    def refusal(self, position: Counters, picks: Picks, pick: Pick) -> str:
        try:
            self._take(position, (*picks, pick), run=not self.gaps)
        except IllegalMoveError as error:
            return str(error)
        return ""

    def dragged(self, position: Counters, start: Pick, end: Pick) -> Picks:
        line = self.grid.between(self.grid.index[start], self.grid.index[end])
        if not (self.gaps and line):
            return start, end
        counters = [self.grid.names[square] for square in line if position.counters >> square & 1]
        return *counters, TAKE_BUTTON

    def touched(self, position: Counters, move: Move) -> Iterable[Pick]:
        return self.grid.named(self.takes[move])

    def greediest(self, position: Counters) -> list[Move]:
        return all_best(self.moves(position), lambda move: self.takes[move].bit_count())
