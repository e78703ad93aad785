"""Kayles and the other octal games: knock down neighbouring pins, which may split their row."""

import re
from collections.abc import Hashable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple, Self

from games.errors import BadOptionError, IllegalMoveError
from games.game import Level, Move, Pick, Picks, Side, Step, all_best
from games.heaps.heaps import HeapGame, heaps_in_brief, locate
from games.misere import MisereChoice, misere_option
from games.options import HeapSizes, Option
from games.views import HeapsView, counter_name

_PIN = r"[a-z][0-9]{1,3}"
_NAMES = {"0.77": "Kayles", "0.07": "Dawson's Kayles", "0.137": "Dawson's chess"}
_MAY_NOT_LEAVE = (
    "The code {code} does not let you take a whole row of {n}.",
    "The code {code} does not let you take {n} from the end of a longer row.",
    "The code {code} does not let you take {n} from inside a row.",
)
"""Why a take is refused, by the number of rows that it would leave."""


class OctalCode(Option[str]):
    """The rules of an octal game, in Guy and Smith's notation."""

    accepts = "0. and then 1 to 16 digits from 0 to 7, not all 0, like 0.77"

    def parse(self, text: str) -> str:
        if not (match := re.fullmatch(r"0?\.([0-7]{0,15}[1-7])0*", text)):
            raise ValueError(text)
        return f"0.{match[1]}"

    def from_code(self, code: str) -> str:
        return code


class Run(NamedTuple):
    """Pins that stand side by side. Places count from 1."""

    row: int
    first: int
    length: int

    @property
    def last(self) -> int:
        return self.first + self.length - 1

    @property
    def pins(self) -> list[Pick]:
        return [counter_name(self.row, place) for place in range(self.first, self.first + self.length)]

    @property
    def move(self) -> Move:
        """The move that knocks down just these pins."""
        first = counter_name(self.row, self.first)
        return first if self.length == 1 else f"{first}-{counter_name(self.row, self.last)}"

    def holds(self, other: "Run") -> bool:
        """Return whether every pin of the other run is in this one."""
        return self.row == other.row and 0 <= other.first - self.first <= self.length - other.length

    def without(self, taken: "Run") -> list["Run"]:
        """Return the runs that are left when some of these pins are taken: none, one or two."""
        before = taken.first - self.first
        after = Run(self.row, taken.first + taken.length, self.length - before - taken.length)
        return [run for run in (self._replace(length=before), after) if run.length]


class Pins(NamedTuple):
    """A position of Kayles: the runs that still stand."""

    runs: tuple[Run, ...]
    to_move: Side = Side.FIRST

    @property
    def heaps(self) -> tuple[int, ...]:
        return tuple(run.length for run in self.runs) or (0,)


def run_of(ends: Iterable[Pick]) -> Run:
    """Return the run between two pins given in either order, or the run of a single pin."""
    located = sorted(map(locate, ends))
    row, first = located[0]
    last_row, last = located[-1]
    if row != last_row:
        raise IllegalMoveError("The pins must all be in one row.")
    return Run(row, first, last - first + 1)


