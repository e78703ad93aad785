"""Flags that several commands share."""

import argparse
import math
from collections.abc import Callable
from dataclasses import replace

from ai.cores import usual_threads
from games.catalog import GAMES, game_class
from games.errors import BadOptionError
from games.flags import Parser, add_rule_flags, game_from_flags
from games.game import AnyGame
from games.records import Record
from games.text import quoted, whole_number
from games.timeline import Timeline
from tui.storage.files import load_record

MAX_SECONDS = 86_400
MAX_THREADS = 64


def command_parser(command: str, description: str) -> Parser:
    return Parser(prog=f"combi-tui {command}".strip(), description=description)


def bounded(low: int, high: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        number = whole_number(text.strip())
        if number is None or not low <= number <= high:
            raise argparse.ArgumentTypeError(f"give a whole number from {low} to {high}, not {quoted(text)}")
        return number

    return read


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds <= MAX_SECONDS:
        raise argparse.ArgumentTypeError(f"give seconds from 0 to {MAX_SECONDS}, not {quoted(text)}")
    return seconds


def add_search_flags(parser: Parser, seconds: float = 2.0) -> None:
    add = parser.add_argument
    add(
        "--time",
        type=_seconds,
        default=seconds,
        metavar="S",
        help=f"seconds of search for one position (default {seconds:g})"
        if math.isfinite(seconds)
        else "give up after this many seconds (default: never)",
    )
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
        help="in place of GAME: a JSON or SGF file, a move list or a HexWorld link",
    )


def parse_with_game(parser: Parser, words: list[str]) -> tuple[argparse.Namespace, AnyGame | None]:
    """Parse a command whose flags depend on the game that it names."""
    parser.add_argument(
        "game", nargs="?", metavar="GAME", help=f"{', '.join(GAMES)}; name one to see its rules"
    )
    named = (
        words[0] if words and not words[0].startswith("-") else next((w for w in words if w in GAMES), None)
    )
    if named is not None:
        add_rule_flags(parser, game_class(named))
    flags = parser.parse_args(words)
    return flags, None if flags.game is None else game_from_flags(game_class(flags.game), flags)


def required(game: AnyGame | None) -> AnyGame:
    if game is None:
        raise BadOptionError(f"Name a game: {', '.join(GAMES)}.")
    return game


def timeline_from(flags: argparse.Namespace, game: AnyGame | None) -> Timeline:
    return Timeline.of(required(game), flags.moves.split())


def record_from(flags: argparse.Namespace, game: AnyGame | None) -> Record:
    """The record that --file names, with any --moves played on from its cursor; or else a new game."""
    if flags.file is None:
        return Record(timeline_from(flags, game))
    if game is not None:
        raise BadOptionError("Give either a game or --file: a record names its own game.")
    record = load_record(flags.file)
    if moves := flags.moves.split():
        timeline = Timeline.of(record.timeline.game, [*record.timeline.played, *moves])
        return replace(record, timeline=timeline, resigned=None)
    return record
