from functools import cache
from itertools import count
from random import Random

import pytest

from ai.analyse import Limits, SearchCache, analyse
from ai.analysis import Outcome
from ai.engines.clobber.regions import RegionValues
from ai.engines.tactix import analyser as tactix
from ai.engines.tactix.grundy_table import GrundyTable
from ai.theory import game_of, nimber, show
from ai.theory.valuer import total_of
from games.catalog import create
from games.errors import GameError
from games.game import Side
from games.grid.clobber import Army
from games.grid.tactix import Counters
from games.timeline import Timeline
from tests.ai.oracle import Oracle, finish, positions_of, timeline_at, value_of

PATIENT = Limits(seconds=60)
RULES = [{}, {"gaps": True}, {"max_take": 1}, {"gaps": True, "max_take": 2}]


def mex(values):
    found = set(values)
    return next(value for value in count() if value not in found)


@pytest.mark.parametrize(
    ("key", "settings"),
    [
        ("nim", {"heaps": "2,3,4"}),
        ("coins", {"coins": 14}),
        *(("tactix", {"board": "oo.o/.o.o/oo.o", **rules}) for rules in RULES),
    ],
    ids=str,
)
def test_grundy_values_agree_with_plain_mex(key, settings):
    game, kept = create(key, misere=False, **settings), SearchCache()

    @cache
    def grundy(position):
        return mex(grundy(game.play(position, move)) for move in game.moves(position))

    for position in positions_of(game):
        assert value_of(game, position, kept) is nimber(grundy(position))


def test_a_table_of_many_blocks_obeys_the_mex_rule():
    game, rng = create("tactix", size="5x4", misere=False), Random(1)
    table = GrundyTable(game.grid.full, game.takes.values())
    for counters in (rng.randint(1, game.grid.full) for _ in range(300)):
        left = (counters ^ game.takes[move] for move in game.moves(Counters(counters)))
        assert finish(table.value(counters)) == mex(finish(table.value(rest)) for rest in left)


@pytest.mark.parametrize("board", ["xox/oxo/x.o", "xo/ox/xx/oo", "xoxoo.xxo"])
def test_clobber_values_agree_with_the_plain_definition(board):
    game, kept = create("clobber", board=board), SearchCache()

    @cache
    def plain(stones):
        turns = (Army(stones, side) for side in Side)
        return game_of(*([plain(game.play(it, move).stones) for move in game.moves(it)] for it in turns))

    for position in positions_of(game):
        assert value_of(game, position, kept) is plain(position.stones)


@pytest.mark.parametrize(("board", "text"), [("xo", "*"), ("xxo", "^"), ("xx", "0")])
def test_x_is_left(board, text):
    game = create("clobber", board=board)
    assert show(value_of(game, game.start()), 20) == text


@pytest.mark.parametrize(
    ("key", "settings", "words"),
    [
        ("coins", {}, "no game value"),
        ("hex", {}, "no game value"),
        ("tactix", {"size": 6, "misere": False}, "the limit is 25"),
        ("clobber", {}, "the limit is 24"),
    ],
)
def test_a_refusal_states_the_limit(key, settings, words):
    game = create(key, **settings)
    with pytest.raises(GameError, match=words):
        value_of(game, game.start())


def test_long_work_is_given_up_at_its_limit():
    game = create("clobber", size="4x2")
    regions = RegionValues(game)
    armies = regions.layout.armies(game.start())
    with pytest.raises(GameError, match="more than 5 others"):
        finish(regions.of_armies(*armies, 5))
    with pytest.raises(GameError, match="too large to add"):
        finish(
            total_of(
                [finish(regions.of_armies(*armies)), game_of([nimber(5)], [game_of([], [nimber(0)])])], 2
            )
        )


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_moves_rated_by_groups_agree_with_brute_force(rules, monkeypatch):
    monkeypatch.setattr(tactix, "MOST_COUNTERS", 0)
    game, kept = create("tactix", board="oo.o/o..o/..o.", misere=False, **rules), SearchCache()
    oracle = Oracle(game)
    for position in positions_of(game):
        oracle.check(position, analyse(timeline_at(game, position), PATIENT, kept))


def test_separate_groups_prove_a_board_past_the_table():
    board = "/".join(["oooo.ooo"] * 3 + ["." * 8] + ["oooo.ooo"] * 3)
    analysis = analyse(Timeline.of(create("tactix", board=board, misere=False)), PATIENT)
    assert (analysis.outcome, analysis.figures[0].total) == (Outcome.LOSS, "0")


@pytest.mark.parametrize(("gaps", "values", "total"), [(False, ["*3", "*"], "*2"), (True, ["*4"], "*4")])
def test_a_tactix_hint_shows_each_group(gaps, values, total):
    analysis = analyse(Timeline.of(create("tactix", board="ooo.o", gaps=gaps, misere=False)), PATIENT)
    (figure,) = analysis.figures
    assert ([part.value for part in figure.parts], figure.total) == (values, total)
    assert "Nim heap" in analysis.reasons[0]


def test_only_normal_play_speaks_of_grundy_values():
    assert (
        "So the Grundy value is 1, and only 0 is safe."
        in analyse(Timeline.of(create("coins", misere=False))).reasons
    )
    assert "Grundy" not in " ".join(analyse(Timeline.of(create("coins"))).reasons)
    assert analyse(Timeline.of(create("tactix", size=3)), PATIENT).figures == ()