class Kayles(HeapGame[Pins], MisereChoice[Pins]):
    """Any octal game, played with rows of pins. A move names its first and last pin: `a3-a4`."""

    key = "kayles"
    title = "Kayles"
    tagline = "Knock down one pin, or two."
    picture = ("! ! ! !", "! . . !", "! ! . !")
    presets = {
        "Kayles": {},
        "Dawson's Kayles": {"code": "0.07", "heaps": "14"},
        "Dawson's chess": {"code": "0.137", "heaps": "13"},
    }
    ladder = (
        Level("Split the row in two equal halves, and copy.", heaps="5"),
        Level("Two equal rows cancel each other.", heaps="4,6,4"),
        Level("Each row acts like a Nim heap.", heaps="7,4"),
        Level("Balance the Nim heaps that three rows act like.", heaps="11,9,6"),
        Level("Another rule gives the rows other values.", heaps="13,10", code="0.07"),
    )
    impartial = True
    term = "10,4"
    greedy_means = "It knocks down as many pins as it can."
    mirror_means = "It reflects the last move in the middle of its row."

    heaps = HeapSizes("Rows", "The number of pins in each row.", (10,), most=26, sizes=range(256))
    code = OctalCode(
        "Code",
        "Digit k is for taking k pins. It adds 1 for a whole row, 2 from an end, and 4 from inside.",
        "0.77",
    )
    misere = misere_option("turn", False)

    @property
    def name(self) -> str:
        title = _NAMES.get(self.code, f"Octal game {self.code}:")
        ending = ", last loses" if self.misere else ""
        return f"{title} {heaps_in_brief(self.heaps)}{ending}"

    @classmethod
    def from_term(cls, arguments: str) -> Self:
        code, _, heaps = arguments.rpartition(";")
        if not code and "." in heaps:
            raise BadOptionError("Give the code, a semicolon and the rows, like octal(0.137;10,4).")
        return cls(heaps=heaps, code=code or cls.code)

    @property
    def as_term(self) -> str:
        if self.code == Kayles.code:
            return super().as_term
        return "octal({code};{heaps})".format_map(self.settings)

    @property
    def digits(self) -> dict[int, int]:
        """The code's digit for each number of pins that may be taken.

        Bit k of a digit is set if that take may leave k runs of the run that it is taken from.
        """
        return {count: int(digit) for count, digit in enumerate(self.code[2:], 1) if digit != "0"}

    def start(self) -> Pins:
        return Pins(tuple(Run(row, 1, length) for row, length in enumerate(self.heaps) if length))

    def takes(self, run: Run) -> Iterator[Run]:
        """Yield each stretch of a run that one move may knock down."""
        for count, digit in self.digits.items():
            spare = run.length - count
            for before in range(spare + 1):
                if spare == 0:
                    runs_left = 0
                elif 0 < before < spare:
                    runs_left = 2
                else:
                    runs_left = 1
                if digit >> runs_left & 1:
                    yield Run(run.row, run.first + before, count)

    def moves(self, position: Pins) -> Iterator[Move]:
        return (taken.move for run in position.runs for taken in self.takes(run))

    def play(self, position: Pins, move: Move) -> Pins:
        taken = run_of(move.split("-"))
        runs: list[Run] = []
        for run in position.runs:
            if run.holds(taken):
                runs += run.without(taken)
            else:
                runs.append(run)
        return Pins(tuple(runs), position.to_move.other)

    def view(self, position: Pins, picks: Picks = ()) -> HeapsView:
        return HeapsView(self.heaps, room=self.heaps, fallen=_fallen(self.heaps, position.runs))

    def canonical(self, position: Pins) -> Hashable:
        return tuple(sorted(position.heaps))

    def parts(self, position: Pins) -> list[Pins]:
        return [position._replace(runs=(run,)) for run in position.runs if next(self.takes(run), None)]

    def places(self, part: Pins) -> list[Pick]:
        return [pin for run in part.runs for pin in run.pins]

    def judge(self, position: Pins, text: str) -> Move:
        if not re.fullmatch(rf"{_PIN}(-{_PIN})?", text):
            raise self.unreadable(position, text)
        taken = run_of(text.split("-"))
        run = next((run for run in position.runs if run.holds(taken)), None)
        if run is None:
            raise IllegalMoveError(f"Not every pin of {taken.move} is standing.")
        if taken.length not in self.digits:
            raise IllegalMoveError(f"The code {self.code} does not let you take {taken.length} at once.")
        runs_left = len(run.without(taken))
        if not self.digits[taken.length] >> runs_left & 1:
            raise IllegalMoveError(_MAY_NOT_LEAVE[runs_left].format(code=self.code, n=taken.length))
        return taken.move

    def describe(self, position: Pins, move: Move) -> str:
        return f"Knock down {move}."

    def in_words(self, position: Pins, move: Move) -> str:
        return f"knocked down {move}"

    def spelt_out(self, position: Pins, move: Move) -> str:
        return f"This would knock down {move}."

    def routes(self, position: Pins, move: Move) -> list[Picks]:
        ends = move.split("-")
        return [(ends[0], ends[-1]), (ends[-1], ends[0])]

    def step(self, position: Pins, picks: Picks) -> Step | Move:
        if len(picks) == 2:
            return run_of(picks).move
        if picks:
            return Step(self.prompt(position, picks), self._other_ends(position, run_of(picks)))
        ends = frozenset[Pick]().union(*(_ends_of_takes(self, run) for run in position.runs))
        return Step(self.prompt(position, picks), ends)

    def _other_ends(self, position: Pins, pin: Run) -> frozenset[Pick]:
        """Return the far end of each take that has this pin at one end."""
        ends = set()
        for run in position.runs:
            if not run.holds(pin):
                continue
            for taken in self.takes(run):
                if taken.first == pin.first:
                    ends.add(counter_name(run.row, taken.last))
                if taken.last == pin.first:
                    ends.add(counter_name(run.row, taken.first))
        return frozenset(ends)

    def prompt(self, position: Pins, picks: Picks) -> str:
        if not picks:
            return "Click the first pin to knock down, or drag along the pins."
        if self.refusal(position, picks, picks[0]):
            return "Click the last pin."
        return f"Click the last pin, or {picks[0]} again to take it alone."

    def refusal(self, position: Pins, picks: Picks, pick: Pick) -> str:
        try:
            self.judge(position, "-".join((*picks, pick)))
        except IllegalMoveError as error:
            return str(error)
        return ""

    def touched(self, position: Pins, move: Move) -> Iterable[Pick]:
        return run_of(move.split("-")).pins

    def greediest(self, position: Pins) -> list[Move]:
        takes = (taken for run in position.runs for taken in self.takes(run))
        return [longest.move for longest in all_best(takes, lambda taken: taken.length)]

    def mirror(self, before: Pins, move: Move, position: Pins) -> Move | None:
        taken = run_of(move.split("-"))
        image = taken._replace(first=self.heaps[taken.row] + 1 - taken.last)
        is_legal = any(run.holds(image) and image in self.takes(run) for run in position.runs)
        return image.move if is_legal else None


@lru_cache(maxsize=8)
def _fallen(rows: tuple[int, ...], standing: tuple[Run, ...]) -> frozenset[Pick]:
    """Return the pins of these rows that are in none of the standing runs."""
    fallen = {pin for row, length in enumerate(rows) for pin in Run(row, 1, length).pins}
    return frozenset(fallen.difference(*(run.pins for run in standing)))


@lru_cache(maxsize=4096)
def _ends_of_takes(game: Kayles, run: Run) -> frozenset[Pick]:
    """Return the pins of a run at which some take begins or ends."""
    places = {place for taken in game.takes(run) for place in (taken.first, taken.last)}
    return frozenset(counter_name(run.row, place) for place in places)
