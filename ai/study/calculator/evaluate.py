"""Works out an expression."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from ai.core.cache import SearchCache
from ai.study.calculator.answers import (
    Answer,
    Calculation,
    Comparison,
    Evaluation,
    Generation,
    OptionLists,
    ValueTree,
)
from ai.study.calculator.evaluator import Evaluator
from ai.study.calculator.moves import winning_move
from ai.study.calculator.simplifying import steps
from ai.theory import Value, atomic_weight, show
from ai.theory.budget import OutOfTimeError, time_limit
from ai.theory.days import born_by, covers
from ai.theory.thermograph import thermograph
from ai.theory.value import MOST_OPTIONS, TooLargeError, compact
from games.catalog import GAMES
from games.errors import GameError
from games.game import AnyGame, Side
from games.notation.syntax import parse_term, statements
from games.notation.terms import (
    Assignment,
    BornBy,
    Compare,
    Options,
    Statement,
    Sum,
    Summand,
    Term,
    sum_text,
    summands,
    written,
)

USUAL_SECONDS = 10.0
_BRIEF = 40
_MOST_DRAWN = 30
_TREE_NODES = 60
_TREE_WIDTH = 6


_MOST_SIMPLIFIED = 16
_MOST_STEPS = 40
_SECONDS_FOR_STEPS = 0.3
_MOST_NAMES = 100
_LONGEST_KEPT = 2000


def calculate(expression: str, cache: SearchCache | None = None, seconds: float = USUAL_SECONDS) -> Answer:
    """Return the answer to an expression. Raises GameError if it is wrong, or past a limit."""
    return calculation(expression, {}, cache, seconds).answer


def calculation(
    expression: str,
    names: Mapping[str, str],
    cache: SearchCache | None = None,
    seconds: float = USUAL_SECONDS,
) -> Calculation:
    """Work out statements that may use the `names` of earlier ones. The answer is the last one's."""
    evaluator = Evaluator(cache or SearchCache())
    names = dict(names)
    with within_limits(seconds):
        statement = _last_statement(evaluator, expression, names)
        return Calculation(_answer(evaluator, statement), names, _playable(evaluator, statement))


def _last_statement(evaluator: Evaluator, expression: str, names: dict[str, str]) -> Statement:
    """Return an expression's last statement, and add to `names` what it and those before it assign."""
    terms = {name: parse_term(text, GAMES) for name, text in names.items() if name in expression}
    for statement in statements(expression, GAMES, terms):
        if isinstance(statement, Assignment):
            if len(names | {statement.name: ""}) > _MOST_NAMES:
                raise TooLargeError(f"At most {_MOST_NAMES} games can have names.")
            names[statement.name] = text = _standing_alone(evaluator, statement.term)
            terms[statement.name] = parse_term(text, GAMES)
    return statement


def expression_value(expression: str, cache: SearchCache, seconds: float) -> Value:
    """Return the value of an expression that ends with a game, and not with a comparison or a list."""
    evaluator = Evaluator(cache)
    with within_limits(seconds):
        statement = _last_statement(evaluator, expression, {})
        if isinstance(statement, Compare | Options | BornBy):
            raise GameError("A comparison or a list has no value. Give one game, or a sum of games.")
        return evaluator.value(statement.term if isinstance(statement, Assignment) else statement)


def position_value(game: AnyGame, position: Any, cache: SearchCache, seconds: float) -> Value:
    """Return the value of a position, or raise `GameError` if it has none."""
    if not game.has_values:
        raise GameError(f"{game.name} has no game value: that needs the last move to win.")
    with within_limits(seconds):
        return Evaluator(cache).position_value(game, position)


@contextmanager
def within_limits(seconds: float) -> Iterator[None]:
    """Turn work that is too deep or too long into a `TooLargeError`."""
    try:
        with time_limit(seconds):
            yield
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
    names: Mapping[str, str] = field(default_factory=dict)

    def run(self, cache: SearchCache) -> Iterator[Calculation | GameError | None]:
        try:
            yield calculation(self.expression, self.names, cache)
        except GameError as error:
            yield error


def _brief(value: Value) -> str:
    return show(value, _BRIEF) or "(a long value)"


