"""Tac-Tix, judged exactly or not at all: by a table of every subset, by theory, or from the book of 6x6."""

from collections.abc import Iterator
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from ai.analysis import Analysis, Outcome, Rating, rank_of, winning_moves
from ai.core.analyser import Analyser, AnyAnalyser
from ai.core.cache import SearchCache
from ai.core.question import Question, Want
from ai.core.search_reasons import NOT_KNOWN, search_reason
from ai.core.slices import Work
from ai.engines.tactix.book import Book
from ai.engines.tactix.groups import KERNELS, GrundyValues
from ai.engines.tactix.mirror import pairing
from ai.engines.tactix.reasons import Explanation, by_genus, by_mirror
from ai.engines.tactix.tables import KeptTables
from ai.engines.tactix.tame import TameGroups
from ai.reasons import Reason, Wording
from ai.theory.misere import Genus
from ai.theory.valuation import Valuation
from games.game import Move
from games.grid.tactix import TacTix
from games.timeline import Timeline

if TYPE_CHECKING:
    from ai.engines.tactix.subset_table import SubsetTable

MOST_COUNTERS = 28
_ENOUGH_REASONS = 3
MIRROR_WINS = Wording("mirror-wins", "The mirror reply still wins.")
MIRROR_LOSES = Wording("mirror-loses", "The mirror reply loses.")


