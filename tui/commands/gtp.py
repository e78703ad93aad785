"""`combi-tui gtp`: lend the engine to HexGui and to match scripts."""

import sys

from ai.analyse import Limits
from ai.worker.stdin import take_stdin
from games.errors import GameError
from tui.commands.common import add_search_flags, command_parser
from tui.gtp.board import GTP_GAMES, GtpBoard
from tui.gtp.engine import GtpEngine
from tui.gtp.protocol import converse


def run(words: list[str]) -> int:
    parser = command_parser("gtp", "Speak the Go Text Protocol on standard input and output.")
    parser.add_argument(
        "game", nargs="?", type=str.lower, choices=list(GTP_GAMES), default="hex", help="the default is hex"
    )
    parser.add_argument(
        "--swap", action="store_true", help="play by the swap rule: open with care, and swap when it pays"
    )
    parser.add_argument("--white-first", action="store_true", help="White moves first, as it does for Morat")
    parser.add_argument("--logfile-name", metavar="FILE", help="ignored; MoHex's match scripts add it")
    add_search_flags(parser)
    flags = parser.parse_args(words)
    if sys.stdin is None or sys.stdout is None:
        raise GameError("GTP needs standard input and standard output, and one of them is closed.")
    board = GtpBoard.empty(GTP_GAMES[flags.game](), swap=flags.swap)
    limits = Limits(flags.time, threads=flags.threads, seed=flags.seed)
    engine = GtpEngine(board, limits, swap=flags.swap, white_first=flags.white_first)
    with take_stdin() as commands:
        engine.start_compiling()
        converse(engine.answer, commands, sys.stdout.buffer)
    return 0
