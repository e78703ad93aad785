"""Works out an expression."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from ai.core.cache import SearchCache
from ai.core.slices import finish, wait_for_kernels
from ai.engines.registry import valuer_of
from ai.study.calculator.answers import Answer, Comparison, Evaluation, Generation, ValueTree
from ai.study.calculator.moves import winning_move
from ai.study.calculator.syntax import BornBy, Braces, Compare, GameTerm, Sum, Switch, Term, parse
from ai.values import ZERO, Value, atomic_weight, game_of, show
from ai.values.budget import OutOfTimeError, check_time, time_limit
from ai.values.compact import Compact
from ai.values.days import born_by, covers
from ai.values.thermograph import thermograph
from ai.values.value import TooLargeError, compact
from ai.values.valuer import total_of
from games.errors import GameError
from games.game import AnyGame, Side

USUAL_SECONDS = 10.0
_BRIEF = 40
_MOST_DRAWN = 30
_TREE_NODES, _TREE_WIDTH = 60, 6


def calculate(expression: str, cache: SearchCache | None = None, seconds: float = USUAL_SECONDS) -> Answer:
    """Raises GameError for an expression that is wrong, or past a limit."""
    evaluator = _Evaluator(cache or SearchCache())
    try:
        with time_limit(seconds):
            return evaluator.answer(parse(expression))
    except RecursionError:
        raise TooLargeError("This game is too deep to work out: its play lasts hundreds of moves.") from None
    except OutOfTimeError:
        raise TooLargeError(
            f"This was not worked out within the budget of {seconds:g} s. "
            "To allow more, use combi-tui calc --time SECONDS."
        ) from None


@dataclass(frozen=True)
class Calculate:
    """A task for an engine. It does not pause, so give it an engine of its own and close that to cancel."""

    expression: str

    def run(self, cache: SearchCache) -> Iterator[Answer | GameError | None]:
        try:
            yield calculate(self.expression, cache)
        except GameError as error:
            yield error


def _brief(value: Value) -> str:
    return show(value, _BRIEF) or "(a long value)"


def _generation(day: int) -> Generation:
    values = born_by(day)
    lines = covers(values) if len(values) <= _MOST_DRAWN else []
    return Generation(day, tuple(map(repr, values)), tuple((repr(high), repr(low)) for high, low in lines))


def _options(value: Value, side: Side) -> Iterator[Value]:
    """One at a time, since a nimber can have any number of them."""
    if value.compact is None:
        return iter(sorted(value.options[side], key=lambda option: (option.birthday, _brief(option))))
    return map(compact, value.compact.rights() if side else value.compact.lefts())


def _tree(value: Value, nodes: int) -> ValueTree:
    if value.is_number and nodes < _TREE_NODES:
        return ValueTree(_brief(value))
    lefts, rights = (list(islice(_options(value, side), _TREE_WIDTH + 1)) for side in Side)
    count = len(lefts[:_TREE_WIDTH] + rights[:_TREE_WIDTH])
    if nodes <= count:
        return ValueTree(_brief(value), cut=bool(count))
    left, right = (
        tuple(_tree(it, (nodes - 1) // count) for it in side[:_TREE_WIDTH]) for side in (lefts, rights)
    )
    return ValueTree(_brief(value), left, right, cut=count < len(lefts + rights))


class _Evaluator:
    def __init__(self, cache: SearchCache) -> None:
        self._cache = cache

    def answer(self, question: Term | Compare | BornBy) -> Answer:
        match question:
            case BornBy(day):
                return _generation(day)
            case Compare(one, other):
                first, second = self.value(one), self.value(other)
                return Comparison(first.relation(second), _brief(first), _brief(second))
        return self.evaluation(question)

    def _position_value(self, game: AnyGame, position: Any) -> Value:
        valuer = self._cache.recall(game, valuer_of(game))
        if valuer.kernels and all(map(valuer.is_quick, game.parts(position))):
            list(wait_for_kernels(valuer.kernels, self._cache))
        # The largest part first, since it is the likeliest to be refused.
        parts = sorted(game.parts(position), key=valuer.is_quick)
        values = [finish(valuer.of_part(part), each_step=check_time) for part in parts]
        return finish(total_of(values), each_step=check_time)

    def value(self, term: Term) -> Value:
        match term:
            case Compact():
                return compact(term)
            case GameTerm(game):
                return self._position_value(game, game.start())
            case Braces(lefts, rights):
                return game_of([self.value(it) for it in lefts], [self.value(it) for it in rights])
            case Switch(options):
                values = [self.value(it) for it in options]
                return game_of(values, [-it for it in values])
            case Sum(terms):
                return sum([-self.value(it) if negated else self.value(it) for negated, it in terms], ZERO)

    def evaluation(self, term: Term) -> Evaluation:
        value = self.value(term)
        graph, weight = thermograph(value), atomic_weight(value)
        left, right = (winning_move(term, value, side, self.value, self._position_value) for side in Side)
        return Evaluation(
            show(value),
            value.outcome,
            value.birthday,
            left_stop=str(value.left_stop),
            right_stop=str(value.right_stop),
            mean=str(graph.mean),
            temperature=str(graph.temperature),
            atomic_weight=None if weight is None else show(weight),
            moves=(left, right),
            tree=_tree(value, _TREE_NODES),
        )