class TacTixAnalyser(Analyser[TacTix]):
    """Rates moves by one table if the counters are few enough, and else by each method in turn."""

    kernels = KERNELS
    valuer = GrundyValues

    def __init__(self, question: Question, cache: SearchCache) -> None:
        super().__init__(question, cache)
        self._counters: int = self.position.counters
        self._proved: dict[Move, Outcome] = {}
        self._examined = 0
        self._genera: dict[int, Genus | None] = {}
        self._pairing = pairing(self.game, self._counters)
        self._valuation = None
        if self.game.has_values:
            self._valuation = Valuation(cache.recall(self.game, self.valuer), self.position)
        # The smallest takes first, since they make a lost game last.
        self._moves = sorted(
            self.game.moves(self.position), key=lambda move: self.game.takes[move].bit_count()
        )

    @classmethod
    def estimates(cls, game: TacTix) -> bool:
        return False

    @classmethod
    def for_proof(cls, timeline: Timeline) -> tuple[type[AnyAnalyser], int]:
        return resolve_name("ai.engines.tactix.large:method_for")(timeline)  # type: ignore[no-any-return]

    def work(self) -> Iterator[None]:
        if self._pairing and self._pairing.move:
            self._proved[self._pairing.move] = Outcome.WIN
        elif self._pairing:
            self._proved = dict.fromkeys(self._moves, Outcome.LOSS)
        if self._pairing and self.want is Want.REPLY:
            return
        if self._counters.bit_count() <= MOST_COUNTERS or self._tables.has_finished(self._counters):
            yield from self._rate_by_table()
            if not self.want.one_win:
                yield from self._value_groups()
            return
        for method in (
            self._rate_by_book,
            self._rate_by_genus,
            self._rate_by_groups,
            self._rate_by_later_tables,
        ):
            if len(self._proved) < len(self._moves) and not (self.want.one_win and self._outcome):
                yield from method()
        if not self.want.one_win:
            yield from self._find_genera()

    @property
    def _tables(self) -> KeptTables:
        return self.cache.recall(self.game, KeptTables)

    def _left_by(self, move: Move) -> int:
        return self._counters ^ self.game.takes[move]

    def _record(self, move: Move, *, leaves_safe: bool) -> None:
        self._proved[move] = Outcome.WIN if leaves_safe else Outcome.LOSS

    def _value_groups(self) -> Iterator[None]:
        return self._valuation.value_parts() if self._valuation else self._find_genera()

    def _find_genera(self) -> Iterator[None]:
        tame = self.cache.recall(self.game, TameGroups)
        genera = {}
        if self.game.misere:
            for group in self.game.groups(self._counters):
                genera[group] = yield from tame.of_group(group)
        self._genera = genera

    def _rate_by_genus(self) -> Iterator[None]:
        """Rate every move by the rule of misère Nim, if every group is tame."""
        yield from self._find_genera()
        tame = self.cache.recall(self.game, TameGroups)
        if not self._genera or None in self._genera.values():
            return
        for move in self._moves:
            genus = yield from tame.of_position(self._left_by(move))
            self._record(move, leaves_safe=genus is not None and genus.misere == 0)
            yield

    def _rate_by_groups(self) -> Iterator[None]:
        if self._valuation:
            yield from self._valuation.work()
            self._proved |= self._valuation.verdicts
            self._examined += sum(1 << part.counters.bit_count() for part in self._valuation.values)

    def _rate_by_book(self) -> Iterator[None]:
        if not Book.holds(self.game, self._counters):
            return
        book = self.cache.recall(self.game, Book)
        if not (yield from book.load()):
            return
        if not (take := book.winning_take(self._counters)):
            self._proved = dict.fromkeys(self._moves, Outcome.LOSS)
            return
        self._record(next(move for move in self._moves if self.game.takes[move] == take), leaves_safe=True)
        if self.want is Want.REPLY:
            return
        for move in self._moves:
            if Book.holds(self.game, self._left_by(move)):
                self._record(move, leaves_safe=not book.winning_take(self._left_by(move)))
                yield

    def _rate_by_later_tables(self) -> Iterator[None]:
        """Rate the moves that leave few enough counters for a table, the quickest first."""
        for move in reversed(self._moves):
            left = self._left_by(move)
            if left.bit_count() > MOST_COUNTERS or (self.want.one_win and self._outcome):
                return
            if move not in self._proved:
                self._record(move, leaves_safe=(yield from self._table_for(left)).is_safe(left))

    def _table_for(self, counters: int) -> Work["SubsetTable"]:
        table = self._tables.quickest_for(counters)
        while table.words_missing(counters):
            table.build_block()
            yield
        self._examined += 1 << counters.bit_count()
        return table

    def _rate_by_table(self) -> Iterator[None]:
        table = yield from self._table_for(self._counters)
        for move in self._moves:
            self._record(move, leaves_safe=table.is_safe(self._left_by(move)))
        if self._outcome is Outcome.LOSS and self.want is not Want.REPLY:
            yield from self._put_stubborn_first(table)

    def _put_stubborn_first(self, table: "SubsetTable") -> Iterator[None]:
        """Order losing moves by how little they take, and then by how few replies beat them."""
        takes = self.game.takes
        replies = {}
        for move in self._moves:
            if takes[move].bit_count() == 1:
                after = self.game.play(self.position, move)
                answers = self.game.moves(after)
                replies[move] = sum(1 for answer in answers if table.is_safe(after.counters ^ takes[answer]))
                yield
        self._moves.sort(key=lambda move: (takes[move].bit_count(), replies.get(move, 0)))

    @property
    def _outcome(self) -> Outcome | None:
        if Outcome.WIN in self._proved.values():
            return Outcome.WIN
        return Outcome.LOSS if len(self._proved) == len(self._moves) else None

    def _explanation(self) -> Explanation:
        """The first that applies of Nim's rule, the parts and a pairing."""
        valuation = self._valuation
        if valuation is None:
            return by_genus(self.game, self._genera) if self._genera else ((), ())
        figures = valuation.figures()
        if self._pairing and not any(figure.explains for figure in figures):
            return by_mirror(self._pairing)
        return valuation.reasons(None) if valuation.total else (), figures

    def report(self) -> Analysis:
        outcome = self._outcome
        first = self._pairing and self._pairing.move
        moves = sorted(self._moves, key=lambda move: (rank_of(self._proved.get(move)), move != first))
        ratings = tuple(Rating(move, self._proved.get(move)) for move in moves)
        if outcome is None:
            parts = self._valuation.figures() if self._valuation else ()
            return Analysis(ratings=ratings, reasons=(NOT_KNOWN(),), figures=parts, examined=self._examined)
        reasons, figures = self._explanation()
        if len(reasons) < _ENOUGH_REASONS and not any(figure.explains for figure in figures):
            wins = len(winning_moves(ratings))
            reasons += (search_reason(outcome, wins, all_proved=len(self._proved) == len(moves)),)
        return Analysis(
            outcome,
            ratings=ratings,
            reasons=(*reasons, *self._about_mirroring()),
            figures=figures,
            examined=self._examined,
        )

    def _about_mirroring(self) -> tuple[Reason, ...]:
        """Say whether the mirror reply wins, if the board was its own image before the last move."""
        mirror = self.timeline.mirror_reply()
        if mirror is None or mirror not in self._proved or self._pairing:
            return ()
        squares = len(self.game.grid.names)
        before = self.timeline.positions[self.timeline.ply - 1].counters
        if f"{before:0{squares}b}" != f"{before:0{squares}b}"[::-1]:
            return ()
        return (MIRROR_WINS() if self._proved[mirror] is Outcome.WIN else MIRROR_LOSES(),)
