"""The value of a term."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from ai.core.cache import SearchCache
from ai.core.slices import finish, wait_for_kernels
from ai.engines.heaps.grundy import GrundySequence
from ai.engines.registry import valuer_of
from ai.theory import ZERO, Value, atomic_weight, game_of, nimber, number, show
from ai.theory.budget import check_time, spend
from ai.theory.cooling import cooled, heated
from ai.theory.thermograph import thermograph
from ai.theory.value import TooLargeError, compact, multiple
from ai.theory.valuer import total_of
from games.catalog import GAMES
from games.errors import GameError
from games.game import AnyGame, Side
from games.notation.compact import Compact
from games.notation.syntax import parse_term
from games.notation.terms import (
    Braces,
    GameTerm,
    Method,
    Multiple,
    Named,
    OctalHeaps,
    Sum,
    Summand,
    Switch,
    Term,
    options_of,
    summands,
)

_MOST_SUMMANDS = 5000


class Evaluator:
    """Works terms out to values. It remembers the value of each named game."""

    def __init__(self, cache: SearchCache) -> None:
        self._cache = cache
        self._named: dict[int, tuple[Term, Value]] = {}

    def position_value(self, game: AnyGame, position: Any) -> Value:
        valuer = self._cache.recall(game, valuer_of(game))
        if valuer.kernels and all(map(valuer.is_quick, game.parts(position))):
            list(wait_for_kernels(valuer.kernels, self._cache))
        # The largest part first, since it is the likeliest to be refused.
        parts = sorted(game.parts(position), key=valuer.is_quick)
        values = [finish(valuer.of_part(part), each_step=check_time) for part in parts]
        return finish(total_of(values), each_step=check_time)

    def value(self, term: Term) -> Value:
        spend()
        match term:
            case Compact():
                return compact(term)
            case GameTerm(game):
                return self.position_value(game, game.start())
            case OctalHeaps(digits, heaps):
                sequence = GrundySequence(dict(digits))
                finish(sequence.extend(max(heaps)), each_step=check_time)
                return nimber(sequence.of(heaps))
            case Braces(lefts, rights):
                return game_of(
                    [self.value(option) for option in lefts], [self.value(option) for option in rights]
                )
            case Switch(options):
                values = [self.value(option) for option in options]
                return game_of(values, [-option for option in values])
            case Sum(terms):
                return sum(
                    [-self.value(part) if negated else self.value(part) for negated, part in terms], ZERO
                )
            case Multiple(times, part):
                return multiple(times, self.value(part))
            case Named(_, part):
                if id(part) not in self._named:
                    self._named[id(part)] = part, self.value(part)
                return self._named[id(part)][1]
            case Method(name, part, argument):
                return _method(name, self.value(part), ZERO if argument is None else self.value(argument))

    def as_term(self, value: Value) -> Term:
        """Return a value as a term, by writing it and reading it back."""
        if (text := show(value)) is None:
            raise TooLargeError("That value is too long to be written out, so it cannot be kept or played.")
        return parse_term(text, GAMES)

    def flattened(self, term: Term, most_copies: int | None = None) -> list[Summand] | None:
        """Return a term as a sum of games and plain values, with no name or method; None if too long."""
        parts = list(islice(summands(term, most_copies=most_copies), _MOST_SUMMANDS + 1))
        if len(parts) > _MOST_SUMMANDS:
            return None
        flat: list[Summand] = []
        for negated, part in parts:
            if not (isinstance(part, GameTerm) or _is_plain(part)):
                flat += summands(self.as_term(self.value(part)), negated)
            else:
                flat += summands(part, negated)
        return flat

    def options(self, parts: list[Summand], total: Value, side: Side) -> Iterator[Value]:
        """What each move of a side leaves, in the sum as it was typed."""
        for negated, part in parts:
            mover = side.other if negated else side
            before = self.value(part)
            assert not isinstance(part, Method | OctalHeaps)
            if isinstance(part, GameTerm):
                game = part.game
                position = part.game.with_mover(part.game.start(), mover)
                afters = (
                    self.position_value(game, game.play(position, move)) for move in game.moves(position)
                )
            else:
                afters = (self.value(option) for option in options_of(part, mover))
            rest = total + before if negated else total - before
            yield from (rest - after if negated else rest + after for after in afters)


def _is_plain(term: Term) -> bool:
    """Whether a term is made of numbers, ups, stars and braces alone."""
    match term:
        case Braces(lefts, rights):
            return all(map(_is_plain, lefts + rights))
        case Switch(options):
            return all(map(_is_plain, options))
        case Sum(terms):
            return all(_is_plain(part) for _, part in terms)
    return isinstance(term, Compact)


def _method(name: str, value: Value, argument: Value) -> Value:
    """Return the result of a method such as `G.Cool(1)`."""
    graph = thermograph(value)
    figures = {
        "Mean": graph.mean,
        "Temperature": graph.temperature,
        "LeftStop": value.left_stop,
        "RightStop": value.right_stop,
    }
    match name:
        case "Cool" if not argument.is_number or argument.left_stop <= -1:
            raise GameError("A game can be cooled only by a number that is greater than -1.")
        case "Cool":
            return cooled(value, argument.left_stop)
        case "Freeze":
            return cooled(value, graph.temperature if graph.temperature > 0 else 0)
        case "Heat":
            return heated(value, argument)
        case "Birthday":
            return number(value.birthday)
        case "AtomicWeight":
            if (weight := atomic_weight(value)) is None:
                raise GameError("The calculator finds no atomic weight for that game.")
            return weight
        case "CanonicalForm" | "Thermograph":
            return value
    if name not in figures:
        raise GameError(f"{name} gives a list of games, so it must stand alone.")
    return number(figures[name])
