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