def _generation(day: int) -> Generation:
    values = born_by(day)
    lines = covers(values) if len(values) <= _MOST_DRAWN else []
    return Generation(day, tuple(map(repr, values)), tuple((repr(high), repr(low)) for high, low in lines))


def _options(value: Value, side: Side) -> Iterator[Value]:
    """Return a side's options one at a time, since a nimber can have any number of them."""
    if value.compact is None:
        return iter(sorted(value.options[side], key=lambda option: (option.birthday, _brief(option))))
    return map(compact, value.compact.rights() if side else value.compact.lefts())


def _tree(value: Value, nodes: int) -> ValueTree:
    """Return the top of a value's game tree, with about so many nodes."""
    if value.is_number and nodes < _TREE_NODES:
        return ValueTree(_brief(value))
    lefts, rights = (list(islice(_options(value, side), _TREE_WIDTH + 1)) for side in Side)
    count = len(lefts[:_TREE_WIDTH] + rights[:_TREE_WIDTH])
    if nodes <= count:
        return ValueTree(_brief(value), cut=bool(count))
    left, right = (
        tuple(_tree(option, (nodes - 1) // count) for option in side[:_TREE_WIDTH])
        for side in (lefts, rights)
    )
    return ValueTree(_brief(value), left, right, cut=count < len(lefts + rights))


def _standing_alone(evaluator: Evaluator, term: Term) -> str:
    """Return text for a term that uses no names: its games as typed, or if that is long, its value."""
    value = evaluator.value(term)
    parts = evaluator.flattened(term)
    text = sum_text(parts) if parts else ""
    return text if 0 < len(text) <= _LONGEST_KEPT else written(evaluator.as_term(value))


def _playable(evaluator: Evaluator, statement: Statement) -> str:
    """Return a statement's game as a sum that can be played, or nothing if it has none."""
    match statement:
        case Compare(one, other):
            statement = Sum(((False, one), (True, other)))
        case Assignment(_, term) | Options(term):
            statement = term
        case BornBy():
            return ""
    with suppress(TooLargeError):
        return sum_text(parts) if (parts := evaluator.flattened(statement)) else ""
    return ""


def _answer(evaluator: Evaluator, statement: Statement) -> Answer:
    match statement:
        case BornBy(day):
            return _generation(day)
        case Compare(one, other, asked):
            first = evaluator.value(one)
            second = evaluator.value(other)
            return Comparison(first.relation(second), _brief(first), _brief(second), asked)
        case Options(term, sides):
            value = evaluator.value(term)
            if value.compact and value.compact.star > MOST_OPTIONS:
                raise TooLargeError(f"At most {MOST_OPTIONS:,} options are listed.")
            lists = {}
            for side in sides:
                texts = tuple(show(option) or "(a long value)" for option in _options(value, side))
                lists["left" if side is Side.FIRST else "right"] = texts
            return OptionLists(lists)
        case Assignment(_, term):
            statement = term
    return _evaluation(evaluator, statement)


def _steps(evaluator: Evaluator, parts: list[Summand], value: Value) -> tuple[str, ...] | None:
    """Return the steps from the options as typed to the canonical form, unless they are too many."""
    with suppress(TooLargeError, OutOfTimeError), time_limit(_SECONDS_FOR_STEPS):
        lefts, rights = (
            list(islice(evaluator.options(parts, value, side), _MOST_SIMPLIFIED + 1)) for side in Side
        )
        if max(len(lefts), len(rights)) <= _MOST_SIMPLIFIED:
            form = f"{{{', '.join(map(_brief, lefts))} | {', '.join(map(_brief, rights))}}}"
            said = tuple(islice(steps(lefts, rights, _brief), _MOST_STEPS + 1))
            return (form, *said) if len(said) <= _MOST_STEPS else None
    return None


def _evaluation(evaluator: Evaluator, term: Term) -> Evaluation:
    value = evaluator.value(term)
    graph = thermograph(value)
    weight = atomic_weight(value)
    parts = evaluator.flattened(term, most_copies=2) or list(summands(evaluator.as_term(value)))
    left, right = (
        winning_move(parts, value, side, evaluator.value, evaluator.position_value) for side in Side
    )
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
        walls=(tuple(graph.left), tuple(graph.right)),
        steps=_steps(evaluator, parts, value),
    )
