"""Exercises on values: give one, fill in a mex table, and strike out the dominated options."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from ai.core.cache import SearchCache
from ai.core.portable_rng import PortableRng
from ai.core.slices import Work, wait_for_kernels
from ai.engines.registry import valuer_of
from ai.reasons import Reason, Wording
from ai.study.exercises.exercise import Ask, Choice, Exercise
from ai.theory import ZERO, Value
from ai.theory.printer import show
from ai.theory.value import compact, nimber, number
from games.game import AnyGame, Side
from games.notation.compact import Compact
from games.timeline import Timeline

_LONGEST = 9
"""The most characters in a value that is offered as a choice."""
_CHOICES = 4
_MOST_OPTIONS = 6

VALUE = Wording("ask-value", "What is its value?")
GRUNDY = Wording("ask-grundy", "What is its Grundy value?")
MEX = Wording("ask-mex", "heap  {heaps}\nvalue {values} ?\nA move from {heap} leaves {leaves}.")
DOMINATED = Wording(
    "ask-dominated", "These are the values that {left} can leave. Mark each dominated one, and check."
)
OPTIONS = Wording(
    "options", "The best that {left} can leave is {lefts}, and the best for {right} is {rights}."
)
REACHES = Wording("reaches", "The values one move away: {values}.")
IS_REACHED = Wording("is-reached", "The number {value} is among those, so it cannot be the mex.")
IS_NOT_LEAST = Wording("is-not-least", "The number {value} is missing, but so is a smaller one.")
IS_MEX = Wording("is-mex", "The least that is missing is {value}.")
RELATIONS = {
    "=": Wording("equals", "Played against {guess}, it is lost for whoever starts. So they are equal."),
    ">": Wording("exceeds", "Played against {guess}, it is won by {left} whoever starts. So it is more."),
    "<": Wording(
        "falls-short", "Played against {guess}, it is won by {right} whoever starts. So it is less."
    ),
    "||": Wording("differs", "Played against {guess}, it is won by whoever starts. So they are not equal."),
}
IS_DOMINATED = Wording("is-dominated", "{option} is dominated: {better} is greater.")
IS_KEPT = Wording("is-kept", "{option} is not dominated: no other option is greater.")
_SIDES = {"left": Side.FIRST, "right": Side.SECOND}


def _value(game: AnyGame, position: Any, cache: SearchCache) -> Work[Value]:
    valuer = cache.recall(game, valuer_of(game))
    if valuer.kernels:
        yield from wait_for_kernels(valuer.kernels, cache)
    return (yield from valuer.of(position))


def _options(game: AnyGame, position: Any, cache: SearchCache) -> Work[list[Value]]:
    """Return the different values that the player to move can leave."""
    values = []
    for move in game.moves(position):
        values.append((yield from _value(game, game.play(position, move), cache)))
    return list(dict.fromkeys(values))


def _grundy(value: Value) -> int:
    assert value.compact is not None
    return value.compact.star


def _mex_choices(options: Sequence[Value], most: int) -> tuple[Choice, ...]:
    """Return the numbers from 0 as choices, of which the mex of these options is right."""
    reached = sorted(map(_grundy, options))
    mex = min(set(range(len(reached) + 1)) - set(reached))
    choices = []
    for value in range(max(most, mex + 1) + 1):
        verdict = IS_MEX if value == mex else IS_REACHED if value in reached else IS_NOT_LEAST
        choices.append(
            Choice(str(value), value == mex, (REACHES(values=tuple(reached) or "none"), verdict(value=value)))
        )
    return tuple(choices)


def give_the_value(timeline: Timeline, cache: SearchCache, rng: PortableRng) -> Work[Exercise | None]:
    """Return the exercise if the value is short. The wrong choices are values near it."""
    game, position = timeline.game, timeline.position
    if timeline.winner is not None:
        return None
    if game.impartial:
        options = yield from _options(game, position, cache)
        return Exercise(timeline, (Ask(GRUNDY(), _mex_choices(options, _CHOICES)),))
    value = yield from _value(game, position, cache)
    others = [other for other in _near(value) if other is not value and show(other, _LONGEST)]
    if not show(value, _LONGEST) or len(others) < _CHOICES - 1:
        return None
    choices = []
    for guess in rng.shuffled([value, *rng.shuffled(others)[: _CHOICES - 1]]):
        why = [RELATIONS[value.relation(guess)](guess=show(guess), **_SIDES)]
        if guess is not value:
            why += yield from _best_options(game, position, cache)
        choices.append(Choice(str(show(guess)), guess is value, tuple(why)))
    return Exercise(timeline, (Ask(VALUE(), tuple(choices)),))


def _best_options(game: AnyGame, position: Any, cache: SearchCache) -> Work[list[Reason]]:
    """Return a sentence on each side's options that are not dominated, if they are short enough to say."""
    lefts = yield from _options(game, game.with_mover(position, Side.FIRST), cache)
    rights = yield from _options(game, game.with_mover(position, Side.SECOND), cache)
    best_lefts = [show(option, _LONGEST) for option in lefts if not any(option < other for other in lefts)]
    best_rights = [show(option, _LONGEST) for option in rights if not any(other < option for other in rights)]
    if not (best_lefts and best_rights and all(best_lefts + best_rights)):
        return []
    return [
        OPTIONS(lefts=" or ".join(map(str, best_lefts)), rights=" or ".join(map(str, best_rights)), **_SIDES)
    ]


