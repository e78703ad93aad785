import subprocess
import sys

from ai.analyse import Limits, analyse
from ai.memory import Memory
from ai.solvers.tactix import Tables
from games.catalog import create
from games.timeline import Timeline


class Table:
    nbytes = 10 << 20

    def __init__(self, game):
        pass


def test_as_many_games_are_kept_as_fit_and_the_least_recent_goes_first():
    memory, games = Memory(60 << 20), [create("coins", coins=count) for count in range(1, 8)]
    tables = [memory.recall(game, Table) for game in games[:5]]
    assert all(memory.recall(game, Table) is table for game, table in zip(games, tables, strict=False))
    for game in (games[0], *games[5:]):
        memory.recall(game, Table)
    assert memory.recall(games[0], Table) is tables[0]
    assert memory.recall(games[1], Table) is not tables[1]
    assert memory.nbytes <= memory.most_bytes + Table.nbytes


def test_five_games_in_turn_keep_their_tables():
    memory, tactix = Memory(), create("tactix", size=4)
    kept = memory.recall(tactix, Tables)
    for game in (tactix, *(create(key, size=4) for key in ("hex", "y", "clobber", "havannah"))):
        analyse(Timeline.of(game), Limits(0.05), memory)
    assert memory.recall(tactix, Tables) is kept
    assert kept.nbytes == 2**16 // 8


def test_no_read_waits_on_standard_input_while_numpy_loads():
    script = """
import os
from ai.worker.stdin import take_stdin
requests = take_stdin()
print(os.read(0, 1), requests.read())
"""
    assert subprocess.check_output([sys.executable, "-c", script], input=b"x").split() == [b"b''", b"b'x'"]
