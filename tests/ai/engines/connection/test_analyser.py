"""The analyser and the players in the six connection games."""

from random import Random

import pytest

from ai.analyse import Limits, SearchCache, analyse, analysing
from ai.analysis import Outcome
from ai.core.question import Question, Want
from ai.engines.connection.mcts.forest import Forest
from ai.engines.connection.mcts.layout import VISITS
from ai.players import choose
from games.catalog import create
from games.timeline import Timeline
from tests.ai.oracle import Oracle, ask, random_game, timeline_at

TO_THE_END = Limits(60, seed=1, every_move=True)


def check_proofs(oracle, timeline, limits=TO_THE_END, cache=None):
    analysis = analyse(timeline, limits, cache)
    verdicts = oracle.verdicts(timeline.position)
    assert analysis.outcome is oracle.outcome(timeline.position) is verdicts[analysis.best], timeline.position
    assert analysis.chance is None
    assert sorted(rating.move for rating in analysis.ratings) == sorted(verdicts)
    # One winning ending proves a first pick of Nex, so its other endings may stay open.
    may_stay_open = {None} if timeline.game.key == "nex" else set()
    for rating in analysis.ratings:
        assert rating.outcome in {verdicts[rating.move], *may_stay_open}, (timeline.position, rating)


@pytest.mark.parametrize("swap", [False, True])
@pytest.mark.parametrize(("key", "size"), [("hex", 2), ("hex", 3), ("y", 3), ("pex", 2), ("nex", 2)])
def test_small_boards_are_proved_rightly_from_the_start(key, size, swap):
    game = create(key, size=size, swap=swap)
    oracle, cache, start = Oracle(game), SearchCache(), Timeline.of(game)
    for opening in game.moves(start.position):
        for timeline in (start, start.play(opening), start.play(opening).play("swap") if swap else start):
            check_proofs(oracle, timeline, cache=cache)


@pytest.mark.parametrize(
    ("key", "size", "free"),
    [
        ("hex", 5, 8),
        ("hex", 9, 7),
        ("y", 6, 8),
        ("havannah", 3, 7),
        ("pex", 4, 7),
        ("atoll", 7, 7),
        ("nex", 3, 6),
    ],
)
def test_late_positions_are_proved_rightly(key, size, free):
    game = create(key, size=size)
    oracle, cache, checked = Oracle(game), SearchCache(), 0
    for seed in range(6):
        timeline = random_game(game, seed, lasting=True)
        for ply, position in enumerate(timeline.positions[:-1]):
            if (game.empty(position) | position.neutral).bit_count() <= free:
                check_proofs(oracle, timeline.at(ply), cache=cache)
                checked += 1
    assert checked >= 6


@pytest.mark.parametrize("threads", [1, 3])
def test_every_opening_of_four_by_four_is_proved(threads):
    analysis = analyse(Timeline.of(create("hex", size=4)), Limits(60, seed=1, threads=threads))
    assert {it.move for it in analysis.ratings if it.outcome is not Outcome.LOSS} == {"d1", "c2", "b3", "a4"}
    assert all(rating.outcome for rating in analysis.ratings)


def nearly_across(key, size, to_move):
    """The first side lacks only the last cell of column b, and the second has blocked the other way out."""
    rows = [".x" + "." * (size - 2)] * (size - 1) + ["o" + "." * (size - 1)]
    return Timeline.of(create(key, board="/".join(rows), to_move=to_move))


@pytest.mark.parametrize("seconds", [0, 0.02])
@pytest.mark.parametrize("player", ["medium", "hard", "best"])
@pytest.mark.parametrize(("key", "size"), [("hex", 19), ("nex", 13)])
def test_a_win_in_one_and_a_forced_block_are_never_missed(key, size, player, seconds):
    for seed in range(3):
        timeline = nearly_across(key, size, "first")
        assert timeline.play(choose(player, timeline, seconds=seconds, seed=seed).move).winner == "first"
        block = choose(player, nearly_across(key, size, "second"), seconds=seconds, seed=seed).move
        assert f"b{size}" in block.split(",")


def test_a_lost_game_is_made_to_last_by_blocking():
    game = create("hex", board=".x../.x../.x../o...", to_move="second")
    analysis = analyse(Timeline.of(game), TO_THE_END)
    assert analysis.best == "b4"


def test_a_strong_opening_is_swapped_and_a_weak_one_is_not():
    start = Timeline.of(create("hex", size=7, swap=True))
    assert ask(start.play("d4"), Want.GLANCE, simulations=5000).best == "swap"
    weak = ask(start.play("a1"), Want.GLANCE, simulations=5000)
    assert weak.rating("swap").chance < 0.5 < weak.chance


