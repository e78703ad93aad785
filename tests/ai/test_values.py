"""Values from Python, and how they, timelines and analyses show themselves."""

import json
import pickle
from fractions import Fraction
from itertools import product
from xml.etree import ElementTree

import pytest

from ai.analyse import Limits, analyse
from ai.study.calculator.evaluate import calculate
from ai.values import value
from games.catalog import GAMES, create
from games.errors import GameError
from games.timeline import Timeline
from tui.cli import main

SOME = ["0", "1", "-3/4", "*", "*2", "^", "v*", "+-1", "{3|1}", "{2||1|-1}", "Tiny(1)", "clobber(xoxo)"]


@pytest.mark.parametrize(("one", "other"), list(product(SOME, SOME[::3])))
def test_arithmetic_and_order_are_the_calculators(one, other):
    a, b = value(one), value(other)
    assert str(a + b) == calculate(f"({one}) + ({other})").value
    assert str(a - b) == calculate(f"({one}) - ({other})").value
    relation = calculate(f"{one} ? {other}").relation
    assert (a < b, a == b, a > b) == tuple(relation == sign for sign in "<=>")
    assert (a <= b, a >= b) == (relation in "<=", relation in ">=")


@pytest.mark.parametrize("text", SOME)
def test_a_value_has_the_figures_of_the_command_and_survives_a_trip(text, capsys):
    main(["calc", "--json", "--", text])
    figures = json.loads(capsys.readouterr().out)
    found = value(text)
    assert str(found) == figures.pop("value") and found.outcome_class == figures.pop("class")
    assert {name: str(getattr(found, name)) for name in figures} == {k: str(v) for k, v in figures.items()}
    assert pickle.loads(pickle.dumps(found)) == value(str(found)) == found
    assert ElementTree.fromstring(found._repr_svg_()).tag.endswith("svg")


def test_numbers_mix_with_values():
    assert sum(map(value, ["1/2", "1/2", "*", "*"])) == 1 == 2 * value("1/2")
    assert 1 - value("^") == value("1v") and -3 * value("^") == value("v3")
    assert len({value("3/4"), Fraction(3, 4), value("{1/2|1}"), value("3/4*")}) == 2
    assert 0 < value("^") < Fraction(1, 1024)
    with pytest.raises(TypeError):
        value("^") + "^"


def test_a_timeline_is_valued_at_its_cursor():
    line = Timeline.of(create("nim", heaps="1,2"), ["b-1"])
    assert (value(line), value(line.at(0))) == (0, value("*3"))


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        (Timeline.of(create("hex")), "no game value"),
        (Timeline.of(create("nim", misere=True)), "no game value"),
        ("1 ? 2", "has no value"),
        (Fraction(1, 3), "power of 2"),
        (0.5, "not a float"),
    ],
    ids=lambda it: type(it).__name__,
)
def test_what_has_no_value_is_refused(game, cause):
    with pytest.raises(GameError, match=cause):
        value(game)


@pytest.mark.parametrize("key", GAMES)
def test_every_game_prints_and_draws_itself(key):
    line = Timeline.of(GAMES[key].first_preset())
    before, line = line, line.play(next(line.game.moves(line.position)))
    assert str(line).splitlines()[1:-1] != str(before).splitlines()[1:-1]
    assert str(line).isascii() and str(line).endswith("The second player is to move.")
    analysis = analyse(line, Limits(0.05))
    assert 1 < len(str(analysis).splitlines()) < 4
    assert str(analysis).startswith("Proved") == (analysis.outcome is not None)
    for drawn in (line, analysis):
        assert ElementTree.fromstring(drawn._repr_svg_()).tag.endswith("svg")
