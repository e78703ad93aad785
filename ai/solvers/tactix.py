"""Tac-Tix, judged exactly from a table of every subset of the counters."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ai.analyser import Analyser
from ai.analysis import Analysis, Outcome, Rating
from ai.slices import Work
from games.game import Move
from games.grid.tactix import TacTix
from games.text import counted
from games.timeline import Timeline

if TYPE_CHECKING:
    from ai.solvers.subset_table import SubsetTable

MOST_COUNTERS = 28
_TABLES_KEPT = 2


class Tables:
    """The latest tables of one game. A table also serves every position that can follow its own."""

    def __init__(self, game: TacTix) -> None:
        self._game = game
        self._tables: list[SubsetTable] = []

    def quickest_for(self, counters: int) -> "SubsetTable":
        from ai.solvers.subset_table import SubsetTable, words_for

        covering = (table for table in self._tables if table.covers(counters))
        table = min(covering, key=lambda table: table.words_missing(counters), default=None)
        if table is None or table.words_missing(counters) > words_for(counters):
            table = SubsetTable(counters, self._game.takes.values(), misere=self._game.misere)
        self._tables = [*(other for other in self._tables if other is not table), table][-_TABLES_KEPT:]
        return table


class TacTixAnalyser(Analyser[TacTix]):
    kernels = "ai.solvers.subset_table"
    _ratings: tuple[Rating, ...] = ()

    @classmethod
    def suits(cls, timeline: Timeline) -> bool:
        counters: int = timeline.position.counters
        return counters.bit_count() <= MOST_COUNTERS

    def work(self) -> Iterator[None]:
        counters = self.position.counters
        table = self.memory.recall(self.game, Tables).quickest_for(counters)
        while table.words_missing(counters):
            table.build_block()
            yield
        takes = self.game.takes
        moves = sorted(self.game.moves(self.position), key=lambda move: takes[move].bit_count())
        winning = [move for move in moves if table.is_safe(counters ^ takes[move])]
        if not winning:
            moves = yield from self._most_stubborn_first(table, moves)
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
            return Analysis(reasons=("The table of all the positions from here is not finished.", *no_mirror))
        winning = [rating.move for rating in self._ratings if rating.outcome is Outcome.WIN]
        reasons = (self._how_many_win(len(winning)), *no_mirror)
        if mirror:
            reasons += ("The mirror reply still wins." if mirror in winning else "The mirror reply loses.",)
        return Analysis(
            Outcome.WIN if winning else Outcome.LOSS,
            ratings=self._ratings,
            reasons=reasons,
            advice=(self.game.describe(self.position, winning[0]),) if winning else (),
            examined=1 << self.position.counters.bit_count(),
        )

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
