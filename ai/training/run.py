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
_FIRST_POSITIONS, _SMALLEST_WINDOW, _LARGEST_WINDOW = 2000, 20_000, 160_000
_STEPS_A_REFRESH = 10
_OPENINGS = 40


@dataclass
class Progress:
    games: int = 0
    positions: int = 0
    steps: int = 0
    cpu_seconds: float = 0


class Run:
    def __init__(self, kind: type[ConnectionGame], folder: Path, start: Parameters) -> None:
        """If the folder holds a run, that goes on, and `start` is not used."""
        self._kind, self._checkpoint, self.champion = (
            kind,
            folder / "checkpoint.pt",
            folder / f"{kind.key}.weights",
        )
        self.learner, self.progress = Learner(start), Progress()
        self._replays: dict[int, Replay] = {}
        self._window: deque[tuple[int, int]] = deque()
        """The size and the length of each game that is kept, oldest first."""
        self._kept = 0
        self._filing, self._learning = Lock(), Lock()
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
        self._replay(size).games.append(game)
        self._window.append((size, len(game.values)))
        self._kept += len(game.values)
        while self._kept > min(max(self.progress.positions // 3, _SMALLEST_WINDOW), _LARGEST_WINDOW):
            oldest, length = self._window.popleft()
            self._kept -= length
            del self._replays[oldest].games[0]

    def _work(self, sizes: list[int], rate: float, until: float) -> None:
        rng, progress = np.random.default_rng(), self.progress
        while process_time() < until:
            due = progress.steps * BATCH < (progress.positions - _FIRST_POSITIONS) * _SHOWINGS
            if due and self._learning.acquire(blocking=False):
                try:
                    self._learn(rng, rate)
                finally:
                    self._learning.release()
            elif game := self_play.play(
                self._replays[size := int(rng.choice(sizes))].board, self._weights, rng
            ):
                with self._filing:
                    progress.games, progress.positions = (
                        progress.games + 1,
                        progress.positions + len(game.values),
                    )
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
        board, champion = self._replay(size).board, quantised(read_parameters(self.champion))
        began, seeds = process_time(), range(self.progress.steps, self.progress.steps + _OPENINGS)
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
        torch.save(state | self.learner.state(), part := self._checkpoint.with_suffix(".part"))
        part.replace(self._checkpoint)

    def _restore(self) -> None:
        state = torch.load(self._checkpoint, weights_only=True)
        self.learner.restore(state)
        self.progress, starts = Progress(**state["progress"]), dict.fromkeys(state["examples"], 0)
        for size, length in state["window"]:
            rows, starts[size] = slice(starts[size], starts[size] + length), starts[size] + length
            self._file(
                size, self_play.Examples(*(column[rows].numpy().copy() for column in state["examples"][size]))
            )


def _replace(path: Path, data: bytes) -> None:
    """In one step, so that a kill leaves the old file or the new."""
    path.with_suffix(".part").write_bytes(data)
    path.with_suffix(".part").replace(path)
