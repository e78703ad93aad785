"""`combi-tui play`: skip the menu."""

from ai.players import PLAYERS
from tui.commands.arcade import add_display_flags, open_arcade
from tui.commands.common import (
    add_moves_flag,
    add_search_flags,
    command_parser,
    parse_with_game,
    timeline_from,
)
from tui.table.state import HUMAN, Seat, TableState
from tui.table.table import Table, Thinking


def run(words: list[str]) -> int:
    parser = command_parser(
        "play", "Start a game at once. You move first against easy, unless you say otherwise."
    )
    who = [HUMAN, *PLAYERS]
    for side in ("first", "second"):
        summary = f"who moves {side}: {', '.join(who)}"
        parser.add_argument(f"--{side}", type=str.lower, choices=who, metavar="WHO", help=summary)
    add_moves_flag(parser)
    add_search_flags(parser)
    add_display_flags(parser)
    flags, game = parse_with_game(parser, words)
    first = flags.first or ("easy" if flags.second == HUMAN else HUMAN)
    second = flags.second or ("easy" if first == HUMAN else HUMAN)
    state = TableState(timeline_from(flags, game), (Seat(first), Seat(second)))
    return open_arcade(flags, Table(state, Thinking(flags.time, flags.threads, flags.seed)))
