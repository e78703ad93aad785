"""How fast the search is, and how `best` fares against its rivals. Prints Markdown tables."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.util import find_spec
from time import process_time

from ai.analyse import Limits, analyse
from ai.study.match import wilson_interval
from benchmarks.contestants import Contestant, OpenSpielMcts, Ours
from benchmarks.targets import Row, print_table
from games.catalog import GAMES
from games.errors import GameError
from games.flags import Parser
from games.game import AnyGame, Result, Side
from games.timeline import Timeline
from tui.commands.common import bounded

_SPEED_SECONDS = 2.0


@dataclass(frozen=True)
class Pairing:
    """A game in which `best` is measured, with its rival and its targets."""

    game: AnyGame
    open_spiel: str | None = None
    """The same game as OpenSpiel loads it, with squares named as ours. Without it, `greedy` is the rival."""
    games: int = 100
    speed_target: float | None = None
    """Our simulations a CPU second, as a multiple of OpenSpiel's."""
    win_target: float | None = None


PAIRINGS = {
    "hex": Pairing(GAMES["hex"](size=11), "hex(board_size=11)", win_target=0.98),
    "y": Pairing(GAMES["y"](size=11), "y(board_size=11)", win_target=0.95),
    "havannah": Pairing(GAMES["havannah"](size=8), "havannah(board_size=8)", win_target=0.95),
    # OpenSpiel gives the first player the bottom-left corner.
    "clobber": Pairing(
        GAMES["clobber"](board="/".join(["oxoxoxox", "xoxoxoxo"] * 4)),
        "clobber(rows=8,columns=8)",
        speed_target=8,
        win_target=0.85,
    ),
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
        targets += _speed(pairing, flags.seed)
    print()
    results = ("Won-drawn-lost", "Won", "95% interval", "Wins as first, second")
    _print_heading("Game", "Rival", *results, "Our CPU ms a move", "Rival's")
    for pairing in pairings:
        targets += _strength(pairing, flags)
    print()
    return print_table(targets)


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = Parser(prog="python -m benchmarks.strength", description=__doc__)
    add = parser.add_argument
    add("--only", nargs="+", choices=list(PAIRINGS), default=list(PAIRINGS), help="the matches to play")
    add("--games", type=bounded(1, 10_000), help="games in each match (default 100, or 20 against greedy)")
    add("--milliseconds", type=bounded(1, 600_000), default=30, help="our search time a move (default 30)")
    add("--seed", type=bounded(0, 999_999_999), default=1)
    flags = parser.parse_args(arguments)
    if any(PAIRINGS[name].open_spiel for name in flags.only) and not find_spec("pyspiel"):
        raise GameError("OpenSpiel is missing. Run: uv run --group bench python -m benchmarks.strength")
    return flags


def _load_kernels(game: AnyGame) -> None:
    """Load all of a game's kernels, so that no later measurement includes the compiler."""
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
    if target := pairing.speed_target:
        measure = f"{game.name}, simulations beside OpenSpiel"
        ratio = ours / theirs
        yield Row(measure, f"{ratio:.2f} times", f"{target:g} times", ratio >= target)


def _rival(pairing: Pairing, best: Ours, seed: int) -> tuple[str, Contestant]:
    if pairing.open_spiel:
        return "OpenSpiel MCTS", OpenSpielMcts(pairing.open_spiel, best, seed)
    return "`greedy`", Ours("greedy", best.seconds, seed)


def _strength(pairing: Pairing, flags: argparse.Namespace) -> Iterator[Row]:
    best = Ours("best", flags.milliseconds / 1000, flags.seed)
    games = flags.games or pairing.games
    _load_kernels(pairing.game)
    wins_by_side: Counter[Side] = Counter()
    draws = 0
    rival_name, rival = _rival(pairing, best, flags.seed + 1)
    for number in range(games):
        side = Side(number % 2)
        timeline = _play(Timeline.of(pairing.game), {side: best, side.other: rival})
        if timeline.winner is Result.won_by(side):
            wins_by_side[side] += 1
        elif timeline.winner is Result.DRAW:
            draws += 1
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
