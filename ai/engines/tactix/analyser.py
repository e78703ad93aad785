"""Tac-Tix, judged exactly from a table of every subset of the counters, or in normal play group by group."""

from collections.abc import Iterator
from functools import cached_property, reduce
from operator import xor
from typing import TYPE_CHECKING

from ai.core.analyser import Analyser, Limits
from ai.core.analysis import Analysis, Outcome, Rating
from ai.core.cache import SearchCache
from ai.core.figures import Figure
from ai.core.slices import Work
from ai.engines.tactix.groups import KERNELS, LARGEST_GROUP, GrundyValues, groups_of, grundy_reason, star
from ai.values.parts import PENDING, TOO_LARGE, parts_figure
from games.game import Move
from games.grid.tactix import TacTix
from games.text import counted
from games.timeline import Timeline

if TYPE_CHECKING:
    from ai.engines.tactix.subset_table import SubsetTable

MOST_COUNTERS = 28
_TABLES_KEPT = 2


class Tables:
    """The latest tables of one game. A table also serves every position that can follow its own."""

    def __init__(self, game: TacTix) -> None:
        self._game = game
        self._tables: list[SubsetTable] = []

    @property
    def nbytes(self) -> int:
        return sum(table.nbytes for table in self._tables)

    def quickest_for(self, counters: int) -> "SubsetTable":
        from ai.engines.tactix.subset_table import SubsetTable, words_for

        covering = (table for table in self._tables if table.covers(counters))
        table = min(covering, key=lambda table: table.words_missing(counters), default=None)
        if table is None or table.words_missing(counters) > words_for(counters):
            table = SubsetTable(counters, self._game.takes.values(), misere=self._game.misere)
        self._tables = [*(other for other in self._tables if other is not table), table][-_TABLES_KEPT:]
        return table


class TacTixAnalyser(Analyser[TacTix]):
    kernels = KERNELS
    largest_group = LARGEST_GROUP

    def __init__(self, timeline: Timeline, limits: Limits, cache: SearchCache) -> None:
        super().__init__(timeline, limits, cache)
        self._ratings: tuple[Rating, ...] = ()
        self._examined = 0
        self._groups = [] if self.game.misere else groups_of(self.game, self.position.counters)
        self._values: dict[int, int] = {}

    @classmethod
    def suits(cls, timeline: Timeline) -> bool:
        counters: int = timeline.position.counters
        game = timeline.game
        assert isinstance(game, TacTix)
        return counters.bit_count() <= MOST_COUNTERS or (
            not game.misere and all(group.bit_count() <= LARGEST_GROUP for group in groups_of(game, counters))
        )

    def work(self) -> Iterator[None]:
        if self.position.counters.bit_count() > MOST_COUNTERS:
            yield from self._value_groups()
            yield from self._rate_by_groups()
        else:
            yield from self._rate_by_table()
            if not self.limits.any_win:
                yield from self._value_groups()

    def _value_groups(self) -> Iterator[None]:
        grundy = self.cache.recall(self.game, GrundyValues)
        for group in sorted(self._groups, key=int.bit_count):
            if group.bit_count() <= self.largest_group:
                self._values[group] = yield from grundy.of(group)

    def _rate_by_groups(self) -> Iterator[None]:
        """A move wins if it changes its group's value by exactly the sum."""
        grundy, takes = self.cache.recall(self.game, GrundyValues), self.game.takes
        total, winning = reduce(xor, self._values.values()), []
        for group, value in self._values.items() if total else ():
            for move in self._moves:
                if takes[move] & group and (yield from grundy.of(group ^ takes[move])) == value ^ total:
                    winning.append(move)
                yield
        self._rate(self._moves, winning, sum(1 << group.bit_count() for group in self._groups))

    @cached_property
    def _moves(self) -> list[Move]:
        """The smallest takes first, since they make a lost game last."""
        return sorted(self.game.moves(self.position), key=lambda move: self.game.takes[move].bit_count())

    def _rate_by_table(self) -> Iterator[None]:
        counters = self.position.counters
        table = self.cache.recall(self.game, Tables).quickest_for(counters)
        while table.words_missing(counters):
            table.build_block()
            yield
        takes, moves = self.game.takes, self._moves
        winning = [move for move in moves if table.is_safe(counters ^ takes[move])]
        if not winning:
            moves = yield from self._most_stubborn_first(table, moves)
        self._rate(moves, winning, 1 << counters.bit_count())

    def _rate(self, moves: list[Move], winning: list[Move], examined: int) -> None:
        self._examined = examined
        self._ratings = (
            *(Rating(move, Outcome.WIN) for move in winning),
            *(Rating(move, Outcome.LOSS) for move in moves if move not in winning),
        )

    def _most_stubborn_first(self, table: "SubsetTable", moves: list[Move]) -> Work[list[Move]]:
        takes = self.game.takes
        replies = {}
        for move in moves:
            if takes[move].bit_count() == 1:
                after = self.game.play(self.position, move)
                answers = self.game.moves(after)
                replies[move] = sum(table.is_safe(after.counters ^ takes[answer]) for answer in answers)
                yield
        return sorted(moves, key=lambda move: (takes[move].bit_count(), replies.get(move, 0)))

    def report(self) -> Analysis:
        mirror = self.timeline.mirror_reply()
        no_mirror = ("The last move has no mirror reply.",) if self.timeline.ply and not mirror else ()
        if not self._ratings:
            unfinished = "The table of all the positions from here is not finished."
            return Analysis(reasons=(unfinished, *no_mirror), figures=self._figures())
        winning = [rating.move for rating in self._ratings if rating.outcome is Outcome.WIN]
        summed = () if self._total is None else (grundy_reason(len(self._groups), self._total),)
        reasons = (*summed, self._how_many_win(len(winning)), *no_mirror)
        if mirror:
            reasons += ("The mirror reply still wins." if mirror in winning else "The mirror reply loses.",)
        return Analysis(
            Outcome.WIN if winning else Outcome.LOSS,
            ratings=self._ratings,
            reasons=reasons,
            advice=(self.game.describe(self.position, winning[0]),) if winning else (),
            figures=self._figures(),
            examined=self._examined,
        )

    @property
    def _total(self) -> int | None:
        return reduce(xor, self._values.values()) if 0 < len(self._groups) == len(self._values) else None

    def _figures(self) -> tuple[Figure, ...]:
        texts = {
            group: PENDING if group.bit_count() <= self.largest_group else TOO_LARGE for group in self._groups
        }
        texts |= {group: star(value) for group, value in self._values.items()}
        total = "" if self._total is None else star(self._total)
        return (parts_figure(self.game.grid, texts, total),) if texts else ()

    def _how_many_win(self, wins: int) -> str:
        moves = len(self._ratings)
        if moves == 1:
            return "The only move takes the last counter."
        if wins == 0:
            return f"A table of every position shows that none of the {moves} moves wins."
        return counted(
            wins,
            f"A table of every position shows that one of the {moves} moves wins.",
            f"A table of every position shows that {{n}} of the {moves} moves win.",
        )
