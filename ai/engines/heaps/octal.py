"""Subtraction and octal games: Grundy values, and in misère play the rule of tame heaps or else a search."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from ai.analysis import Analysis, Outcome, Rating
from ai.core.cache import SearchCache
from ai.core.question import Question
from ai.core.slices import Work, finish
from ai.engines.generic.analyser import GenericSearch
from ai.engines.heaps.grundy import GrundySequence, digits_of, options
from ai.engines.heaps.misere_kayles import is_exception
from ai.engines.heaps.misere_search import MOST_COUNTERS, MisereSearch
from ai.figures import BinaryTable, Figure, GrundyStrip
from ai.reasons import Reason, Wording
from ai.theory import Value, nimber
from ai.theory.misere import Genus, genus_from, genus_of_sum, tame_reasons
from ai.theory.valuation import grundy_reason
from ai.theory.valuer import MOST_PARTS, Valuer
from games.game import AnyGame, Move
from games.heaps.kayles import Kayles
from games.heaps.subtraction import Subtraction
from games.text import letters

TAME = Wording("tame-heaps", "Every heap is tame, so the rule of misère Nim holds for their values.")
WILD = Wording("wild-heap", "A heap of {size} is wild in misère play, so Grundy values do not decide this.")
SIBERT_CONWAY = Wording(
    "sibert-conway",
    "Sibert and Conway proved that misère Kayles has the same winner as normal Kayles, "
    "but for a few families "
    "of positions whose rows all have 1, 4, 5, 9, 12, 17, 20 or 25 pins.",
)
NO_EXCEPTION = Wording(
    "no-exception", "This is in none of them, so it is safe just if its XOR is 0. It is {xor}."
)
EXCEPTION = Wording(
    "exception", "This is in one of them, so it is safe just if its XOR is not 0. It is {xor}."
)
LOOK_AT = Wording("look-at-heap", "Look at the marked heap: a move there can change its value to {value}.")
_LENGTH = 511
"""Heaps go to 255. Twice that proves most of the periods that they can show."""


class HeapValues(Valuer):
    """One game's Grundy sequence, and in misère play the genus of each heap."""

    def __init__(self, game: Subtraction | Kayles) -> None:
        super().__init__(game)
        self.sequence = GrundySequence(digits_of(game))
        self._genera: list[Genus | None] = []

    def of_part(self, part: Any, most_parts: int = MOST_PARTS) -> Work[Value]:
        yield from self.sequence.extend(_LENGTH)
        return nimber(self.sequence.of(part.heaps))

    def genus(self, heaps: Iterable[int]) -> Genus | None:
        """The genus of these heaps together, or None if one of them is wild."""
        parts = []
        for heap in heaps:
            if (genus := self._genera[heap]) is None:
                return None
            parts.append(genus)
        return genus_of_sum(parts)

    def is_safe(self, heaps: tuple[int, ...]) -> bool:
        """Whether the player who leaves these heaps wins. In misère play they must all be tame."""
        if self.game.last_move_wins:
            return self.sequence.of(heaps) == 0
        genus = self.genus(heaps)
        return genus is not None and genus.misere == 0

    def find_genera(self, largest: int) -> Work[None]:
        """Work out the genus of every heap up to this size."""
        while (heap := len(self._genera)) <= largest:
            after = [self.genus(left) for left in options(self.sequence.digits, heap)]
            genus = genus_from(filter(None, after))
            self._genera.append(genus if genus.tame and None not in after else None)
            yield


