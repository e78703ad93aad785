"""The algebra of games, against its laws and against the bare definitions."""

from fractions import Fraction
from functools import cache
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ai.study.calculator.evaluate import calculate
from ai.theory import ZERO, atomic_weight, game_of, nimber, number, show
from ai.theory.atomic import is_all_small
from ai.theory.days import born_by, covers
from ai.theory.thermograph import thermograph
from ai.theory.value import compact
from games.notation.compact import Compact

# A form is a bare tree of options, with nothing simplified.
OPTIONS = lambda forms: st.lists(forms, max_size=2).map(tuple)  # noqa: E731
FORMS = st.recursive(
    st.just(((), ())), lambda forms: st.tuples(OPTIONS(forms), OPTIONS(forms)), max_leaves=14
)
COMPACT = st.builds(
    Compact, st.sampled_from([0, 2, Fraction(-3, 4)]), st.integers(-3, 3), st.integers(0, 3)
).map(compact)
VALUES = st.sampled_from(born_by(3)) | COMPACT


@cache
def at_most(low, high):
    return not any(at_most(high, it) for it in low[0]) and not any(at_most(it, low) for it in high[1])


@cache
def plus(one, other):
    return tuple(
        (*(plus(it, other) for it in one[side]), *(plus(one, it) for it in other[side])) for side in (0, 1)
    )


@cache
def value_of(form):
    return game_of(map(value_of, form[0]), map(value_of, form[1]))


@cache
def form_of(value):
    return tuple(map(form_of, value.left)), tuple(map(form_of, value.right))


def height(form):
    return max((1 + height(it) for it in form[0] + form[1]), default=0)


def test_the_values_born_by_each_day():
    assert [len(born_by(day)) for day in range(4)] == [1, 4, 22, 1474]
    assert len(covers(born_by(2))) == 36


def test_printing_then_parsing_gives_every_value_back():
    texts = {show(value): value for value in born_by(3)}
    assert len(texts) == 1474
    assert all(calculate(text).value == text for text in texts)
    assert all(text.startswith("+-") <= (-value is value) for text, value in texts.items())


@settings(max_examples=200)
@given(FORMS, FORMS)
def test_order_and_sums_agree_with_the_definitions(one, other):
    assert (value_of(one) <= value_of(other)) == at_most(one, other)
    assert (value_of(one) is value_of(other)) == (at_most(one, other) and at_most(other, one))
    assert value_of(one) + value_of(other) is value_of(plus(one, other))


def test_compact_values_behave_as_their_trees():
    values = [compact(Compact(*it)) for it in product([0, -2, Fraction(5, 4)], range(-4, 5), range(4))]
    for value in values:
        assert game_of(value.left, value.right) is value
        assert value.birthday == height(form_of(value))
    rng = Random(1)
    for one, other in (rng.sample(values, 2) for _ in range(300)):
        assert (one <= other) == at_most(form_of(one), form_of(other))


@settings(max_examples=150)
@given(VALUES, VALUES, VALUES)
def test_values_form_an_ordered_group(one, two, three):
    assert one + ZERO is one
    assert one + two is two + one
    assert (one + two) + three is one + (two + three)
    assert one + -one is ZERO
    assert (one + three).relation(two + three) == one.relation(two)


@settings(max_examples=150)
@given(VALUES, VALUES)
def test_means_add_and_a_sum_is_no_hotter_than_its_parts(one, other):
    parts, whole = [thermograph(one), thermograph(other)], thermograph(one + other)
    assert whole.mean == parts[0].mean + parts[1].mean
    assert whole.temperature <= max(part.temperature for part in parts)
    assert one.right_stop <= parts[0].mean <= one.left_stop


def test_atomic_weights_add_and_a_lead_of_two_wins():
    rng = Random(2)
    small = sorted((value for value in born_by(3) if atomic_weight(value) is not None), key=show)
    assert sum(map(is_all_small, small)) == 67
    for one, other in (rng.sample(small, 2) for _ in range(300)):
        weight = atomic_weight(one + other)
        assert weight is atomic_weight(one) + atomic_weight(other)
        assert not weight >= number(2) or one + other > ZERO
    two_ups = next(value for value in small if show(value) == "^^")
    for value in small:
        assert atomic_weight(value + two_ups) is atomic_weight(value) + number(2)


@pytest.mark.parametrize("size", range(6))
def test_a_nimber_is_the_mex_of_its_options(size):
    options = [nimber(smaller) for smaller in [*range(size), size + 1]]
    assert game_of(options, options) is nimber(size)
