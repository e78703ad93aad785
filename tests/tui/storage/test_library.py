"""Autosave and the library, through the store and through the screens."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest
from textual import events

from games.catalog import create
from games.records import Record, read_record
from games.timeline import Timeline
from tests.support.arcade import arcade
from tests.support.tables import table
from tui.storage.autosave import Autosave
from tui.storage.database import uri_of
from tui.storage.home import Home
from tui.storage.library import imported_row
from tui.table.records import record_of, state_of
from tui.table.services import HintMode
from tui.table.table import Table


def saving(home, *arguments, **options):
    at = table(*arguments, **options)
    Autosave(home.library, at)
    return at


def play(at, moves):
    for move in moves.split():
        at.play(at.state.timeline.to_move, move)


def stored(folder):
    library = Home(folder).library
    return [
        (" ".join(library.load(entry.id)[0].timeline.played), entry.status) for entry in library.entries()
    ]


def test_a_game_keeps_one_row_and_a_new_game_gets_another(home):
    at = saving(Home(home), "nim", "human", "easy", heaps="1,2")
    assert stored(home) == []
    play(at, "b-1 a-1 b-1")
    at.play_again()
    play(at, "a-1")
    assert stored(home) == [("a-1", "unfinished"), ("b-1 a-1 b-1", "won")]


def test_going_back_into_a_finished_game_keeps_its_result_once(home):
    at = saving(Home(home), "nim", "human", "easy", heaps="1,2")
    play(at, "a-1 b-2")
    at.undo()
    assert stored(home) == [("", "unfinished"), ("a-1 b-2", "lost")]
    at.redo()
    assert stored(home) == [("a-1 b-2", "lost")]
    at.undo()
    play(at, "b-1 a-1 b-1")
    assert Home(home).library.tallies() == [("nim", "easy", 1, 1, 0)]


def test_playing_on_from_an_earlier_move_keeps_the_first_line(home):
    at = saving(Home(home), "nim")
    play(at, "a-1 b-1 c-1")
    at.play_on_from(at.state.timeline.at(1))
    play(at, "c-5")
    assert [moves for moves, _ in stored(home)] == ["a-1 c-5", "a-1 b-1 c-1"]


def test_two_copies_that_continue_one_game_both_keep_their_moves(home):
    play(saving(Home(home), "nim"), "a-1")
    tables = []
    for library in (Home(home).library, Home(home).library):
        record, slot = library.load(library.to_continue().id)
        tables.append(Table(state_of(record)))
        Autosave(library, tables[-1], slot)
    play(tables[0], "b-1")
    play(tables[1], "c-1")
    play(tables[0], "b-1")
    assert {moves for moves, _ in stored(home)} == {"a-1 b-1 b-1", "a-1 c-1"}


@pytest.mark.parametrize(
    "damage", [lambda data: b"not a database" * 99, lambda data: data[:4096] + b"\xff" * 20000]
)
def test_a_damaged_database_is_set_aside(home, damage):
    first = Home(home)
    play(saving(first, "nim"), "a-1")
    first.database.close()
    damaged = damage(first.database.path.read_bytes())
    first.database.path.write_bytes(damaged)
    second = Home(home)
    play(saving(second, "nim"), "b-1")
    kept = home / "games.sqlite3.damaged-1"
    assert kept.read_bytes() == damaged
    assert [str(kept) in notice for notice in second.notices] == [True]
    assert stored(home) == [("b-1", "unfinished")]


def edit_by_hand(folder, statement, *values):
    with closing(sqlite3.connect(folder / "games.sqlite3")) as connection, connection:
        return connection.execute(statement, values).fetchall()


def test_a_query_that_fails_is_not_taken_for_damage(home):
    mine = Home(home)
    play(saving(mine, "nim"), "a-1")
    assert mine.database.read(lambda db: db.execute("SELECT missing FROM games")) is None
    assert ["no such column" in notice for notice in mine.notices] == [True]
    assert [path.name for path in home.iterdir()] == ["games.sqlite3"]
    assert stored(home) == [("a-1", "unfinished")]


@pytest.mark.parametrize("value", ["'soon'", "x'ff00'", "CAST(x'ff' AS TEXT)", "1e300", "-5"])
async def test_a_bad_value_costs_its_own_row_at_most(home, value):
    mine = Home(home)
    columns = (
        "id",
        "revision",
        "updated",
        "game",
        "title",
        "players",
        "opponent",
        "status",
        "plies",
        "record",
    )
    for row, column in enumerate(columns, 1):
        play(saving(mine, "nim", "human", "easy", heaps="1"), "a-1")
        edit_by_hand(home, f"UPDATE games SET {column} = {value} WHERE rowid = ?", row)
    play(saving(mine, "coins"), "1")
    async with arcade() as me:
        await me.sees("Continue Coins")
        await me.press("g")
        await me.sees("Library: 11 games")
        await me.sees("damaged")
        await me.press(*["down"] * len(columns), "escape", "I")
        await me.sees("Won-lost-drawn")


def test_games_are_saved_where_there_is_no_shared_memory(tmp_path, monkeypatch):
    """As on a network share. SQLite's dot-file locks cannot give it either."""
    shutil.copy(Path(__file__).parents[2] / "data" / "games-v1.sqlite3", tmp_path / "games.sqlite3")
    assert edit_by_hand(tmp_path, "PRAGMA journal_mode = WAL") == [("wal",)]
    connect = sqlite3.connect

    def on_a_share(path, **options):
        return connect(f"file:{path}?vfs=unix-dotfile", **options | {"uri": True})

    monkeypatch.setattr(sqlite3, "connect", on_a_share)
    for folder, games in ((tmp_path, 3), (tmp_path / "new", 1)):
        mine = Home(folder)
        play(saving(mine, "nim"), "a-1")
        assert (len(stored(folder)), mine.notices) == (games, [])


