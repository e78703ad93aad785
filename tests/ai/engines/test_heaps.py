from dataclasses import replace

import pytest

from ai.analyse import Limits, analyse
from ai.analysis import Outcome
from ai.core.question import Want
from ai.engines.registry import sketch
from ai.figures import BinaryTable, Parities, SafeCounts
from games.catalog import create
from games.heaps.heaps import Heaps
from games.heaps.sigma_actions import actions, split_move
from games.timeline import Timeline
from tests.ai.oracle import Oracle, ask, positions_of, timeline_at

EVERY_MOVE = Limits(every_move=True)


def partitions(total, largest):
    if total == 0:
        yield ()
    for first in range(1, min(total, largest) + 1):
        yield from ((first, *rest) for rest in partitions(total - first, first))


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize(
    ("key", "settings"),
    [("nim", {"heaps": "1,2,4,7"}), ("coins", {}), ("coins", {"max_take": 1}), ("coins", {"max_take": 30})],
)
def test_nim_and_coins_agree_with_brute_force(key, settings, misere):
    game = create(key, misere=misere, **settings)
    oracle = Oracle(game)
    for position in positions_of(game):
        analysis = analyse(timeline_at(game, position))
        oracle.check(position, analysis)
        assert analysis.figures == sketch(game, position)
        assert bool(analysis.advice) == (analysis.outcome is Outcome.WIN)


@pytest.mark.parametrize("whole", [False, True])
def test_sigma_agrees_with_brute_force(whole):
    game = create("sigma", whole_last_heap=whole)
    oracle = Oracle(game)
    # Sorting the heaps after each move keeps brute force small, and changes nothing about who wins.
    by_order = oracle.score
    oracle.score = lambda position, side: by_order(
        Heaps(tuple(sorted(position.heaps)), position.to_move), side
    )
    for heaps in (heaps for total in range(1, 11) for heaps in partitions(total, total)):
        position = Heaps(heaps)
        analysis = analyse(timeline_at(game, position), EVERY_MOVE)
        oracle.check(position, analysis)
        assert analysis.figures[0] == Parities(heaps)


def test_sigma_rates_one_move_for_each_first_action():
    start = Timeline.of(create("sigma", heaps="3,4,6"))
    brief, full = analyse(start), analyse(start, EVERY_MOVE)

    def winning_actions(analysis):
        return {split_move(it.move)[0] for it in analysis.ratings if it.outcome is Outcome.WIN}

    assert brief.by_pick
    assert len(brief.ratings) == len(list(actions((3, 4, 6))))
    assert set(brief.ratings) < {replace(it, reply=None) for it in full.ratings}
    assert winning_actions(brief) == winning_actions(full)


def test_sigma_tells_which_takes_win_after_the_first_action():
    start = Timeline.of(create("sigma"))
    analysis = ask(start, picks=("a1", "b1"))
    merges = {
        replace(it, reply=None) for it in analyse(start, EVERY_MOVE).ratings if it.move.startswith("a+b,")
    }
    assert merges <= set(analysis.ratings)
    assert "one take still wins" in analysis.reasons[-1]
    assert analysis.advice == ("Take 6 from heap a.",)
    assert "no take wins" in ask(start, picks=("a4",)).reasons[-1]


def test_sigma_copes_with_sixty_heaps():
    analysis = analyse(timeline_at(create("sigma"), Heaps((1, 3) * 30)))
    assert analysis.outcome is Outcome.LOSS
    assert analysis.best.endswith("-1")


def test_a_lost_game_of_nim_is_made_to_last():
    game = create("nim", heaps="1,3,5,7")
    oracle = Oracle(game)

    def winning_replies(move):
        return list(oracle.verdicts(game.play(game.start(), move)).values()).count(Outcome.WIN)

    best = analyse(Timeline.of(game)).best
    assert best.endswith("-1")
    assert winning_replies(best) == min(winning_replies(f"{heap}-1") for heap in "abcd")


def test_the_misere_ending_is_explained():
    assert "misère ending" in analyse(Timeline.of(create("nim", heaps="1,1,5", misere=True))).reasons[0]


def test_sketches():
    def start_of(key, **settings):
        game = create(key, **settings)
        return sketch(game, game.start())

    assert start_of("nim") == (BinaryTable((("a", 3), ("b", 4), ("c", 5))),)
    assert start_of("coins") == (SafeCounts(17, 4, 1),)
    assert start_of("sigma", heaps="3,6,5,4")[1] == BinaryTable(
        (("b=6:", 2), ("d=4:", 1), ("a+c=8:", 3)), "Half of each heap, less 1:"
    )
    assert [type(figure) for figure in start_of("sigma")] == [Parities]
    assert start_of("tactix") == ()


@pytest.mark.parametrize("want", [Want.HINT, Want.REPLY, Want.MOVE])
def test_sigma_never_takes_a_split_for_a_merge(want):
    game = create("sigma", whole_last_heap=True)
    for position in (Heaps((first, second)) for first in range(1, 8) for second in range(1, 8)):
        assert {it.move for it in ask(timeline_at(game, position), want).ratings} <= set(game.moves(position))
