"""A sum is valued by the valuers of its games."""

from collections.abc import Iterator
from dataclasses import replace

from ai.analysis import Analysis, Outcome
from ai.core.slices import Work, wait_for_kernels
from ai.engines.generic.analyser import ValueSearch
from ai.engines.registry import valuer_of
from ai.reasons import Wording
from ai.theory import Value
from ai.theory.valuer import MOST_PARTS, Valuer
from games.sums.sum import Boards, Sum

MOVE_IN = Wording(
    "move-in", "A winning move lies in the parts {parts}.", "The only part with a winning move is {parts}."
)
ONE_MOVE_IN = Wording("one-move-in", "A winning move lies in part {part}.")


class SumValues(Valuer):
    """Values each part of a sum with the valuer of the game that it comes from."""

    def __init__(self, game: Sum) -> None:
        super().__init__(game)
        self._valuers = [valuer_of(component.game)(component.game) for component in game.components]

    @property
    def nbytes(self) -> int:
        return sum(valuer.nbytes for valuer in self._valuers)

    def _component_of(self, part: Boards) -> int:
        """Return the index of the one component that a part lies in."""
        return next(at for at, board in enumerate(part.boards) if board is not None)

    def is_quick(self, part: Boards) -> bool:
        at = self._component_of(part)
        valuer = self._valuers[at]
        return all(map(valuer.is_quick, valuer.game.parts(part.boards[at])))

    def of_part(self, part: Boards, most_parts: int = MOST_PARTS) -> Work[Value]:
        at = self._component_of(part)
        value = yield from self._valuers[at].of(part.boards[at], most_parts)
        return -value if self.game.components[at].negated else value


class SumAnalyser(ValueSearch):
    """Judges a sum by its values, and says in which parts the winning moves lie."""

    game: Sum

    def prepare(self) -> Iterator[None]:
        if not self._valuation:
            return
        for component in self.game.components:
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
