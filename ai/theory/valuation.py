"""A position as a sum: the values of its parts, as far as they come cheaply, and what they prove."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from ai.analysis import Outcome, OutcomeClass
from ai.core.slices import Work
from ai.figures import Accounts, Change, Part, Parts, Worth
from ai.reasons import Reason, Wording
from ai.theory.atomic import atomic_weight, is_all_small
from ai.theory.printer import show
from ai.theory.thermograph import thermograph
from ai.theory.value import TooLargeError, Value
from ai.theory.valuer import Valuer, followers, total_of
from games.game import Move, Side

_MOST_PARTS = 6000
_MOST_PAIRS = 4000
_MOST_CHANGES = 200
_MOST_PAIRS_FOR_A_CHANGE = 150
_LONGEST_VALUE = 18
_LONGEST_WEIGHT = 4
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
    weight = atomic_weight(value) if is_all_small(value) else None
    text = None if weight is None else show(weight, _LONGEST_WEIGHT)
    return f"{SIGNS[value.outcome]}, weight {text}" if text else SIGNS[value.outcome]


def worth(value: Value) -> Worth:
    compact = value.compact
    is_nimber = compact is not None and not (compact.number or compact.ups)
    return Worth(
        value.outcome,
        (value.left_stop, value.right_stop),
        value.left_stop if value.is_number else None,
        compact.star if compact is not None and is_nimber else None,
    )


def grundy_reason(value: int, *, parts: int) -> Reason:
    """Return the sentence on the Grundy value of an impartial position of so many parts."""
    if parts <= 1:
        return GRUNDY(value=value)
    return XOR(value=value) if value else XOR_ZERO(value=value)


class Valuation:
    """The values of one position's parts, their total, and the outcome of each move that follows from it."""

    def __init__(self, valuer: Valuer, position: Any) -> None:
        self._game = valuer.game
        self._valuer = valuer
        self._mover = position.to_move
        self.parts: list[Any] = self._game.parts(position)
        self.values: dict[Any, Value] = {}
        self.total: Value | None = None
        self.verdicts: dict[Move, Outcome] = {}
        """The outcome of every move. It is filled all at once, if the total is found."""
        self._changes: dict[Move, Change] = {}

    def work(self) -> Iterator[None]:
        """Value the parts, and if that gives a total, judge the moves by it."""
        yield from self.value_parts()
        if self.total is not None:
            with suppress(TooLargeError):
                yield from self._judge_moves()

    def value_parts(self) -> Iterator[None]:
        """Value the parts that are small enough, the smallest first, and add them up if all are."""
        for part in sorted(
            filter(self._valuer.is_quick, self.parts), key=lambda part: len(self._game.places(part))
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
        game = self._game
        verdicts = {}
        for part in self.parts:
            others = (value for other, value in self.values.items() if other != part)
            rest = yield from total_of(others, _MOST_PAIRS)
            balance = -rest
            for move in game.moves(part):
                after = yield from self._valuer.of(game.play(part, move))
                wins = after >= balance if self._mover is Side.FIRST else after <= balance
                verdicts[move] = Outcome.WIN if wins else Outcome.LOSS
                if wins or len(self._changes) < _MOST_CHANGES:
                    self._changes[move] = yield from self._change(part, after, rest)
                yield
        self.verdicts = verdicts

    def _change(self, part: Any, after: Value, rest: Value) -> Work[Change]:
        """Return what a move does that turns a part into `after`, beside the rest of the position."""
        total = None
        with suppress(TooLargeError):
            total = worth((yield from total_of((after, rest), _MOST_PAIRS_FOR_A_CHANGE)))
        return Change(tuple(self._game.places(part)), worth(self.values[part]), worth(after), total)

    def figures(self, outcome_class: OutcomeClass | None = None) -> tuple[Parts, ...]:
        """Return the figure of the parts. `outcome_class` stands in for a total too large to value."""
        texts = {part: summary(value) for part, value in self.values.items()}
        parts = tuple(
            Part(tuple(self._game.places(part)), texts.get(part, ""), self._valuer.working(part))
            for part in self.parts
        )
        total = SIGNS.get(outcome_class or "", "") if self.total is None else summary(self.total)
        # The words never run ahead of the verdict.
        changes = self._changes if self.verdicts else {}
        accounts = None if self.total is None else Accounts(worth(self.total), changes)
        return (Parts(parts, total, accounts),) if parts else ()

    def reasons(self, outcome_class: OutcomeClass | None) -> tuple[Reason, ...]:
        """Return the sentences on what the values mean."""
        if self._game.impartial and self.total is not None and self.total.compact is not None:
            return (grundy_reason(self.total.compact.star, parts=len(self.parts)),)
        reasons = []
        if len(self.parts) > 1:
            reasons.append(APART(n=len(self.parts)))
        if outcome_class:
            reasons.append(MEANINGS[outcome_class](left=Side.FIRST, right=Side.SECOND))
        return *reasons, *self._hottest()

    def _hottest(self) -> list[Reason]:
        if self._game.impartial or len(self.parts) < 2 or len(self.values) != len(self.parts):
            return []
        hot = {
            part: thermograph(value).temperature
            for part, value in self.values.items()
            if value.left_stop > value.right_stop
        }
        if not hot:
            return []
        highest = max(hot.values())
        names = tuple(self._game.places(part)[0] for part, degrees in hot.items() if degrees == highest)
        return [HOTTEST(names, n=len(names), parts=names, degrees=highest)]


def _weigh(value: Value) -> Iterator[None]:
    """Find a long value's atomic weight in short steps, so that `summary` need not take one long one."""
    if show(value, _LONGEST_VALUE) is None:
        for follower in followers(value):
            if is_all_small(follower):
                atomic_weight(follower)
            yield
