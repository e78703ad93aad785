"""Tac-Tix, judged exactly from a table of every subset of the counters, or in normal play group by group."""

from collections.abc import Iterator
from functools import cached_property
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from ai.core.analyser import Analyser, AnyAnalyser
from ai.core.analysis import Analysis, Outcome, Rating
from ai.core.cache import SearchCache
from ai.core.question import Question
from ai.core.reasons import Wording
from ai.core.search_reasons import search_reason
from ai.core.slices import Work
from ai.engines.tactix.groups import KERNELS, LARGEST_GROUP, GrundyValues
from ai.values.valuation import Valuation
from games.game import Move
from games.grid.tactix import TacTix
from games.timeline import Timeline

if TYPE_CHECKING:
    from ai.engines.tactix.subset_table import SubsetTable

MOST_COUNTERS = 28
_TABLES_KEPT = 2
UNFINISHED = Wording("unfinished", "The table of all the positions from here is not finished.")
NO_MIRROR = Wording("no-mirror", "The last move has no mirror reply.")
MIRROR_WINS = Wording("mirror-wins", "The mirror reply still wins.")
MIRROR_LOSES = Wording("mirror-loses", "The mirror reply loses.")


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
    valuer = GrundyValues

    def __init__(self, question: Question, cache: SearchCache) -> None:
        super().__init__(question, cache)
        self._ratings: tuple[Rating, ...] = ()
        self._examined = 0
        self._valuation = None
        if self.game.has_values:
            self._valuation = Valuation(cache.recall(self.game, self.valuer), self.position)

    @classmethod
    def for_proof(cls, timeline: Timeline) -> tuple[type[AnyAnalyser], int]:
        return resolve_name("ai.engines.tactix.large:method_for")(timeline)  # type: ignore[no-any-return]

    @classmethod
    def suits(cls, timeline: Timeline) -> bool:
        counters: int = timeline.position.counters
        game = timeline.game
        assert isinstance(game, TacTix)
        return counters.bit_count() <= MOST_COUNTERS or (
            not game.misere and all(group.bit_count() <= LARGEST_GROUP for group in game.groups(counters))
        )

    def work(self) -> Iterator[None]:
        if self.position.counters.bit_count() > MOST_COUNTERS:
            yield from self._rate_by_groups()
        else:
            yield from self._rate_by_table()
            if not self.want.one_win:
                yield from self._value_groups()

    def _value_groups(self) -> Iterator[None]:
        return self._valuation.value_parts() if self._valuation else iter(())

    def _rate_by_groups(self) -> Iterator[None]:
        assert self._valuation is not None
        yield from self._valuation.work()
        winning = [move for move in self._moves if self._valuation.verdicts[move] is Outcome.WIN]
        self._rate(
            self._moves, winning, sum(1 << part.counters.bit_count() for part in self._valuation.parts)
        )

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
        mirror, valuation = self.timeline.mirror_reply(), self._valuation
        no_mirror = [NO_MIRROR()] if self.timeline.ply and not mirror else []
        figures = valuation.figures() if valuation else ()
        if not self._ratings:
            return Analysis(reasons=(UNFINISHED(), *no_mirror), figures=figures)
        winning = [rating.move for rating in self._ratings if rating.outcome is Outcome.WIN]
        outcome = Outcome.WIN if winning else Outcome.LOSS
        summed = valuation.reasons(None) if valuation and valuation.total else ()
        mirrored = [MIRROR_WINS() if mirror in winning else MIRROR_LOSES()] if mirror else no_mirror
        return Analysis(
            outcome,
            ratings=self._ratings,
            reasons=(*summed, search_reason(outcome, len(winning), all_proved=True), *mirrored),
            advice=(self.game.describe(self.position, winning[0]),) if winning else (),
            figures=figures,
            examined=self._examined,
        )
