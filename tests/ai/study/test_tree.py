from functools import cache

import pytest

from ai.analyse import Limits, SearchCache
from ai.analysis import Outcome
from ai.core.slices import finish, last_result
from ai.study.match import RoundRobin
from ai.study.tree.folding import fold
from ai.study.tree.growing import grow
from ai.study.tree.lines import Strategy
from ai.study.tree.size import CountTree, measure_folded
from games.catalog import create
from games.game import Result
from games.timeline import Timeline

SMALL = [
    create("nim", heaps="2,2,3"),
    create("nim", heaps="1,2,3", misere=True),
    create("coins", coins=8),
    create("sigma", heaps="2,3"),
    create("tactix", size="3x2"),
    create("clobber", size="3x2"),
    create("hex", size="2", swap=True),
]
LIMITS = Limits(30, seed=1)


def after_each(game, position):
    return [game.play(position, move) for move in game.moves(position)]


def every_node(game, position):
    yield position
    for after in after_each(game, position):
        yield from every_node(game, after)


@cache
def winner(game, position):
    mine = Result.won_by(position.to_move)
    if result := game.winner(position):
        return result
    wins = any(winner(game, after) is mine for after in after_each(game, position))
    return mine if wins else Result.won_by(position.to_move.other)


def true_outcome(node):
    won = winner(node.timeline.game, node.timeline.position).side is node.timeline.to_move
    return Outcome.WIN if won else Outcome.LOSS


@pytest.mark.parametrize("game", SMALL, ids=repr)
def test_the_size_is_that_of_brute_force(game):
    nodes = list(every_node(game, game.start()))
    size = last_result(CountTree(Timeline.of(game), 60).run(SearchCache()))
    assert (size.nodes, size.positions, size.exact) == (
        len(nodes),
        len(set(map(game.canonical, nodes))),
        True,
    )


@pytest.mark.parametrize("game", SMALL, ids=repr)
def test_a_whole_tree_marks_itself_without_search(game):
    tree = grow(Timeline.of(game), 99, Limits(0))
    nodes = list(tree.root.walk())
    assert [tree.outcome(node) for node in nodes] == list(map(true_outcome, nodes))
    assert measure_folded(Timeline.of(game), 99, 10**9, 0).nodes == len(nodes)


@pytest.mark.parametrize("game", SMALL[:4], ids=repr)
def test_search_marks_a_cut_tree(game):
    tree = grow(Timeline.of(game), 2, LIMITS)
    assert all(tree.outcome(node) is true_outcome(node) for node in tree.root.walk())


def test_a_large_tree_gets_a_lower_bound_and_no_marks():
    timeline = Timeline.of(create("hex"))
    size = last_result(CountTree(timeline, 0).run(SearchCache()))
    assert not size.exact and size.nodes >= size.positions > 1
    tree = grow(timeline, 1, Limits(0))
    assert {tree.outcome(node) for node in tree.root.walk()} == {None}


def test_pages_hold_every_move_once():
    timeline = Timeline.of(create("tactix"))
    whole = finish(fold(timeline))
    assert sum(branch.count for branch in whole.branches) == len(list(timeline.game.moves(timeline.position)))
    assert finish(fold(timeline, 0, 4)).branches + finish(fold(timeline, 4, 99)).branches == whole.branches


@pytest.mark.parametrize(
    ("heaps", "strategy", "result"),
    [
        ("2,3", Strategy.GREEDY, Result.SECOND),
        ("2,3", Strategy.PERFECT, Result.FIRST),
        ("3,3", Strategy.MIRROR, Result.SECOND),
        ("2,3", Strategy.MIRROR, None),
    ],
)
def test_lines(heaps, strategy, result):
    tree = grow(Timeline.of(create("nim", heaps=heaps)), 2, LIMITS, strategy)
    assert tree.line.nodes[-1].winner is result
    assert not tree.line.guessed
    assert set(tree.line.nodes) <= set(tree.root.walk())


def test_a_round_robin_goes_on_where_it_stopped():
    def games(skipped):
        robin = RoundRobin(Timeline.of(create("nim")), ("best", "random", "greedy"), 2, LIMITS, skipped)
        return [(game.number, game.moves) for game in filter(None, robin.run(SearchCache()))]

    assert len(games(0)) == 12
    assert games(5) == games(0)[5:]
