"""A position as a sum: the values of its parts, as far as they come cheaply, and what they prove."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from ai.analysis import Outcome, OutcomeClass
from ai.figures import Part, Parts
from ai.reasons import Reason, Wording
from ai.values.atomic import atomic_weight
from ai.values.printer import show
from ai.values.thermograph import thermograph
from ai.values.value import TooLargeError, Value
from ai.values.valuer import Valuer, followers, total_of
from games.game import Move, Side

_MOST_PARTS, _MOST_PAIRS = 6000, 4000
_LONGEST_VALUE, _LONGEST_WEIGHT = 18, 4
SIGNS = {"L": "> 0", "R": "< 0", "N": "|| 0", "P": "0"}
"""How a value of each outcome class compares with 0."""

APART = Wording("apart", "The {n} parts never meet again, so their values add up.")
MEANINGS = {
    "L": Wording("positive", "The value is positive, so {left} wins whoever moves."),
    "R": Wording("negative", "The value is negative, so {right} wins whoever moves."),
    "N": Wording("fuzzy", "The value is confused with 0, so whoever moves wins."),
    "P": Wording("zero", "The value is 0, so whoever moves loses."),
}
HOTTEST = Wording(
    "hottest",
    "The hottest parts are {parts}, each with a temperature of {degrees}.",
    "The hottest part is {parts}, with a temperature of {degrees}.",
)
GRUNDY = Wording("grundy", "The Grundy value is {value}: the position plays like a Nim heap of {value}.")
XOR_ZERO = Wording("xor-zero", "Each part plays like a Nim heap, and their XOR is 0, so whoever moves loses.")
XOR = Wording(
    "xor", "Each part plays like a Nim heap, and their XOR is {value}, not 0, so whoever moves wins."
)


def summary(value: Value) -> str:
    """The value in print if that is short, and otherwise its sign and its atomic weight."""
    if text := show(value, _LONGEST_VALUE):
        return text
    weight = atomic_weight(value)
    text = None if weight is None else show(weight, _LONGEST_WEIGHT)
    return f"{SIGNS[value.outcome]}, weight {text}" if text else SIGNS[value.outcome]


class Valuation:
    def __init__(self, valuer: Valuer, position: Any) -> None:
        self._game, self._valuer, self._mover = valuer.game, valuer, position.to_move
        self.parts: list[Any] = self._game.parts(position)
        self.values: dict[Any, Value] = {}
        self.total: Value | None = None
        self.verdicts: dict[Move, Outcome] = {}
        """Filled all at once, if the total is found."""

    def work(self) -> Iterator[None]:
        yield from self.value_parts()
        if self.total is not None:
            with suppress(TooLargeError):
                yield from self._judge_moves()

    def value_parts(self) -> Iterator[None]:
        for part in sorted(
            filter(self._valuer.is_quick, self.parts), key=lambda it: len(self._game.places(it))
        ):
            with suppress(TooLargeError):
                value = yield from self._valuer.of_part(part, _MOST_PARTS)
                yield from _weigh(value)
                self.values[part] = value
        if len(self.values) == len(self.parts):
            with suppress(TooLargeError):
                total = yield from total_of(self.values.values(), _MOST_PAIRS)
                yield from _weigh(total)
                self.total = total

    def _judge_moves(self) -> Iterator[None]:
        game, verdicts = self._game, {}
        for part in self.parts:
            others = (value for other, value in self.values.items() if other != part)
            balance = -(yield from total_of(others, _MOST_PAIRS))
            for move in game.moves(part):
                after = yield from self._valuer.of(game.play(part, move))
                wins = after >= balance if self._mover is Side.FIRST else after <= balance
                verdicts[move] = Outcome.WIN if wins else Outcome.LOSS
                yield
        self.verdicts = verdicts

    def figures(self, outcome_class: OutcomeClass | None = None) -> tuple[Parts, ...]:
        """A search may know the class of a total that is too large to value."""
        texts = {part: summary(value) for part, value in self.values.items()}
        parts = tuple(
            Part(tuple(self._game.places(part)), texts.get(part, ""), self._valuer.working(part))
            for part in self.parts
        )
        total = SIGNS.get(outcome_class or "", "") if self.total is None else summary(self.total)
        return (Parts(parts, total),) if parts else ()

    def reasons(self, outcome_class: OutcomeClass | None) -> tuple[Reason, ...]:
        several = len(self.parts) > 1
        if self._game.impartial and self.total is not None and self.total.compact is not None:
            value = self.total.compact.star
            return (((XOR if value else XOR_ZERO) if several else GRUNDY)(value=value),)
        apart = [APART(n=len(self.parts))] * several
        meaning = [MEANINGS[outcome_class](left=Side.FIRST, right=Side.SECOND)] if outcome_class else []
        return *apart, *meaning, *self._hottest()

    def _hottest(self) -> list[Reason]:
        if self._game.impartial or not 1 < len(self.parts) == len(self.values):
            return []
        hot = {
            part: thermograph(value).temperature
            for part, value in self.values.items()
            if value.left_stop > value.right_stop
        }
        if not hot:
            return []
        places = [self._game.places(part) for part, degrees in hot.items() if degrees == max(hot.values())]
        return [
            HOTTEST(
                [it[0] for it in places],
                n=len(places),
                parts=tuple(it[0] for it in places),
                degrees=max(hot.values()),
            )
        ]


def _weigh(value: Value) -> Iterator[None]:
    """Weights are remembered, so finding the simplest first spares `summary` one long step."""
    if show(value, _LONGEST_VALUE) is None:
        for follower in followers(value):
            atomic_weight(follower)
            yield
