"""Flags that several commands share."""

import argparse
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from ai.native.cores import usual_threads
from ai.outside.names import OutsideError, is_outside, player_for
from games.catalog import GAMES, game_class, game_key
from games.errors import BadOptionError
from games.flags import Parser, add_rule_flags, game_from_flags
from games.game import AnyGame
from games.options import Switch
from games.records import Record
from games.text import quoted, whole_number
from games.timeline import Timeline

MAX_SECONDS = 86_400
MAX_THREADS = 64


def command_parser(command: str, description: str) -> Parser:
    return Parser(prog=f"combi-tui {command}".strip(), description=description)


def bounded(low: int, high: int) -> Callable[[str], int]:
    """Return a flag's `type` that reads a whole number from `low` to `high`."""

    def read(text: str) -> int:
        number = whole_number(text.strip())
        if number is None or not low <= number <= high:
            raise argparse.ArgumentTypeError(f"give a whole number from {low} to {high}, not {quoted(text)}")
        return number

    return read


def seconds_flag(text: str) -> float:
    """Read a flag's number of seconds."""
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds <= MAX_SECONDS:
        raise argparse.ArgumentTypeError(f"give seconds from 0 to {MAX_SECONDS}, not {quoted(text)}")
    return seconds


def add_search_flags(parser: Parser, seconds: float = 2.0) -> None:
    """Add --time, --threads and --seed. `seconds` is the default time, and may be infinite."""
    add = parser.add_argument
    if math.isfinite(seconds):
        about_time = f"seconds of search for one position (default {seconds:g})"
    else:
        about_time = "give up after this many seconds (default: never)"
    add("--time", type=seconds_flag, default=seconds, metavar="S", help=about_time)
    add(
        "--threads",
        type=bounded(1, MAX_THREADS),
        default=usual_threads(),
        metavar="N",
        help="the most threads to search on (default %(default)s here)",
    )
    add("--seed", type=bounded(0, 999_999_999), metavar="N", help="make chance repeatable")


def add_moves_flag(parser: Parser) -> None:
    parser.add_argument("--moves", default="", metavar='"M1 M2"', help="moves to play from the start")


def add_file_flag(parser: Parser) -> None:
    parser.add_argument(
        "--file",
        metavar="RECORD",
        help="in place of GAME: a JSON or SGF file, a move list or a link; with GAME, bare moves",
    )
    add_number_flag(parser)


def add_number_flag(parser: Parser) -> None:
    summary = "which game of a collection, counting from 1"
    parser.add_argument("--game", dest="number", type=bounded(1, 999_999_999), metavar="N", help=summary)


def player_flag(players: Sequence[str]) -> Callable[[str], str]:
    """Return a flag's `type` that reads one of these players, or an outside engine."""

    def read(text: str) -> str:
        if is_outside(text.lower()):
            from tui.storage.folders import data_folder
            from tui.storage.settings import SettingsFile

            try:
                return player_for(text, SettingsFile(data_folder()).current.engines)
            except OutsideError as error:
                raise argparse.ArgumentTypeError(str(error)) from None
        if text.lower() not in players:
            advice = "; to play yourself, use combi-tui play" if text.lower() == "human" else ""
            known = f"{', '.join(players)} or gtp:COMMAND"
            raise argparse.ArgumentTypeError(f"give a player ({known}), not {quoted(text)}{advice}")
        return text.lower()

    return read


def parse_with_game(
    parser: Parser, words: list[str], offered: Iterable[str] = GAMES
) -> tuple[argparse.Namespace, AnyGame | None]:
    """Return the flags of a command, and the game that it names, if any, with its options.

    The help lists the `offered` games.
    """
    parser.add_argument(
        "game", nargs="?", metavar="GAME", help=f"{', '.join(offered)}; name one to see its rules"
    )
    if (kind := _named_game(parser, words)) is not None:
        add_rule_flags(parser, kind)
    flags = parser.parse_args(words)
    if flags.game is None:
        return flags, None
    return flags, game_from_flags(game_class(flags.game), flags)


def _named_game(parser: Parser, words: list[str]) -> type[AnyGame] | None:
    """Find the game among the words before they are parsed, since it decides which flags there are."""
    if words and not words[0].startswith("-"):
        return game_class(words[0])
    rules = (option for game in GAMES.values() for option in game.options.values())
    take_values = parser.flags_with_values() | {
        option.flag for option in rules if not isinstance(option, Switch)
    }
    names = [word for before, word in pairwise(["", *words]) if before not in take_values and word[:1] != "-"]
    if named := next((name for name in names if game_key(name) in GAMES), None):
        return game_class(named)
    # After a mistyped flag, a value may look like the game. The flag is then the better thing to name.
    if names and all(word[:1] != "-" or word.partition("=")[0] in take_values for word in words):
        return game_class(names[0])
    return None


def required(game: AnyGame | None) -> AnyGame:
    """Return the game, or raise an error if the command named none."""
    if game is None:
        raise BadOptionError(f"Name a game: {', '.join(GAMES)}.")
    return game


def timeline_from(flags: argparse.Namespace, game: AnyGame | None) -> Timeline:
    """Return the game after any --moves."""
    return Timeline.of(required(game), flags.moves.split())


def record_from(flags: argparse.Namespace, game: AnyGame | None) -> Record:
    """Return the record of --file, with any --moves played on from its cursor; or else a new game."""
    if flags.file is None:
        if flags.number is not None:
            raise BadOptionError("--game picks a game of a file, so give --file too.")
        return Record(timeline_from(flags, game))
    from tui.commands.reading import named_record

    record = named_record(flags.file, flags.number, game)
    if moves := flags.moves.split():
        timeline = Timeline.of(record.timeline.game, [*record.timeline.played, *moves])
        return replace(record, timeline=timeline, resigned=None)
    return record