class OctalAnalyser(GenericSearch):
    """Judges by the heaps' values, or if a misère heap is wild, by Kayles's own solution or a search."""

    def __init__(self, question: Question, cache: SearchCache) -> None:
        super().__init__(question, cache)
        self._values = cache.recall(self.game, HeapValues)
        self._heaps: tuple[int, ...] = self.position.heaps
        self._misere = not self.game.last_move_wins
        self._verdicts: dict[Move, bool] | None = None
        self._wild: int | None = None

    @classmethod
    def sketch(cls, game: AnyGame, position: Any) -> tuple[Figure, ...]:
        if not (isinstance(game, Subtraction) and game.last_move_wins):
            return ()
        sequence = GrundySequence(digits_of(game))
        finish(sequence.extend(_LENGTH))
        return _figures(game, position, sequence)

    def work(self) -> Iterator[None]:
        values = self._values
        game = self.game
        yield from values.sequence.extend(_LENGTH)
        if self._misere:
            yield from values.find_genera(max(self._heaps))
            self._wild = next((heap for heap in self._heaps if values.genus([heap]) is None), None)
        if self._wild is not None and (self.want.casual or not self._is_kayles):
            is_within_reach = sum(self._heaps) <= MOST_COUNTERS and not self.want.casual
            yield from self._search_heaps() if is_within_reach else super().work()
            return
        verdicts = {}
        for move in game.moves(self.position):
            verdicts[move] = self._is_safe(game.play(self.position, move).heaps)
            if verdicts[move] and self.want.one_win:
                break
            yield
        self._verdicts = verdicts

    @property
    def _is_kayles(self) -> bool:
        return isinstance(self.game, Kayles) and self.game.code == Kayles.code

    def _is_safe(self, heaps: tuple[int, ...]) -> bool:
        if self._wild is None:
            return self._values.is_safe(heaps)
        return (self._values.sequence.of(heaps) == 0) != is_exception(heaps)

    def _search_heaps(self) -> Iterator[None]:
        search = self.cache.recall(self.game, MisereSearch)
        afters = {move: self.game.play(self.position, move).heaps for move in self.game.moves(self.position)}
        # What wins in normal play most often wins in misère play too.
        for move in sorted(afters, key=lambda move: self._values.sequence.of(afters[move]) != 0):
            loses = yield from search.mover_wins(afters[move])
            self._proved[Outcome.LOSS if loses else Outcome.WIN][move] = None
            if self.want.one_win and not loses:
                return
            yield
        self._all_proved = True

    def report(self) -> Analysis:
        if self._wild is not None and self._verdicts is None:
            searched = super().report()
            return replace(searched, reasons=(WILD(size=self._wild), *searched.reasons))
        if self._verdicts is None:
            return Analysis()
        moves = sorted(self._verdicts, key=self._verdicts.__getitem__, reverse=True)
        wins = self._verdicts[moves[0]]
        return Analysis(
            Outcome.WIN if wins else Outcome.LOSS,
            ratings=tuple(
                Rating(move, Outcome.WIN if self._verdicts[move] else Outcome.LOSS) for move in moves
            ),
            reasons=self._reasons(),
            nudge=self._nudge(moves[0]) if wins and self._misere and self._wild is None else None,
            figures=_figures(self.game, self.position, self._values.sequence),
        )

    def _reasons(self) -> tuple[Reason, ...]:
        if self._wild is not None:
            xor = self._values.sequence.of(self._heaps)
            return SIBERT_CONWAY(), (EXCEPTION if is_exception(self._heaps) else NO_EXCEPTION)(xor=xor)
        if self._misere:
            heaps = _named_heaps(self.game, self.position)
            genera = {name: genus for name, heap in heaps.items() if (genus := self._values.genus([heap]))}
            return TAME(), *tame_reasons(genera)
        value = self._values.sequence.of(self._heaps)
        return (grundy_reason(value, parts=len(self._heaps)),)

    def _nudge(self, move: Move) -> Reason | None:
        """In misère play, the heap to move in and the value to give it, unless a move that does so loses."""
        game = self.game
        sequence = self._values.sequence
        verdicts = self._verdicts or {}
        part = next(part for part in game.parts(self.position) if move in game.moves(part))
        value = sequence.of(game.play(part, move).heaps)
        # Two options can share a value, when only one of them plays like single counters.
        losing = (other for other in game.moves(part) if verdicts.get(other) is False)
        if any(sequence.of(game.play(part, other).heaps) == value for other in losing):
            return None
        return LOOK_AT(game.places(part), value=value)


def _named_heaps(game: AnyGame, position: Any) -> dict[str, int]:
    """Each heap's size by its letter, or each row's by its first pin."""
    if isinstance(game, Kayles):
        return {run.pins[0]: len(run.pins) for run in position.runs}
    return {letters(number): heap for number, heap in enumerate(position.heaps)}


def _figures(game: Any, position: Any, sequence: GrundySequence) -> tuple[Figure, ...]:
    heaps = _named_heaps(game, position)
    rows = tuple((f"{name}: {heap} is", sequence.values[heap]) for name, heap in heaps.items())
    table = BinaryTable(rows, "Each heap's Grundy value:")
    if not game.last_move_wins:
        return (table,)
    largest = max(position.heaps)
    after = tuple(options(digits_of(game), largest))
    values = tuple(sequence.values[: largest + 1])
    strip = GrundyStrip(values, largest, after, sequence.period, on_counters=not isinstance(game, Kayles))
    return (table, strip) if len(rows) > 1 else (strip,)
