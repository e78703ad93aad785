import subprocess
import sys

import pytest

from ai.analysis import Outcome
from ai.players import PLAYERS, choose
from games.catalog import GAMES, create
from games.errors import GameError
from games.timeline import Timeline
from tests.ai.oracle import Oracle, positions_of, timeline_at


def play_out(game, first, second, seed, seconds=60):
    timeline = Timeline.of(game)
    while timeline.winner is None:
        player = (first, second)[timeline.to_move]
        timeline = timeline.play(choose(player, timeline, seconds=seconds, seed=seed).move)
    return timeline


@pytest.mark.parametrize("player", PLAYERS)
@pytest.mark.parametrize("key", GAMES)
def test_every_player_finishes_every_game(key, player):
    game = create(key, **next(iter(GAMES[key].presets.values())))
    assert PLAYERS[player].describe(game).endswith(".")
    assert play_out(game, player, player, seed=1, seconds=0.001).winner


@pytest.mark.parametrize("player", ["best", "tree"])
@pytest.mark.parametrize("game", [create("nim", misere=True), create("tactix", size="3x2")], ids=repr)
def test_a_won_position_is_never_given_away(game, player):
    oracle = Oracle(game)
    for position in positions_of(game):
        move = choose(player, timeline_at(game, position), seconds=60, seed=1).move
        assert oracle.verdicts(position)[move] is oracle.outcome(position)


@pytest.mark.parametrize("player", ["medium", "hard", "best"])
@pytest.mark.parametrize(
    ("game", "move"),
    [
        (create("nim", heaps="9"), "a-9"),
        (create("coins", coins=4), "3"),
        (create("coins", coins=5, misere=False), "1"),
        (create("coins", coins=6), "1"),
    ],
    ids=repr,
)
def test_wins_and_losses_in_one_are_seen_without_search(game, move, player):
    assert {choose(player, Timeline.of(game), seconds=0, seed=seed).move for seed in range(20)} == {move}


def test_the_levels_rise_and_easy_can_be_beaten():
    game = create("nim", heaps="3,5,7,9")

    def wins(level):
        return sum(play_out(game, level, "medium", seed).winner == "first" for seed in range(40))

    assert wins("easy") < wins("medium") < wins("best") == 40
    assert any(play_out(game, "random", "easy", seed).winner == "first" for seed in range(20))


@pytest.mark.parametrize("player", ["best", "tree"])
def test_a_lost_game_is_made_to_last(player):
    start = Timeline.of(create("nim", heaps="4,4"))
    assert Oracle(start.game).outcome(start.position) is Outcome.LOSS
    assert choose(player, start, seconds=60).move.endswith("-1")


def test_greedy_takes_most():
    assert choose("greedy", Timeline.of(create("nim"))).move == "c-5"


def test_mirror_answers_or_says_that_it_cannot():
    game = create("tactix", size=3)
    reply = choose("mirror", Timeline.of(game, ["a1-b1"]))
    assert (reply.move, reply.remark) == ("b3-c3", "")
    assert "no mirror reply" in choose("mirror", Timeline.of(game, ["b2"])).remark
    assert choose("mirror", Timeline.of(game)).move in {"b2", "a2-c2", "b1-b3"}


def test_mirror_answers_across_gaps():
    assert choose("mirror", Timeline.of(create("tactix", gaps=True), ["a1+b1+d1"])).move == "a4+c4+d4"


def test_a_seed_repeats_a_game():
    game = create("sigma")
    assert play_out(game, "easy", "random", seed=5) == play_out(game, "easy", "random", seed=5)


def test_an_unknown_player_or_a_finished_game_is_refused():
    timeline = Timeline.of(create("coins", coins=1), ["1"])
    with pytest.raises(GameError, match="no player"):
        choose("nobody", timeline.at(0))
    with pytest.raises(GameError, match="over"):
        choose("best", timeline)


def test_the_engine_imports_without_numpy():
    code = "import sys, ai.players, ai.engines.heaps, ai.worker; sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
