"""Plays `best` over a pipe, a line of JSON each way for a move.

It runs as a script with an earlier revision on its path, so it uses only what earlier revisions have.
"""

import json
import sys
from time import process_time

from ai.analyse import Limits, SearchCache, analyse
from ai.players import choose
from games.catalog import create
from games.timeline import Timeline


def serve(key: str, size: str) -> None:
    start = Timeline.of(create(key, size=size))
    # Compiles the kernels, so that no move is charged for that.
    analyse(start, Limits(0.01, every_move=True))
    current_game, cache = 0, SearchCache()
    for line in sys.stdin:
        game_number, moves, seconds, seed = json.loads(line)
        if game_number != current_game:
            current_game, cache = game_number, SearchCache()
        timeline = Timeline.of(start.game, moves)
        began = process_time()
        decision = choose("best", timeline, seconds=seconds, seed=seed, cache=cache)
        print(json.dumps([decision.move, process_time() - began, decision.examined]), flush=True)


if __name__ == "__main__":
    serve(*sys.argv[1:])
