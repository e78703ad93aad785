"""How fast the search is, and how `best` fares against its rivals. Prints Markdown tables."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.util import find_spec
from random import Random
from time import perf_counter, process_time

from ai.analyse import Limits, analyse
from ai.study.match import wilson_interval
from benchmarks.contestants import Contestant, OpenSpielMcts, Ours
from benchmarks.revision import MissingRevisionError, earlier_engine
from benchmarks.targets import Row, print_table
from games.catalog import GAMES
from games.errors import GameError
from games.flags import Parser
from games.game import AnyGame, Result, Side
from games.timeline import Timeline
from tui.commands.common import bounded

_SPEED_SECONDS = 2.0
_THREADS_TARGET = 1.5
_THREADS_ROUNDS = 4
_BASELINE = "82fca89"
"""The last revision whose search played one random game at a time in every connection game."""


@dataclass(frozen=True)
class Pairing:
    game: AnyGame
    open_spiel: str | None = None
    """The same game as OpenSpiel loads it, with squares named as ours. Without it, `greedy` is the rival."""
    against_revision: bool = False
    games: int = 100
    speed_target: float | None = None
    """Our simulations a CPU second, as a multiple of OpenSpiel's."""
    win_target: float | None = None


PAIRINGS = {
    "hex": Pairing(GAMES["hex"](size=11), "hex(board_size=11)", speed_target=8, win_target=0.98),
    "y": Pairing(GAMES["y"](size=11), "y(board_size=11)", speed_target=3, win_target=0.95),
    "havannah": Pairing(GAMES["havannah"](size=8), "havannah(board_size=8)", speed_target=4, win_target=0.95),
    # OpenSpiel gives the first player the bottom-left corner.
    "clobber": Pairing(
        GAMES["clobber"](board="/".join(["oxoxoxox", "xoxoxoxo"] * 4)),
        "clobber(rows=8,columns=8)",
        speed_target=8,
        win_target=0.85,
    ),
    "revision": Pairing(GAMES["hex"](size=11), against_revision=True, win_target=0.7),
    "pex": Pairing(GAMES["pex"](), games=20),
    "atoll": Pairing(GAMES["atoll"](), games=20),
    "nex": Pairing(GAMES["nex"](), games=20),
}


def main(arguments: list[str]) -> int:
    try:
        flags = _parse(arguments)
    except GameError as error:
        print(error, file=sys.stderr)
        return 2
    pairings = [PAIRINGS[name] for name in flags.only]
    targets: list[Row] = []
    _print_heading("Game", "Simulations a CPU second", "OpenSpiel's", "Ratio")
    for pairing in pairings:
        if not pairing.against_revision:
            targets += _speed(pairing, flags.seed)
    print()
    _print_heading("Game", "Simulations a second, one thread", "Two threads", "Ratio")
    targets.append(_threads(PAIRINGS["hex"].game, flags.seed))
    print()
    results = ("Won-drawn-lost", "Won", "95% interval", "Wins as first, second")
    _print_heading("Game", "Rival", *results, "Our CPU ms a move", "Rival's")
    for pairing in pairings:
        try:
            targets += _strength(pairing, flags)
        except MissingRevisionError as error:
            print(f"The match against revision {flags.revision} is skipped. {error}", file=sys.stderr)
    print()
    return print_table(targets)


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = Parser(prog="python -m benchmarks.strength", description=__doc__)
    add = parser.add_argument
    add("--only", nargs="+", choices=list(PAIRINGS), default=list(PAIRINGS), help="the matches to play")
    add("--games", type=bounded(1, 10_000), help="games in each match (default 100, or 20 against greedy)")
    add("--milliseconds", type=bounded(1, 600_000), default=30, help="our search time a move (default 30)")
    add("--revision", default=_BASELINE, help=f"the git revision to play against (default {_BASELINE})")
    add("--seed", type=bounded(0, 999_999_999), default=1)
    flags = parser.parse_args(arguments)
    if any(PAIRINGS[name].open_spiel for name in flags.only) and not find_spec("pyspiel"):
        raise GameError("OpenSpiel is missing. Run: uv run --group bench python -m benchmarks.strength")
    return flags


def _load_kernels(game: AnyGame) -> None:
    """A full report waits for all the kernels, so no later measurement includes the compiler."""
    analyse(Timeline.of(game), Limits(0.01, every_move=True))


