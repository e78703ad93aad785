"""`combi-tui play`: skip the menu."""

import argparse
from dataclasses import replace

from ai.outside.names import Outside, check_game
from games.errors import GameError
from games.game import AnyGame
from games.records import Participant, Record
from games.records.clock import Clock
from tui.commands.arcade import add_display_flags, open_arcade
from tui.commands.common import (
    add_file_flag,
    add_moves_flag,
    add_search_flags,
    command_parser,
    parse_with_game,
    player_flag,
    record_from,
)
from tui.storage.folders import data_folder
from tui.storage.settings import SettingsFile
from tui.table.computer import Thinking
from tui.table.records import state_of
from tui.table.state import COMPUTERS, HUMAN, Seat, TableState
from tui.table.table import Table


def _parse(words: list[str]) -> tuple[argparse.Namespace, AnyGame | None]:
    parser = command_parser(
        "play", "Start a game at once. You move first against easy, unless you say otherwise."
    )
    who = [HUMAN, *COMPUTERS]
    for side in ("first", "second"):
        summary = f"who moves {side}: {', '.join(who)} or gtp:COMMAND"
        parser.add_argument(f"--{side}", type=player_flag(who), metavar="WHO", help=summary)
    parser.add_argument("--puzzle", metavar="CODE", help="solve the puzzle with this code")
    parser.add_argument("--clock", metavar="M+S", help="minutes for each side, and seconds added a move")
    parser.add_argument("--homework", metavar="FILE", help="do the homework in this file")
    add_file_flag(parser)
    add_moves_flag(parser)
    add_search_flags(parser)
    parser.set_defaults(time=None)
    add_display_flags(parser)
    return parse_with_game(parser, words)


def run(words: list[str]) -> int:
    flags, game = _parse(words)
    sets_up = game or flags.file or flags.moves or flags.first or flags.second or flags.clock
    if flags.homework is not None:
        from tui.homework.file import load_homework

        if sets_up or flags.puzzle:
            raise GameError("Homework holds its own games and positions, so give --homework alone.")
        return open_arcade(flags, load_homework(flags.homework))
    if flags.puzzle is not None:
        from ai.study.puzzles import Puzzle
        from tui.table.puzzle import puzzle_challenge

        if sets_up:
            raise GameError("A puzzle's code holds its game and position, so give --puzzle alone.")
        return open_arcade(flags, puzzle_challenge(Puzzle.from_code(flags.puzzle)))
    record = record_from(flags, game)
    if flags.clock is not None:
        record = replace(record, clock=Clock.of(flags.clock))
    for player in (flags.first, flags.second):
        if isinstance(player, Outside):
            check_game(record.timeline.game)
            _remember(player)
    return open_arcade(flags, _table(flags, record), record.omissions)


def _table(flags: argparse.Namespace, record: Record) -> Table:
    """Return the table for a game, with the players that the flags or else the file name."""
    thinking = Thinking(flags.time, flags.threads, flags.seed)
    if flags.file is None:
        first = flags.first or ("easy" if flags.second == HUMAN else HUMAN)
        second = flags.second or ("easy" if first == HUMAN else HUMAN)
        table = Table(TableState(record.timeline, (Seat(first), Seat(second)), clock=record.clock), thinking)
    else:
        players = (_seated(record.players[0], flags.first), _seated(record.players[1], flags.second))
        state = state_of(replace(record, players=players))
        table = Table(state, thinking, opening=record.timeline.at(0).cut())
    return table


def _seated(recorded: Participant, chosen: str | None) -> Participant:
    """Return who plays a side of a file's game. A different player does not take the recorded name."""
    if chosen is None:
        return recorded
    return Participant(chosen, recorded.name if chosen == recorded.player else "")


def _remember(player: Outside) -> None:
    """Keep an outside engine in the settings, so that its game can be continued and it chosen again."""
    settings = SettingsFile(data_folder())
    if player.name not in settings.current.engines:
        settings.update(engines={**settings.current.engines, player.name: player.command})
