"""Sums, Grundy tables, pictures and the editors of the classics, through the real screens."""

import pytest

from games.catalog import create
from tests.support.arcade import arcade
from tests.support.tables import table
from tui.screens.editor import EditorScreen


async def test_a_sum_is_built_with_the_mouse_and_played():
    async with arcade(last_game="sum") as me:
        await me.press("s")
        await me.click_text("Build the sum")
        await me.click_text("Remove")
        await me.click_text("Negate")
        await me.click_text("Kayles")
        await me.click_text("Edit")
        await me.click("b2")
        await me.click_text("Done")
        await me.click_text("{2|0}")
        await me.click_text("Done")
        await me.click_text("Play ")
        assert me.state.timeline.game.of == "- clobber(xxo) - domineering(oo/oo) + kayles(10,1) + {2|0}"
        await me.click_text("Working")
        await me.sees("= sum")


async def test_the_calculator_keeps_names_and_plays_a_difference():
    async with arcade() as me:
        await me.press("equals_sign", *"G := {2|0}", "enter")
        await me.sees("thermograph")
        await me.press(*"G ? nim(1)", "enter")
        await me.sees("is greater")
        await me.press("f3")
        assert me.state.timeline.game.of == "{2|0} - nim(1)"
        await me.click("p1:l1")
        assert me.state.timeline.moves[0] == "p1:l1"


async def test_the_grundy_table_shows_the_mex_behind_a_value():
    async with arcade() as me:
        await me.press("l", "end")
        await me.click_text("Grundy tables")
        await me.sees("period 12 from heap 71")
        await me.click_text("1,3,4")
        await me.sees("period 7 from heap 0")
        await me.press("down", "down", "down", "left")
        await me.sees("5 can become 4 (2), 2 (0), 1 (1).")
        await me.sees("mex{0,1,2} = 3")
        await me.press("up", "up", "x")
        await me.sees("Takes must be")


async def test_a_key_on_the_board_writes_a_picture(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with arcade(table("chomp")) as me:
        await me.sees("proved")
        await me.press("v")
        await me.click_text("TikZ")
        await me.click_text("marked")
        await me.press("enter")
        await me.sees("Saved as")
    assert "proved to win" in (tmp_path / "chomp.tex").read_text()


@pytest.mark.parametrize(
    ("game", "picks", "term"),
    [
        (create("subtraction", heaps="5"), ["a7", "b2"], "subtraction(1,3,4;7,2)"),
        (create("kayles", heaps="5", code="0.07"), ["a4"], "octal(0.07;3)"),
        (create("wythoff", heaps="3,4"), ["5,2"], "wythoff(5,2)"),
        (create("chomp", rows="3,2"), ["b3", "c1"], "chomp(2,2,2)"),
        (create("domineering", size="2"), ["b2"], "domineering(o./oo)"),
        (create("hackenbush", trees="br"), ["+a1", "a2", "+"], "hackenbush(b(g,b),b)"),
    ],
)
async def test_each_classic_can_be_edited(game, picks, term):
    async with arcade() as me:
        edits = []
        await me.app.push_screen(EditorScreen(game), edits.append)
        await me.sees("proved")
        await me.click(*picks)
        await me.sees("Puzzle code")
        await me.press("escape")
    assert edits[0].as_term == term