def _near(value: Value) -> list[Value]:
    """Return values that a learner might take this one for."""
    if value.is_number:
        step = Fraction(1, value.left_stop.denominator)
        near = [value + number(by) for by in (step, -step, step / 2, -step / 2)] + [-value]
    elif value.left_stop > value.right_stop:
        stops = [number(value.left_stop), number(value.right_stop)]
        near = [*stops, -value, value + number(1), value - number(1)]
    elif value.compact is not None and not value.compact.ups:
        near = [nimber(size) for size in range(_grundy(value) + 3)]
    else:
        up = compact(Compact(ups=1))
        near = [ZERO, -value, value + nimber(1), value + up, value - up]
    return list(dict.fromkeys(near))


def mex_table(heaps: Sequence[Timeline], cache: SearchCache) -> Work[Exercise]:
    """Return the questions on each of these single heaps in turn. Their sizes go up from 1."""
    values = [0]
    asks = []
    for size, timeline in enumerate(heaps, 1):
        game, position = timeline.game, timeline.position
        options = yield from _options(game, position, cache)
        left = (sorted(game.play(position, move).heaps) for move in game.moves(position))
        leaves = tuple(dict.fromkeys("+".join(map(str, pieces)) for pieces in left)) or "nothing"
        row = {"heaps": " ".join(map(str, range(size + 1))), "values": " ".join(map(str, values))}
        asks.append(Ask(MEX(heap=size, leaves=leaves, **row), _mex_choices(options, _CHOICES)))
        values.append(int(asks[-1].right[0].label))
    return Exercise(heaps[-1], tuple(asks))


def strike_out(timeline: Timeline, cache: SearchCache, rng: PortableRng) -> Work[Exercise | None]:
    """Return the exercise if Left has a few short options, of which some are dominated."""
    if timeline.to_move is not Side.FIRST:
        return None
    options = yield from _options(timeline.game, timeline.position, cache)
    if not 2 < len(options) <= _MOST_OPTIONS or not all(show(option, _LONGEST) for option in options):
        return None
    choices = []
    for option in rng.shuffled(options):
        better = next((other for other in options if option < other), None)
        why = (
            IS_KEPT(option=show(option))
            if better is None
            else IS_DOMINATED(option=show(option), better=show(better))
        )
        choices.append(Choice(str(show(option)), better is not None, (why,)))
    ask = Ask(DOMINATED(**_SIDES), tuple(choices), takes_many=True)
    return Exercise(timeline, (ask,)) if ask.right else None
