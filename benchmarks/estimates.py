"""Whether the estimates know anything, and how often the review accuses a sound move."""

import argparse
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from random import Random
from statistics import fmean

from ai.analyse import Limits, Question, SearchCache, Want, settled
from ai.analysis import Analysis, Outcome
from ai.core.slices import finish
from ai.engines.generic.analyser import GenericSearch
from ai.engines.registry import analyser_of
from ai.players import choose
from ai.study.review import Review, finished_analysis, judge
from games.catalog import create
from games.game import AnyGame
from games.timeline import Timeline

GAMES = (
    create("tactix", size=6),
    create("clobber", size=6),
    create("hex", size=8),
    create("y", size=10),
    create("havannah", size=4),
    create("pex", size=5),
    create("atoll", size=7),
    create("nex", size=4),
)
_LEARNED = ("hex", "y", "havannah")
_BANDS = (0.5, 0.6, 0.7, 0.8, 0.9, 1.0)
_POSITIONS_A_GAME = 6


@dataclass
class Scores:
    """What was measured of one game: its estimates, and how its reviews judged the moves."""

    key: str
    estimates: list[tuple[float, bool]] = field(default_factory=list)
    """Each chance, and whether the mover was really winning."""
    accused: int = 0
    """How many moves the review called mistakes."""
    wrongly: int = 0
    """How many of those were sound."""
    mistakes: int = 0
    """How many moves really were mistakes."""


def _solved_ending(game: AnyGame, seed: int, seconds: float) -> tuple[Timeline, dict[int, Outcome]]:
    """A game between fallible players, and its outcomes as far back as they can be proved."""
    timeline = Timeline.of(game)
    rng = Random(seed)
    cache = SearchCache()
    while timeline.winner is None:
        player = "random" if timeline.ply < 2 or rng.random() < 0.15 else "hard"
        timeline = timeline.play(choose(player, timeline, seconds=0.01, seed=seed, cache=cache).move)
    truth: dict[int, Outcome] = {}
    for ply in reversed(range(timeline.ply + 1)):
        at = timeline.at(ply)
        analysis = finished_analysis(at) or finish(settled(Question(at, Want.REPLY, Limits(seconds)), cache))
        if analysis.outcome is None:
            break
        truth[ply] = analysis.outcome
    return timeline, truth


def _estimate(timeline: Timeline, seconds: float) -> Analysis:
    """Return a position's estimate. A game that shows none is measured with the generic search."""
    method = None if analyser_of(timeline.game).estimates(timeline.game) else GenericSearch
    return finish(settled(Question(timeline, Want.ESTIMATE, Limits(seconds)), SearchCache(), method))


def score(game: AnyGame, games: int, seconds: float) -> Scores:
    scores = Scores(game.key)
    for seed in range(games):
        timeline, truth = _solved_ending(game, seed, 10 * seconds)
        first = min(truth)
        for ply in sorted(truth)[:_POSITIONS_A_GAME]:
            if ply < timeline.ply and (chance := _estimate(timeline.at(ply), seconds).chance) is not None:
                scores.estimates.append((chance, truth[ply] is Outcome.WIN))
        if not analyser_of(game).estimates(game):
            continue
        ending = Timeline(game, timeline.moves[first:], timeline.positions[first:], 0)
        analyses = dict(filter(None, Review(ending, Limits(seconds), Want.ESTIMATE).run(SearchCache())))
        for ply in range(1, len(ending.positions)):
            erred = truth[first + ply - 1] is not truth[first + ply].opposite
            accused = judge(ending, analyses, ply).mistake
            if erred:
                scores.mistakes += 1
            if accused:
                scores.accused += 1
            if accused and not erred:
                scores.wrongly += 1
    return scores


def _rows(games: list[AnyGame], count: int, seconds: float) -> Iterator[tuple[str, Scores]]:
    for game in games:
        scores = score(game, count, seconds)
        brier = fmean((1 - chance if won else chance) ** 2 for chance, won in scores.estimates)
        rate = fmean(1 if won else 0 for _, won in scores.estimates)
        shown = analyser_of(game).estimates(game)
        review = f"{scores.mistakes} | {scores.accused} | {scores.wrongly}" if shown else " | | "
        cells = (
            game.name,
            len(scores.estimates),
            f"{brier:.3f}",
            f"{rate * (1 - rate):.3f}",
            "yes" if shown else "no",
            review,
        )
        yield f"| {' | '.join(map(str, cells))} |", scores


def _print_calibration(estimates: list[tuple[float, bool]]) -> None:
    """Print how often the favoured side really won, for each band of chances."""
    favoured = [(max(chance, 1 - chance), won == (chance > 0.5)) for chance, won in estimates]
    print("\n| The network's chance | Positions | Mean chance | Really won |\n|---|---|---|---|")
    for low, high in pairwise(_BANDS):
        if band := [(chance, won) for chance, won in favoured if low <= chance < high]:
            said, won = map(fmean, zip(*band, strict=True))
            print(f"| {low:.0%} to {high:.0%} | {len(band)} | {said:.0%} | {won:.0%} |")


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.estimates", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=[game.key for game in GAMES], metavar="GAME")
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--milliseconds", type=int, default=30)
    flags = parser.parse_args(arguments)
    games = [game for game in GAMES if game.key in (flags.only or [game.key])]
    print("| Game | Positions | Brier | Best constant | Shown | Real mistakes | Accusations | False ones |")
    print("|---|---|---|---|---|---|---|---|")
    accused = wrongly = 0
    learned = []
    for row, scores in _rows(games, flags.games, flags.milliseconds / 1000):
        print(row, flush=True)
        if scores.key in _LEARNED:
            learned += scores.estimates
        accused += scores.accused
        wrongly += scores.wrongly
    print(f"\nOf {accused} accusations, {wrongly} were false.")
    _print_calibration(learned)
    return 1 if wrongly > 0.05 * accused else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
