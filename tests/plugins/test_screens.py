"""Plug-ins on the real screens, with a real engine, and for a guest."""

import pytest

from ai.worker import Engine
from games.catalog import create
from tests.plugins.test_checking import LESSON
from tests.support.arcade import arcade
from tests.support.plugins import CRAM, SPLITS, TOADS, TRIANGLE, install, load_unchecked
from tests.support.tables import table
from tui.screens.editor import EditorScreen
from tui.storage.home import Home
from tui.table.services import CoachMode

LATE_FAULT = CRAM.replace(
    "        for square in", "        assert board.signs.count('.') < 4\n        for square in"
)


@pytest.mark.parametrize("text", [CRAM, TOADS, SPLITS, TRIANGLE], ids=["grid", "strip", "heaps", "hexagons"])
async def test_a_whole_game_is_played_from_the_menu_with_the_mouse(home, text):
    [kind] = load_unchecked(*install(home, mine=text))
    async with arcade(engine=Engine(), last_game=kind.key, coach=CoachMode.OFF) as me:
        await me.sees("Your games")
        await me.press("question_mark")
        await me.sees(f"The rules of {kind.title}")
        await me.press("escape", "enter")
        await me.sees("level 1 of 5")
        while me.state.result is None:
            await me.my_turn()
            timeline = me.state.timeline
            if timeline.winner is None:
                await me.click(*next(timeline.game.moves(timeline.position)).split("-"))
                await me.until(lambda before=timeline: me.state.timeline != before)
        await me.press("m")
        await me.sees(me.app.screen_stack[-2].table.state.timeline.moves[0])
    assert [entry.game for entry in Home(home).library.entries()] == [kind.key]


async def test_it_has_the_editor(examples):
    async with arcade(engine=Engine()) as me:
        await me.app.push_screen(EditorScreen(create("cram", size="4x1")))
        await me.sees("Grundy value is 2")
        await me.click("d1")
        await me.sees("Grundy value is 1")


@pytest.mark.parametrize("how", ["click", "type", "hover", "tree"])
async def test_a_fault_in_play_costs_neither_the_arcade_nor_the_game(home, how):
    load_unchecked(*install(home, mine=LATE_FAULT))
    async with arcade(table("cram"), engine=Engine()) as me:
        await me.click("a1", "b1")
        if how == "click":
            await me.click("a2", "b2")
        elif how == "type":
            await me.type_move("a2-b2")
        elif how == "hover":
            await me.sees("There is no hint here")
            await me.click("a2")
            await me.hover("b2")
        else:
            await me.press("d")
        await me.sees("mine.py, line")
        await me.press("escape", "escape", "escape", "escape")
        await me.sees("Heap games")
        await me.press("up", "up", "up", "up", "enter")
        await me.sees("level 1 of 5")
    [entry] = Home(home).library.entries("cram")
    assert Home(home).library.load(entry.id)[0].timeline.moves[0] == "a1-b1"


async def test_a_teachers_lesson_is_taken_in_learn(home, examples):
    load_unchecked(*install(home, mirrors_toml=LESSON.replace("and then copy", "[bold]now\\u001b[2J")))
    async with arcade(engine=Engine()) as me:
        await me.press("l", "tab", "up")
        await me.sees("Your lessons")
        await me.press("enter")
        await me.sees("Take the middle, [bold]now?[2J.")
        await me.click("b1", "b2")
        await me.until(lambda: me.state.timeline.ply == 2)
        await me.click(*next(me.state.timeline.game.moves(me.state.timeline.position)).split("-"))
        await me.until(lambda: me.app.home.progress.done("lesson") == ["own/mirrors"])


async def test_a_guest_plays_it_against_the_servers_engine(home):
    pytest.importorskip("termios")
    from tests.support.ssh import new_key, serving, visiting

    install(home, toads=TOADS)
    async with serving() as server, visiting(server.port, "ann", new_key()) as ann:
        await ann.sees("Heap games")
        await ann.do("=", "Calculator")
        await ann.do("toads(T.TFF)\r", "Left wins")
