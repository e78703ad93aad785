"""One run of training: threads that play games, and take a gradient step whenever one is due."""

from collections import deque
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from pathlib import Path
from threading import Lock
from time import process_time

import numpy as np
import torch

from ai.engines.connection.network.weights import Parameters, packed, quantised, read_parameters
from ai.training import self_play
from ai.training.learner import BATCH, Learner
from ai.training.replay import Replay
from games.connection.connection import ConnectionGame

_SHOWINGS = 3
"""How often each position is learned from, on average."""
_FIRST_POSITIONS = 10_000
_SMALLEST_WINDOW = 60_000
_LARGEST_WINDOW = 300_000
_STEPS_A_REFRESH = 10
_OPENINGS = 40


@dataclass
class Progress:
    """How much a run has done since it was first started."""

    games: int = 0
    positions: int = 0
    steps: int = 0
    cpu_seconds: float = 0


class Run:
    """A run of training in one folder, which holds its checkpoint and its champion's weights."""

    def __init__(self, kind: type[ConnectionGame], folder: Path, start: Parameters) -> None:
        """If the folder holds a run, that goes on, and `start` is not used."""
        self._kind = kind
        self._checkpoint = folder / "checkpoint.pt"
        self.champion = folder / f"{kind.key}.weights"
        self.learner = Learner(start)
        self.progress = Progress()
        self._replays: dict[int, Replay] = {}
        self._window: deque[tuple[int, int]] = deque()
        """The size and the length of each game that is kept, oldest first."""
        self._kept = 0
        self._filing = Lock()
        self._learning = Lock()
        folder.mkdir(parents=True, exist_ok=True)
        if self._checkpoint.exists():
            self._restore()
        if not self.champion.exists():
            _replace(self.champion, packed(start))
        self._weights = quantised(self.learner.averaged)

    def _replay(self, size: int) -> Replay:
        if size not in self._replays:
            self._replays[size] = Replay(self._kind(size=size))
        return self._replays[size]

    def _file(self, size: int, game: self_play.Examples) -> None:
        """Keep a game for learning from, and drop the oldest ones that no longer fit in the window."""
        self._replay(size).games.append(game)
        self._window.append((size, len(game.values)))
        self._kept += len(game.values)
        while self._kept > min(max(self.progress.positions // 3, _SMALLEST_WINDOW), _LARGEST_WINDOW):
            oldest, length = self._window.popleft()
            self._kept -= length
            del self._replays[oldest].games[0]

    def _work(self, sizes: list[int], rate: float, until: float) -> None:
        """Be one thread of the run: take a gradient step if one is due, and otherwise play a game."""
        rng = np.random.default_rng()
        progress = self.progress
        while process_time() < until:
            due = progress.steps * BATCH < (progress.positions - _FIRST_POSITIONS) * _SHOWINGS
            if due and self._learning.acquire(blocking=False):
                try:
                    self._learn(rng, rate)
                finally:
                    self._learning.release()
            else:
                self._play(int(rng.choice(sizes)), rng)

    def _play(self, size: int, rng: np.random.Generator) -> None:
        if game := self_play.play(self._replays[size].board, self._weights, rng):
            with self._filing:
                self.progress.games += 1
                self.progress.positions += len(game.values)
                self._file(size, game)

    def _learn(self, rng: np.random.Generator, rate: float) -> None:
        with self._filing:
            size, _ = self._window[rng.integers(len(self._window))]
            games = list(self._replays[size].games)
        self.learner.step(self._replays[size].batch(games, BATCH, rng), rate)
        self.progress.steps += 1
        if self.progress.steps % _STEPS_A_REFRESH == 0:
            self._weights = quantised(self.learner.averaged)

    def train(self, sizes: list[int], rate: float, cpu_seconds: float, threads: int) -> None:
        """Play and learn on boards of these sizes for so many CPU seconds, and then save a checkpoint."""
        began = process_time()
        self.learner.revive()
        for size in sizes:
            self._replay(size)
        with ThreadPoolExecutor(threads) as pool:
            list(pool.map(lambda _: self._work(sizes, rate, began + cpu_seconds), range(threads)))
        self.progress.cpu_seconds += process_time() - began
        self._save()

    def challenge(self, size: int, threads: int) -> float:
        """Play the champion, and take its place by winning. Returns the share of the points."""
        board = self._replay(size).board
        champion = quantised(read_parameters(self.champion))
        began = process_time()
        seeds = range(self.progress.steps, self.progress.steps + _OPENINGS)
        with ThreadPoolExecutor(threads) as pool:
            share = sum(
                pool.map(lambda seed: self_play.duel(board, self._weights, champion, seed), seeds)
            ) / (2 * _OPENINGS)
        if share > 0.5:
            _replace(self.champion, packed(self.learner.averaged))
        self.progress.cpu_seconds += process_time() - began
        return share

    def _save(self) -> None:
        examples = {
            size: [torch.from_numpy(np.concatenate(column)) for column in zip(*replay.games, strict=True)]
            for size, replay in self._replays.items()
        }
        state = {"progress": asdict(self.progress), "window": list(self._window), "examples": examples}
        part = self._checkpoint.with_suffix(".part")
        torch.save(state | self.learner.state(), part)
        part.replace(self._checkpoint)

    def _restore(self) -> None:
        state = torch.load(self._checkpoint, weights_only=True)
        self.learner.restore(state)
        self.progress = Progress(**state["progress"])
        starts = dict.fromkeys(state["examples"], 0)
        for size, length in state["window"]:
            rows = slice(starts[size], starts[size] + length)
            starts[size] = starts[size] + length
            self._file(
                size, self_play.Examples(*(column[rows].numpy().copy() for column in state["examples"][size]))
            )


def _replace(path: Path, data: bytes) -> None:
    """Write a file in one step, so that a kill leaves the old one or the new."""
    path.with_suffix(".part").write_bytes(data)
    path.with_suffix(".part").replace(path)
