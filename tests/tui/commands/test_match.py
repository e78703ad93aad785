import csv
import json
import shlex
import sys
from itertools import islice

import pytest

from ai.study.match import Match
from games.catalog import GAMES
from games.timeline import Timeline
from tui.cli import main
from tui.text.spreadsheet import inert

NIM = "nim --first best --second random --seed 1"


@pytest.fixture
def match(capsys):
    def run(arguments, *more, status=0):
        assert main(["match", *shlex.split(arguments), *map(str, more)]) == status
        return capsys.readouterr()

    return run


def rows(path):
    return list(csv.DictReader(path.read_text().splitlines()))


def test_json(match):
    output = match(f"{NIM} --json")
    answer = json.loads(output.out)
    assert [answer[field] for field in ("games", "first", "second", "draws")] == [10, 10, 0, 0]
    assert answer["players"]["first"]["interval"] == [0.7225, 1]
    assert output.err == ""


def test_text(match):
    text = match(NIM).out
    assert "10 games, no draws" in text and "72% to 100%" in text
    assert max(map(len, text.splitlines())) <= 80


def test_a_terminal_gets_a_progress_bar(match, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    output = match(f"{NIM} --json")
    assert "best 10 - 0 random" in output.err
    assert json.loads(output.out)["games"] == 10


def test_csv_holds_games_that_replay(match, tmp_path):
    path = tmp_path / "games.csv"
    match("hex --size 4 --first greedy --second RANDOM --games 3 --moves a1 --seed 2 --csv", path)
    assert [row["number"] for row in rows(path)] == ["1", "2", "3"]
    for row in rows(path):
        assert row["moves"].startswith("a1 ")
        assert Timeline.of(GAMES["hex"](size=4), row["moves"].split()).winner == row["winner"]


@pytest.mark.parametrize("cell", ["=1+1", "+a1", "-2", "@a", "\t=1"])
def test_no_cell_is_a_formula(cell):
    assert inert(cell) == f"'{cell}"


@pytest.mark.parametrize("finished", [0, 2])
def test_ctrl_c_keeps_the_games_so_far(finished, match, monkeypatch, tmp_path):
    whole = Match.run

    def interrupted(self, cache):
        yield from islice(filter(None, whole(self, cache)), finished)
        raise KeyboardInterrupt

    monkeypatch.setattr(Match, "run", interrupted)
    assert "stopped" in match(NIM, status=130).out
    answer = json.loads(match(f"{NIM} --json --csv", tmp_path / "games.csv", status=130).out)
    assert answer["interrupted"]
    assert answer["games"] == finished
    assert [len(rows(path)) for path in tmp_path.glob("*.csv")] == ([finished] if finished else [])


def test_a_csv_is_replaced_only_by_force_and_only_by_a_game(match, tmp_path):
    path = tmp_path / "keep.csv"
    path.write_text("mine")
    assert "--force" in match(f"{NIM} --csv", path, status=2).err
    no_engine = "hex --size 3 --first gtp:no-such-program --second random --force --csv"
    assert "cannot be started" in match(no_engine, path, status=2).err
    assert path.read_text() == "mine"
    match(f"{NIM} --force --csv", path)
    assert len(rows(path)) == 10


def test_an_unwritable_path_is_refused_before_playing(match, monkeypatch, tmp_path):
    monkeypatch.delattr(Match, "run")
    for path in (tmp_path, tmp_path / "missing" / "games.csv"):
        assert "folder" in match(f"{NIM} --force --csv", path, status=2).err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "Name a game"),
        ("nim --first best", "--second"),
        ("nim --first human --second best", "combi-tui play"),
        ("nim --first clever --second best", "greedy"),
        (f"{NIM} --games 0", "from 1 to"),
        (f"{NIM} --heaps 1 --moves a-1", "already over"),
    ],
)
def test_bad_input_gets_one_clear_line(line, cause, match):
    [message] = match(line, status=2).err.splitlines()
    assert cause in message
