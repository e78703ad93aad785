import subprocess
import sys

from ai.analyse import Limits, analyse
from ai.core.cache import SearchCache
from ai.engines.tactix.analyser import KeptTables
from games.catalog import create
from games.timeline import Timeline


class Table:
    nbytes = 10 << 20

    def __init__(self, game):
        pass


def test_as_many_games_are_kept_as_fit_and_the_least_recent_goes_first():
    cache, games = SearchCache(60 << 20), [create("coins", coins=count) for count in range(1, 8)]
    tables = [cache.recall(game, Table) for game in games[:5]]
    assert all(cache.recall(game, Table) is table for game, table in zip(games, tables, strict=False))
    for game in (games[0], *games[5:]):
        cache.recall(game, Table)
    assert cache.recall(games[0], Table) is tables[0]
    assert cache.recall(games[1], Table) is not tables[1]
    assert cache.nbytes <= cache.most_bytes + Table.nbytes


def test_five_games_in_turn_keep_their_tables():
    cache, tactix = SearchCache(), create("tactix", size=4)
    kept = cache.recall(tactix, KeptTables)
    for game in (tactix, *(create(key, size=4) for key in ("hex", "y", "clobber", "havannah"))):
        analyse(Timeline.of(game), Limits(0.05), cache)
    assert cache.recall(tactix, KeptTables) is kept
    assert kept.nbytes == 2**16 // 8


def test_no_read_waits_on_standard_input_while_numpy_loads():
    script = """
import os
from ai.worker.stdin import take_stdin
requests = take_stdin()
print(os.read(0, 1), requests.read())
"""
    assert subprocess.check_output([sys.executable, "-c", script], input=b"x").split() == [b"b''", b"b'x'"]
