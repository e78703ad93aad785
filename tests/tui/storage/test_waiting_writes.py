"""Changes that cannot be written at once are written later, and the screen says so meanwhile."""

import sqlite3
from contextlib import closing, contextmanager

import pytest
from textual import events

from games.catalog import create
from games.records import Record, read_record
from games.timeline import Timeline
from tests.support.arcade import arcade
from tui.storage.home import Home
from tui.storage.library import imported_row


@pytest.fixture(autouse=True)
def little_patience(monkeypatch):
    monkeypatch.setattr("tui.storage.home._PATIENCE_AT_EXIT", 0)
    monkeypatch.setattr("tui.storage.database.LOCK_PATIENCE_SECONDS", 0)


@contextmanager
def locked(folder, kind="DEFERRED"):
    """Hold the library as another program would. The deferred kind is a read lock."""
    with closing(sqlite3.connect(folder / "games.sqlite3", isolation_level=None)) as connection:
        connection.execute(f"BEGIN {kind}")
        connection.execute("SELECT COUNT(*) FROM games").fetchall()
        yield


def nim(moves):
    return Record(Timeline.of(create("nim"), moves.split()))


def games_in(home):
    return sorted(" ".join(home.library.load(entry.id)[0].timeline.moves) for entry in home.library.entries())


@pytest.mark.parametrize("lock", ["DEFERRED", "IMMEDIATE"])
def test_every_kind_of_change_is_read_back_at_once_and_written_later(home, lock):
    mine = Home(home)
    changed, discarded, deleted = (mine.library.save(nim(moves)) for moves in ("a-1", "a-2", "a-3"))
    with locked(home, lock):
        mine.library.save(nim("a-1 b-1"), changed)
        mine.library.discard(discarded)
        mine.library.delete(deleted.id)
        mine.library.discard(mine.library.save(nim("c-1")))
        assert mine.library.keep_imported([imported_row(nim("c-2"))]) == 1
        mine.progress.mark("lesson", "mirror")
        mine.progress.stand("sprint", "nim", "7")
        assert games_in(Home(home)) == ["a-1", "a-2", "a-3"]
        assert games_in(mine) == ["a-1 b-1", "c-2"]
        assert (mine.progress.done("lesson"), mine.progress.standings("sprint")) == (["mirror"], {"nim": "7"})
        assert mine.has_unsaved
    mine.flush()
    later = Home(home)
    assert games_in(later) == ["a-1 b-1", "c-2"]
    assert (later.progress.done("lesson"), later.progress.standings("sprint")) == (["mirror"], {"nim": "7"})
    assert (mine.has_unsaved, mine.notices) == (False, [])


def test_progress_is_not_forgotten_while_the_library_cannot_be_read(home):
    mine = Home(home)
    mine.progress.stand("homework", "student", "seed")
    with locked(home, "EXCLUSIVE"):
        assert mine.progress.standings("homework") == {"student": "seed"}


async def test_what_is_still_locked_out_at_exit_comes_in_at_the_next_launch(home):
    mine = Home(home)
    slot = mine.library.save(nim("a-1"))
    with locked(home):
        mine.library.save(nim("a-1 b-1"), slot)
        mine.progress.stand("sprint", "nim", "7")
        assert mine.close() == ""
    async with arcade():
        pass
    assert "a-1 b-1" in games_in(Home(home))
    assert Home(home).progress.standings("sprint") == {"nim": "7"}
    assert [path.name for path in home.iterdir()] == ["games.sqlite3"]


def test_a_game_that_can_be_saved_nowhere_is_handed_over_as_text(home):
    home.touch()
    mine = Home(home)
    mine.library.save(nim("a-1 b-2"))
    words, _, game = mine.close().partition("\n\n")
    assert "could not be saved" in words
    assert read_record(game) == nim("a-1 b-2")


def test_a_game_waits_for_room_in_a_full_library(home):
    mine = Home(home, most_games=1)
    first = mine.library.save(nim("a-1"))
    mine.library.save(nim("b-1"))
    assert games_in(Home(home)) == ["a-1"]
    mine.library.delete(first.id)
    assert games_in(Home(home)) == ["b-1"]


async def test_the_analysis_board_tells_the_truth_about_saving(home):
    async with arcade() as me:
        await me.press("f")
        await me.type_move("a-1")
        with locked(home):
            await me.type_move("b-1")
            await me.sees("Not saved yet.")
            assert not me.shows("Changes are saved")
        await me.sees("Changes are saved")
        assert not me.shows("Not saved yet.")
        assert games_in(Home(home)) == ["a-1 b-1"]


async def test_progress_that_can_be_saved_nowhere_is_handed_over_and_can_be_pasted_back(home, tmp_path):
    (tmp_path / "a file").touch()
    nowhere = Home(tmp_path / "a file")
    nowhere.progress.mark("lesson", "nim-sum")
    nowhere.progress.stand("draft/week", "q1", "Zoë's proof\n" * 20)
    nowhere.progress.stand("sprint", "nim", "3")
    Home(home).progress.stand("sprint", "nim", "9")
    assert "\n" not in nowhere.close(prints_progress=False)
    text = nowhere.close().partition("\n\n")[2]
    async with arcade() as me:
        await me.press("g", "i")
        await me.send(events.Paste(text[:-30]))
        await me.sees("That progress cannot be read.")
        assert not me.app.home.progress.done("lesson")
        await me.send(events.Paste(text.replace("\n", " \r\n")))
        await me.sees("Your progress is restored.")
    assert Home(home).progress.done("lesson") == ["nim-sum"]
    assert Home(home).progress.standings("sprint") == {"nim": "9"}
    assert Home(home).progress.standings("draft/week") == {"q1": "Zoë's proof\n" * 20}


async def test_a_guest_cannot_paste_progress(home, tmp_path, monkeypatch):
    monkeypatch.setattr("tui.app.Arcade.USES_FILES", False)
    (tmp_path / "a file").touch()
    forged = Home(tmp_path / "a file")
    forged.progress.mark("lesson", "nim-sum")
    async with arcade() as me:
        await me.press("g", "i")
        await me.send(events.Paste(forged.close().partition("\n\n")[2]))
        await me.until(lambda: me.app.screen._tally.refusals)
        assert not me.app.home.progress.done("lesson")


def test_two_copies_that_begin_the_analysis_of_one_imported_game_both_keep_it(home):
    row = imported_row(nim("a-1"))
    one, other = Home(home), Home(home)
    one.library.keep_imported([row])
    slots = [copy.library.analysis_of(row[0], nim("a-1"))[1] for copy in (one, other)]
    one.library.save(nim("a-1 b-1"), slots[0], analysis=True)
    other.library.save(nim("a-1 c-1"), slots[1], analysis=True)
    assert sorted(games_in(Home(home))) == ["a-1", "a-1 b-1", "a-1 c-1"]
