"""Tables to play at, with no screen."""

from ai.worker import Engine
from games.catalog import create
from games.timeline import Timeline
from tui.table.computer import Thinking
from tui.table.state import Seat, TableState
from tui.table.table import Table


class _LastingEngine(Engine):
    """One process serves a whole run of tests, since each launch would load Numba again."""

    async def close(self):
        """An app that ends has cancelled its requests, and the process stays for the next app."""

    stop = Engine.close


SHARED_ENGINE = _LastingEngine()


def table(game, first="human", second="human", moves="", seconds=0.3, **options):
    timeline = Timeline.of(create(game, **options), moves.split())
    return Table(TableState(timeline, (Seat(first), Seat(second))), Thinking(seconds, threads=1, seed=1))
