"""Subtraction and octal games: Grundy values, and in misère play the rule of tame heaps or else a search."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from ai.core.analysis import Analysis, Outcome, Rating
from ai.core.cache import SearchCache
from ai.core.figures import BinaryTable, Figure, GrundyStrip
from ai.core.question import Question
from ai.core.reasons import Reason, Wording
from ai.core.slices import Work, finish
from ai.engines.generic.analyser import GenericSearch
from ai.engines.heaps.grundy import GrundySequence, digits_of, mex, options
from ai.values import Value, nimber
from ai.values.valuation import GRUNDY, XOR, XOR_ZERO
from ai.values.valuer import MOST_PARTS, Valuer
from games.game import AnyGame, Move
from games.heaps.kayles import Kayles
from games.heaps.subtraction import Subtraction
from games.text import letters

TAME = Wording("tame-heaps", "Every heap is tame, so the rule of misère Nim holds for their values.")
TAME_ENDING = Wording("tame-ending", "Each plays like a Nim heap of 0 or 1, so an odd number of 1s is safe.")
TAME_EARLY = Wording(
    "tame-early", "Some heap plays like larger ones, so only a XOR of 0 is safe. It is {value}."
)
WILD = Wording("wild-heap", "A heap of {size} is wild in misère play, so Grundy values do not decide this.")
LOOK_AT = Wording("look-at-heap", "Look at the marked heap: a move there can change its value to {value}.")
_LENGTH = 511
"""Heaps go to 255. Twice that proves most of the periods that they can show."""


class HeapValues(Valuer):
    def __init__(self, game: Subtraction | Kayles) -> None:
        super().__init__(game)
        self.sequence = GrundySequence(game)
        self._fickle: list[bool | None] = [True]

    def of_part(self, part: Any, most_parts: int = MOST_PARTS) -> Work[Value]:
        yield from self.sequence.extend(_LENGTH)
        return nimber(self.sequence.of(part.heaps))

    def is_fickle(self, heaps: Iterable[int]) -> bool | None:
        """Whether they all have the normal and misère values (0, 1) or (1, 0). None if one is wild."""
        kinds = {self._fickle[heap] for heap in heaps}
        return None if None in kinds else all(kinds)

    def misere_value(self, heaps: tuple[int, ...]) -> int:
        """Of tame heaps."""
        return self.sequence.of(heaps) ^ bool(self.is_fickle(heaps))

    def tame_up_to(self, largest: int) -> Work[None]:
        while (heap := len(self._fickle)) <= largest:
            after, normal = list(options(self.sequence.digits, heap)), self.sequence.values[heap]
            tame = all(self.is_fickle(left) is not None for left in after)
            misere = mex(set(map(self.misere_value, after))) if after else 1
            self._fickle.append(
                None
                if not tame
                else True
                if {normal, misere} == {0, 1}
                else False
                if normal == misere
                else None
            )
            yield


class OctalAnalyser(GenericSearch):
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
        finish((sequence := GrundySequence(game)).extend(_LENGTH))
        return _figures(game, position, sequence)

    def work(self) -> Iterator[None]:
        values, game = self._values, self.game
        yield from values.sequence.extend(_LENGTH)
        if self._misere:
            yield from values.tame_up_to(max(self._heaps))
            self._wild = next((heap for heap in self._heaps if values.is_fickle([heap]) is None), None)
        if self._wild is not None:
            yield from super().work()
            return
        verdicts, value_of = {}, values.misere_value if self._misere else values.sequence.of
        for move in game.moves(self.position):
            verdicts[move] = not value_of(game.play(self.position, move).heaps)
            if verdicts[move] and self.want.one_win:
                break
            yield
        self._verdicts = verdicts

    def report(self) -> Analysis:
        if self._wild is not None:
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
            advice=(self.game.describe(self.position, moves[0]),) * wins,
            nudge=self._nudge(moves[0]) if wins else None,
            figures=_figures(self.game, self.position, self._values.sequence),
        )

    def _reasons(self) -> tuple[Reason, ...]:
        value = self._values.sequence.of(self._heaps)
        if self._misere:
            return TAME(), TAME_ENDING() if self._values.is_fickle(self._heaps) else TAME_EARLY(value=value)
        return (((XOR if value else XOR_ZERO) if len(self._heaps) > 1 else GRUNDY)(value=value),)

    def _nudge(self, move: Move) -> Reason:
        game = self.game
        part = next(part for part in game.parts(self.position) if move in game.moves(part))
        return LOOK_AT(game.places(part), value=self._values.sequence.of(game.play(part, move).heaps))


def _figures(game: Any, position: Any, sequence: GrundySequence) -> tuple[Figure, ...]:
    heaps, is_row = position.heaps, isinstance(game, Kayles)
    names = [run.pins[0] for run in position.runs] if is_row else map(letters, range(len(heaps)))
    rows = tuple(
        (f"{name}: {heap} is", sequence.values[heap]) for name, heap in zip(names, heaps, strict=False)
    )
    table = [BinaryTable(rows, "Each heap's Grundy value:")] * (len(rows) > 1 or not game.last_move_wins)
    largest = max(heaps)
    after = tuple(options(digits_of(game), largest))
    strip = GrundyStrip(tuple(sequence.values[: largest + 1]), largest, after, sequence.period, not is_row)
    return (*table, *[strip] * game.last_move_wins)
