"""The `combi-tui` command. Subcommands are imported only when used, to keep start-up short."""

import errno
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from io import TextIOWrapper
from typing import TextIO

from games.catalog import GAMES, game_key
from games.errors import GameError
from games.text import quoted
from tui.plugins import load_plugins

COMMANDS = {
    "play": "start a game at once",
    "analyze": "say who wins a position, and why",
    "solve": "search for as long as it takes to prove who wins",
    "tree": "print the decision tree of a position, or draw it with Graphviz",
    "review": "find the mistakes in a game",
    "calc": "work out the value of a game, or compare two",
    "grundy": "list the Grundy values of a subtraction or octal game",
    "picture": "draw a position as SVG or TikZ",
    "match": "play two computer players against each other",
    "convert": "write a game record in another format",
    "homework": "prove a homework file, and print it or its key",
    "course": "write the course as one page to print",
    "plugin": "check a game or a lesson of your own, or print an example",
    "serve": "host the arcade over SSH, and for browsers",
    "gtp": "be a Hex, Y or Havannah engine for HexGui and match scripts",
}
_HELP = ("-h", "--help", "help")


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status. Any refusal is printed as one line."""
    words = list(sys.argv[1:] if argv is None else argv)
    try:
        if sys.stdout is None:
            raise OSError(errno.EBADF, "Standard output is closed")
        _configure(sys.stdout)
        _configure(sys.stderr)
        try:
            return _dispatch(_command_first(words))
        finally:
            sys.stdout.flush()
    except GameError as error:
        return _refuse(str(error))
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has had enough, as after `| head`.
        _abandon(sys.stdout)
        return 0
    except OSError as error:
        _abandon(sys.stdout)
        place = "The output cannot be written" if error.filename is None else quoted(str(error.filename))
        return _refuse(f"{place}: {error.strerror}.")


def _configure(stream: TextIO | None) -> None:
    """Make a stream take text in any script. A file or a pipe gets the same bytes on every system."""
    if not isinstance(stream, TextIOWrapper):
        return
    if stream.isatty():
        stream.reconfigure(errors="replace")
    else:
        # Windows would use its local code page, and add a second \r to each row of a CSV.
        stream.reconfigure(encoding="utf-8", errors="replace", newline="\n")


def _refuse(message: str) -> int:
    """Print why the command failed, and return the exit status for that."""
    try:
        print(f"combi-tui: {message}", file=sys.stderr, flush=True)
    except OSError:
        _abandon(sys.stderr)
    return 2


def _abandon(stream: TextIO | None) -> None:
    """Point a broken stream at nothing, or Python would complain again while flushing at exit."""
    if stream is not None:
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _command_first(words: list[str]) -> list[str]:
    """Return the words with the command at the front, since flags may stand before it too."""
    if words and words[0].startswith("-"):
        for at, word in enumerate(words):
            if word in COMMANDS and words[at - 1] != "--file":
                return [word, *words[:at], *words[at + 1 :]]
    return words


def _dispatch(words: list[str]) -> int:
    first = words[0] if words else ""
    if first not in ("plugin", "--version"):
        _load_plugins("arcade" if first not in COMMANDS and first not in _HELP else first)
    if first in _HELP:
        print(_help())
        return 0
    if first == "--version":
        from importlib.metadata import version

        print(f"combi-tui {version('combi-tui')}")
        return 0
    if first in COMMANDS:
        return _run(first, words[1:])
    if not words or first.startswith("-"):
        return _run("arcade", words)
    if game_key(first) in GAMES:
        advice = f"Try: combi-tui play {game_key(first)}"
    else:
        advice = f"The commands are {', '.join(COMMANDS)}."
    raise GameError(f"There is no command {quoted(first)}. {advice}")


def _load_plugins(command: str) -> None:
    """Load the user's games and lessons, and say which were left out."""
    complaints = load_plugins(with_lessons=command in ("arcade", "play", "course", "serve"))
    if sys.stderr is not None:
        for complaint in complaints:
            print(f"combi-tui: {complaint}", file=sys.stderr)


def _run(command: str, words: list[str]) -> int:
    status: int = import_module(f"tui.commands.{command}").run(words)
    return status


def _help() -> str:
    commands = "\n".join(f"  {name:10}{summary}" for name, summary in COMMANDS.items())
    games = "\n".join(f"  {key:13}{game.tagline}" for key, game in GAMES.items())
    return f"""\
usage: combi-tui [--ascii] [--theme dark|light] [--hints off|analysis|full]
       combi-tui COMMAND ...
       combi-tui --version

A terminal arcade of combinatorial games. With no command, it opens the menu.

commands:
{commands}

games:
{games}

examples:
  combi-tui play nim --heaps 1,3,5,7 --misere --second best
  combi-tui analyze tactix --size 5x5 --top 5
  combi-tui play sigma --help      (the options of one game)

COMBI_TUI_HOME overrides the folder in which your data is kept."""
