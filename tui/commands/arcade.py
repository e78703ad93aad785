"""`combi-tui`: open the arcade."""

import argparse
import asyncio
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING

from ai.worker import Engine
from games.errors import GameError
from games.flags import Parser
from tui.commands.common import command_parser
from tui.plugins import LEFT_OUT
from tui.storage.folders import data_folder
from tui.storage.home import Home
from tui.storage.log import keep_log
from tui.storage.settings import THEMES
from tui.table.challenge import Challenge
from tui.table.services import HintMode
from tui.terminal.startup import collector_paused

if TYPE_CHECKING:
    from tui.homework.questions import Homework
    from tui.table.table import Table


def add_display_flags(parser: Parser) -> None:
    parser.add_argument("--ascii", action=argparse.BooleanOptionalAction, help="draw with ASCII signs only")
    parser.add_argument("--theme", choices=THEMES, help="the colours")
    parser.add_argument("--hints", choices=[mode.value for mode in HintMode], help="how much the hints tell")


def run(words: list[str]) -> int:
    parser = command_parser("", "Open the arcade.")
    add_display_flags(parser)
    return open_arcade(parser.parse_args(words))


def open_arcade(
    flags: argparse.Namespace,
    start: "Table | Challenge | Homework | None" = None,
    notices: Sequence[str] = (),
) -> int:
    """Run the app on this terminal, at the menu or at a table."""
    if not all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        raise GameError(
            "The arcade needs a terminal. Over SSH, use ssh -t; in a script, use combi-tui analyze."
        )
    if os.environ.get("TERM") == "dumb":
        raise GameError("The arcade cannot draw on a terminal with TERM=dumb. Try TERM=xterm-256color.")
    return asyncio.run(_open(flags, start, notices))


async def _open(
    flags: argparse.Namespace, start: "Table | Challenge | Homework | None", notices: Sequence[str]
) -> int:
    engine = Engine(f"The engine failed. The details are in {keep_log(data_folder())}.")
    try:
        if state := getattr(start, "state", None):
            from ai.worker import Prepare

            # The engine loads Numba on another core while this process loads Textual.
            await engine.send_ahead(Prepare(state.timeline))
        with collector_paused():
            from tui.app import Arcade
            from tui.terminal.running import limited_terminal, on_terminal

            if state:
                import_module("tui.screens.game")

        home = Home(data_folder(), ascii_by_default=limited_terminal())
        home.notices += [*notices, *LEFT_OUT]
        hints = HintMode(flags.hints) if flags.hints else None
        home.settings.override(ascii=flags.ascii, theme=flags.theme, hints=hints)
        arcade = Arcade(engine, home, start)
        return await on_terminal(arcade)
    finally:
        await engine.close()
