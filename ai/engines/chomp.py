"""Chomp: the pairings that are known, a table of every smaller bar, and strategy stealing beyond that."""

from collections.abc import Iterator
from itertools import accumulate

from ai.analysis import Analysis, Outcome, Rating, rank_of, winning_moves
from ai.core.analyser import Analyser
from ai.core.cache import SearchCache
from ai.core.question import Question
from ai.core.search_reasons import NOT_KNOWN, search_reason
from ai.engines.puzzles.kit import PuzzleKit, Recipe, span
from ai.figures import Figure, Pairing
from ai.reasons import Reason, Wording
from games.game import Move
from games.grid.chomp import Chomp, transposed
from games.heaps.heaps import Heaps
from games.views import square_name

Rows = tuple[int, ...]
"""A bar, as the length of each row from the poison's on."""
STEALING = Wording(
    "strategy-stealing",
    "A whole bar is won by strategy stealing. If eating the far corner loses to some reply, "
    "that reply could have been the first bite.",
)
NO_MOVE_KNOWN = Wording("no-move-known", "That proves that some bite wins, but not which.")
_MOST_BARS = 5_000_000
_BARS_A_PAUSE = 200


def is_two_arms(rows: Rows) -> bool:
    """Whether nothing is left but the poison's row and its column."""
    return len(rows) == 1 or rows[1] <= 1


def is_whole(rows: Rows) -> bool:
    """Whether the bar is a rectangle."""
    return len(set(rows)) == 1


def by_formula(rows: Rows) -> bool | None:
    """Whether a bar of two arms or of two lines is safe. Returns None for any other bar."""
    if is_two_arms(rows):
        return rows[0] == len(rows)
    lines = rows if len(rows) == 2 else transposed(rows)
    return lines[0] == lines[1] + 1 if len(lines) == 2 else None


def count_within(rows: Rows) -> int:
    """Return how many bars fit within this one."""
    ways = [1] * (rows[-1] + 1)
    for length in rows[-2::-1]:
        ways = list(accumulate(ways + [0] * (length + 1 - len(ways))))
    return sum(ways) - 1


class SafeBars:
    """Every safe bar within one bar, each as a mask. Smaller bars are judged first."""

    def __init__(self, game: Chomp) -> None:
        self._stride = game.rows[0]
        self._within: Rows = (0,)
        self._safe: set[int] = set()
        self._steps: Iterator[None] = iter(())
        self._finished = False

    @property
    def nbytes(self) -> int:
        return 100 * len(self._safe)

    def _mask(self, rows: Rows) -> int:
        return sum(((1 << length) - 1) << (row * self._stride) for row, length in enumerate(rows))

    def is_safe(self, rows: Rows) -> bool | None:
        """Whether a bar is safe, or None if neither the table nor a formula knows."""
        return self._mask(rows) in self._safe if self._covers(rows) else by_formula(rows)

    def _covers(self, rows: Rows) -> bool:
        return self._finished and not self._mask(rows) & ~self._mask(self._within)

    def cover(self, rows: Rows) -> Iterator[None]:
        """Judge every bar within this one, unless that is done already or they are too many."""
        if self._covers(rows) or count_within(rows) > _MOST_BARS:
            return
        if rows != self._within:
            self._within = rows
            self._safe = set()
            self._finished = False
            self._steps = self._judge_all(rows, self._safe)
        # Another analysis may share the steps, or turn to another bar meanwhile.
        for _ in self._steps:
            yield

    def _judge_all(self, rows: Rows, safe: set[int]) -> Iterator[None]:
        whole = self._mask(rows)
        squares = [(column, row) for row, length in enumerate(rows) for column in range(length)]
        squares.remove((0, 0))
        # For each bite, the squares that it spares.
        kept = [
            whole & self._mask((self._stride,) * row + (column,) * (len(rows) - row))
            for column, row in squares
        ]
        for number, bar in enumerate(self._bars(rows, 0, 0, rows[0])):
            if safe.isdisjoint(map(bar.__and__, kept)):
                safe.add(bar)
            if number % _BARS_A_PAUSE == 0:
                yield
        if safe is self._safe:
            self._finished = True

    def _bars(self, rows: Rows, row: int, below: int, longest: int) -> Iterator[int]:
        """Yield each bar within `rows` whose rows before `row` are the mask `below`, smaller bars first."""
        if row:
            yield below
        if row == len(rows):
            return
        for length in range(1, min(longest, rows[row]) + 1):
            with_row = below | ((1 << length) - 1) << (row * self._stride)
            yield from self._bars(rows, row + 1, with_row, length)


