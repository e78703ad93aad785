"""Rated puzzles, my own mistakes again, and the page that shows how I am doing."""

from datetime import date, timedelta
from itertools import pairwise

import pytest

from ai.analysis import Outcome
from ai.core.cache import SearchCache
from ai.core.slices import last_result
from ai.study.puzzles.from_play import LEVELS, DrawPuzzle, level_for, practice_games
from games.catalog import GAMES, create
from games.timeline import Timeline
from tests.ai.oracle import ask
from tests.support.arcade import arcade
from tests.support.solving import go_on, solve
from tests.support.tables import table
from tui.lessons import lessons
from tui.practice import mistakes, puzzles
from tui.practice.ratings import FIRST_RATING, Attempt, attempts, log_attempt, rating_at, rating_history
from tui.storage.home import Home
from tui.table.achievements import today

DAY = date(2027, 3, 1)


@pytest.mark.parametrize("level", range(LEVELS))
@pytest.mark.parametrize("key", GAMES)
def test_a_puzzle_is_won_by_few_moves_on_a_board_with_room(key, level):
    assert key in practice_games()
    timeline = last_result(DrawPuzzle(key, level, 4).run(SearchCache())).timeline
    ratings = ask(timeline, every_move=True).ratings
    wins = [rating.move for rating in ratings if rating.outcome is Outcome.WIN]
    assert 0 < len(wins) <= len(ratings) / 2
    assert all(timeline.play(move).winner is None for move in wins)
    if graph := getattr(timeline.game, "graph", None):
        assert timeline.game.empty(timeline.position).bit_count() >= len(graph.names) / 2


def test_the_next_puzzle_is_never_the_one_just_set(home):
    progress = Home(home).progress
    progress.mark("met", "coins")
    upcoming, drawn = puzzles.next_puzzle(progress), []
    for _ in range(30):
        challenge = upcoming.build(last_result(upcoming.task.run(SearchCache())))
        drawn.append(challenge.timeline)
        upcoming = challenge.following()
    assert all(one != other for one, other in pairwise(drawn))


def test_a_rating_moves_by_elo_and_chooses_the_level():
    def after(*results):
        return rating_history(Attempt(DAY, "nim", "balance", rating, right) for rating, right in results)[-1]

    assert (after((1000, True)), after((1000, False))) == (1020, 980)
    assert (after((1400, True)), after((1400, False))) == (1036, 996)
    assert [level_for(rating) for rating in (600, FIRST_RATING, 1300, 2000)] == [0, 0, 1, 2]


def test_a_mistake_comes_back_after_longer_gaps_until_it_is_put_right(home):
    progress, before = Home(home).progress, Timeline.of(create("nim", misere=True), ["a-1"])
    mistakes.note_mistake(progress, before, DAY)
    day = DAY
    for gap, is_right in ((1, True), (3, False), (1, True), (3, True), (7, True)):
        assert not mistakes.due_mistakes(progress, day + timedelta(gap - 1))
        day += timedelta(gap)
        [mistake] = mistakes.due_mistakes(Home(home).progress, day)
        assert mistake.timeline() == before
        mistakes.note_retry(progress, mistake, day, is_right=is_right)
    assert not mistakes.open_mistakes(progress)


def test_a_damaged_row_costs_only_itself(home):
    progress = Home(home).progress
    log_attempt(progress, Attempt(DAY, "nim", "balance", 1000, True))
    for junk in ("", "[]", '{"day": 3}', '{"day": "2027-01-01", "rating": 1e999}'):
        progress.stand("practice", junk, junk)
        progress.stand("mistake", junk, "2020-01-01 0")
    assert rating_at(attempts(progress), "nim") == 1020
    assert [mistake.timeline() for mistake in mistakes.open_mistakes(progress)] == [None] * 4


async def test_one_click_gives_a_puzzle_of_a_game_met_with_its_reason_rating_lesson_and_the_next(home):
    Home(home).progress.mark("met", "coins")
    async with arcade() as me:
        await me.click_text("Practice")
        await me.sees("Practice: Coins")
        await solve(me)
        for words in ("Solved! You took", "It leaves", "Theme: Safe numbers", "Your Coins rating: 10"):
            await me.sees(words)
        await me.click_text("Its lesson")
        await me.sees("Safe and unsafe in Coins (1 of")
        await me.press("escape")
        await go_on(me)
        await me.sees("Find a winning move")
        await me.press("h")
        await solve(me)
    assert [attempt.is_right for attempt in attempts(Home(home).progress)] == [True, False]
    assert len(mistakes.open_mistakes(Home(home).progress)) == 1


async def test_a_win_that_i_threw_away_comes_back_the_next_day(home, monkeypatch):
    async with arcade(table("nim", "human", "best", heaps="1,2")) as me:
        await me.click("a1")
        await me.sees("One move let it go")
    monkeypatch.setattr(puzzles, "today", lambda: today() + timedelta(1))
    async with arcade() as me:
        await me.press("R")
        await me.sees("You went wrong here once")
        assert me.state.timeline.position.heaps == (1, 2)
        await solve(me)
        await me.sees("It comes back in 3 days")


async def test_the_page_of_progress_has_games_themes_a_plot_and_what_to_do_next(home):
    progress = Home(home).progress
    for days, is_right in enumerate((True, False, False, False)):
        log_attempt(progress, Attempt(DAY + timedelta(days), "hex", "bridges", 1000, is_right))
    async with arcade() as me:
        await me.click_text("Progress")
        await me.sees('often miss the theme "Bridges"')
        await me.sees("2027-03-04")
        rows = [" ".join(line.split()) for line in me.lines]
        assert "Hex 0 of 5 960 1 of 4" in rows and "Bridges 1 of 4" in rows
        await me.click_text("Bridges in Hex")
        await me.sees("Bridges in Hex (1 of")


async def test_a_puzzle_that_was_helped_says_at_its_start_that_it_no_longer_counts():
    async with arcade() as me:
        await me.press("D")
        await me.sees("Find the winning move")
        assert not me.shows("You have had help")
        await me.press("h", "escape", "D")
        await me.sees("You have had help")


async def test_progress_and_learn_go_on_from_the_lesson_that_was_finished_last():
    finished, following = lessons()[6:8]
    async with arcade() as me:
        me.app.home.progress.mark("lesson", finished.key)
        await me.press("I")
        await me.sees(following.title)
        await me.press("escape", "l", "enter")
        await me.until(lambda: following.title in me.lines[0])
