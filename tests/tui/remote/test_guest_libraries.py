"""What the server does to its guests' libraries: reading changes nothing, and no finished game is lost."""

import sqlite3
from contextlib import closing

import pytest

from tests.support.club import Room
from tui.cli import main
from tui.homework.file import read_homework
from tui.remote.guests import Guest, GuestBook
from tui.remote.messages import Ask, Wish
from tui.storage.database import MIGRATIONS, Database
from tui.storage.home import Home

HOMEWORK = read_homework('title = "t"\n[[question]]\nkind = "win"\ngame = "nim"', "t.toml")


@pytest.fixture
def hosting(home):
    """Ann has a library of version 0.1, Bob a damaged one, and Cy none."""
    book = GuestBook(home / "hosting")
    for name in ("ann", "bob", "cy"):
        book.sign(Guest(name, name))
    with closing(sqlite3.connect(book.folder("ann") / "games.sqlite3", isolation_level=None)) as library:
        library.execute("PRAGMA journal_mode = WAL")
        for statement in MIGRATIONS[0]:
            library.execute(statement)
        library.execute("PRAGMA user_version = 1")
        library.execute("INSERT INTO progress VALUES ('lesson', 'nim-sum', 0)")
    (book.folder("bob") / "games.sqlite3").write_text("This is no database." * 100)
    return home / "hosting"


def guests_files(hosting):
    return {path: path.read_bytes() for path in hosting.glob("guests/*/*")}


def test_exports_and_a_servers_start_change_nothing(hosting, capsys, caplog):
    before = guests_files(hosting)
    Room(hosting, homework=[HOMEWORK])
    for flag in ("--export-homework", "--export-csv"):
        assert main(["serve", flag, "-"]) == 0
    assert "ann,ann,lesson,nim-sum" in capsys.readouterr().out
    assert "bob cannot be read" in caplog.text
    assert guests_files(hosting) == before


def test_a_finished_game_that_cannot_be_stored_is_tried_again(tmp_path, monkeypatch):
    room = Room(tmp_path, "ann", "bob")
    table = room.start()
    with monkeypatch.context() as patch:
        patch.setattr(Database, "write", lambda *arguments: None)
        room.say("bob", Ask(table, Wish.RESIGN))
        room.leave("ann")
        room.leave("bob")
        room.wait(30)
    room.wait(30)
    for name in ("ann", "bob"):
        home = Home(GuestBook(tmp_path).folder(name), read_only=True)
        assert len(home.library.entries()) == 1
        home.database.close()
    assert not list(tmp_path.glob("tables/*"))
