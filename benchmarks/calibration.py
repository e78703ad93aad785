"""Whether a chance means what it says: each stage's estimates, beside the results of strong play."""

import argparse
import sys
from collections.abc import Iterator
from math import log
from random import Random
from statistics import fmean
from typing import NamedTuple

from ai.analyse import Limits, Question, SearchCache, Want, analyse, settled
from ai.analysis import Outcome
from ai.core.calibration import sharpened
from ai.core.slices import finish
from games.catalog import create
from games.game import AnyGame, Result, Side
from games.timeline import Timeline

GAMES = {
    create("hex", size=11): 10,
    create("y", size=13): 8,
    create("havannah", size=6): 10,
    create("pex", size=8): 10,
    create("atoll", size=11): 10,
    create("nex", size=9): 6,
    create("clobber", size=6): 6,
}
"""Each game, with the moves that count as its opening. The middle game is twice as long."""
_MOST_RANDOM_MOVES = 4
_FACTORS = [tenths / 10 for tenths in range(1, 101)]
_MOST_GAP = 0.05


class Forecast(NamedTuple):
    """The chance that was given to the favoured side, and whether that side went on to win."""

    ply: int
    chance: float
    came_true: bool


def forecasts(game: AnyGame, seed: int, seconds: float) -> list[Forecast]:
    """Play a game from a random opening until it is proved or over, and return the estimates on the way."""
    rng = Random(seed)
    timeline = Timeline.of(game)
    for _ in range(rng.randint(1, _MOST_RANDOM_MOVES)):
        timeline = timeline.play(game.random_move(timeline.position, rng))
    cache = SearchCache()
    said: list[tuple[int, float, Side]] = []
    winner = None
    while (winner := winner or timeline.winner) is None:
        analysis = finish(settled(Question(timeline, Want.MOVE, Limits(seconds, seed=seed)), cache))
        mover = timeline.to_move
        if analysis.outcome in (Outcome.WIN, Outcome.LOSS):
            winner = Result.won_by(mover if analysis.outcome is Outcome.WIN else mover.other)
        if (chance := analysis.chance) is not None:
            said.append((timeline.ply, max(chance, 1 - chance), mover if chance > 0.5 else mover.other))
        assert analysis.best is not None
        timeline = timeline.play(analysis.best)
    return [Forecast(ply, chance, winner is Result.won_by(side)) for ply, chance, side in said]


def best_factor(found: list[Forecast]) -> float:
    """Return the factor on the log-odds that fits the results best. Above 1, the chances are too modest."""

    def likelihood(factor: float) -> float:
        chances = (
            sharpened(forecast.chance if forecast.came_true else 1 - forecast.chance, factor)
            for forecast in found
        )
        return sum(map(log, chances))

    return max(_FACTORS, key=likelihood)


def _stages(found: list[Forecast], opening: int) -> Iterator[tuple[str, list[Forecast]]]:
    yield f"1 to {opening}", [forecast for forecast in found if forecast.ply <= opening]
    yield (
        f"{opening + 1} to {3 * opening}",
        [forecast for forecast in found if opening < forecast.ply <= 3 * opening],
    )
    yield "later", [forecast for forecast in found if forecast.ply > 3 * opening]


def main(arguments: list[str]) -> int:
    keys = [game.key for game in GAMES]
    parser = argparse.ArgumentParser(prog="python -m benchmarks.calibration", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=keys, default=keys, metavar="GAME")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--milliseconds", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    flags = parser.parse_args(arguments)
    print("| Game | After moves | Positions | Mean chance | Really won | Best factor | Met |")
    print("|---|---|---|---|---|---|---|")
    all_met = True
    for game, opening in GAMES.items():
        if game.key not in flags.only:
            continue
        analyse(Timeline.of(game), Limits(0.01, every_move=True))
        seeds = range(flags.seed, flags.seed + flags.games)
        found = [forecast for seed in seeds for forecast in forecasts(game, seed, flags.milliseconds / 1000)]
        for stage, some in _stages(found, opening):
            if not some:
                continue
            said, won = (
                fmean(forecast.chance for forecast in some),
                fmean(forecast.came_true for forecast in some),
            )
            met = abs(said - won) <= _MOST_GAP
            all_met &= met
            figures = f"{len(some):,} | {said:.0%} | {won:.0%} | {best_factor(some)}"
            print(f"| {game.name} | {stage} | {figures} | {'yes' if met else '**no**'} |", flush=True)
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
