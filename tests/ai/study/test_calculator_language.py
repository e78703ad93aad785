"""Names, comparisons, multiples, methods and the steps to the canonical form."""

from fractions import Fraction

import pytest

from ai.study.calculator.evaluate import calculate, calculation
from ai.study.calculator.simplifying import steps
from ai.theory.cooling import cooled
from ai.theory.days import born_by
from ai.theory.thermograph import thermograph
from games.errors import GameError


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("G := {1|0}", "{1|0}"),
        ("G := {1|0}; H2 := G + G; H2 - 1;", "0"),
        ("G := 1; G := G + G; G", "2"),
        ("3*^", "^3"),
        ("4 * {1|0}", "2"),
        ("-2nim(3) + 3(1/2)", "3/2"),
        ("1000001*{1|-1}", "+-1"),
        ("3*2", "3*2"),
        ("3*", "3*"),
        ("{1|0}.Temperature", "1/2"),
        ("{5|1}.Mean + {5|1}.LeftStop", "8"),
        ("{4|0}.Cool(1)", "{3|1}"),
        ("cool({4|0}, 2)", "2*"),
        ("{4|0}.Cool(3)", "2"),
        ("{4|0}.Freeze", "2*"),
        ("*.Heat(1)", "+-1"),
        ("clobber(xxo).AtomicWeight", "1"),
        ("domineering(oo|oo)", "+-1"),
        ("octal(0.137;3) + kayles(5) + subtraction(1,3,4;6)", "*4"),
        ("hackenbush(b(r,r)) + wythoff(1,2) + chomp(2,1) + sigma(2)", "1/4"),
    ],
)
def test_values(expression, value):
    assert calculate(expression).value == value


def test_comparisons():
    holding = [
        [op for op in ("==", "!=", "<", "<=", ">", ">=") if calculate(f"{it} {op} 0").holds]
        for it in ("0", "^", "v", "*")
    ]
    assert holding == [["==", "<=", ">="], ["!=", ">", ">="], ["!=", "<", "<="], ["!="]]


def test_options_and_names_that_last():
    names = calculation("G := nim(2) - 1", {}).names
    assert calculation("G.Options", names).answer.sides == {"left": ("-1", "-1*"), "right": ("-1", "-1*")}
    assert calculation("2*G ? {G|}", names).playable == "nim(2) - 1 + nim(2) - 1 - 0"


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("G + 1", "'G' has no value yet"),
        ("nim := 1", "cannot be a name"),
        ("{1|0}.Colour", "no method 'Colour'"),
        ("1 = 1", "Write == to compare"),
        ("{1|0}.Cool(-1)", "greater than -1"),
        ("1/2*{1|0}", "whole number"),
        ("{1|0}×{1|0}", "Products of games"),
        ("1 + ^.LeftOptions", "must stand alone"),
        ("1.AtomicWeight", "no atomic weight"),
        ("on", "loopy"),
    ],
)
def test_a_refusal_names_the_true_cause(expression, cause):
    with pytest.raises(GameError, match=cause):
        calculate(expression)


def test_the_steps_name_what_is_dominated_and_what_reverses():
    assert calculate("{1,0|3,4}").steps[1:3] == (
        "Left's 0 is dominated by 1, and goes.",
        "Right's 4 is dominated by 3, and goes.",
    )
    assert "Left's * reverses through 0, and goes." in calculate("{*|*}").steps


def test_a_canonical_form_needs_no_step_and_cooling_follows_its_thermograph():
    for value in born_by(3)[::7]:
        assert not list(steps(value.left, value.right, repr))
        assert thermograph(cooled(value, Fraction(1, 4))).mean == thermograph(value).mean
        assert cooled(value + value, 1) is cooled(value, 1) + cooled(value, 1)