def _speed(pairing: Pairing, seed: int) -> Iterator[Row]:
    game = pairing.game
    _load_kernels(game)
    began = process_time()
    ours = analyse(Timeline.of(game), Limits(_SPEED_SECONDS, seed=seed)).examined / (process_time() - began)
    if pairing.open_spiel is None:
        _print_row(game.name, f"{ours:,.0f}", "", "")
        return
    bot = OpenSpielMcts(pairing.open_spiel, Ours("best", _SPEED_SECONDS, seed), seed)
    effort = bot.opening_effort(_SPEED_SECONDS)
    theirs = effort.examined / effort.seconds
    _print_row(game.name, f"{ours:,.0f}", f"{theirs:,.0f}", f"{ours / theirs:.1f}")
    if pairing.speed_target:
        yield _ratio_row(f"{game.name}, simulations beside OpenSpiel", ours / theirs, pairing.speed_target)


def _threads(game: AnyGame, seed: int) -> Row:
    """By the wall clock, so it needs two idle cores. They take turns, since a machine's speed drifts."""
    _load_kernels(game)
    rates = {1: 0.0, 2: 0.0}
    for threads in list(rates) * _THREADS_ROUNDS:
        began = perf_counter()
        limits = Limits(_SPEED_SECONDS / 2, threads=threads, seed=seed)
        simulations = analyse(Timeline.of(game), limits).examined
        rates[threads] += simulations / (perf_counter() - began) / _THREADS_ROUNDS
    ratio = rates[2] / rates[1]
    _print_row(game.name, f"{rates[1]:,.0f}", f"{rates[2]:,.0f}", f"{ratio:.2f}")
    return _ratio_row(f"{game.name}, two threads beside one", ratio, _THREADS_TARGET)


def _ratio_row(measure: str, ratio: float, target: float) -> Row:
    return Row(measure, f"{ratio:.2f} times", f"{target:g} times", ratio >= target)


@contextmanager
def _rival(pairing: Pairing, best: Ours, flags: argparse.Namespace) -> Iterator[tuple[str, Contestant]]:
    seed = flags.seed + 1
    if pairing.against_revision:
        with earlier_engine(flags.revision, pairing.game, best, seed) as engine:
            yield f"revision {flags.revision}", engine
    elif pairing.open_spiel:
        yield "OpenSpiel MCTS", OpenSpielMcts(pairing.open_spiel, best, seed)
    else:
        yield "`greedy`", Ours("greedy", best.seconds, seed)


def _strength(pairing: Pairing, flags: argparse.Namespace) -> Iterator[Row]:
    best, games = Ours("best", flags.milliseconds / 1000, flags.seed), flags.games or pairing.games
    _load_kernels(pairing.game)
    wins_by_side: Counter[Side] = Counter()
    draws = 0
    with _rival(pairing, best, flags) as (rival_name, rival):
        for number in range(games):
            side = Side(number % 2)
            opening = _opening(pairing, Random(f"{flags.seed}/{number // 2}"))
            timeline = _play(opening, {side: best, side.other: rival})
            wins_by_side[side] += timeline.winner is Result.won_by(side)
            draws += timeline.winner is Result.DRAW
    wins = wins_by_side.total()
    low, high = wilson_interval(wins, games)
    _print_row(
        pairing.game.name,
        rival_name,
        f"{wins}-{draws}-{games - wins - draws}",
        f"{wins / games:.1%}",
        f"{low:.0%} to {high:.0%}",
        ", ".join(str(wins_by_side[side]) for side in Side),
        *(f"{player.effort.seconds_a_move * 1000:.1f}" for player in (best, rival)),
    )
    if target := pairing.win_target:
        measure = f"{pairing.game.name}, wins against {rival_name}"
        yield Row(measure, f"{wins} of {games}", f"{target:.0%}", wins / games >= target)


def _opening(pairing: Pairing, rng: Random) -> Timeline:
    """Between close rivals a free first move would decide too many games, so theirs is drawn by lot."""
    start = Timeline.of(pairing.game)
    return start.play(pairing.game.random_move(start.position, rng)) if pairing.against_revision else start


def _play(timeline: Timeline, seats: dict[Side, Contestant]) -> Timeline:
    while timeline.winner is None:
        timeline = timeline.play(seats[timeline.to_move].move(timeline))
    for contestant in seats.values():
        contestant.end_game(timeline)
    return timeline


def _print_heading(*titles: str) -> None:
    _print_row(*titles)
    print("|" + "---|" * len(titles))


def _print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
