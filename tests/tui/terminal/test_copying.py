"""Where the terminal cannot copy, the text is shown for the user to select."""

import signal

import pytest

from tests.support.arcade import arcade
from tests.support.tables import table

pytest.importorskip("termios")

from tests.support.terminal import Terminal, modes_on

GAME = ("play", "hex", "--first", "human", "--second", "human", "--hints", "off", "--moves", "c3 b4")
ADVICE = "Select the text between the lines"


def test_what_was_copied_is_shown_with_the_mouse_left_to_the_terminal():
    with Terminal(*GAME) as terminal:
        terminal.wait_for("to move")
        terminal.send("vy")
        terminal.wait_for("If nothing pastes")
        in_the_app = modes_on(terminal.output)
        terminal.send("Y")
        terminal.wait_for(ADVICE)
        assert not modes_on(terminal.output) & {1000, 1003, 1049}
        terminal.send("qx")
        terminal.settle()
        before, _, after = terminal.output.rpartition(b"\x1b[?1049l")[2].partition(b"to go back.")
        assert b'"c3"' in before
        assert not after.strip()
        terminal.screen.reset()
        terminal.send("\r")
        terminal.wait_for("Export Hex")
        terminal.wait_for("k More")
        assert modes_on(terminal.output) == in_the_app


def test_an_export_is_shown_whole_and_an_exit_from_it_restores_the_terminal():
    with Terminal(*GAME) as terminal:
        terminal.wait_for("to move")
        terminal.send("v\x1b[D\x1b[DY")
        terminal.wait_for(ADVICE)
        shown = terminal.output.rpartition(b"\x1b[?1049l")[2]
        assert b"<svg" in shown
        assert b"</svg>" in shown
        terminal.process.send_signal(signal.SIGTERM)
        terminal.wait_for_exit()
        assert modes_on(terminal.output) == {7, 25}
        last_on_the_apps_screen = terminal.output.rpartition(b"\x1b[?1049h")[2].partition(b"\x1b[?1049l")[0]
        assert b"\x1b[<u" in last_on_the_apps_screen


async def test_shown_text_is_never_an_escape_sequence(monkeypatch):
    written = []
    async with arcade() as me:
        monkeypatch.setattr(me.app._driver, "write", written.append)
        me.app.show_to_select("name\tmark\r\n\x1b]0;title\x07\x9b2J\n")
    assert "\r\nname\tmark\r\n?]0;title??2J\r\n" in written[0]


async def test_the_notice_claims_no_copy_and_leads_to_the_text():
    async with arcade(table("nim")) as me:
        me.app.copy("a-1")
        await me.sees("was asked to copy")
        await me.click_text("show the")
        assert me.app.shows_text


async def test_a_click_on_a_button_is_not_typed_into_the_files_name():
    async with arcade(table("nim")) as me:
        await me.press("v", "down")
        await me.click_text("Copy to the clipboard")
        assert me.app.screen.query_one("TextField").value == "nim.json"
        assert "nim" in me.app.clipboard
