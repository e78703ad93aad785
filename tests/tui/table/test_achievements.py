"""Ladders, streaks and the timed run, with no screen."""

from datetime import date, timedelta

import pytest

from ai.analyse import Limits, SearchCache, Want, analyse
from ai.players import PLAYERS
from ai.study.puzzles import puzzle_games
from ai.study.puzzles.quiz import MakeQuiz, Quiz
from games.catalog import GAMES, create
from games.game import Side
from games.timeline import Timeline
from tests.ai.oracle import ask
from tui.storage.home import Home
from tui.table.achievements import best_scores, streak
from tui.table.ladder import LadderLevel
from tui.table.sprint import SECONDS, Sprint
from tui.table.state import COMPUTERS


def result(task):
    return next(filter(None, task.run(SearchCache())), None)


def test_the_computers_are_the_players():
    assert tuple(PLAYERS) == COMPUTERS


@pytest.mark.parametrize("key", GAMES)
def test_no_rung_is_proved_lost_and_the_third_is_proved_won(key):
    outcomes = [
        analyse(Timeline.of(LadderLevel(GAMES[key], it).game), Limits(30 if it <= 2 else 0.05)).outcome
        for it in range(1, 6)
    ]
    assert "loss" not in outcomes
    assert outcomes[:2] == ["win", "win"]


@pytest.mark.parametrize("number", [1, 2])
@pytest.mark.parametrize("key", GAMES)
def test_a_first_level_is_not_won_by_always_playing_the_first_legal_move(key, number):
    level, kept = LadderLevel(GAMES[key], number), SearchCache()
    assert level.idea and level.opponent == "best"
    timeline = Timeline.of(level.game)
    while timeline.winner is None:
        timeline = timeline.play(next(level.game.moves(timeline.position)))
        if timeline.winner is None:
            answer = ask(timeline, Want.PROOF, kept)
            if answer.outcome == "win":
                return
            timeline = timeline.play(answer.best)
    assert timeline.winner.side is Side.SECOND


def test_a_streak_lasts_until_a_whole_day_is_missed(home):
    progress, day = Home(home).progress, date(2026, 3, 1)
    for back in (1, 2, 4):
        progress.mark("daily", (day - timedelta(back)).isoformat())
    assert [streak(progress, day + timedelta(it)) for it in (-1, 0, 1)] == [2, 2, 0]


def test_the_clock_of_a_run_waits_for_the_engine_and_a_late_answer_is_void(home):
    progress, now, quiz = Home(home).progress, [0], Quiz(create("nim"), True)
    sprint = Sprint("nim", progress, lambda: now[0])
    now[0] += 500
    sprint.show(quiz)
    now[0] += 10
    assert (sprint.answer(True), sprint.answer(True)) == (True, None)
    now[0] += 500
    assert sprint.seconds_left == SECONDS - 10
    sprint.show(quiz)
    now[0] += SECONDS
    assert (sprint.answer(True), sprint.over, best_scores(progress)) == (None, True, {"nim": 1})


@pytest.mark.parametrize("key", puzzle_games())
def test_a_quiz_has_the_answer_that_the_analysers_prove(key):
    quizzes = [result(MakeQuiz(key, seed % 2, seed)) for seed in range(8)]
    assert {quiz.mover_wins for quiz in quizzes} == {True, False}
    for game, mover_wins in quizzes:
        assert analyse(Timeline.of(game), Limits(20)).outcome == ("win" if mover_wins else "loss")