def test_a_folder_may_have_any_name(tmp_path):
    assert uri_of(PureWindowsPath(r"\\school\home\a b")) == "file:////school/home/a%20b"
    assert uri_of(PureWindowsPath(r"C:\x")) == "file:///C%3A/x"
    folder = tmp_path / "50% #1?"
    play(saving(Home(folder), "nim"), "a-1")
    with closing(sqlite3.connect(uri_of(folder / "games.sqlite3"), uri=True)) as connection:
        assert connection.execute("SELECT title FROM games").fetchall() == [("Nim 3-4-5",)]


def test_a_newer_database_is_left_untouched(tmp_path):
    with closing(sqlite3.connect(tmp_path / "games.sqlite3")) as connection:
        connection.execute("PRAGMA user_version = 99")
    before, home = (tmp_path / "games.sqlite3").read_bytes(), Home(tmp_path)
    play(saving(home, "nim"), "a-1 b-1")
    assert (tmp_path / "games.sqlite3").read_bytes() == before
    assert ["newer" in notice for notice in home.notices] == [True]


def test_a_full_disk_is_reported_once_and_saving_resumes(home, monkeypatch):
    mine = Home(home)
    at = saving(mine, "nim")
    play(at, "a-1")

    def full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    with monkeypatch.context() as patch:
        patch.setattr("tui.storage.library._remove", full)
        play(at, "b-1 b-1")
    play(at, "c-1")
    assert ["disk is full" in notice for notice in mine.notices] == [True]
    assert stored(home) == [("a-1 b-1 b-1 c-1", "unfinished")]


def test_a_database_of_version_1_opens(tmp_path):
    shutil.copy(Path(__file__).parents[2] / "data" / "games-v1.sqlite3", tmp_path / "games.sqlite3")
    assert stored(tmp_path) == [("b1 swap c3", "unfinished"), ("b-1 a-1 b-1", "won")]
    assert Home(tmp_path).library.tallies() == [("nim", "easy", 1, 0, 0)]


async def test_play_goes_on_where_nothing_can_be_saved(home):
    home.touch()
    async with arcade(table("nim"), hints=HintMode.OFF) as me:
        await me.click("a1")
        await me.sees("Games cannot be saved")
        assert me.state.timeline.moves == ("a-3",)


async def test_continue_brings_back_the_position_and_the_opponent():
    async with arcade(table("hex", "greedy", "human", size=5), hints=HintMode.OFF) as me:
        await me.my_turn()
        left = me.state
    async with arcade() as me:
        await me.click_text("Continue")
        assert (me.state.timeline, me.state.seats) == (left.timeline, left.seats)


async def test_filter_record_copy_and_delete(home):
    mine = Home(home)
    play(saving(mine, "nim", "human", "hard", heaps="1"), "a-1")
    play(saving(mine, "coins"), "2 3")
    async with arcade() as me:
        await me.click_text("Library")
        await me.sees("Library: 2 games")
        await me.press("v")
        await me.click_text("Copy to the clipboard")
        assert read_record(me.app.clipboard).timeline.moves == ("2", "3")
        await me.press("escape", "escape", "I")
        await me.sees("1-0-0 against hard")
        await me.press("escape", "g")
        await me.press("tab", "right")
        await me.sees("Library: one game")
        await me.press("delete", "escape")
        assert len(stored(home)) == 2
        await me.press("delete", "enter")
        await me.sees("No game matches.")
    assert stored(home) == [("2 3", "unfinished")]


