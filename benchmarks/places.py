"""Where to click: the game screen is laid out without a terminal, and asked."""

import tempfile
from dataclasses import replace
from pathlib import Path

from ai.worker import Engine
from games.game import Family, Pick, Picks
from games.timeline import Timeline
from tui.app import Arcade
from tui.storage.home import Home
from tui.table.state import HUMAN, Seat, TableState
from tui.table.table import Table
from tui.widgets.play_board import PlayBoard

Places = dict[Pick, tuple[int, int]]


async def places_of(timeline: Timeline, size: tuple[int, int], picks: Picks = ()) -> Places:
    """Return the screen cell of each place on the board, once these picks have been made."""
    table = Table(TableState(timeline, (Seat(HUMAN), Seat(HUMAN))))
    with tempfile.TemporaryDirectory() as folder:
        app = Arcade(Engine(), Home(Path(folder)), table)
        # A row of coins is drawn in groups when hints are on.
        app.services.hints_allowed = timeline.game.family is Family.HEAPS
        # The measured terminal has every colour, whatever this process's own has, and the drawing follows.
        app.set_reactive(Arcade.look, replace(app.look, few_colours=False))
        async with app.run_test(size=size) as pilot:
            await pilot.pause(0.5)
            board = app.screen.query_one(PlayBoard)
            for pick in picks:
                board.picked(pick)
            await pilot.pause()
            offsets = {pick: board.region.offset + board.offset_of(pick) for pick in board.canvas.centres}
    return {pick: (x, y) for pick, (x, y) in offsets.items()}
