from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ai.analyse import Limits, SearchCache, analyse, analysing
from ai.analysis import Outcome
from ai.core.question import Question, Want
from ai.engines.clobber import catalogue, tree
from ai.engines.clobber.layout import Layout
from ai.engines.clobber.regions import RegionValues
from ai.engines.clobber.solver import ProofSearch, SumSolver
from ai.figures import Part, Parts
from ai.players import choose
from ai.theory.valuation import summary
from games.catalog import create
from games.game import Result, Side
from games.grid.clobber import Army
from games.timeline import Timeline
from tests.ai.oracle import Oracle, ask, finish, timeline_at, value_of

PATIENT = Limits(seconds=60, seed=1)
SHAPES = ["4x3", "3x5", "14x1", "1x100", "100x1", "2x50", "33x3", "10x10", "9x11"]


def scattered(game, rng, stones):
    """A few clumps of stones, anywhere on the board."""
    grid, armies = game.grid, [0, 0]
    for _ in range(stones):
        taken = sum(armies)
        near = grid.beside(taken) & ~taken if rng.random() < 0.88 else 0
        square = grid.index[rng.choice(grid.named(near or grid.full & ~taken))]
        armies[rng.randrange(2)] |= 1 << square
    return Army(tuple(armies), Side(rng.randrange(2)))


def solved(solver, position, step=1000):
    proof = ProofSearch(solver, position)
    while proof.outcome is None:
        finish(proof.advance(step))
    return proof.outcome


def hint(board, **settings):
    return analyse(Timeline.of(create("clobber", board=board, **settings)), PATIENT)


@pytest.mark.parametrize("size", SHAPES)
def test_the_solver_agrees_with_brute_force(size):
    game, rng = create("clobber", size=size), Random(size)
    # A tiny table and single steps make it overwrite and resume all the time.
    oracle, solver = Oracle(game), SumSolver(RegionValues(game), buckets=16)
    for _ in range(20):
        position = scattered(game, rng, rng.randint(8, 12))
        assert solved(solver, position, step=1) is oracle.outcome(position), position


def test_a_full_catalogue_leaves_regions_as_stones(monkeypatch):
    monkeypatch.setattr(catalogue, "_MOST_VALUES", 4)
    game, rng = create("clobber", size="4x4"), Random(2)
    oracle, solver = Oracle(game), SumSolver(RegionValues(game), buckets=64)
    for position in (scattered(game, rng, 10) for _ in range(30)):
        assert solved(solver, position) is oracle.outcome(position), position


def test_a_large_region_cancels_its_turned_negative():
    rows = ["xoxo", "xxoo", "xoxx"]
    turned = ["".join(column).translate(str.maketrans("xo", "ox")) for column in zip(*rows, strict=True)]
    game = create("clobber", board="/".join(map(".".join, zip([*rows, "...."], turned, strict=True))))
    proof = ProofSearch(SumSolver(RegionValues(game), buckets=16), game.start())
    finish(proof.advance(1))
    assert (proof.outcome, proof.expanded) == (Outcome.LOSS, 0)


@pytest.mark.parametrize("size", ["4x4", "13x1", "3x6"])
def test_every_move_is_rated_rightly(size):
    game, rng, cache = create("clobber", size=size), Random(size), SearchCache()
    oracle = Oracle(game)
    for position in (scattered(game, rng, rng.randint(5, 10)) for _ in range(12)):
        if game.winner(position) is None:
            oracle.check(position, analyse(timeline_at(game, position), PATIENT, cache))


GRID = create("clobber", size="4x3")
MEMORY = SearchCache()


@given(st.lists(st.sampled_from("xxoo."), min_size=12, max_size=12))
def test_a_value_agrees_with_the_solver_for_both_movers(signs):
    stones = GRID.grid.mask(signs, "x"), GRID.grid.mask(signs, "o")
    solver = SumSolver(MEMORY.recall(GRID, RegionValues), buckets=256)
    outcome = value_of(GRID, Army(stones), MEMORY).outcome
    assert (solved(solver, Army(stones, Side.FIRST)) is Outcome.WIN) == (outcome in "LN")
    assert (solved(solver, Army(stones, Side.SECOND)) is Outcome.WIN) == (outcome in "RN")


