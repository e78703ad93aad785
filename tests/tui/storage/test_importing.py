"""What an import reads, and what it says of the rest."""

import os
from pathlib import Path

import pytest

from tui.storage.files import typed_path
from tui.storage.importing import Import, ImportTally

FILES = Path(__file__).parents[2] / "data" / "records"
GAME = "(;GM[11]SZ[5];B[a1])"


def imported(path):
    tally = ImportTally()
    for batch in Import(str(path), is_record=False).run():
        tally.count(batch, len(batch.rows))
    return tally


def folder_with_game(path, name="game.sgf", text=GAME):
    path.mkdir()
    (path / name).write_text(text)
    return path


def test_a_damaged_game_is_named_and_the_rest_are_imported():
    tally = imported(FILES / "collection-one-bad.sgf")
    assert tally.summary() == "9 games were imported. One was refused."
    assert tally.refusals[0].startswith("game 2: The SGF is damaged at line 2")


def test_the_first_game_of_a_collection_is_named_too(tmp_path):
    tally = imported(folder_with_game(tmp_path / "games", text=GAME[:-1] + GAME))
    assert tally.read == 1
    assert tally.refusals[0].startswith("game.sgf, game 1: The SGF is cut short")


def test_what_concerns_many_games_is_said_once(tmp_path):
    (tmp_path / "club.sgf").write_bytes((FILES / "no-ca.sgf").read_bytes() * 3)
    [line] = imported(tmp_path / "club.sgf").omissions
    assert line.startswith("game 1 and 2 more: ")


@pytest.mark.posix
def test_linked_folders_are_read_once_each(tmp_path):
    games, elsewhere = folder_with_game(tmp_path / "games"), folder_with_game(tmp_path / "elsewhere")
    (games / "first").symlink_to(elsewhere)
    (games / "second").symlink_to(elsewhere)
    (elsewhere / "back").symlink_to(games)
    tally = imported(games)
    assert (tally.read, tally.refusals) == (2, [])


@pytest.mark.posix
def test_links_that_are_not_followed_are_named(tmp_path):
    games = folder_with_game(tmp_path / "games")
    (games / "up").symlink_to(tmp_path)
    (games / "gone").symlink_to(tmp_path / "missing")
    (games / "itself").symlink_to(games / "itself")
    tally = imported(games)
    assert tally.read == 1
    assert sorted(line.partition(":")[0] for line in tally.refusals) == ["gone", "itself", "up"]


def test_a_folder_that_cannot_be_read_is_named(tmp_path, monkeypatch):
    games = folder_with_game(tmp_path / "games")
    locked, scandir = folder_with_game(games / "locked"), os.scandir

    def guarded(path):
        if path == str(locked):
            raise PermissionError(13, "Permission denied", path)
        return scandir(path)

    monkeypatch.setattr(os, "scandir", guarded)
    assert imported(games).refusals == ["locked: The folder cannot be read: permission denied."]


@pytest.mark.parametrize(
    "pasted", [r"Ann\'s\ games\ \(2\)", r"Ann\'s\ games\ \(2\)/game.sgf ", r"'Ann'\''s games (2)'", r"a\ b"]
)
def test_a_path_as_a_terminal_pastes_it(pasted, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folder_with_game(tmp_path / "Ann's games (2)")
    folder_with_game(tmp_path / r"a\ b")
    assert imported(pasted).read == 1


def test_a_file_to_write_may_be_in_a_pasted_folder(tmp_path):
    assert typed_path(rf"{tmp_path}/My\ games/new.sgf") == tmp_path / "My games" / "new.sgf"
