import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ai.study.calculator.evaluate import calculate
from games.errors import GameError
from games.notation.tokens import ExpressionError


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("↑ + ∗", "^*"),
        ("^^^", "^3"),
        ("-1^", "-1^"),
        ("-(1^)", "-1v"),
        ("2 - 1^", "1v"),
        ("-^", "v"),
        ("73/16v9*8 + v", "73/16v10*8"),
        ("{3||2|1}", "{3|{2|1}}"),
        ("3 ± 1", "{4|2}"),
        ("3 + -1", "2"),
        ("{1|-1}", "+-1"),
        ("+-{1,1*}", "+-{1,1*}"),
        ("+-{2|1}", "+-{{2|1}}"),
        ("{|}", "0"),
        ("{6/8|7/8}", "13/16"),
        ("{1000000|}", "1000001"),
        ("1000000 + +-1", "{1000001|999999}"),
        ("*1000 + *1", "*1001"),
        ("^1000000*999999999", "^1000000*999999999"),
        ("9223372036854775807 + 1", "9223372036854775808"),
        ("NIM(3, 4, 5)", "*2"),
        ("coins(17,3)", "*"),
        ("tactix(oo/oo)", "0"),
        ("clobber(xxo)", "^"),
        ("(" * 100 + "*" + ")" * 100, "*"),
    ],
)
def test_values(expression, value):
    assert calculate(expression).value == value


def test_the_figures_of_a_hot_game():
    answer = calculate("{5|{1|-3}}")
    assert (answer.left_stop, answer.right_stop, answer.mean, answer.temperature) == ("5", "1", "2", "3")
    assert (answer.outcome, answer.atomic_weight) == ("L", None)


def test_winning_moves_are_real_moves_where_there_is_a_position():
    assert calculate("nim(3,4,5)").moves[1] == "Right wins by playing a-2 in nim(3,4,5)."
    assert calculate("0 - clobber(xxo)").moves == (
        "Left has no winning first move.",
        "Right wins by playing b1xc1 in clobber(xxo).",
    )
    assert calculate("*1000000").moves[0] == "Left wins by moving to 0."


@pytest.mark.parametrize(
    ("expression", "column", "cause"),
    [
        ("", 1, "ends"),
        ("1 +", 4, "ends"),
        ("{3|2|1}", 5, "equally long"),
        ("{1,2}", 5, "|"),
        ("(1", 3, "closed"),
        ("1)", 2, "does not belong"),
        ("2 + 1/3", 5, "power of 2"),
        ("1/0", 1, "cannot be 0"),
        ("0.5", 2, "fraction"),
        ("1 + on", 5, "loopy"),
        ("* * 3", 3, "Products"),
        ("(1)*(2)", 4, "Products"),
        ("^×3", 2, "Products"),
        ("^ v", 3, "+ or -"),
        ("hex(3)", 1, "has no term"),
        ("go(3)", 1, "no function"),
        ("clobber(xyz)", 1, "Board must be"),
        ("born_by(4)", 1, "0 to 3"),
        ("born_by(1) + 1", 1, "alone"),
        ("{" * 5000, 101, "100 deep"),
        ("9" * 5000, 1, "digits"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_errors_point_at_their_column(expression, column, cause):
    with pytest.raises(ExpressionError) as caught:
        calculate(expression)
    assert caught.value.column == column
    assert cause in caught.value.reason


@pytest.mark.parametrize("expression", ["*1000000000 + {0|{0|-1}}", "^1000000 + {0|{0|-1}}"])
def test_a_computation_past_a_limit_is_refused(expression):
    with pytest.raises(GameError, match=r"nimber past|too deep"):
        calculate(expression)


@settings(max_examples=400)
@given(st.lists(st.sampled_from([*"{}||(),+-?*^v01/ ", "+-", "nim(2)", "-1"]), max_size=10).map("".join))
def test_anything_typed_gets_an_answer_or_a_refusal(expression):
    try:
        assert calculate(expression)
    except ExpressionError as error:
        assert 1 <= error.column <= len(expression) + 1


def test_the_winning_move_is_one_of_the_game_as_it_was_typed():
    rng = Random(2)
    atoms = ["0", "1", "-1", "1/2", "2", "*", "*2", "^", "v*"]

    def braces():
        lefts, rights = (rng.sample(atoms, rng.randrange(3)) for _ in range(2))
        return f"{{{','.join(lefts)}|{','.join(rights)}}}", lefts, rights

    for _ in range(300):
        parts = [braces() for _ in range(rng.randint(1, 3))]
        whole = "+".join(text for text, _, _ in parts)
        answer = calculate(whole)
        for side, sentence in enumerate(answer.moves):
            found = re.search(r"moving (?:from (.*) )?to (.*)\.", sentence)
            assert bool(found) == (answer.outcome in ("N", "LR"[side]))
            if found:
                part = found[1] or whole
                assert found[2] in next(it[1 + side] for it in parts if it[0] == part)
                assert calculate(f"{whole}-{part}+({found[2]})").outcome in ("P", "LR"[side])


@pytest.mark.parametrize(
    ("expression", "sentence"),
    [
        ("{1/2|2}", "Left wins by moving to 1/2."),
        ("0-{1|-2}", "Left wins by moving from -{1|-2} to 2."),
        ("*9+*999999999", "Left wins by moving from *999999999 to *9."),
    ],
)
def test_a_move_is_named_in_its_own_part(expression, sentence):
    assert calculate(expression).moves[0] == sentence
