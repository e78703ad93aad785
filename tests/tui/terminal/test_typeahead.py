"""Input that arrives all at once, as over a slow link or from a paste."""

import pytest
from textual import events

from games.catalog import GAMES
from games.records import MAX_BYTES
from tests.support.arcade import arcade
from tests.support.tables import table

pytest.importorskip("termios")

from tests.support.terminal import Terminal
from tui.terminal.input_parser import InputParser


def test_a_whole_visit_in_one_write():
    with Terminal("play", "hex", "--size", "3", "--first", "human", "--second", "human") as terminal:
        terminal.wait_for("to move")
        terminal.send("/b2\r/a1\r?\x1b/c1\r")
        terminal.wait_for("Player 1 played c1")
        terminal.send("\x1b=nim(1,2)\r")
        terminal.wait_for("= *3")


async def test_keys_follow_each_change_of_screen_and_of_focus():
    async with arcade() as me:
        await me.press(
            "s", "down", "down", "down", "backspace", *"7,7", "enter", "escape", "g", "i", *"#3,a1b2", "enter"
        )
        await me.sees("Hex 3x3")
        await me.press("enter", "m", "left", "enter", "slash", *"c3", "enter")
        assert me.state.timeline.played == ("a1", "c3")
        assert me.app.settings.setups["nim"]["options"]["heaps"] == "7,7"


async def test_a_puzzles_code_can_be_typed_as_soon_as_that_is_chosen():
    async with arcade() as me:
        await me.press("l", "tab")
        await me.click_text("Choose a puzzle")
        await me.click_text("by its code")
        await me.press(*"nim-n-1.2", "enter")
        await me.sees("Puzzle: Nim 1-2")


async def test_a_pasted_move_is_a_move_and_other_text_is_no_command():
    async with arcade(table("hex", size=3)) as me:
        await me.send(events.Paste("b2\n"))
        await me.send(events.Paste("xq\n"))
        await me.sees("'xq' is not a move")
        await me.send(events.Paste("x" * 4_000_000))
        await me.sees("That is too long")
        assert (me.state.timeline.played, me.state.resigned) == (("b2",), None)


async def test_a_huge_paste_is_read_by_an_engine_and_never_drawn():
    async with arcade() as me:
        await me.press("g", "i")
        await me.send(events.Paste("x" * 4_000_000))
        await me.sees("This is not a game record")
        assert me.app.focused.value == ""
        await me.send(events.Paste(f"(;GM[11]SZ[4]{' ' * 4_000_000};B[a1])"))
        await me.sees("Hex 4x4")


def parsed(*reads):
    parser = InputParser(lambda: False)
    return [getattr(it, "key", None) or (it.text,) for data in reads for it in parser.feed(data)]


def test_a_paste_and_the_keys_round_it_may_be_split_anywhere():
    data = "a\x1bq\x1b[200~x\x1by\nz\x1b[201~\x1b[Ab"
    wanted = ["a", "escape", "q", ("x\x1by\nz",), "up", "b"]
    for cut in range(len(data)):
        assert parsed(data[:cut], data[cut:]) == wanted, cut


def test_no_more_of_a_paste_is_kept_than_a_record_may_have():
    [(text,)] = parsed("\x1b[200~", *["x" * 1_000_000] * 20, "\x1b[201~")
    assert len(text) == MAX_BYTES + 1


LARGEST = {"hex": 19, "y": 19, "havannah": 10, "pex": 12, "atoll": 19, "nex": 13, "tactix": 8, "clobber": 10}


@pytest.mark.parametrize("key", GAMES)
async def test_no_word_is_broken_in_the_narrowest_panel(key):
    options = {"size": LARGEST[key]} if key in LARGEST else {}
    async with arcade(table(key, **options), size=(64, 24)) as me:
        await me.until(lambda: me.app.screen.view.hint.analysis is not None)
        await me.rest()
        for widget in me.app.screen.query("Players, HintPanel"):
            area = widget.region
            shown = " ".join(line[area.x : area.right] for line in me.lines[area.y : min(area.bottom, 20)])
            assert set(shown.split()) <= set(widget._text(widget.size.width).plain.split())
        game, position = me.state.timeline.game, me.state.timeline.position
        assert all(word in me.text for word in game.goal(position, position.to_move).split())
