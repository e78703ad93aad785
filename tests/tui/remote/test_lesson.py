"""A lesson over real SSH: homework, the desk, fair play and a tournament."""

import csv
import io

import pytest

pytest.importorskip("termios")

from tests.support.ssh import new_key, serving, visiting
from tui.cli import main

MENU = "Heap games"
F2, F5, F7, ESCAPE = "\x1bOQ", "\x1b[15~", "\x1b[18~", "\x1b"
HOMEWORK = 'title = "=Week 1"\n[[question]]\nkind = "win"\ngame = "nim --heaps 1,2"\nhelp = false\n'


async def test_a_lesson(tmp_path, capsys):
    teachers, anns = new_key(), new_key()
    (tmp_path / "keys").write_bytes(teachers.export_public_key())
    (tmp_path / "w.toml").write_text(HOMEWORK)
    async with (
        serving("--teacher-keys", tmp_path / "keys", "--homework", tmp_path / "w.toml") as server,
        visiting(server.port, "miss", teachers) as teacher,
        visiting(server.port, "ann", anns) as ann,
        visiting(server.port, "ann", anns) as other_window,
    ):
        await other_window.sees(MENU)
        await other_window.do("=", "Notation")
        await ann.sees("H Homework")
        assert "Desk" not in ann.text
        await ann.do(F5 + "H", "0 of 1 solved")
        await ann.do("\r", "Open it")
        await ann.do("\r", "no help here")
        await other_window.sees(MENU)
        await other_window.do("=", "calculator is closed")

        await teacher.sees(MENU)
        await teacher.do(F5, "=Week 1 (1 of 1)")
        await teacher.do("\r", "You are watching")
        await ann.type_move("a-1", "Not this time")
        await teacher.sees("wins")
        await teacher.do(ESCAPE, "Q1 (1 of 1)")
        await teacher.do(F2, "New name")
        await teacher.do("Anne\r", "Anne  ")
        await teacher.do("M", "Notice")
        await teacher.do("[b]Pens down\r", "Wrong at first")
        await ann.sees("[b]Pens down")
        await ann.do("x", "It earns nothing")
        await ann.do("\r", "Given up")
        await ann.do(ESCAPE, "given up")
        await teacher.do(F7, "Set it up")
        await teacher.do("\r", "Puzzle code")
        await teacher.do(F7, "has been sent")
        await ann.sees("Player 1")
        await ann.sees("unsafe to leave (N)")
        await teacher.do(ESCAPE, "Wrong at first")
        await teacher.do("h", "Turn hints on")
        await ann.until(lambda: "unsafe to leave (N)" not in ann.text)

        await teacher.do("n", "Swiss rounds")
        await teacher.do("\r", "Waiting for players")
        await teacher.do("z", "Round 1")
        for guest in (ann, other_window, teacher):
            await guest.sees("Round 1, game 1")
            await guest.sees("3:00")
        await ann.do("x", "Resign this game?")
        await ann.do("\r", "miss wins")
        await teacher.do(F5, "Wrong at first")
        await teacher.do("\x1b[3~", "Remove Anne?")
        await teacher.do("\r", "removed")
        await ann.sees("asked you to leave")
        async with visiting(server.port, "ann", anns) as again:
            await again.sees("asked you to leave")
    assert main(["serve", "--export-homework", "-"]) == 0
    heading, *rows = csv.reader(io.StringIO(capsys.readouterr().out))
    assert heading[:7] == ["name", "guest", "solved", "out of", "q1", "q1 tries", "q1 help"]
    assert [[it[0], *it[2:7]] for it in rows] == [["Anne", "0", "1", "given up", "1", "0"]]
