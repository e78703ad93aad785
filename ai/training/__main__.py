"""Train a network by self-play. Run it again with the same folder, and it goes on where it stopped."""

import argparse
import sys
from pathlib import Path
from typing import NamedTuple

from ai.engines.connection.network.weights import DamagedWeightsError, read_parameters
from ai.native.cores import usual_threads
from games.connection.connection import ConnectionGame
from games.connection.havannah import Havannah
from games.connection.hex import Hex
from games.connection.y import Y


class Phase(NamedTuple):
    """A part of a run, and the boards that are played on during it."""

    until: float
    """The share of the run's time at which the phase ends."""
    sizes: list[int]
    """Each game's board is drawn from these. Matches are played on the first."""


_CURRICULA: dict[type[ConnectionGame], tuple[Phase, ...]] = {
    Hex: (
        Phase(0.05, [7]),
        Phase(0.2, [9, 9, 7]),
        Phase(0.65, [11, 11, 11, 11, 11, 9, 9, 7]),
        Phase(1, [11] * 14 + [13] * 7 + [5, 7, 7, 9, 9, 15, 19]),
    ),
    Y: (Phase(0.35, [11, 9, 9]), Phase(1, [13] * 6 + [11, 11, 11, 7, 9, 15])),
    Havannah: (Phase(0.12, [4]), Phase(0.35, [5, 5, 4]), Phase(1, [6] * 12 + [4, 5, 5, 8])),
}
_RATES = (0.02, 0.002)
_REFINING_RATES = (0.006, 0.0005)
"""The learning rate at the start of a run, and at its end."""
_ROUND_SECONDS = 60
_ROUNDS_A_MATCH = 6


def main(arguments: list[str]) -> int:
    games = {game.key: game for game in _CURRICULA}
    parser = argparse.ArgumentParser(prog="python -m ai.training", description=__doc__)
    parser.add_argument("game", choices=list(games))
    parser.add_argument("folder", type=Path, help="for the checkpoint, and for GAME.weights, the champion")
    parser.add_argument(
        "--minutes", type=float, default=90, help="CPU minutes for the whole run (default 90)"
    )
    parser.add_argument("--threads", type=int, default=usual_threads())
    parser.add_argument(
        "--start", type=Path, metavar="WEIGHTS", help="begin from these, which may be another game's"
    )
    parser.add_argument(
        "--refine", action="store_true", help="for a trained start: the last boards only, at a low rate"
    )
    flags = parser.parse_args(arguments)
    try:
        from ai.training.model import untrained
        from ai.training.run import Run

        run = Run(
            games[flags.game], flags.folder, read_parameters(flags.start) if flags.start else untrained(0)
        )
    except ModuleNotFoundError as error:
        parser.error(f"{error.name} is missing. Run: uv run --group train python -m ai.training")
    except (DamagedWeightsError, OSError) as error:
        parser.error(str(error))
    progress = run.progress
    budget = 60 * flags.minutes
    phases = _CURRICULA[games[flags.game]][-1:] if flags.refine else _CURRICULA[games[flags.game]]
    first_rate, last_rate = _REFINING_RATES if flags.refine else _RATES
    rounds = 0
    while (done := progress.cpu_seconds / budget) < 1:
        sizes = next(phase.sizes for phase in phases if done < phase.until)
        rate = first_rate + done * (last_rate - first_rate)
        run.train(sizes, rate, min(_ROUND_SECONDS, budget - progress.cpu_seconds), max(flags.threads, 1))
        policy, value = run.learner.losses
        news = (
            f"{progress.games:,} games, {progress.positions:,} positions, losses {policy:.3f} and {value:.3f}"
        )
        print(f"{progress.cpu_seconds / 60:.1f} of {flags.minutes:g} minutes: {news}", flush=True)
        rounds += 1
        if rounds % _ROUNDS_A_MATCH == 0 or progress.cpu_seconds >= budget:
            share = run.challenge(sizes[0], max(flags.threads, 1))
            result = "promoted" if share > 0.5 else "not promoted"
            print(f"{share:.0%} against the champion on size {sizes[0]}: {result}.", flush=True)
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
