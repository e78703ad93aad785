"""Whole games and single gestures, through the real screens."""

import re
from functools import partial
from random import Random

import pytest

from games.catalog import GAMES
from games.game import Result, Side
from games.views import Piece
from tests.support.arcade import arcade
from tests.support.tables import table
from tui.drawing.signs import Role
from tui.table.services import HintMode
from tui.widgets import play_board

SMALL = {
    "nim": {"heaps": "1,2,3"},
    "coins": {"coins": 9},
    "sigma": {"heaps": "3,3"},
    "subtraction": {"heaps": "9"},
    "kayles": {"heaps": "6"},
    "wythoff": {"heaps": "3,4"},
    "chomp": {"rows": "3,3"},
    "domineering": {"size": 3},
    "hackenbush": {"trees": "br,rb,g"},
    "sum": {"of": "nim(2) + {1|0} - domineering(oo/oo)"},
    "tactix": {"size": 3},
    "clobber": {"size": 3},
    "hex": {"size": 3, "swap": True},
    "y": {"size": 4},
    "havannah": {"size": 3},
    "pex": {"size": 2},
    "atoll": {"size": 7},
    "nex": {"size": 2},
}


@pytest.mark.parametrize("key", GAMES)
async def test_whole_games_against_the_computer_by_mouse_and_by_keyboard(key):
    rng, results = Random(2), []
    at = table(key, "human", "greedy", **SMALL.get(key, {}))
    async with arcade(at, hints=HintMode.OFF) as me:
        for enter, play_again in (
            (me.click, partial(me.click_text, "Rematch")),
            (me.steer, partial(me.press, "n")),
        ):
            while me.state.result is None:
                before = me.state.timeline
                move = before.game.random_move(before.position, rng)
                await enter(*before.game.usual_route(before.position, move))
                assert me.state.timeline.moves[before.ply] == move
                await me.my_turn()
            results.append(me.state.result)
            await me.sees("Game over")
            headline = me.app.screen.view.ending.headline
            assert headline.endswith("You win!" if results[-1] is Result.FIRST else "The computer wins.")
            await play_again()
            assert me.state.timeline.ply == 0
        assert [seat.wins for seat in me.state.seats] == [results.count(Result.won_by(it)) for it in Side]


async def test_following_the_revealed_moves_beats_best():
    async with arcade(table("nim", "human", "best")) as me:
        while me.state.result is None:
            await me.sees("You are winning")
            assert not me.board.scene.hints.signed(Role.GOOD)
            await me.press("h", "h")
            await me.click(*me.board.scene.hints.signed(Role.GOOD))
            await me.my_turn()
        assert me.state.result is Result.FIRST


async def test_full_hints_mark_winning_moves_and_judge_a_hovered_one():
    async with arcade(table("nim", "human", "best"), hints="full") as me:
        await me.sees("0 1 0 = 2")
        assert me.board.scene.hints.signed(Role.GOOD) == {"a2"}
        await me.hover("a2")
        await me.sees("You would be winning")
        await me.sees("0 0 0 = 0")
        await me.hover("c1")
        await me.sees("This move loses.")
        await me.press("H")
        await me.sees("Hints are hidden")
        assert "XOR" not in me.text
        assert not me.board.scene.hints.moves


async def test_a_sigma_move_can_be_cancelled_halfway_and_shows_which_takes_win():
    async with arcade(table("sigma", heaps="2,6"), hints=HintMode.FULL) as me:
        await me.sees("unsafe to leave (N)")
        await me.click("a1", "b3")
        assert me.board.scene.view.heaps == (8,)
        await me.until(lambda: me.board.scene.hints.signed(Role.GOOD) == {"a3"})
        await me.click("a1")
        await me.sees("must keep at least one stone")
        await me.press("escape")
        assert me.board.scene.view.heaps == (2, 6)
        assert me.state.timeline.ply == 0


async def test_tactix_by_drag_with_reasons_marks_and_numbers():
    async with arcade(table("tactix"), hints=HintMode.OFF) as me:
        await me.drag("b3", "b1")
        await me.drag("a2", "c2")
        await me.sees("cannot cross the gap at b2")
        await me.click("a1", "c4")
        await me.sees("one row or in one column")
        await me.click("a1")
        assert me.state.timeline.moves == ("b1-b3", "a1")
        await me.press("number_sign")
        rows, centres = me.board.canvas.rows, me.board.canvas.centres
        assert [rows[y][x][0] for x, y in map(centres.get, ("b1", "b2", "b3", "a1"))] == [*"1112"]


async def test_tactix_with_gaps_skips_counters():
    async with arcade(table("tactix", gaps=True), hints=HintMode.OFF) as me:
        await me.click("a4", "a1", "a3", "take")
        await me.drag("a2", "d2")
        assert me.state.timeline.moves == ("a1+a3+a4", "a2-d2")


async def test_typed_moves_and_their_refusals():
    async with arcade(table("nim"), hints=HintMode.OFF) as me:
        await me.type_move("[b]q")
        await me.sees("'[b]q' is not a move")
        await me.type_move("a-9")
        await me.sees("Heap a has only 3 left.")
        await me.type_move("B - 2")
        assert me.state.timeline.moves == ("b-2",)


async def test_undo_and_a_new_game_do_not_wait_for_the_computer():
    async with arcade(table("hex", "human", "best", seconds=600)) as me:
        for key in "un":
            await me.click("a1")
            await me.sees("The computer is thinking")
            await me.press(key)
            assert me.state.timeline.ply == 0
            await me.sees("Your move")
        await me.sees("ESTIMATE")


