"""A sum is valued by the valuers of its games."""

from collections.abc import Iterator
from dataclasses import replace

from ai.analysis import Analysis, Outcome
from ai.core.slices import Work, wait_for_kernels
from ai.engines.generic.analyser import ValueSearch
from ai.engines.registry import valuer_of
from ai.reasons import Wording
from ai.values import Value
from ai.values.valuer import MOST_PARTS, Valuer
from games.sums.sum import Boards, Sum

MOVE_IN = Wording(
    "move-in", "A winning move lies in the parts {parts}.", "The only part with a winning move is {parts}."
)
ONE_MOVE_IN = Wording("one-move-in", "A winning move lies in part {part}.")


class SumValues(Valuer):
    def __init__(self, game: Sum) -> None:
        super().__init__(game)
        self._valuers = [valuer_of(it.game)(it.game) for it in game.components]

    @property
    def nbytes(self) -> int:
        return sum(it.nbytes for it in self._valuers)

    def _only(self, part: Boards) -> int:
        return next(at for at, board in enumerate(part.boards) if board is not None)

    def is_quick(self, part: Boards) -> bool:
        valuer = self._valuers[at := self._only(part)]
        return all(map(valuer.is_quick, valuer.game.parts(part.boards[at])))

    def of_part(self, part: Boards, most_parts: int = MOST_PARTS) -> Work[Value]:
        value = yield from self._valuers[at := self._only(part)].of(part.boards[at], most_parts)
        return -value if self.game.components[at].negated else value


class SumAnalyser(ValueSearch):
    game: Sum

    def prepare(self) -> Iterator[None]:
        for component in self.game.components if self._valuation else ():
            if kernels := valuer_of(component.game).kernels:
                yield from wait_for_kernels(kernels, self.cache)

    def report(self) -> Analysis:
        analysis = super().report()
        parts = tuple(sorted({move[:2] for move in self._proved[Outcome.WIN]}))
        if not parts or len(self.game.components) == 1:
            return analysis
        where = (
            MOVE_IN(parts, n=len(parts), parts=parts)
            if self._all_proved
            else ONE_MOVE_IN(parts[:1], part=parts[0])
        )
        return replace(analysis, reasons=(*analysis.reasons[:-1], where))
