"""The report on a finished game, against Nim's own rule."""

from functools import reduce
from operator import xor

import pytest

from games.catalog import create
from tests.ai.oracle import random_game
from tests.support.tables import SHARED_ENGINE
from tui.table.ending import ending_of
from tui.table.report import reports
from tui.table.state import TableState, me_against, named


@pytest.mark.parametrize("seed", range(12))
async def test_the_report_names_the_moves_that_kept_a_win_and_those_that_let_it_go(seed):
    timeline = random_game(create("nim"), seed)
    loser = timeline.winner.side.other
    sums = [reduce(xor, position.heaps) for position in timeline.positions]
    chances = [ply for ply in range(1, len(sums)) if timeline.mover(ply - 1) is loser and sums[ply - 1]]
    lost = [ply for ply in chances if sums[ply]]

    *_, report = [report async for report in reports(SHARED_ENGINE, timeline, [loser])]

    assert report.is_finished and not report.unproved
    assert [mistake.ply for mistake in report.mistakes] == lost
    assert report.kept == set(chances) - set(lost)
    ending = ending_of(TableState(timeline, named(me_against("best", loser))), report)
    turned = [finding.text for finding in ending.findings if "turned" in finding.text]
    assert turned == [f"It turned at move {ply}." for ply in lost[-1:]]
