"""Clocks at a table of one's own."""

import asyncio
from dataclasses import replace

import pytest

from games.catalog import create
from games.errors import GameError
from games.game import Side
from games.records import Record, read_record, write_record
from games.records.clock import Clock
from games.records.formats import left_out
from games.records.record import Defeat
from games.timeline import Timeline
from tests.support.arcade import arcade
from tests.support.tables import table
from tui.table.referee import Referee
from tui.table.state import Seat, TableState


def timed(control, second="human"):
    time = [0.0]
    state = TableState(
        Timeline.of(create("nim", heaps="99,99")), (Seat(), Seat(second)), clock=Clock.of(control)
    )
    referee = Referee(state, now=lambda: time[0])

    def move_after(seconds):
        time[0] += seconds
        timeline = referee.state.timeline
        referee.play(timeline.to_move, "ab"[timeline.to_move] + "-1")

    return referee, move_after


@pytest.mark.parametrize("control", ["", "0+5", "5+", "-1+0", "nan", "601+0", "5+601", "5+3+1", "٥+٣"])
def test_a_bad_control_is_refused(control):
    with pytest.raises(GameError, match="like 5\\+3"):
        Clock.of(control)


def test_time_is_charged_from_the_first_move_and_follows_a_player_who_changes_sides():
    referee, move_after = timed("1+2")
    for seconds in (500, 10, 5):
        move_after(seconds)
    assert referee.state.clock.left == (57, 52)
    referee.switch_sides()
    assert referee.state.clock.left == (52, 57)
    move_after(57)
    assert (referee.state.resigned, referee.state.defeat, referee.can_undo) == (
        Side.SECOND,
        Defeat.TIME,
        False,
    )
    referee.play_again()
    assert (referee.state.clock.left, referee.state.ticking_since) == ((60, 60), None)


def test_the_computer_never_runs_out_however_long_the_engine_takes_to_load():
    referee, move_after = timed("0.1+0", "best")
    for _ in range(90):
        move_after(0)
        move_after(1000)
    assert referee.state.result is None
    assert 0 < referee.state.clock.left[Side.SECOND] < 1


def test_a_record_keeps_the_clock_or_says_that_it_cannot():
    record = Record(Timeline.of(create("hex")), clock=replace(Clock.of("2.5+1"), left=(3.25, 140)))
    text = write_record(record, "json")
    assert read_record(text) == record
    assert "the clock" in left_out(record, "sgf")
    for wrong in ("NaN", "-1", '"3"', "1e999"):
        with pytest.raises(GameError, match="seconds of the two"):
            read_record(text.replace("3.25", wrong))


async def test_the_clocks_are_shown_warn_and_end_the_game_which_is_saved_as_lost():
    at = table("nim", second="easy", heaps="9,9,9")
    at.state = replace(at.state, clock=Clock.of("0.04+0"))
    async with arcade(at) as me:
        await me.sees("0:03")
        await me.type_move("a-1")
        await me.sees("You ran out of time.")
        assert me.shows("0:00!")
        assert [it.status for it in me.app.home.library.entries()] == ["lost"]


async def test_a_clock_chosen_in_setup_stops_when_the_game_is_left():
    async with arcade() as me:
        await me.press("s")
        me.app.screen.query_one("#clock").focus()
        await me.press("left", "enter")
        await me.sees("30:00")
        await me.type_move("a-1")
        await me.my_turn()
        await asyncio.sleep(0.05)
        await me.press("escape")
        library = me.app.home.library
        await me.until(lambda: min(library.load(library.entries()[0].id)[0].clock.left) < 1800)
        await me.press("o")
        assert (str(me.state.clock), me.state.ticking_since is not None) == ("30+20", True)


def test_undo_takes_back_the_increment_and_redo_returns_it():
    referee, move_after = timed("1+30")
    move_after(0)
    for _ in range(3):
        move_after(2)
        referee.undo()
    assert referee.state.clock.left == (60, 54)
    referee.redo()
    assert referee.state.clock.left == (60, 84)


def test_undo_takes_back_the_increment_of_a_move_made_before_the_game_was_loaded():
    referee, move_after = timed("1+30")
    for seconds in (0, 2, 3):
        move_after(seconds)
    loaded = Referee(referee.state, now=referee.now, opening=referee.opening)
    for _ in range(3):
        loaded.undo()
    assert loaded.state.clock.left == (57, 58)


@pytest.mark.parametrize("key", ["question_mark", "comma", "k", "m"])
async def test_the_clock_stands_while_another_screen_covers_the_board(key):
    time = [0.0]
    at = table("nim")
    at.state, at.now = replace(at.state, clock=Clock.of("1+0")), lambda: time[0]
    async with arcade(at) as me:
        await me.type_move("a-1")
        time[0] += 5
        await me.press(key)
        time[0] += 500
        await me.press("escape")
        time[0] += 5
        await me.type_move("a-1")
        assert (me.state.result, me.state.clock.left) == (None, (60, 50))
