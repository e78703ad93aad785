"""From a mean result to a chance."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ai.core.calibration import factor_for, sharpened


def test_doubling_the_log_odds_squares_the_odds():
    assert sharpened(0.75, 2) == pytest.approx(0.9)


@given(st.floats(0, 1), st.floats(0, 1), st.integers(0, 400))
def test_a_chance_keeps_the_order_treats_both_sides_alike_and_is_never_certain(one, other, choices):
    factor = factor_for("atoll", choices)
    low, high = (sharpened(mean, factor) for mean in sorted((one, other)))
    assert 0 < low <= high + 1e-12 < 1
    assert sharpened(one, factor) + sharpened(1 - one, factor) == pytest.approx(1)
