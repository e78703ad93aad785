"""The network's speed, and its matches against outside engines, the last release and itself."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing
from random import Random
from time import perf_counter, process_time
from typing import NamedTuple

from ai.analyse import Limits, analyse
from ai.analysis import Outcome
from ai.outside.engine import RESIGN
from ai.outside.names import OutsideError
from ai.study.match import wilson_interval
from benchmarks.contestants import Beginner, Contestant, Ours, OverGtp
from benchmarks.targets import Row, print_table
from games.catalog import create
from games.game import AnyGame, Result, Side
from games.timeline import Timeline

RELEASE = "the release"
OUTSIDE = "an outside engine"
ONE_THREAD = "one thread"
BEGINNER = "a beginner"


class Match(NamedTuple):
    """Our `player` against a rival. Its share of the wins should be from `target` to `most`."""

    game: AnyGame
    rival: str
    """RELEASE, OUTSIDE, ONE_THREAD, BEGINNER, or the name of one of our levels."""
    target: float
    seconds: float = 0.1
    games: int = 40
    player: str = "best"
    most: float = 1


_SMALL_BOARDS = (create("hex", size=7), create("y", size=9), create("havannah", size=4))
MATCHES = {
    "hex11": Match(create("hex", size=11), OUTSIDE, 0.85, 0.5, 100),
    "hex13": Match(create("hex", size=13), OUTSIDE, 0.75, 0.5),
    "havannah6": Match(create("havannah", size=6), OUTSIDE, 0.7, 0.2),
    "release-hex11": Match(create("hex", size=11), RELEASE, 0.75, games=100),
    "release-hex13": Match(create("hex", size=13), RELEASE, 0.75),
    "release-hex19": Match(create("hex", size=19), RELEASE, 0.75),
    "release-y13": Match(create("y", size=13), RELEASE, 0.7),
    "release-havannah6": Match(create("havannah", size=6), RELEASE, 0.7),
    "threads": Match(create("hex", size=11), ONE_THREAD, 0.5, 0.03),
    **{
        f"{player}-{game.key}": Match(game, rival, 0.7, games=100, player=player, most=0.9)
        for game in _SMALL_BOARDS
        for player, rival in (("medium", "easy"), ("hard", "medium"), ("best", "hard"))
    },
    **{
        f"easy-{game.key}": Match(game, BEGINNER, 0, games=100, player="easy", most=0.95)
        for game in _SMALL_BOARDS
    },
}


def _speed() -> Iterator[Row]:
    import numpy as np

    from ai.engines.connection.network.layout import BLOCKS, PLANES, TAPS, WIDTH

    start = Timeline.of(create("hex", size=11), ["f6", "d5"])
    rates = {1: 0.0, 2: 0.0}
    for threads in [1, 2] * 3:
        began = perf_counter()
        rates[threads] += analyse(start, Limits(0.5, threads=threads)).examined / (perf_counter() - began) / 3
    # Every layer's products for sixteen positions, without the gathering, inputs, heads or search.
    pairs = [
        (np.ones((16 * 121, TAPS * inputs), np.float32), np.ones((TAPS * inputs, WIDTH), np.float32))
        for inputs in [PLANES] + [WIDTH] * 2 * BLOCKS
    ]
    began = process_time()
    rounds = 100
    for inputs, weights in pairs * rounds:
        inputs @ weights
    bare = 16 * rounds / (process_time() - began)
    figure = f"{rates[1]:,.0f}, against {bare:,.0f} for bare float32 products"
    yield Row("Evaluations a second in a hint on Hex 11", figure, "within 1.5 times", 1.5 * rates[1] >= bare)
    ratio = rates[2] / rates[1]
    yield Row("Two threads beside one", f"{ratio:.2f} times: {rates[2]:,.0f}", "1.6 times", ratio >= 1.6)


def _winner(timeline: Timeline, seats: dict[Side, Contestant], *, to_the_end: bool) -> Result:
    """Play a game and return its result. Unless `to_the_end`, it stops once our side has proved that."""
    try:
        while timeline.winner is None:
            side = timeline.to_move
            move = seats[side].move(timeline)
            proved = None if to_the_end else seats[side].proved
            if move == RESIGN or proved in (Outcome.WIN, Outcome.LOSS):
                return Result.won_by(side if proved is Outcome.WIN else side.other)
            timeline = timeline.play(move)
        return timeline.winner
    finally:
        for contestant in seats.values():
            contestant.end_game(timeline)


def _rival(match: Match, ours: Ours, flags: argparse.Namespace, stack: ExitStack) -> Contestant:
    """Return the match's rival. Against another program, our side gets the CPU time that it really uses."""
    if match.rival == RELEASE:
        command = f"{flags.release} gtp {match.game.key} --time {match.seconds} --threads 1"
        rival = OverGtp(command, match.seconds)
    elif match.rival == OUTSIDE:
        rival = OverGtp(flags.rival, flags.rival_seconds or match.seconds)
    elif match.rival == BEGINNER:
        return Beginner(flags.seed)
    else:
        return Ours("best" if match.rival == ONE_THREAD else match.rival, ours.seconds, flags.seed + 1)
    ours.matching = rival
    return stack.enter_context(closing(rival))