async def test_resigning_and_taking_it_back():
    async with arcade(table("nim", "human", "easy")) as me:
        await me.press("x")
        await me.click_text("Play on")
        assert me.state.result is None
        await me.press("x")
        await me.click_text("enter Resign")
        await me.sees("You resigned.")
        await me.press("u")
        await me.sees("Your move")


async def test_a_lost_start_offers_the_other_side():
    async with arcade(table("coins", "human", "best")) as me:
        await me.click_text("Switch sides")
        await me.my_turn()
        await me.sees("You are winning")
        assert me.state.timeline.ply == 1


async def test_mirror_says_when_it_has_no_answer():
    async with arcade(table("nim", "human", "mirror", "c-1")) as me:
        await me.my_turn()
        assert me.state.remark
        await me.sees(me.state.remark)


async def test_two_computers_play_to_the_end():
    async with arcade(table("nim", "tree", "greedy")) as me:
        await me.sees("Tree wins!")


async def test_history_marks_moves_and_plays_on():
    async with arcade(table("nim", moves="a-2 b-1 c-5")) as me:
        await me.press("m")
        for row in (r"took 2 from a +X wins \(P\)", r"took 1 from b +X wins \(N\)", "took 5 from c +mistake"):
            await me.until(lambda: re.search(row, me.text))  # noqa: B023
        await me.press("left", "up")
        assert me.board.scene.view.heaps == (1, 4, 5)
        await me.press("enter")
        await me.click("c5")
        assert me.state.timeline.moves == ("a-2", "c-1")


async def test_the_swap_is_a_button_on_move_two_only():
    async with arcade(table("hex", size=5, swap=True), hints=HintMode.OFF) as me:
        assert "Swap" not in me.text
        await me.click("b1")
        await me.click_text("Swap")
        assert me.board.scene.view.pieces == {"a2": Piece.SECOND}
        assert "Swap" not in me.text


async def test_nex_prompts_for_each_pick():
    async with arcade(table("nex", size=5, moves="c3,b4"), hints=HintMode.OFF) as me:
        script = [
            ("d2", "for the neutral stone"),
            ("c2", "or a stone of yours"),
            ("b4", "first click a stone of yours"),
            ("c3", "You give up c3"),
            ("c2", "second neutral"),
            ("b4", "gave up c3 for b4, c2"),
        ]
        for pick, prompt in script:
            await me.click(pick)
            await me.sees(prompt)


@pytest.mark.parametrize("key", GAMES)
async def test_every_default_board_fits_the_smallest_screen_beside_its_hints(key):
    async with arcade(table(key), hints=HintMode.OFF) as me:
        await me.sees("Hints are hidden")
        assert me.board.max_scroll_x == me.board.max_scroll_y == 0
        await me.press("a")
        await me.pilot.pause()
        assert me.text.isascii()
        assert me.board.max_scroll_x == me.board.max_scroll_y == 0


async def test_a_large_board_scrolls_with_the_cursor():
    async with arcade(table("hex", size=19), hints=HintMode.OFF) as me:
        for corner in ("s19", "a1"):
            await me.steer(corner)
            assert me.board.size.region.contains_point(me.board.offset_of(corner))
        assert me.state.timeline.moves == ("s19", "a1")


async def test_counters_out_of_reach_stay_faded_while_a_move_is_in_motion(monkeypatch):
    monkeypatch.setattr("tui.drawing.motion._STEP_SECONDS", 600)
    async with arcade(table("subtraction", heaps="9"), hints=HintMode.OFF, motion=True) as me:
        await me.type_move("a-1")
        assert me.board.shown.progress is not None
        assert me.board.shown.legal == {"a5", "a6", "a8"}


async def test_the_winning_chain_is_marked():
    async with arcade(table("hex", size=3, moves="b1 a1 b2 c1 c2 a2")) as me:
        await me.click("a3")
        assert me.board.scene.view.chain == {"b1", "b2", "a3"}
        await me.sees("The marked chain")


async def test_the_hints_of_one_position_are_never_drawn_on_the_next(monkeypatch):
    drawn, usual = [], play_board.hint_marks

    def watching(timeline, picks, analysis, *rest, **options):
        legal = set(timeline.game.moves(timeline.position))
        drawn.extend(rating.move in legal for rating in (analysis.ratings if analysis else ()))
        return usual(timeline, picks, analysis, *rest, **options)

    monkeypatch.setattr(play_board, "hint_marks", watching)
    async with arcade(table("nim"), hints=HintMode.FULL) as me:
        await me.sees("Take 2 from heap a")
        await me.click("a1")
        await me.until(lambda: me.state.timeline.ply == 1)
    assert drawn and all(drawn)


async def test_parts_are_listed_only_when_they_tell_something():
    async with arcade(table("clobber", size="5x6")) as me:
        await me.press("w")
        await me.sees("simulated games")
        assert "Each part" not in me.text
    async with arcade(table("clobber", board="xxo")) as me:
        await me.click_text("Working")
        await me.sees("Each part and its value: a1 ↑")


async def test_the_computer_pauses_before_a_reply_but_not_before_an_opening():
    async with arcade(table("nim", "human", "greedy"), hints=HintMode.OFF) as me:
        me.app.services.pace = 3600
        await me.press("S")
        await me.sees("The computer took")
        await me.type_move("a-1")
        await me.sees("The computer is thinking")
        assert me.state.timeline.ply == 2


async def test_a_key_that_cannot_act_says_why():
    async with arcade(table("hex", size=3), hints=HintMode.OFF) as me:
        await me.press("plus")
        assert "No larger board" in me.lines[-2]
        await me.type_move("b2")
        await me.press("[", "h")
        assert "for your own turn" in me.lines[-2]
