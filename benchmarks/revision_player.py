"""Plays `best` over a pipe, a line of JSON each way for a move.

It runs as a script with release 0.1 on its path, so it uses the names of that release.
"""

import json
import sys
from time import process_time

from ai.analyse import Limits, Memory, analyse  # type: ignore[attr-defined]
from ai.players import choose
from games.catalog import create
from games.timeline import Timeline


def serve(key: str, size: str) -> None:
    start = Timeline.of(create(key, size=size))
    # Compiles the kernels, so that no move is charged for that.
    analyse(start, Limits(0.01))
    current_game, memory = 0, Memory()
    for line in sys.stdin:
        game_number, moves, seconds, seed = json.loads(line)
        if game_number != current_game:
            current_game, memory = game_number, Memory()
        timeline = Timeline.of(start.game, moves)
        began = process_time()
        decision = choose("best", timeline, seconds=seconds, seed=seed, memory=memory)  # type: ignore[call-arg]
        print(json.dumps([decision.move, process_time() - began, decision.examined]), flush=True)


if __name__ == "__main__":
    serve(*sys.argv[1:])