def _play(match: Match, flags: argparse.Namespace) -> Row:
    ours = Ours(match.player, match.seconds, flags.seed, 2 if match.rival == ONE_THREAD else 1)
    start = Timeline.of(match.game)
    games = flags.games or match.games
    wins = 0
    played = 0
    analyse(start, Limits(0.01, every_move=True))
    with ExitStack() as stack:
        rival = _rival(match, ours, flags, stack)
        for number in range(games):
            side = Side(number % 2)
            rng = Random(f"{flags.seed}/{number // 2}")
            opening = start.play(match.game.random_move(start.position, rng))
            try:
                winner = _winner(opening, {side: ours, side.other: rival}, to_the_end=match.most < 1)
            except OutsideError as error:
                print(f"Game {number + 1} is void. {error}", file=sys.stderr)
                continue
            played += 1
            if winner is Result.won_by(side):
                wins += 1
            print(f"{wins} of {played}", end="\r", file=sys.stderr, flush=True)
    low, high = wilson_interval(wins, played or 1)
    times = " and ".join(f"{1000 * player.effort.seconds_a_move:.0f}" for player in (ours, rival))
    return Row(
        f"{match.game.name}, `{match.player}` against {match.rival}",
        f"{wins} of {played} ({low:.0%} to {high:.0%}); {times} ms",
        f"{match.target:.0%} to {match.most:.0%}" if match.most < 1 else f"{match.target:.0%}",
        match.target <= wins / (played or 1) <= match.most,
    )


def _rows(flags: argparse.Namespace) -> Iterator[Row]:
    for name in flags.only:
        if name == "speed":
            analyse(Timeline.of(create("hex")), Limits(0.01, every_move=True))
            yield from _speed()
        elif flag := _missing_flag(MATCHES[name], flags):
            print(f"{name} is skipped: it needs {flag}.", file=sys.stderr)
        else:
            yield _play(MATCHES[name], flags)


def _missing_flag(match: Match, flags: argparse.Namespace) -> str:
    """Return the flag that must name the match's rival, if it has not been given."""
    if match.rival == OUTSIDE and not (flags.rival and match.game.key == flags.rival_plays):
        return "--rival"
    if match.rival == RELEASE and not flags.release:
        return "--release"
    return ""


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.network", description=__doc__)
    add = parser.add_argument
    add(
        "--only",
        nargs="+",
        choices=["speed", *MATCHES],
        default=["speed", *MATCHES],
        metavar="ROW",
        help="%(choices)s",
    )
    add("--rival", metavar="COMMAND", help="an outside engine that speaks GTP")
    add("--rival-plays", choices=("hex", "havannah"), default="hex", help="its game (default hex)")
    add("--rival-seconds", type=float, metavar="S", help="its time limit for a move (default: the match's)")
    add("--release", metavar="COMMAND", help="the combi-tui command of an earlier release")
    add("--games", type=int, help="games in each match")
    add("--seed", type=int, default=1)
    return print_table(_rows(parser.parse_args(arguments)))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
