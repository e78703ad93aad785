"""The first minute, endings, ladders, the timed run and the settings, through the real screens."""

import json
from dataclasses import replace
from datetime import date

import pytest
from textual import events

from ai.analyse import analyse
from games.game import Side
from games.records.clock import Clock
from games.timeline import Timeline
from tests.support.arcade import arcade
from tests.support.tables import table
from tui.drawing.palettes import STONE_SETS
from tui.practice import puzzles
from tui.screens import menu
from tui.storage.home import Home


async def win(me):
    while me.state.result is None:
        await me.type_move(analyse(me.state.timeline.cut()).best)
        await me.my_turn()


async def test_a_newcomer_moves_at_the_second_click_and_is_offered_that_game_again():
    async with arcade() as me:
        await me.click_text("start here")
        await me.sees("Click a counter to take it")
        await me.sees("Make the last move, and you win.")
        await me.click("a2")
        assert me.state.timeline.moves[0] == "a-2"
    async with arcade() as me:
        await me.sees("Continue Nim")
        assert "start here" not in me.text
        await me.press("enter")
        await me.click_text("Continue it")
        assert me.state.timeline.moves[0] == "a-2"
        await me.press("escape", "enter")
        await me.click_text("New game")
        assert me.state.timeline.moves == ()


async def test_a_level_won_unaided_earns_a_star_and_leads_to_the_next():
    async with arcade() as me:
        await me.press("enter")
        await me.sees("proved")
        await me.press("h")
        await me.sees("That costs this level's star.")
        await win(me)
        await me.sees("You earn a star.")
        await me.sees("moves kept the win.")
        await me.click_text("Next level")
        await me.sees("level 2 of 5")
        assert me.state.seats[1].player == "best"
        await me.press("escape")
        await me.sees("★☆☆☆☆")
        await me.sees("Enter plays level 2.")


@pytest.mark.parametrize("keys", ["h h", "d enter escape", "m enter escape"])
async def test_being_shown_a_move_forfeits_the_star_even_after_a_restart(keys, home):
    async with arcade() as me:
        await me.press("enter")
        await me.type_move("a-2")
        await me.my_turn()
        await me.sees("proved")
        await me.press(*keys.split())
        await me.sees("no star")
    async with arcade() as me:
        await me.press("o")
        await me.sees("level 1 of 5 · no star")
        await win(me)
    assert Home(home).progress.done("rung") == []


@pytest.mark.parametrize("keys", ["H H", "m escape", "comma down down down down right right escape"])
async def test_neither_hiding_hints_nor_declining_the_review_costs_the_star(keys):
    async with arcade() as me:
        await me.press("enter")
        await me.sees("proved")
        await me.press(*keys.split())
        await win(me)
        await me.sees("You earn a star.")


async def test_an_unaided_try_still_counts_after_a_restart(home):
    async with arcade() as me:
        await me.press("enter")
        await me.type_move("a-2")
        await me.my_turn()
    async with arcade() as me:
        await me.press("o")
        await win(me)
    assert Home(home).progress.done("rung") == ["nim/1"]


async def test_a_loss_names_the_move_that_lost_and_keeps_the_board_in_sight():
    async with arcade(table("nim", second="best", heaps="1,2")) as me:
        await me.type_move("b-2")
        await me.sees("Not this time.")
        await me.sees("One move let it go: Move 1: you took 2 from b. It turned at move 1.")
        assert me.text.count("The computer wins") == 1
        assert me.board.region.width > 40 and "×" in me.text
        assert "Next level" not in me.text
        await me.click_text("Menu")
        await me.sees("Heap games")


async def test_the_next_level_of_an_ordinary_game_keeps_its_rules():
    async with arcade(table("nim", second="medium", heaps="4")) as me:
        await me.type_move("a-4")
        await me.press("N")
        assert (me.state.seats[1].player, me.state.timeline.position.heaps) == ("hard", (4,))


async def test_a_timed_run_keeps_the_best_score(home):
    async with arcade() as me:
        await me.press("W", "enter")
        sprint = me.app.screen.sprint
        rows = set()
        for right in (True, True, False, False, False):
            await me.until(lambda: sprint.quiz)
            await me.pilot.pause()
            rows.add(me.app.screen.query_one("Buttons").region.y)
            wins = analyse(Timeline.of(sprint.quiz.game)).outcome == "win"
            await me.click_text("The one to move" if wins == right else "The other")
            if not right:
                await me.sees("No: the one to move wins. Take" if wins else "No: the one to move loses. ")
                if not sprint.over:
                    await me.click_text("Go on")
        assert len(rows) == 1
        await me.sees("You scored 2.")
        await me.sees("new best")
        await me.click_text("Play a miss")
        await me.sees("proved")
    async with arcade() as me:
        await me.sees("best run 2")


async def test_the_daily_puzzle_extends_the_streak(home, monkeypatch):
    day = next(it for it in map(date.fromordinal, range(740_000, 740_011)) if it.toordinal() % 11 == 0)
    for screen in (menu, puzzles):
        monkeypatch.setattr(screen, "today", lambda: day)
    Home(home).progress.mark("daily", date.fromordinal(day.toordinal() - 1).isoformat())
    async with arcade() as me:
        await me.sees("streak 1")
        await me.click_text("D Daily")
        await me.sees("Find the winning move")
        await me.sees(me.state.timeline.game.how_to_win)
        while me.state.result is None:
            ply = me.state.timeline.ply
            await me.type_move(analyse(me.state.timeline).best)
            await me.until(lambda: me.state.timeline.ply > ply and not me.state.computer_to_move)  # noqa: B023
        await me.sees("Your streak is 2 days.")
        await me.press("escape")
        await me.sees("Daily streak 2")


