from random import Random

import pytest

from ai.analyse import Limits, SearchCache, analyse
from ai.core.analysis import Outcome
from ai.engines.tactix.subset_table import SubsetTable
from ai.native import compiled
from games.catalog import create
from games.grid.tactix import Counters
from games.timeline import Timeline
from tests.ai.oracle import Oracle, positions_of, timeline_at

PATIENT = Limits(seconds=60)
RULES = [{}, {"misere": False}, {"gaps": True}, {"gaps": True, "max_take": 2, "misere": False}]


@pytest.mark.parametrize("rules", RULES, ids=str)
@pytest.mark.parametrize("board", ["o", "oo/o.", "ooo/ooo/ooo", "o.oo.o../..o..o.o/o....o.."])
def test_small_boards_agree_with_brute_force(board, rules):
    game = create("tactix", board=board, **rules)
    oracle, cache = Oracle(game), SearchCache()
    for position in positions_of(game):
        oracle.check(position, analyse(timeline_at(game, position), PATIENT, cache))


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_a_table_of_many_blocks_obeys_the_definition_of_safe(rules):
    game, rng = create("tactix", size="6x4", **rules), Random(1)
    table = SubsetTable(game.grid.full, game.takes.values(), misere=game.misere)
    while table.words_missing(game.grid.full):
        table.build_block()
    for counters in (rng.randint(1, game.grid.full) for _ in range(1500)):
        left = (counters ^ game.takes[move] for move in game.moves(Counters(counters)))
        assert table.is_safe(counters) != any(map(table.is_safe, left))


def test_five_by_five_is_won_through_the_centre():
    analysis = analyse(Timeline.of(create("tactix", size=5)), PATIENT)
    winning = {it.move for it in analysis.ratings if it.outcome is Outcome.WIN}
    assert winning == {"c3", "b3-d3", "a3-e3", "c2-c4", "c1-c5"}


def test_one_table_serves_the_rest_of_the_game_and_undo(monkeypatch):
    timeline, cache = Timeline.of(create("tactix", size="5x4"), ["a1", "b2-b4", "e1"]), SearchCache()
    analyse(timeline.at(0), PATIENT, cache)
    monkeypatch.delattr(SubsetTable, "build_block")
    assert all(analyse(timeline.at(ply), PATIENT, cache).outcome for ply in (3, 1, 2, 0))


def test_an_unfinished_table_claims_nothing_and_is_resumed():
    start, cache = Timeline.of(create("tactix", size="5x4")), SearchCache()
    outcomes = [analyse(start, Limits(seconds=1e-9), cache).outcome for _ in range(20)]
    assert (outcomes[0], outcomes[-1]) == (None, Outcome.WIN)


@pytest.mark.parametrize(
    ("settings", "move", "remark"),
    [
        ({"misere": False}, "a1", "The mirror reply still wins."),
        ({"size": 2}, "a1-b1", "The mirror reply loses."),
        ({"size": 3}, "b2", "The last move has no mirror reply."),
    ],
)
def test_the_mirror_reply_is_judged(settings, move, remark):
    assert remark in analyse(Timeline.of(create("tactix", **settings), [move]), PATIENT).reasons


def test_a_large_board_gets_an_estimate():
    analysis = analyse(Timeline.of(create("tactix", size=6)), Limits(60, simulations=50, seed=1))
    assert analysis.outcome is None
    assert 0 < analysis.chance < 1


def test_a_kernel_compiles_where_nothing_can_be_cached():
    namespace = {}
    exec("def homeless(number: int) -> int: return number + 1", namespace)
    assert compiled.kernel()(namespace["homeless"])(1) == 2
