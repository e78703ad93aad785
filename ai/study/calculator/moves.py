"""The moves of an expression as it was typed, which need not be those of its canonical form."""

from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import Any, NamedTuple

from ai.study.calculator.syntax import Braces, GameTerm, Sum, Switch, Term
from ai.values import ZERO, Value, show
from ai.values.budget import check_time
from ai.values.compact import Compact
from ai.values.value import compact
from games.game import AnyGame, Side

_BRIEF, _FIRST_FEW = 40, 64
_PLAYING = ("Left wins by playing {move} in {part}.", "Right wins by playing {move} in {part}.")
_MOVING = ("Left wins by moving to {option}.", "Right wins by moving to {option}.")
_MOVING_IN = ("Left wins by moving from {part} to {option}.", "Right wins by moving from {part} to {option}.")
_CANNOT_WIN = ("Left has no winning first move.", "Right has no winning first move.")


class Summand(NamedTuple):
    negated: bool
    term: Compact | GameTerm | Braces | Switch

    def written(self, term: Term) -> str:
        text = written(Sum(((True, term),)) if self.negated else term)
        return text if len(text) <= _BRIEF else text[: _BRIEF - 3] + "..."


def written(term: Term) -> str:
    match term:
        case Compact():
            return show(compact(term)) or "..."
        case GameTerm():
            return term.text
        case Braces(lefts, rights):
            return f"{{{','.join(map(written, lefts))}|{','.join(map(written, rights))}}}"
        case Switch(options):
            return f"+-{{{','.join(map(written, options))}}}"
        case Sum(((True, Compact() as form),)):
            return show(-compact(form)) or "..."
        case Sum(terms):
            signed = (("-" if negated else "+") + _bracketed(it) for negated, it in terms)
            return "".join(signed).removeprefix("+")


def _bracketed(term: Term) -> str:
    text = written(term)
    return f"({text})" if isinstance(term, Sum) or text[0] in "+-" else text


def _summands(term: Term, negated: bool = False) -> Iterator[Summand]:
    if isinstance(term, Sum):
        for minus, part in term.terms:
            yield from _summands(part, negated != minus)
    else:
        yield Summand(negated, term)


def _options(term: Compact | Braces | Switch, side: Side, rest: Value) -> Iterator[Term]:
    match term:
        case Braces(lefts, rights):
            return iter(rights if side else lefts)
        case Switch(options):
            return (Sum(((True, it),)) if side else it for it in options)
    # A nimber can have any number of options, so the one that would cancel the rest comes first.
    stars = [rest.compact.star ^ flip for flip in (0, 1)] if rest.compact and not term.ups else []
    likely = [term._replace(star=star) for star in stars if star < term.star]
    return chain(likely, term.rights() if side else term.lefts())


def winning_move(
    whole: Term,
    total: Value,
    side: Side,
    value: Callable[[Term], Value],
    position_value: Callable[[AnyGame, Any], Value],
) -> str:
    def wins(after: Value) -> bool:
        check_time()
        return after <= ZERO if side else after >= ZERO

    summands = list(_summands(whole))
    for most in (_FIRST_FEW, None) if total.outcome in ("N", "LR"[side]) else ():
        for summand in summands:
            negated, part = summand
            sign = Value.__neg__ if negated else lambda it: it
            mover, rest = side.other if negated else side, total - sign(value(part))
            if isinstance(part, GameTerm):
                position = part.game.with_mover(part.game.start(), mover)
                for move in part.game.moves(position):
                    if wins(rest + sign(position_value(part.game, part.game.play(position, move)))):
                        return _PLAYING[side].format(move=move, part=part.text)
                continue
            for option in islice(_options(part, mover, rest), most):
                if wins(rest + sign(value(option))):
                    sentence = (_MOVING_IN if summands[1:] else _MOVING)[side]
                    return sentence.format(part=summand.written(part), option=summand.written(option))
    return _CANNOT_WIN[side]
