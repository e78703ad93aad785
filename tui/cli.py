"""The `combi-tui` command. Subcommands are imported only when used, to keep start-up short."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module

from games.catalog import GAMES
from games.errors import GameError
from games.text import quoted

COMMANDS = {
    "play": "start a game at once",
    "analyze": "say who wins a position, and why",
    "solve": "search for as long as it takes to prove who wins",
    "tree": "print the decision tree of a position, or draw it with Graphviz",
    "review": "find the mistakes in a game",
    "calc": "work out the value of a game, or compare two",
    "match": "play two computer players against each other",
    "convert": "write a game record in another format",
    "serve": "host the arcade over SSH",
    "gtp": "be a Hex, Y or Havannah engine for HexGui and match scripts",
}


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    try:
        status = _dispatch(words)
        sys.stdout.flush()
    except GameError as error:
        print(f"combi-tui: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has gone, as after `| head`. Python would complain again while flushing at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status


def _dispatch(words: list[str]) -> int:
    first = words[0] if words else ""
    if first in ("-h", "--help", "help"):
        print(_help())
        return 0
    if first == "--version":
        from importlib.metadata import version

        print(f"combi-tui {version('combi-tui')}")
        return 0
    if first in COMMANDS:
        module, words = first, words[1:]
    elif not words or first.startswith("-"):
        module = "arcade"
    else:
        advice = (
            f"Try: combi-tui play {first}" if first in GAMES else f"The commands are {', '.join(COMMANDS)}."
        )
        raise GameError(f"There is no command {quoted(first)}. {advice}")
    status: int = import_module(f"tui.commands.{module}").run(words)
    return status


def _help() -> str:
    commands = "\n".join(f"  {name:10}{summary}" for name, summary in COMMANDS.items())
    games = "\n".join(f"  {key:10}{game.tagline}" for key, game in GAMES.items())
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
