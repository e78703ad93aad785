"""Judges a typed value: whether it is equal to the answer, and whether it is in its simplest form."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING

from ai.core.cache import SearchCache
from games.catalog import GAMES
from games.errors import GameError
from games.game import AnyGame, Side
from games.notation.compact import Compact
from games.notation.syntax import parse_term
from games.notation.terms import Braces, GameTerm, Method, Multiple, Sum, Switch, Term, options_of
from games.text import whole_number

if TYPE_CHECKING:
    from ai.theory import Value

_SECONDS = 0.5
_Valuing = Callable[[Term], "Value"]


class Verdict(Enum):
    """What a typed value is found to be."""

    RIGHT = auto()
    WRONG = auto()
    UNSIMPLIFIED = auto()
    """It is equal, but has options or parts that can be done without."""
    UNNAMED = auto()
    """It is the canonical form of a value that has a name, as `{0|1}` is of 1/2."""


@dataclass(frozen=True)
class JudgeValue:
    """An engine task that compares an answer with a position's value."""

    game: AnyGame
    value: str
    answer: str

    def run(self, cache: SearchCache) -> Iterator[Verdict | GameError]:
        try:
            yield self.verdict()
        except GameError as error:
            yield GameError(str(error))

    def verdict(self) -> Verdict:
        """Return the verdict. An answer that is no value raises `GameError`, and is not a try."""
        from ai.study.calculator.evaluator import Evaluator
        from ai.theory.budget import OutOfTimeError, time_limit

        value_of = Evaluator(SearchCache()).value
        try:
            with time_limit(_SECONDS):
                answer = self._parsed_answer()
                value = value_of(parse_term(self.value, GAMES))
                if value_of(answer).relation(value) != "=":
                    return Verdict.WRONG
                if not _is_simplest(answer, value_of):
                    return Verdict.UNSIMPLIFIED
        except (OutOfTimeError, RecursionError):
            raise GameError("That is too large a value to be the answer.") from None
        if value.compact is not None and isinstance(answer, Braces | Switch):
            return Verdict.UNNAMED
        return Verdict.RIGHT

    def _parsed_answer(self) -> Term:
        text = self.answer.strip()
        if self.game.impartial and whole_number(text):
            # The Grundy value 2 means *2.
            text = f"*{text}"
        answer = parse_term(text, GAMES)
        if _names_a_game(answer):
            raise GameError("Give the value itself, like *2, -1/2 or {1|0}, and not a game that has it.")
        return answer


def _names_a_game(term: Term | None) -> bool:
    """Return whether a term has a position of one of the games anywhere in it."""
    match term:
        case Braces(lefts, rights):
            return any(map(_names_a_game, lefts + rights))
        case Switch(options):
            return any(map(_names_a_game, options))
        case Sum(parts):
            return any(_names_a_game(part) for _, part in parts)
        case Multiple(_, part):
            return _names_a_game(part)
        case Method(_, part, argument):
            return _names_a_game(part) or _names_a_game(argument)
    return isinstance(term, GameTerm)


def _is_simplest(term: Term, value_of: _Valuing) -> bool:
    """Whether a term is a canonical form at every level, or one of the books' ways to write that."""
    match term:
        case Braces() | Switch():
            canonical = value_of(term).options
            return all(_are_exactly([*options_of(term, side)], canonical[side], value_of) for side in Side)
        case Sum() | Multiple():
            return _has_nothing_to_add_up(term, value_of)
    return isinstance(term, Compact)


def _are_exactly(typed: list[Term], canonical: Sequence["Value"], value_of: _Valuing) -> bool:
    """Whether the options are the canonical ones, each once, in any order and in its own simplest form."""
    if len(typed) != len(canonical) or set(map(value_of, typed)) != set(canonical):
        return False
    return all(_is_simplest(option, value_of) for option in typed)


def _has_nothing_to_add_up(term: Sum | Multiple, value_of: _Valuing) -> bool:
    """Whether it is a number, ups and a nimber, as in `1 + ^ + *`, or a number and a switch, as in `2 +- 1`.

    The negative of a simplest form passes too.
    """
    parts = term.terms if isinstance(term, Sum) else ((False, term),)
    if isinstance(term, Sum) and len(parts) == 1:
        return _is_simplest(parts[0][1], value_of)
    kinds = []
    for _, part in parts:
        match part:
            case Compact(number, ups, star) if any(part):
                sizes = {"number": number, "ups": ups, "nimber": star}
                kinds += [kind for kind, size in sizes.items() if size]
            case Multiple(times, Compact(0, 1 | -1, 0)) if times > 1:
                kinds.append("ups")
            case Switch() if value_of(part).compact is None and _is_simplest(part, value_of):
                kinds.append("switch")
            case _:
                return False
    if "switch" in kinds:
        return sorted(kinds) == ["number", "switch"]
    return len(kinds) == len(set(kinds))
