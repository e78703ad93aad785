from random import Random
from typing import NamedTuple

import pytest

from ai.analyse import Limits, SearchCache, analyse, analysing
from ai.analysis import Analysis, Outcome, Stage
from ai.core.question import Question, Want
from ai.engines.generic import solver as exact
from ai.engines.generic.analyser import GenericSearch
from games.catalog import create
from games.game import Game, Result, Side
from games.heaps.heaps import Heaps
from games.timeline import Timeline
from tests.ai.oracle import Oracle, ask, positions_of, timeline_at


class Place(NamedTuple):
    number: int
    to_move: Side


class Maze(Game):
    """A random game with draws, and with moves after which the same player goes again."""

    key = title = "maze"
    decided_by_last_move = False

    def start(self):
        return Place(60, Side.FIRST)

    def moves(self, position):
        lower = range(max(position.number - 9, 0), position.number) if position.number > 5 else []
        return map(str, Random(position.number).sample(lower, min(len(lower), 3)))

    def play(self, position, move):
        return Place(int(move), position.to_move if int(move) % 7 == 0 else position.to_move.other)

    def winner(self, position):
        return list(Result)[position.number % 3] if position.number <= 5 else None

    def view(self, position, picks=()):
        raise NotImplementedError


def search(timeline, cache=None, every_move=False, **limits):
    want = Want.GLANCE if "simulations" in limits and not every_move else Want.HINT
    return ask(timeline, want, cache, method=GenericSearch, every_move=every_move, **limits)


@pytest.mark.parametrize(
    "game",
    [
        Maze(),
        create("nim", heaps="2,3,4", misere=True),
        create("nim", heaps="70,1"),
        create("coins"),
        create("sigma", heaps="3,4"),
        create("tactix", size="4x2"),
    ],
    ids=repr,
)
@pytest.mark.parametrize("shared", [False, True])
def test_the_search_agrees_with_brute_force(game, shared):
    oracle, cache = Oracle(game), SearchCache() if shared else None
    for position in positions_of(game)[:120:4]:
        oracle.check(position, search(timeline_at(game, position), cache))


def test_a_game_without_an_analyser_is_searched_and_may_be_drawn():
    maze = Maze()
    assert {analyse(timeline_at(maze, place)).outcome for place in positions_of(maze)} == set(Outcome)


@pytest.mark.parametrize("simulations", [1, 5, 40, 300])
def test_a_search_cut_short_proves_nothing_false(simulations):
    game = create("tactix", size="3x3")
    oracle = Oracle(game)
    for position in positions_of(game)[:600:20]:
        analysis = search(timeline_at(game, position), simulations=simulations, every_move=True)
        verdicts = oracle.verdicts(position)
        assert analysis.outcome in (None, oracle.outcome(position))
        assert sorted(it.move for it in analysis.ratings) == sorted(verdicts)
        assert all(it.outcome in (None, verdicts[it.move]) for it in analysis.ratings)
        assert all(it.outcome is None or it.chance is None for it in (analysis, *analysis.ratings))


def test_forgetting_does_not_change_a_proof(monkeypatch):
    monkeypatch.setattr(exact, "_GENERATION_SIZE", 10)
    game = create("nim", heaps="2,3,4")
    Oracle(game).check(game.start(), search(Timeline.of(game)))


def test_a_capped_search_is_repeatable_whatever_the_memory_holds():
    start, cache = Timeline.of(create("tactix", size=6)), SearchCache()
    search(start, cache, seconds=0.05)
    assert search(start, cache, simulations=40) == search(start, simulations=40)


def test_a_hundred_thousand_moves_are_never_listed(monkeypatch):
    game = create("sigma")
    moves, listed = game.moves, []
    monkeypatch.setattr(game, "moves", lambda position: (listed.append(it) or it for it in moves(position)))
    assert search(timeline_at(game, Heaps((2,) * 60)), simulations=2).best
    assert len(listed) < 10_000


def test_reports_come_before_the_settled_one():
    too_large_to_solve = Timeline.of(create("clobber", size="8x8"))
    question = Question(too_large_to_solve, limits=Limits(seconds=0.05))
    reports = filter(None, analysing(question, SearchCache()))
    # Whether kernels have to load first depends on what this process has run.
    first, *_, last = (it for it in reports if it.stage is not Stage.PREPARING)
    assert (first.stage, last.stage) == (Stage.SEARCHING, Stage.SETTLED)
    assert first.reasons


def test_no_time_means_rules_only():
    analysis = analyse(Timeline.of(create("coins")), Limits(seconds=0, every_move=True))
    assert [(it.move, it.outcome) for it in analysis.ratings] == [("1", None), ("2", None), ("3", None)]


def test_a_finished_game_has_an_empty_analysis():
    assert analyse(Timeline.of(create("coins", coins=1), ["1"]), Limits(every_move=True)) == Analysis()
