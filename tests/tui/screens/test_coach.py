"""The coach speaks up at the right moments, and only then."""

import pytest

from ai.analysis import Analysis, Outcome, Rating, Stage
from games.catalog import GAMES, create
from games.timeline import Timeline
from tests.support.arcade import arcade
from tests.support.tables import table
from tui.drawing.signs import Role
from tui.storage.home import Home
from tui.table.coaching import Coaching
from tui.table.ladder import LadderLevel
from tui.table.state import TableState, me_against


def first_level(home, key="nim"):
    return LadderLevel(GAMES[key], 1).table(Home(home).progress)


async def blunder(me):
    await me.sees("You are winning")
    await me.click("c3")
    await me.sees("throws away your")


async def test_a_blunder_holds_the_computer_shows_its_reply_and_can_be_taken_back(home):
    async with arcade(first_level(home)) as me:
        await blunder(me)
        await me.sees("The computer's reply")
        assert me.state.timeline.played == ("c-3",)
        assert me.board.scene.hints.signed(Role.REPLY) == {"b2"}
        mine, theirs = me.app.look.palette.sides
        x, y = me.board.canvas.centres["c3"]
        assert me.board.canvas.rows[y][x][:2] == (me.app.look.taken, mine)
        assert me.board.scene.hint_colour("b2", me.app.look.palette) == theirs
        await me.click_text("Take it back")
        await me.sees("You are winning")
        await me.click("a2")
        await me.sees("Well found")
        await me.my_turn()
        assert me.state.timeline.ply == 2 and me.app.screen.table.policy.was_helped is False


@pytest.mark.parametrize("button", ["Play on", "Coach off"])
async def test_the_computer_moves_when_the_player_plays_on_or_turns_the_coach_off(home, button):
    async with arcade(first_level(home)) as me:
        await blunder(me)
        await me.click_text(button)
        await me.until(lambda: me.state.timeline.ply == 2)
    assert Home(home).settings.current.coach == ("off" if button == "Coach off" else "first levels")


@pytest.mark.parametrize("ladder", [True, False])
async def test_it_is_silent_where_hints_are_hidden_and_outside_the_first_levels(home, ladder):
    at = first_level(home) if ladder else table("nim", "human", "best")
    async with arcade(at, hints="off" if ladder else "analysis") as me:
        await me.sees("Hints are hidden" if ladder else "You are winning")
        await me.click("c3")
        await me.until(lambda: me.state.timeline.ply == 2)
        assert not me.shows("Wait!")


async def test_a_slip_by_the_computer_is_told_without_the_move():
    async with arcade(table("nim", "human", "greedy", heaps="3,3,1,1")) as me:
        await me.sees("The computer is winning")
        await me.press("C")
        await me.click("c1")
        await me.sees("The computer has slipped")
        assert not me.board.scene.hints.moves


async def test_pointing_says_what_a_move_does_and_the_shown_move_has_its_reason():
    async with arcade(table("hex", "human", "best", "b2", "d1", size=4), size=(120, 40)) as me:
        await me.sees("proved")
        await me.hover("c3")
        await me.sees("bridge")
    async with arcade(table("chomp", "human", "best", rows="3,3,3"), size=(120, 40)) as me:
        await me.sees("You are winning")
        await me.press("h")
        await me.sees("Look for a bite")
        await me.press("h")
        await me.sees("It leaves two")


def objection_to_a1(earlier, later=None):
    before = Timeline.of(create("hex"))
    state = TableState(before.play("a1"), me_against("easy", before.to_move))
    coaching = Coaching()
    coaching.follow(before, state, earlier, was_shown=False)
    coaching.consider(state, later)
    return coaching.objection


def estimate(chance, of_a1=None, **more):
    return Analysis(chance=chance, ratings=(Rating("f6", chance=chance), Rating("a1", chance=of_a1)), **more)


def test_nobody_is_accused_without_grounds():
    assert objection_to_a1(None, Analysis(Outcome.WIN)) is None
    assert objection_to_a1(estimate(0.9, 0.1)) is None
    assert objection_to_a1(estimate(0.6, 0.1), estimate(0.9)) is None
    assert objection_to_a1(estimate(0.9, 0.1), estimate(0.6)) is None
    assert objection_to_a1(estimate(0.9, 0.8), estimate(0.9)) is None
    assert objection_to_a1(estimate(0.9, 0.1), estimate(0.9, stage=Stage.SEARCHING, examined=20)) is None
    assert objection_to_a1(Analysis(Outcome.LOSS), Analysis(Outcome.WIN)) is None


def test_an_objection_says_whether_it_is_proved():
    assert objection_to_a1(estimate(0.9, 0.1), estimate(0.9)).outcome is None
    assert objection_to_a1(estimate(0.9), Analysis(Outcome.WIN)).outcome is Outcome.LOSS
