import pytest

from games.catalog import create, game_class
from games.errors import BadOptionError, IllegalMoveError
from games.flags import read_rules
from games.timeline import Timeline


def after(rules, moves=""):
    key, *words = rules.split()
    return Timeline.of(read_rules(game_class(key), words), moves.split())


@pytest.mark.parametrize(
    ("rules", "count"),
    [
        ("nim", 3 + 4 + 5),
        ("coins --coins 2", 2),
        ("sigma --heaps 1", 1),
        ("sigma --heaps 2", 2),
        ("sigma --heaps 2 --whole-last-heap", 3),
        ("tactix", 16 + 8 * 6),
        ("tactix --gaps", 16 + 8 * 11),
        ("tactix --max-take 2", 16 + 8 * 3),
    ],
)
def test_the_number_of_first_moves(rules, count):
    start = after(rules)
    assert len(list(start.game.moves(start.position))) == count


@pytest.mark.parametrize(
    ("rules", "moves", "winner"),
    [
        ("nim --heaps 2,1", "a-2 b-1", "second"),
        ("nim --heaps 2,1 --misere", "a-2 b-1", "first"),
        ("coins --coins 3", "3", "second"),
        ("coins --coins 3 --no-misere", "3", "first"),
        ("sigma --heaps 1,1", "a+b,a-1 a-1", "second"),
        ("sigma --heaps 5 --whole-last-heap", "a-5", "first"),
        ("tactix --size 2x2", "a1-b1 b2-a2", "first"),
        ("tactix --board o.o --gaps --no-misere", "a1+c1", "first"),
    ],
)
def test_who_wins(rules, moves, winner):
    assert after(rules, moves).winner == winner


@pytest.mark.parametrize(
    ("rules", "moves", "cause"),
    [
        ("nim", "a-4", "only 3"),
        ("nim", "d-1", "no heap d"),
        ("nim", "a-0", "at least one"),
        ("coins", "4", "1 to 3"),
        ("sigma", "a-1", "Split or merge"),
        ("sigma", "a+a,a-1", "itself"),
        ("sigma", "a/4,a-1", "both parts"),
        ("sigma", "a+b,a-8", "keep at least one"),
        ("tactix", "a1-b2", "one row or in one column"),
        ("tactix", "b1 a1-c1", "gap at b1"),
        ("tactix", "a1+c1", "next to each other"),
        ("tactix --max-take 2", "a1-c1", "largest take is 2"),
    ],
)
def test_an_illegal_move_is_told_why(rules, moves, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        after(rules, moves)


@pytest.mark.parametrize(
    ("key", "settings"),
    [
        ("chess", {}),
        ("nim", {"size": 3}),
        ("nim", {"heaps": "3,,4"}),
        ("nim", {"heaps": [256]}),
        ("nim", {"heaps": [1] * 27}),
        ("nim", {"misere": "perhaps"}),
        ("coins", {"coins": 0}),
        ("sigma", {"heaps": "60,61"}),
        ("sigma", {"heaps": "0,4"}),
        ("tactix", {"size": "9x2"}),
        ("tactix", {"board": "oo/o"}),
        ("tactix", {"board": "ox"}),
    ],
)
def test_bad_options_are_refused(key, settings):
    with pytest.raises(BadOptionError):
        create(key, **settings)


def test_a_new_move_replaces_the_undone_ones():
    undone = after("nim", "a-1 b-1 c-1").at(1)
    assert undone.at(3).position.heaps == (2, 3, 4)
    assert undone.play("c-5").moves == ("a-1", "c-5")