@pytest.mark.parametrize(
    ("size", "outcome"), [("6x2", "loss"), ("4x3", "loss"), ("5x3", "win"), ("4x4", "win")]
)
def test_published_results(size, outcome):
    assert ask(Timeline.of(create("clobber", size=size)), Want.MOVE).outcome == outcome


@pytest.mark.parametrize("size", SHAPES)
def test_the_tree_lists_exactly_the_legal_moves(size):
    game = create("clobber", size=size)
    for position in (game.start(), scattered(game, Random(size), 12)):
        assert sorted(tree.UctTree(Layout(game.grid), position, 1).chances()) == sorted(game.moves(position))


@pytest.mark.parametrize("size", ["4x3", "1x100", "10x10"])
def test_playouts_win_as_often_as_random_play(size, monkeypatch):
    # With no room to grow, every game is a random one after its first move.
    monkeypatch.setattr(tree, "_MOST_ROWS", 0)
    game = create("clobber", size=size)
    position = scattered(game, Random(5), 9)

    def chance(position):
        after = [1 - chance(game.play(position, move)) for move in game.moves(position)]
        return sum(after) / len(after) if after else 0

    search = tree.UctTree(Layout(game.grid), position, 1)
    search.search(50_000)
    move, estimate = next(iter(search.chances().items()))
    assert estimate == pytest.approx(1 - chance(game.play(position, move)), abs=0.02)


def test_a_capped_search_is_repeatable_and_proves_nothing_early():
    start = Timeline.of(create("clobber", size=8))
    analysis = ask(start, Want.GLANCE, simulations=500)
    assert analysis == ask(start, Want.GLANCE, simulations=500)
    assert analysis.outcome is None
    assert 0 < analysis.chance < 1
    assert 500 <= analysis.examined <= 625


def test_hard_beats_easy():
    wins, cache = 0, SearchCache()
    for seed in range(10):
        side = Side(seed % 2)
        timeline = Timeline.of(create("clobber", size="5x4"))
        while timeline.winner is None:
            level = "hard" if timeline.to_move is side else "easy"
            timeline = timeline.play(choose(level, timeline, seconds=60, seed=seed, cache=cache).move)
        wins += timeline.winner is Result.won_by(side)
    assert wins >= 7


def test_a_hint_adds_up_the_regions_in_reading_order():
    analysis = hint("..xxo/xo.../...xx")
    parts = Part(("c3", "d3", "e3"), "^"), Part(("a2", "b2"), "*")
    assert analysis.figures == (Parts(parts, "^*"),)
    assert "The value is confused with 0, so whoever moves wins." in analysis.reasons
    assert analysis.whoever_moves is None


@pytest.mark.parametrize(
    ("board", "side", "reason"),
    [
        ("xxo.xxo", Side.FIRST, "The value is positive, so Blue wins whoever moves."),
        ("oox", Side.SECOND, "The value is negative, so Red wins whoever moves."),
        ("xxo.oox", None, "The value is 0, so whoever moves loses."),
        ("x" * 17 + "o", Side.FIRST, "The value is positive, so Blue wins whoever moves."),
    ],
)
@pytest.mark.parametrize("to_move", ["first", "second"])
def test_a_hint_says_what_the_sum_means(board, side, reason, to_move):
    analysis = hint(board, to_move=to_move)
    assert analysis.whoever_moves is side
    assert reason in analysis.reasons


def test_the_first_report_lists_the_regions():
    reports = analysing(
        Question(Timeline.of(create("clobber", board="xo." + "xo" * 20)), limits=PATIENT), SearchCache()
    )
    (figure,) = next(filter(None, reports)).figures
    assert [(len(part.places), part.value) for part in figure.parts][1:] == [(40, "")]


def test_a_long_value_is_summarised():
    game = create("clobber", size="5x2")
    text = summary(value_of(game, game.start()))
    assert text.startswith("|| 0, weight")
    assert len(text) <= 24
