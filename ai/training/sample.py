"""Write what PyTorch makes of a few positions, for the tests: `python -m ai.training.sample FILE.npz`."""

import sys

import numpy as np
import torch

from ai.engines.connection.network.layout import ONE, PLANES
from ai.engines.connection.network.search import SHIPPED
from ai.engines.connection.network.weights import read_parameters
from ai.training.model import forward
from ai.training.replay import Replay
from ai.training.self_play import opening
from games.connection.havannah import Havannah
from games.connection.hex import Hex
from games.connection.y import Y

if __name__ == "__main__":
    arrays = {}
    for game in (Hex(size=9), Y(size=8), Havannah(size=4)):
        replay = Replay(game)
        parameters = read_parameters(SHIPPED / f"{game.key}.weights")
        for moves in (6, 9):
            cells, mover = opening(replay.board, np.random.default_rng(moves), moves)
            planes = replay.planes(cells, mover).copy()
            grid = np.zeros((replay.side**2, PLANES), np.float32)
            grid[replay.squares[mover]] = planes / ONE
            logits, winning = forward(
                {name: torch.tensor(array) for name, array in parameters.items()},
                torch.tensor(grid).view(1, replay.side, replay.side, PLANES),
            )
            name = f"{game.key} {game.settings['size']} {mover}"
            arrays[f"{name} planes"] = planes
            arrays[f"{name} outputs"] = np.append(
                logits[0].numpy()[replay.squares[mover]], np.tanh(winning.item() / 2)
            )
    np.savez_compressed(sys.argv[1], allow_pickle=False, **arrays)