async def test_settings_take_effect_at_once_and_are_kept(home):
    async with arcade(table("hex", size=3, moves="b2")) as me:
        await me.sees("Red cannot stop Blue")
        flat = dict(me.board.canvas.centres)
        await me.press("comma")
        for choice in ("black-white", "diamond", "10s"):
            await me.click_text(choice)
        await me.press("escape")
        await me.sees("White cannot stop Black")
        assert "Blue" not in me.text and me.app.services.thinking_seconds == 10
        assert (
            me.board.canvas.centres["a1"][1] == me.board.canvas.centres["c3"][1]
            and flat["a1"][1] < flat["c3"][1]
        )
        await me.press("question_mark")
        await me.sees("Black")
    stored = json.loads((home / "settings.json").read_text())
    assert (stored["stones"], stored["orientation"], stored["thinking"]) == ("black-white", "diamond", 10)
    assert Home(home).settings.current.stones in STONE_SETS


async def test_without_colour_the_sides_are_black_and_white(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with arcade(table("hex", size=3, moves="b2")) as me:
        await me.sees("White cannot stop Black")


@pytest.mark.parametrize(("key", "size"), [("hex", 19), ("y", 19), ("havannah", 10), ("pex", 8)])
async def test_the_largest_boards_fit_the_smallest_terminal(key, size):
    async with arcade(table(key, size=size), hints="off") as me:
        await me.type_move(next(me.state.timeline.game.moves(me.state.timeline.position)))
        await me.sees("played a1")
        assert me.board.max_scroll_x == me.board.max_scroll_y == 0


async def test_the_cell_under_the_pointer_is_named():
    async with arcade(table("pex", moves="b2y"), hints="off") as me:
        await me.hover("b2y")
        await me.sees("This is b2y.")
        await me.hover("a7y")
        await me.sees("would play a7y.")


async def test_a_click_ends_any_motion_and_is_not_lost():
    async with arcade(table("nim"), motion=True) as me:
        await me.click("a3", "c5")
        assert me.state.timeline.moves == ("a-1", "c-1")
        await me.until(lambda: me.board.shown == me.board.scene)


async def test_sigma_says_what_became_of_the_heaps():
    async with arcade(table("sigma", moves="b+d,b-1")) as me:
        await me.sees("4,4,4,4 became 4,8,4, then 4,7,4.")


async def test_on_a_narrow_screen_a_lesson_gets_the_rows_that_its_board_leaves():
    async with arcade(size=(45, 30)) as me:
        await me.press("l", "enter")
        await me.sees(" ".join(me.app.screen.view.notes[0].text.split()))


async def test_the_heaps_above_a_split_stay_where_they_are():
    async with arcade(table("sigma"), size=(160, 50)) as me:
        before = me.board.offset_of("a1")
        await me.type_move("d/2,b-1")
        await me.sees("then 4,3,4,2,2")
        assert me.board.offset_of("a1") == before


async def test_a_large_clobber_stone_that_is_picked_shows_what_it_can_capture(monkeypatch):
    monkeypatch.setenv("COLORTERM", "truecolor")
    async with arcade(table("clobber"), size=(120, 40), hints="off") as me:
        await me.click("a6")
        await me.until(lambda: "▶" in me.text and "▼" in me.text)


async def test_the_bell_warns_of_low_time_between_two_people(monkeypatch):
    rung = []
    monkeypatch.setattr("textual.app.App.bell", lambda app: rung.append(app))
    at = table("nim")
    at.state = replace(at.state, clock=Clock.of("1+0").with_more(Side.SECOND, -51))
    async with arcade(at) as me:
        assert not rung
        await me.type_move("a-1")
        await me.until(lambda: rung)


async def test_a_pasted_move_can_be_finished_by_typing_and_the_footer_offers_no_key_that_would_be_typed():
    async with arcade(table("hex"), size=(160, 50), hints="off") as me:
        await me.send(events.Paste("c1"))
        await me.until(lambda: "k More" not in me.lines[-1])
        await me.press("0", "enter")
        await me.sees("played c10")
        await me.sees("k More")


async def test_the_marks_of_a_proof_go_when_the_card_replaces_its_words():
    async with arcade(table("hex", size=5, moves="c3")) as me:
        await me.until(lambda: me.board.scene.hints.guarantee)
        await me.press("x", "enter")
        await me.sees("resigned")
        assert me.board.scene.hints.guarantee is None


async def test_the_whole_menu_fits_the_smallest_screen_beside_an_unfinished_game():
    async with arcade(table("hackenbush")) as me:
        await me.type_move("a1")
    async with arcade() as me:
        await me.sees("Continue Hackenbush")
        await me.until(lambda: me.app.screen.query_one("Shelves").max_scroll_y == 0)
        assert me.shows("Daily streak") and me.text.count("Library") == 1
