"""Records on disk, and the commands that take them."""

import io
import json
import os
import sys

import pytest

from games.game import Side
from games.records import MAX_BYTES, RecordError, read_record
from tui.cli import main
from tui.commands.reading import named_record
from tui.storage.files import save_text

SGF = "(;GM[11]SZ[3]PB[Ada]PW[Bo];B[a2];W[b2];B[resign])"
LINK = "https://hexworld.org/board/#3c1,a2b2:rb"


@pytest.fixture(autouse=True)
def game_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "game.sgf").write_text(SGF)


@pytest.fixture
def play(monkeypatch):
    def table_for(line):
        tables = []
        monkeypatch.setattr(
            "tui.commands.play.open_arcade", lambda flags, table, notices=(): tables.append(table)
        )
        main(["play", *line.split()])
        return tables[0]

    return table_for


@pytest.mark.parametrize("given", ["game.sgf", "~/game.sgf", " '~/game.sgf' ", '"game.sgf"', LINK, "#3,a2b2"])
def test_paths_and_links_as_people_give_them(given):
    assert named_record(given).timeline.moves == ("a2", "b2")


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("", "name of a file"),
        ("lost.sgf", "no file 'lost.sgf'"),
        ("~nobody-at-all/x", "no file"),
        (".", "a folder"),
        ("pipe", "a pipe"),
        (os.devnull, "a device"),
        ("huge", "5 MB"),
        ("a\0b", "no valid name"),
        ("https://example.org/game.sgf", "Download"),
    ],
)
@pytest.mark.posix
def test_what_is_no_record_file(given, cause, tmp_path):
    os.mkfifo("pipe")
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(RecordError, match=cause):
        named_record(given)


@pytest.mark.posix
def test_replacing_a_file_keeps_its_permissions(tmp_path):
    path = tmp_path / "game.sgf"
    path.chmod(0o640)
    save_text("hex\nf6", path, overwrite=True)
    assert (named_record(str(path)).timeline.moves, path.stat().st_mode & 0o777) == (("f6",), 0o640)


def test_a_failed_save_leaves_nothing_behind(tmp_path, monkeypatch):
    def full_disk(path, text):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("tui.storage.files.write_whole", full_disk)
    with pytest.raises(RecordError, match="no space"):
        save_text(SGF, tmp_path / "new.json")
    assert not (tmp_path / "new.json").exists()


@pytest.mark.parametrize("target", ["out.json", "out.txt", "OUT.SGF", "out.hexworld", "out --to sgf"])
def test_convert(target):
    assert main(["convert", "game.sgf", *target.split()]) == 0
    record = named_record(target.split()[0])
    assert (record.timeline, record.resigned) == (read_record(SGF).timeline, Side.FIRST)


def test_convert_in_a_pipeline(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(SGF.encode("utf-16"))))
    assert main(["convert", "-", "-", "--to", "hexworld"]) == 0
    assert capsys.readouterr().out == LINK + "\n"


def test_convert_replaces_a_file_only_by_force(tmp_path):
    assert main(["convert", "#5,c3", "game.sgf"]) == 2
    assert (tmp_path / "game.sgf").read_text() == SGF
    assert main(["convert", "#5,c3", "game.sgf", "--force"]) == 0
    assert named_record("game.sgf").timeline.moves == ("c3",)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("convert game.sgf game.sgf", "--force"),
        ("convert game.sgf out.pdf", ".json"),
        ("convert game.sgf lost/out.json", "no folder"),
        ("convert game.sgf . --to json --force", "a folder"),
        ("analyze hex --file game.sgf", "either"),
        ("analyze --file game.sgf --moves a2", "Move 3"),
        ("play --file lost.sgf", "no file"),
    ],
)
def test_bad_input_gets_one_clear_line(line, cause, capsys):
    assert main(line.split()) == 2
    [message] = capsys.readouterr().err.splitlines()
    assert cause in message


def test_to_analyze_a_resignation_is_no_ply_and_no_win(monkeypatch, capsys):
    lines = b"--file lost.sgf\n--file game.sgf --time 0\n"
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(lines)))
    assert main(["analyze", "--batch"]) == 0
    error, answer = map(json.loads, capsys.readouterr().out.splitlines())
    assert "no file" in error["error"]
    assert (answer["ply"], answer["winner"], answer["to_move"]) == (2, None, "first")


def test_play_seats_the_records_players_unless_told_otherwise(play):
    state = play("--file game.sgf --second hard").state
    assert [seat.player for seat in state.seats] == ["human", "hard"]
    assert (state.seats[0].name, state.resigned) == ("Ada", Side.FIRST)
    assert "Bo" not in state.seats[1].name


def test_play_goes_on_from_the_cursor_and_seats_a_person_for_an_unknown_player(play, tmp_path):
    players = [{"player": "oracle"}, {"player": "easy"}]
    fields = {"format": "combi-tui", "version": 1, "game": "nim", "moves": ["a-1", "b-1"], "ply": 1}
    (tmp_path / "nim.json").write_text(json.dumps({**fields, "players": players}))
    table = play("--file nim.json")
    assert [seat.player for seat in table.state.seats] == ["human", "easy"]
    assert (table.state.timeline.ply, table.can_redo, table.opening.ply) == (1, True, 0)