def test_under_the_swap_rule_the_opening_is_a_fair_one():
    analysis = ask(Timeline.of(create("hex", size=7, swap=True)), Want.GLANCE, simulations=20_000)
    assert analysis.best not in {"d4", "c4", "e4", "d3", "d5", "c5", "e3"}
    assert 1 / 3 < analysis.chance <= 0.5


def test_a_seed_repeats_a_capped_search():
    timeline = Timeline.of(create("pex"))
    assert ask(timeline, Want.GLANCE, simulations=5000) == ask(timeline, Want.GLANCE, simulations=5000)
    assert ask(timeline, Want.GLANCE, simulations=5000).examined == 5000


def test_the_settled_report_counts_all_that_was_searched():
    timeline, cache = Timeline.of(create("atoll")), SearchCache()
    analysis = analyse(timeline, Limits(0.1, seed=1), cache)
    with cache.recall(timeline.game, Forest).lend(Question(timeline)) as tree:
        most_visited = tree.children(0)[:, VISITS].max()
        assert tree.children(0)[timeline.game.graph.index[analysis.best], VISITS] == most_visited
        assert tree.nodes[0, VISITS] == analysis.examined


def test_two_live_jobs_never_share_a_tree():
    start = Timeline.of(create("pex", size=7))
    cache = SearchCache()
    forest = cache.recall(start.game, Forest)
    with forest.lend(Question(start)) as kept:
        pass
    job = analysing(Question(start, limits=Limits(60)), cache)
    next(report for report in job if report and report.examined)
    for _ in range(2):
        with forest.lend(Question(start.play(next(start.game.moves(start.position))))) as tree:
            assert tree is not kept
    del job
    with forest.lend(Question(start)) as tree:
        assert tree is kept
        assert tree.used > 1


@pytest.mark.parametrize(("weaker", "stronger"), [("random", "easy"), ("easy", "medium"), ("medium", "hard")])
def test_the_levels_rise(weaker, stronger):
    wins, start, cache = 0, Timeline.of(create("hex", size=7)), SearchCache()
    for seed in range(40):
        # A free first move would decide too many games, so each drawn one is played from both sides.
        timeline = start.play(start.game.random_move(start.position, Random(seed // 2)))
        while timeline.winner is None:
            player = stronger if timeline.to_move == seed % 2 else weaker
            timeline = timeline.play(choose(player, timeline, seconds=60, seed=seed, cache=cache).move)
        wins += timeline.winner.side == seed % 2
    assert wins > 24


@pytest.mark.parametrize(
    ("timeline", "reason"),
    [
        (Timeline.of(create("hex", size=9), ["e5"]), "Blue needs 8 more stones."),
        (Timeline.of(create("havannah", size=4)), "Blue needs 4 more stones for a bridge or fork."),
        (nearly_across("hex", 5, "first"), "Blue can win at once."),
        (nearly_across("hex", 5, "second"), "Blue threatens to win at b5."),
        (Timeline.of(create("hex", size=7), ["c3", "g7", "d4", "d3"]), "d3 intrudes on Blue's bridge c3-d4"),
        (Timeline.of(create("hex", size=7), ["c2", "c1"]), "c1 intrudes on Blue's edge bridge from c2."),
        (
            Timeline.of(create("nex", board=".n../ono./.x../.x.x", to_move="second")),
            "Blue threatens to win by taking b1, b2.",
        ),
    ],
)
def test_the_first_report_already_says_why(timeline, reason):
    # A glance has no solver, whose proof would take the place of these reasons on a quick machine.
    reports = analysing(Question(timeline, Want.GLANCE, Limits(60)), SearchCache())
    assert reason.rstrip(".") in " ".join(next(filter(None, reports)).reasons)


@pytest.mark.parametrize("key", ["hex", "y", "havannah", "pex", "atoll", "nex"])
def test_reports_hold_legal_moves_throughout_a_game(key):
    game = create(key, swap=True, **create(key).presets[next(iter(create(key).presets))])
    for position in random_game(game, 1).positions[:-1]:
        analysis = ask(timeline_at(game, position), Want.GLANCE, simulations=100)
        assert all(game.read_move(position, rating.move) == rating.move for rating in analysis.ratings)
        assert (analysis.outcome is None) != (analysis.chance is None)
        assert 1 <= len(analysis.reasons) <= 4