class ChompAnalyser(Analyser[Chomp]):
    """Judges a bar by a formula where one applies, and otherwise by the table of smaller bars."""

    def __init__(self, question: Question, cache: SearchCache) -> None:
        super().__init__(question, cache)
        self._bars = cache.recall(self.game, SafeBars)
        self._rows: Rows = self.position.heaps

    @classmethod
    def estimates(cls, game: Chomp) -> bool:
        return False

    @classmethod
    def sketch(cls, game: Chomp, position: Heaps) -> tuple[Figure, ...]:
        rows = position.heaps
        if len(rows) > 1 and is_two_arms(rows) and by_formula(rows):
            return (_arms(len(rows), None),)
        return ()

    def work(self) -> Iterator[None]:
        if by_formula(self._rows) is None and not (self.want.one_win and self._rows[0] == len(self._rows)):
            yield from self._bars.cover(self._rows)

    def _rating(self, move: Move) -> Rating:
        after = self.game.play(self.position, move).heaps
        safe = self._bars.is_safe(after)
        if safe is not None:
            return Rating(move, Outcome.WIN if safe else Outcome.LOSS)
        # A whole bar is won by strategy stealing, and one as wide as it is high by b2.
        # And from a safe bar, every move loses.
        if is_whole(after) or after[0] == len(after) or by_formula(self._rows):
            return Rating(move, Outcome.LOSS)
        return Rating(move)

    def report(self) -> Analysis:
        rows = self._rows
        game = self.game
        # The smallest bites come first, since they make a lost or an unsolved game last.
        moves = sorted(game.moves(self.position), key=lambda move: -sum(game.play(self.position, move).heaps))
        ratings = sorted(map(self._rating, moves), key=lambda rating: rank_of(rating.outcome))
        outcome = ratings[0].outcome
        wins = len(winning_moves(ratings))
        # In a bar as wide as it is high, b2 leaves two equal arms.
        squared = rows[0] == len(rows) and not is_two_arms(rows)
        if squared:
            ratings.sort(key=lambda rating: rating.move != "b2")
        elif outcome is None and is_whole(rows):
            return Analysis(
                Outcome.WIN, reasons=(STEALING(), NO_MOVE_KNOWN()), ratings=tuple(ratings), ranked=False
            )
        return Analysis(
            outcome,
            ratings=tuple(ratings),
            reasons=self._reasons(outcome, wins, all_proved=all(rating.outcome for rating in ratings)),
            figures=(_arms(len(rows), "b2"),) if squared else self.sketch(game, self.position),
        )

    def _reasons(self, outcome: Outcome | None, wins: int, *, all_proved: bool) -> tuple[Reason, ...]:
        rows = self._rows
        if outcome is None:
            return (NOT_KNOWN(),)
        found = search_reason(outcome, wins, all_proved=all_proved)
        return (STEALING(), found) if is_whole(rows) else (found,)


def _arms(length: int, move: Move | None) -> Pairing:
    """Return the pairing of two equal arms, square by square."""
    return Pairing(move, tuple((square_name(at, 0), square_name(0, at)) for at in range(1, length)))


class ChompPuzzles(PuzzleKit):
    recipes = (
        Recipe({"rows": ["4,4,4"]}, span(4, 7)),
        Recipe({"rows": ["5,5,5,5"]}, span(7, 12)),
        Recipe({"rows": ["6,6,6,6"]}, span(12, 18)),
    )
