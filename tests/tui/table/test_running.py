import asyncio
import logging
import subprocess
import sys

import pytest

from ai.worker import Engine
from games.catalog import create
from games.errors import IllegalMoveError
from games.game import Result
from games.timeline import Timeline
from tests.support.patience import PATIENCE
from tests.support.tables import SHARED_ENGINE, table
from tui.storage.home import Home
from tui.storage.log import MOST_BYTES, keep_log
from tui.table.actions import Act
from tui.table.challenge import Challenge, Task
from tui.table.challenge_narrator import table_for
from tui.table.services import Services

WHOLE_GAME = """
import asyncio, sys
from ai.worker import Engine
from tests.support.tables import table
from tui.table.services import Services

async def main():
    at, news, engine = table("nim", second="best", heaps="3,4,5"), asyncio.Event(), Engine()
    at.open(Services(engine), lambda view: news.set())
    while at.state.result is None:
        analysis = at.view.hint.analysis
        if at.view.board.turn.open and analysis and analysis.best:
            at.submit(analysis.best)
        else:
            await news.wait()
            news.clear()
    at.close()
    await engine.close()
    print(at.state.result, "textual" in sys.modules)

asyncio.run(main())
"""


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.01)


def test_the_hints_beat_the_computer_with_no_screen_at_all():
    assert subprocess.check_output([sys.executable, "-c", WHOLE_GAME], text=True).split() == [
        "first",
        "False",
    ]


async def test_a_challenge_is_a_table_with_another_policy(home):
    progress = Home(home).progress
    start = Timeline.of(create("nim", heaps="1,2"))
    at = table_for(Challenge("Try", start, "Win.", Task.WIN, achievement=("lesson", "try")), progress)
    at.open(Services(SHARED_ENGINE))
    at.submit("b-2")
    await until(lambda: at.view.board.turn.open)
    assert at.view.messages.news[0].text == "That does not win: the other side then took 1 from a. Try again."
    assert at.state.timeline.ply == 0
    with pytest.raises(IllegalMoveError, match="cannot be done"):
        at.do(Act.RESIGN)
    at.submit("b-1")
    await until(lambda: at.state.timeline.ply == 2)
    at.submit(next(start.game.moves(at.state.timeline.position)))
    await until(lambda: at.state.result)
    at.close()
    assert (at.state.result, progress.done("lesson")) == (Result.FIRST, ["try"])


@pytest.fixture
def log(home):
    root = logging.getLogger()
    handlers, root.handlers = root.handlers, []
    yield keep_log(home)
    root.handlers[0].close()
    root.handlers = handlers


async def test_a_fault_of_the_engine_is_logged_and_the_game_goes_on(log):
    at, engine = table("nim", first="nobody"), Engine(f"See {log}.")
    at.open(Services(engine))
    await until(lambda: at.state.timeline.ply)
    at.close()
    await engine.close()
    assert at.state.remark == f"That move was made at random. See {log}."
    assert "Traceback" in log.read_text()
    assert "no player 'nobody'" in log.read_text()


def test_the_log_stays_small(log):
    assert not log.exists()
    for _ in range(1000):
        logging.getLogger("any").error("x" * 1000)
    assert MOST_BYTES < sum(file.stat().st_size for file in log.parent.iterdir()) <= 2 * MOST_BYTES


def test_a_log_that_cannot_be_written_says_nothing(log, capsys):
    log.mkdir(parents=True)
    logging.getLogger("any").error("lost")
    assert capsys.readouterr() == ("", "")
