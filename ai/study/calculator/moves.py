"""The moves of an expression as it was typed, which need not be those of its canonical form."""

from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import Any

from ai.theory import ZERO, Value
from ai.theory.budget import check_time
from games.game import AnyGame, Side
from games.notation.compact import Compact
from games.notation.terms import (
    Braces,
    GameTerm,
    Method,
    OctalHeaps,
    Summand,
    Switch,
    Term,
    negative,
    options_of,
    written,
)

_BRIEF = 40
_FIRST_FEW = 64
_PLAYING = ("Left wins by playing {move} in {part}.", "Right wins by playing {move} in {part}.")
_MOVING = ("Left wins by moving to {option}.", "Right wins by moving to {option}.")
_MOVING_IN = ("Left wins by moving from {part} to {option}.", "Right wins by moving from {part} to {option}.")
_CANNOT_WIN = ("Left has no winning first move.", "Right has no winning first move.")


def _written(summand: Summand, term: Term) -> str:
    """Return a term as short text, negated if the summand is."""
    text = written(negative(term) if summand.negated else term)
    return text if len(text) <= _BRIEF else text[: _BRIEF - 3] + "..."


def _options(term: Compact | Braces | Switch, side: Side, rest: Value) -> Iterator[Term]:
    if not isinstance(term, Compact):
        return options_of(term, side)
    # A nimber can have any number of options, so the one that would cancel the rest comes first.
    stars = [rest.compact.star ^ flip for flip in (0, 1)] if rest.compact and not term.ups else []
    return chain([term._replace(star=star) for star in stars if star < term.star], options_of(term, side))


def winning_move(
    parts: list[Summand],
    total: Value,
    side: Side,
    value: Callable[[Term], Value],
    position_value: Callable[[AnyGame, Any], Value],
) -> str:
    """Return a sentence on how a side wins the sum of `parts` moving first, or that it cannot."""
    always_wins = "L" if side is Side.FIRST else "R"
    if total.outcome not in ("N", always_wins):
        return _CANNOT_WIN[side]

    def wins(summand: Summand, rest: Value, after: Value) -> bool:
        check_time()
        left = rest + _signed(summand, after)
        return left >= ZERO if side is Side.FIRST else left <= ZERO

    # The first pass tries only a few options of each part, since one part may have very many.
    for most in (_FIRST_FEW, None):
        for summand in parts:
            part = summand.term
            mover = side.other if summand.negated else side
            rest = total - _signed(summand, value(part))
            if isinstance(part, GameTerm):
                position = part.game.with_mover(part.game.start(), mover)
                for move in part.game.moves(position):
                    if wins(summand, rest, position_value(part.game, part.game.play(position, move))):
                        return _PLAYING[side].format(move=move, part=part.text)
                continue
            assert not isinstance(part, Method | OctalHeaps)
            for option in islice(_options(part, mover, rest), most):
                if wins(summand, rest, value(option)):
                    sentence = _MOVING_IN[side] if len(parts) > 1 else _MOVING[side]
                    return sentence.format(part=_written(summand, part), option=_written(summand, option))
    return _CANNOT_WIN[side]


def _signed(summand: Summand, value: Value) -> Value:
    return -value if summand.negated else value
