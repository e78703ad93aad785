"""The calculator reads what CGSuite prints. Each answer is checked against the books' definition."""

from functools import cache
from itertools import count

import pytest

from ai.study.calculator.evaluate import calculate
from ai.values import value
from games.catalog import create
from games.errors import GameError


@pytest.mark.parametrize(
    ("printed", "meant"),
    [
        ("Tiny(3)", "{0||0|-3}"),
        ("miny(1/4)", "{1/4|0||0}"),
        ("Tiny({2|1})", "{0|||0||-1|-2}"),
        ("Tiny(0)", "^"),
        ("5Tiny(1)", "{5||5|4}"),
        ("-1/2Miny(1)", "-1/2 + {1|0||0}"),
        ("2 - 1Tiny(1)", "1 - {0||0|-1}"),
        ("3*Tiny(1)", "Tiny(1) + Tiny(1) + Tiny(1)"),
        ("+-(1Tiny(2))", "{1 + Tiny(2) | -1 - Tiny(2)}"),
        ("^<1>", "^"),
        ("^<2>", "{0|v*}"),
        ("^[2]", "{^|*}"),
        ("^[5]", "^ + ^<2> + ^<3> + ^<4> + ^<5>"),
        ("v[3]*", "* - ^[3]"),
        ("-3/2v<2>*2", "-3/2 - ^<2> + *2"),
        ('Domineering("..|..")', "+-1"),
        ('game.grid.Domineering("#..|...")', "domineering(.oo/ooo)"),
        ("Clobber(“xxo”)", "^"),
        ("{1|0}.Cool(-1/4)", "{5/4|-1/4}"),
        ("(1/2).Cool(-1/2)", "1/2*"),
        ("(1/2).Cool(-3/4)", "{3/4|1/4}"),
        ("(7).Cool(-3/4)", "7"),
        ("Tiny(1).AtomicWeight", "0"),
        ("(^3 + Miny(2)).AtomicWeight", "3"),
        ("nim(300, 44)", "*256"),
        ("coins(1001, 9)", "*"),
        ("subtraction(1,2; 1000000)", "*"),
    ],
)
def test_it_means_what_the_books_say(printed, meant):
    assert value(printed) == value(meant)
    assert calculate(f"G := {printed}; G").value == str(value(meant))


def test_each_uptimal_is_below_any_multiple_of_the_one_before():
    for power in range(1, 5):
        assert 0 < 6 * value(f"^<{power + 1}>") < value(f"^<{power}>")


def test_an_infinitesimal_that_is_not_all_small_may_have_no_weight():
    game = value("{{2|^}|{*|v}}")
    assert (game.left_stop, game.right_stop, game.atomic_weight) == (0, 0, None)
    assert calculate(str(game)).atomic_weight is None


def grundy_by_rule(code):
    digits = [int(digit) for digit in code.replace(".", "")]

    @cache
    def grundy(heap):
        reached = set()
        for take, digit in enumerate(digits[: heap + 1]):
            left = heap - take
            if digit & (2 if left else 1):
                reached.add(grundy(left))
            if digit & 4:
                reached |= {grundy(part) ^ grundy(left - part) for part in range(1, left)}
        return next(number for number in count() if number not in reached)

    return grundy


@pytest.mark.parametrize("code", ["4.0", "4.3", "4.07", "4.56", "4.7", "0.77", "0.137", "0.6"])
def test_octal_heaps_of_any_size_agree_with_the_rule(code):
    grundy = grundy_by_rule(code)
    values = [grundy(heap) for heap in range(700)]
    for heap in (1, 2, 9, 40, 256, 300, 699):
        assert value(f"octal({code};{heap})") == value(f"*{values[heap]}")


def test_a_large_heap_has_a_value_and_cannot_be_played():
    assert calculate("kayles(300) + kayles(84)").value == "0"
    with pytest.raises(GameError, match="cannot be played"):
        create("sum", of="kayles(300)")


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("^<41>", "from 1 to 40"),
        ("^[0]", "from 1 to 40"),
        ("Tiny(", "ends where a game should be"),
        ("Tiny(" * 60 + "1" + ")" * 60, "nested"),
        ("kayles(1000001)", "0 to 1000000"),
        ("octal(4.8;5)", "digits from 0 to 7"),
    ],
)
def test_a_refusal_names_the_cause(expression, cause):
    with pytest.raises(GameError, match=cause):
        calculate(expression)
