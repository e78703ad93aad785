"""What a guest leaves unsaved on a failing disk is written once the disk works again."""

import errno

import pytest

pytest.importorskip("termios")

from games.records import read_record
from tests.support.ssh import new_key, serving_here, visiting
from tests.tui.storage.test_waiting_writes import games_in, locked, nim
from tui.remote.guests import GuestBook, guest_with_key
from tui.remote.messages import Unsaved
from tui.remote.server.safekeeping import Safekeeping
from tui.storage.home import Home
from tui.storage.library import GameRow
from tui.storage.progress import Progress
from tui.storage.progress_text import unsaved_as_text


def block(folder):
    """Put a folder where the library belongs, and return it."""
    (blockage := folder / "games.sqlite3").mkdir(parents=True)
    return blockage


def unsaved_work(tmp_path, answer="Copy each move."):
    block(tmp_path / answer)
    home = Home(tmp_path / answer)
    home.library.save(nim("a-1"))
    home.progress.mark("lesson", "mirror")
    home.progress.stand("draft/week", "q1", answer)
    home.progress.stand("draft/week", "q2", "An early thought.")
    return work_of(home)


def work_of(home):
    games = tuple(GameRow(*row[2:]) for row in home.library.unsaved_rows())
    return Unsaved(games, unsaved_as_text(home.progress))


async def test_a_guest_leaves_while_nothing_can_be_written_and_loses_nothing(home):
    key = new_key()
    folder = GuestBook(home / "hosting").folder(guest_with_key(key.public_data, "").id)
    blockage = block(folder)
    async with serving_here(home) as port, visiting(port, "ann", key) as ann:
        await ann.sees("Heap games")
        await ann.do("\r", "level 1")
        await ann.type_move("a-2", "The computer took")
        await ann.do("q", "It holds your latest work")
        blockage.rmdir()
        await ann.until(lambda: Home(folder, read_only=True).progress.done("met") == ["nim"])
    [moves] = games_in(Home(folder))
    assert moves.startswith("a-2 ")


async def test_it_is_written_once_and_never_over_what_the_guest_has_done_since(home, tmp_path):
    blockage, safekeeping = block(home), Safekeeping(10)
    safekeeping.keep(home, unsaved_work(tmp_path))
    await safekeeping.try_to_save()
    blockage.rmdir()
    Home(home).progress.stand("draft/week", "q2", "A later thought.")
    await safekeeping.try_to_save()
    safekeeping.close()
    assert games_in(Home(home)) == ["a-1"]
    assert Home(home).progress.done("lesson") == ["mirror"]
    assert Home(home).progress.standings("draft/week") == {"q1": "Copy each move.", "q2": "A later thought."}


async def test_a_game_that_the_app_saved_after_all_is_not_saved_again_nor_a_cleared_draft(home):
    Home(home).progress.stand("draft/week", "q1", "An early thought.")
    mine, safekeeping = Home(home), Safekeeping(10)
    assert mine.progress.standings("draft/week")
    with locked(home):
        mine.library.save(nim("a-1"))
        mine.progress.stand("draft/week", "q1", "A later thought.")
        safekeeping.keep(home, work_of(mine))
    mine.progress.stand("draft/week", "q1", "")
    mine.close()
    await safekeeping.try_to_save()
    assert (games_in(Home(home)), Home(home).progress.standings("draft/week")) == (["a-1"], {"q1": ""})


async def test_an_answer_is_held_on_when_only_the_game_could_be_written(home, tmp_path, monkeypatch):
    def fail(progress, connection):
        raise OSError(errno.ENOSPC, "No space left on device")

    safekeeping = Safekeeping(10)
    safekeeping.keep(home, unsaved_work(tmp_path))
    with monkeypatch.context() as patched:
        patched.setattr(Progress, "write_unsaved", fail)
        await safekeeping.try_to_save()
    assert (games_in(Home(home)), Home(home).progress.done("lesson")) == (["a-1"], [])
    await safekeeping.try_to_save()
    assert (games_in(Home(home)), Home(home).progress.done("lesson")) == (["a-1"], ["mirror"])


async def test_of_two_visits_the_later_answer_is_kept(home, tmp_path):
    safekeeping = Safekeeping(10)
    for answer in ("first", "second"):
        safekeeping.keep(home, unsaved_work(tmp_path, answer))
    await safekeeping.try_to_save()
    assert Home(home).progress.standings("draft/week")["q1"] == "second"


async def test_it_gets_no_game_past_the_limit_on_a_library(home, tmp_path, caplog):
    Home(home).library.save(nim("c-1"))
    safekeeping = Safekeeping(1)
    safekeeping.keep(home, unsaved_work(tmp_path))
    await safekeeping.try_to_save()
    caplog.clear()
    safekeeping.close()
    assert (games_in(Home(home)), Home(home).progress.done("lesson")) == (["c-1"], ["mirror"])
    assert not caplog.messages


def test_what_is_still_held_when_the_server_stops_is_logged_for_the_host_to_import(home, tmp_path, caplog):
    block(home)
    safekeeping, work = Safekeeping(10), unsaved_work(tmp_path)
    safekeeping.keep(home, work)
    safekeeping.close()
    words, game, _, progress = caplog.messages[-1].split("\n\n")
    assert str(home) in words
    assert (read_record(game), progress) == (nim("a-1"), work.progress)