async def test_import_shows_names_as_text_and_export_round_trips(home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with arcade() as me:
        await me.press("g", "i")
        me.app.post_message(events.Paste("(;GM[11]SZ[5]\n;B[a1];W[a1])"))
        await me.sees("Move 2")
        assert stored(home) == []
        me.app.post_message(events.Paste("(;GM[11]SZ[5]PB[[b\\]A\x1bc]\r;B[a1];W[b2])"))
        await me.sees("[b]A?c")
        await me.press("v", "right", "right", "enter")
        await me.sees("Saved as")
        await me.press("enter")
        await me.sees("Replace it?")
        (tmp_path / "hex.sgf").write_text("older")
        await me.press("escape")
        assert (tmp_path / "hex.sgf").read_text() == "older"
        await me.press("enter")
        await me.click_text("enter Replace it")
        await me.sees("Saved as")
        await me.press("escape", "i", *"hex.sgf", "enter")
        await me.sees("That game is already here.")
        await me.press("enter")
        await me.sees("[b]A?c to move")
    assert stored(home) == [("a1 b2", "unfinished")]


async def test_ten_thousand_games(home):
    mine = Home(home)
    mine.library.save(record_of(table("nim", moves="a-1").state))
    copy = """WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < 9999)
        INSERT INTO games
        SELECT i, 1, i, game, 'Game ' || i, players, opponent, status, plies, record FROM n, games"""
    mine.database.write(lambda connection: connection.execute(copy))
    async with arcade() as me:
        await me.press("g")
        await me.sees("10,000 games")
        await me.press("end")
        await me.until(lambda: any(line.startswith(">") and "Game 1 " in line for line in me.lines))


@pytest.fixture
def library_of_version_1(home):
    home.mkdir()
    shutil.copy(Path(__file__).parents[2] / "data" / "games-v1.sqlite3", home / "games.sqlite3")
    edit_by_hand(home, "INSERT INTO progress VALUES ('lesson', 'mirror', 1)")
    edit_by_hand(home, "PRAGMA journal_mode = WAL")
    return home / "games.sqlite3"


@pytest.mark.parametrize("read_only", [False, True])
def test_a_library_of_version_1_opens_whole(home, library_of_version_1, read_only):
    before = library_of_version_1.read_bytes()
    mine = Home(home, read_only=read_only)
    assert [entry.plies for entry in mine.library.entries()] == [3, 3]
    assert "mirror" in mine.progress.done("lesson")
    assert set(mine.progress.done("met")) == {"nim", "hex"}
    mine.progress.stand("sprint", "nim", "7")
    mine.database.close()
    assert (library_of_version_1.read_bytes() == before) == read_only
    assert list(home.iterdir()) == [library_of_version_1]
    assert Home(home).progress.standings("sprint") == ({} if read_only else {"nim": "7"})


@pytest.mark.posix
@pytest.mark.parametrize("journal", ["WAL", "DELETE"])
def test_a_library_of_version_1_shows_its_games_on_a_full_disk(home, library_of_version_1, journal):
    edit_by_hand(home, f"PRAGMA journal_mode = {journal}")
    program = (
        "import resource; from tui.storage.home import Home; from tui.storage.folders import data_folder;"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0));"
        "print(len(Home(data_folder()).library.entries()))"
    )
    assert subprocess.check_output([sys.executable, "-B", "-c", program], text=True) == "2\n"


async def test_trying_a_move_in_an_imported_game_makes_a_copy(home):
    text = "(;FF[4]GM[11]SZ[5]PB[Ann]PW[Ben];B[a1];W[b2];B[c3];W[d4])"
    Home(home).library.keep_imported([imported_row(read_record(text))])
    async with arcade(hints=HintMode.OFF) as me:
        await me.press("g", "enter", "u", "r")
        assert stored(home) == [("a1 b2 c3 d4", "unfinished")]
        await me.press("u", "u", "u")
        await me.type_move("e5")
    assert stored(home) == [("a1 e5", "unfinished"), ("a1 b2 c3 d4", "unfinished")]


async def test_playing_on_from_an_analysis_leaves_it_as_it_was(home):
    Home(home).library.save(Record(Timeline.of(create("nim"), ["a-1"])), analysis=True)
    async with arcade() as me:
        me.app.services.hints_allowed = False
        await me.press("g", "enter")
        await me.type_move("b-1")
    assert stored(home) == [("a-1 b-1", "unfinished"), ("a-1", "analysis")]


async def test_a_long_game_is_read_only_where_the_highlight_rests(home, monkeypatch):
    for note in ("first", "second", "third"):
        Home(home).library.save(Record(Timeline.of(create("nim"), ["a-1"]), comment=f"{note} " * 5000))
    monkeypatch.setattr("tui.screens.library._RESTING_SECONDS", 60)
    async with arcade() as me:
        await me.press("g", "down")
        await me.sees("Reading this game...")
        monkeypatch.setattr("tui.screens.library._RESTING_SECONDS", 0)
        await me.press("down")
        await me.sees("first first")
        await me.press("f")
        assert me.app.screen.record().comment.startswith("first")
