import json
import subprocess
import sys
from pathlib import Path

import pytest

from games.catalog import GAMES
from tui.cli import COMMANDS, main


def test_version(capsys):
    assert main(["--version"]) == 0
    assert capsys.readouterr().out.startswith("combi-tui 0.")


def test_help_names_every_command_and_game(capsys):
    assert main(["--help"]) == 0
    text = capsys.readouterr().out
    assert all(name in text for name in [*COMMANDS, *GAMES])


@pytest.mark.parametrize("key", GAMES)
def test_a_games_help_lists_its_options(key, capsys):
    with pytest.raises(SystemExit):
        main(["play", key, "--help"])
    text = capsys.readouterr().out
    assert all(option.flag in text for option in GAMES[key].options.values())


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("play", "Name a game"),
        ("nim", "combi-tui play nim"),
        ("play chess", "no game 'chess'"),
        ("play tactix --size 9", "from 1 to 8"),
        ("play nim --heaps 3,x", "'3,x'"),
        ("play nim --size 3", "--heaps"),
        ("play nim --moves a-9", "Move 1"),
        ("play nim --second clever", "greedy"),
        ("play nim --time nan", "seconds"),
        ("play sigma --heaps 100,100", "120 stones"),
        ("play \x1b[31m[bold]", "'?[31m[bold]'"),
    ],
)
def test_bad_input_gets_one_clear_line(line, cause, capsys):
    assert main(line.split()) == 2
    [message] = capsys.readouterr().err.splitlines()
    assert cause in message


@pytest.mark.parametrize(
    "line",
    [
        "analyze --time 0 Tac-Tix --size 3 --json",
        "analyze --size 3 --no-misere --json TACTIX --time 0",
        "analyze --moves= --size=3 --time 0 tac-tix --json",
        "--time 0 --json analyze --size 3 Tac-Tix",
    ],
)
def test_flags_may_stand_anywhere(line, capsys):
    assert main(line.split()) == 0
    assert len(json.loads(capsys.readouterr().out)["moves"]) == 27


def test_a_value_that_spells_a_game_is_still_a_value(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert (
        main(["match", "--csv", "y", "--first", "random", "--second", "random", "--heaps", "2", "nim"]) == 0
    )
    assert "Nim 2" in capsys.readouterr().out


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize(
    "line",
    [
        *("--help", "--version", "analyze --help", "analyze nim", "analyze --batch", "solve nim", "tree nim"),
        *("calc 1", "review #3,a1 --time 0", "convert #3,a1 -", "gtp --time 0", "serve --export-csv -"),
        "match nim --first random --second random",
    ],
)
@pytest.mark.posix
def test_a_failure_to_write_gets_one_line(line, tmp_path, monkeypatch, capsys):
    (tmp_path / "input").write_text("name\n")
    with (tmp_path / "input").open() as stdin, Path("/dev/full").open("w") as full:
        monkeypatch.setattr("sys.stdin", stdin)
        monkeypatch.setattr("sys.stdout", full)
        assert main(line.split()) == 2
    assert capsys.readouterr().err == "combi-tui: The output cannot be written: No space left on device.\n"


def test_the_calculator_has_a_budget_that_a_flag_sets(capsys):
    assert main(["calc", "--time", "0.05", " + ".join(f"+-{n}" for n in range(1, 40))]) == 2
    assert "budget of 0.05 s. To allow more, use combi-tui calc --time" in capsys.readouterr().err
    assert main(["calc", "-1", "--time", "5", "+", "+-1", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["value"] == "{0|-2}"


def test_starting_one_game_imports_neither_the_menu_nor_numpy():
    script = (
        "import sys, tui.app, tui.cli, tui.screens.game;tui.cli.main(['play', 'hex']); print(*sys.modules)"
    )
    loaded = set(
        subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout.split()
    )
    assert "games.connection.hex" in loaded
    assert not loaded & {"tui.screens.menu", "numpy"}
