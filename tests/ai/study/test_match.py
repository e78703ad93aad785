import pickle
from itertools import count

import pytest

from ai.analyse import Limits, SearchCache
from ai.players import PLAYERS, Decision, RandomPlayer
from ai.study import match as match_module
from ai.study.match import Match, Standing, wilson_interval
from games.catalog import GAMES
from games.game import Side
from games.timeline import Timeline


def played(key, players=("random", "random"), games=3, seed=1, moves=()):
    match = Match(Timeline.of(GAMES[key](), moves), players, games, Limits(1, seed=seed))
    return list(filter(None, pickle.loads(pickle.dumps(match)).run(SearchCache())))


@pytest.mark.parametrize("key", GAMES)
def test_every_game_of_a_match_can_be_sent_and_replayed(key):
    games = pickle.loads(pickle.dumps(played(key, games=2)))
    assert [game.number for game in games] == [1, 2]
    for game in games:
        assert Timeline.of(GAMES[key](), game.moves).winner is game.winner
        assert sum(effort.moves for effort in game.efforts) == len(game.moves)


def test_a_seed_repeats_the_match_but_not_its_games():
    once, again, other = ([game.moves for game in played("hex", seed=seed)] for seed in (1, 1, 2))
    assert once == again != other
    assert len(set(once)) == 3


def test_opening_moves_are_recorded_but_cost_nothing():
    for game in played("hex", moves=["a1", "b2", "c3"]):
        assert game.moves[:3] == ("a1", "b2", "c3")
        assert sum(effort.moves for effort in game.efforts) == len(game.moves) - 3


def test_standings():
    games = played("nim", ("best", "random"), games=5)
    assert [Standing.of(side, games).wins for side in Side] == [5, 0]


def test_waiting_for_kernels_is_reported_and_not_charged(monkeypatch):
    class Compiling(RandomPlayer):
        def decide(self, turn):
            for _ in range(5):
                turn.cache.waiting = True
                yield
            yield
            return Decision(turn.random_move())

    monkeypatch.setitem(PLAYERS, "compiling", Compiling())
    monkeypatch.setattr(match_module, "perf_counter", count().__next__)
    cache = SearchCache()
    slices = Match(Timeline.of(GAMES["nim"]()), ("compiling", "random"), 1, Limits()).run(cache)
    assert next(slices) is None and cache.waiting
    *_, game = slices
    assert game.efforts[Side.FIRST].seconds_a_move == 1


@pytest.mark.parametrize(
    ("wins", "games", "interval"),
    [(0, 0, (0, 1)), (0, 10, (0, 0.2775)), (10, 10, (0.7225, 1)), (50, 100, (0.4038, 0.5962))],
)
def test_wilson_interval(wins, games, interval):
    assert wilson_interval(wins, games) == pytest.approx(interval, abs=1e-4)
