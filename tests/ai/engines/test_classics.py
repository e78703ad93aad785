"""The classics and their sums, against brute force and the published values."""

from functools import cache
from random import Random

import pytest

from ai.analyse import Limits, SearchCache, analyse
from ai.analysis import Outcome
from ai.core.slices import last_result
from ai.engines.heaps.wythoff import is_safe
from ai.engines.registry import valuer_of
from ai.study.calculator.evaluate import calculate
from ai.study.grundy_table import Tabulate
from ai.theory.valuer import Valuer
from games.catalog import create
from games.errors import BadOptionError
from games.records import Record, read_record, write_record
from games.timeline import Timeline
from tests.ai.oracle import Oracle, ask, finish

GAMES = [
    create("subtraction", heaps="9,6", takes="2,5"),
    create("subtraction", heaps="9,7,4", takes="1,3,4", misere=True),
    create("subtraction", heaps="11,8", takes="2,3,7", misere=True),
    create("kayles", heaps="6,3"),
    create("kayles", heaps="6,3", misere=True),
    create("kayles", heaps="8,2", code="0.137", misere=True),
    create("kayles", heaps="8", code="0.4152"),
    create("wythoff", heaps="8,13"),
    create("chomp", rows="5,5,5,5"),
    create("chomp", rows="4,4,4,4"),
    create("domineering", size="5x4"),
    create("domineering", board="oo.oo/ooooo/o.o.o/ooooo", to_move="second"),
    create("hackenbush", trees="b(rg,r),g(b,rb),rrb"),
    create("sum", of="chomp(3,2) - domineering(oo/oo/o.) + {1|-1/2} - hackenbush(br) + ^*"),
    create("sum", of="tactix(ooo) + sigma(2,2) - clobber(xxo)", to_move="second"),
]


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_every_move_of_some_games_agrees_with_brute_force(game):
    oracle, kept, rng = Oracle(game), SearchCache(), Random(1)
    for _ in range(3):
        timeline = Timeline.of(game)
        while timeline.winner is None:
            oracle.check(timeline.position, analyse(timeline, Limits(60, every_move=True), kept))
            timeline = timeline.play(game.random_move(timeline.position, rng))
    for format in ("json", "moves"):
        assert read_record(write_record(Record(timeline), format)).timeline == timeline


@pytest.mark.parametrize(
    "game", [it for it in GAMES if it.has_values and it.key != "domineering"], ids=lambda game: game.name
)
def test_a_faster_valuer_agrees_with_the_generic_one(game):
    assert finish(valuer_of(game)(game).of(game.start())) is finish(Valuer(game).of(game.start()))


def table(key, up_to, **rules):
    return last_result(Tabulate(create(key, **rules), up_to).run(SearchCache()))


def test_periods_are_claimed_only_once_they_are_proved():
    assert table("kayles", 11).values == (0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6)
    assert [table("kayles", up_to).period for up_to in (166, 167, 2000)] == [None, (12, 71), (12, 71)]
    assert table("kayles", 200, code="0.137").period == (34, 52)
    assert table("kayles", 3000, code="0.6").period is None
    assert [table("subtraction", up_to).period for up_to in (9, 10)] == [None, (7, 0)]


@pytest.mark.parametrize("seed", range(40))
def test_a_proved_period_goes_on(seed):
    rng = Random(seed)
    code = "0." + "".join(rng.choices("01234567", k=rng.randrange(3))) + rng.choice("1234567")
    digits = [int(it) for it in "0" + code[2:]]

    @cache
    def grundy(heap):
        splits = (
            (take, left, heap - take - left)
            for take in range(min(len(digits), heap + 1))
            for left in range(heap - take + 1)
        )
        reached = {
            grundy(left) ^ grundy(right)
            for take, left, right in splits
            if digits[take] >> bool(left) + bool(right) & 1
        }
        return min(set(range(len(reached) + 1)) - reached)

    found, truth = table("kayles", 60, code=code), [grundy(heap) for heap in range(200)]
    assert list(found.values) == truth[:61]
    if found.period:
        length, start = found.period
        assert truth[start:-length] == truth[start + length :]
        assert not start or truth[start - 1] != truth[start - 1 + length]


def test_wythoffs_formula_holds_on_the_whole_board():
    safe, used = {(0, 0)}, {0}
    for difference in range(1, 256):
        smaller = min(set(range(700)) - used)
        used |= {smaller, smaller + difference}
        safe.add((smaller, smaller + difference))
    assert all(is_safe((a, b)) == ((a, b) in safe) for b in range(256) for a in range(b + 1))


def test_a_bar_too_large_to_solve_is_won_with_no_move_claimed():
    analysis = analyse(Timeline.of(create("chomp", rows=[20] * 19)), Limits(0.2, every_move=True))
    assert (analysis.outcome, analysis.line, analysis.advice) == (Outcome.WIN, (), ())
    assert [reason.kind for reason in analysis.reasons] == ["strategy-stealing", "no-move-known"]
    assert not any(rating.outcome is Outcome.WIN for rating in analysis.ratings)


def test_the_published_winners():
    assert [ask(Timeline.of(create("domineering", size=size))).outcome for size in (4, 5)] == ["win", "loss"]
    assert ask(Timeline.of(create("chomp", rows=[26] * 26))).best == "b2"
    # The smallest bar with two winning first bites.
    ratings = ask(Timeline.of(create("chomp", rows=[10] * 8))).ratings
    assert sum(it.outcome is Outcome.WIN for it in ratings) == 2


def test_a_stalks_working_adds_up_to_its_value():
    [parts] = ask(Timeline.of(create("hackenbush", trees="bbrb,rb,rrr"))).figures
    assert parts.parts[0].working == "1 + 1 - 1/2 + 1/4"
    assert all(calculate(part.working).value == part.value for part in parts.parts)


def test_the_hints_name_the_hottest_region_and_the_part_to_move_in():
    hot = ask(Timeline.of(create("domineering", board="oo.ooo/oo.ooo")))
    assert "The hottest part is d2, with a temperature of 5/4." in hot.reasons
    assert (
        "The only part with a winning move is p2."
        in ask(Timeline.of(create("sum", of="nim(1) + kayles(3)"))).reasons
    )


@pytest.mark.parametrize(
    ("key", "rules", "cause"),
    [
        ("subtraction", {"takes": "0,2"}, "Takes must be"),
        ("kayles", {"code": "0.78"}, "Code must be"),
        ("kayles", {"code": "0.000"}, "not all 0"),
        ("wythoff", {"heaps": "3"}, "exactly two"),
        ("chomp", {"rows": "2,3"}, "longer than"),
        ("domineering", {"size": "13"}, "1 to 12"),
        ("hackenbush", {"trees": "b(r"}, "Trees must be"),
        ("hackenbush", {"trees": "b)"}, "Trees must be"),
        ("hackenbush", {"trees": "b" * 61}, "up to 60"),
        ("sum", {"of": "hex(x)"}, "Hex has no term"),
        ("sum", {"of": "999999999*(999999999*nim(1))"}, "1 to 9 parts"),
        ("sum", {"of": "*99999"}, "too large to play"),
        ("sum", {"of": "{nim(1)|}"}, "inside a value"),
        ("sum", {"of": "1 ? 2"}, "one game"),
    ],
)
def test_bad_options_are_refused_by_name(key, rules, cause):
    with pytest.raises(BadOptionError, match=cause):
        create(key, **rules)
