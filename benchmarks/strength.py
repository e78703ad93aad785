"""How `best` fares against OpenSpiel's MCTS bot and against `greedy`. Prints Markdown tables."""

import argparse
import sys
from collections import Counter
from dataclasses import dataclass
from importlib.util import find_spec
from time import process_time

from ai.analyse import Limits, analyse
from ai.match import wilson_interval
from benchmarks.contestants import Contestant, OpenSpielMcts, Ours
from games.catalog import GAMES
from games.errors import GameError
from games.flags import Parser
from games.game import AnyGame, Result, Side
from games.timeline import Timeline
from tui.commands.common import bounded

_SPEED_SECONDS = 2.0


@dataclass(frozen=True)
class Pairing:
    game: AnyGame
    open_spiel: str | None = None
    """The same game as OpenSpiel loads it, with squares named as ours. Without it, `greedy` is the rival."""


PAIRINGS = {
    "hex": Pairing(GAMES["hex"](size=11), "hex(board_size=11)"),
    "y": Pairing(GAMES["y"](size=11), "y(board_size=11)"),
    "havannah": Pairing(GAMES["havannah"](size=6), "havannah(board_size=6)"),
    # OpenSpiel gives the first player the bottom-left corner.
    "clobber": Pairing(
        GAMES["clobber"](board="/".join(["oxoxoxox", "xoxoxoxo"] * 4)), "clobber(rows=8,columns=8)"
    ),
    "pex": Pairing(GAMES["pex"]()),
    "atoll": Pairing(GAMES["atoll"]()),
    "nex": Pairing(GAMES["nex"]()),
}


def main(words: list[str]) -> int:
    try:
        flags = _parse(words)
    except GameError as error:
        print(error, file=sys.stderr)
        return 2
    pairings = [PAIRINGS[name] for name in flags.only]
    _print_heading("Game", "Simulations a CPU second", "OpenSpiel's", "Ratio")
    for pairing in pairings:
        _print_row(pairing.game.name, *_speed(pairing, flags.seed))
    print()
    results = ("Won-drawn-lost", "Won", "95% interval", "Wins as first, second")
    _print_heading("Game", "Rival", *results, "Our CPU ms a move", "Rival's")
    for pairing in pairings:
        _print_row(pairing.game.name, *_strength(pairing, flags.games, flags.milliseconds / 1000, flags.seed))
    return 0


def _parse(words: list[str]) -> argparse.Namespace:
    parser = Parser(prog="python -m benchmarks.strength", description=__doc__)
    add = parser.add_argument
    add("--only", nargs="+", choices=list(PAIRINGS), default=list(PAIRINGS), help="the matches to play")
    add("--games", type=bounded(1, 10_000), default=40, help="games in each match (default 40)")
    add("--milliseconds", type=bounded(1, 600_000), default=50, help="our search time a move (default 50)")
    add("--seed", type=bounded(0, 999_999_999), default=1)
    flags = parser.parse_args(words)
    if any(PAIRINGS[name].open_spiel for name in flags.only) and not find_spec("pyspiel"):
        raise GameError("OpenSpiel is missing. Run: uv run --group bench python -m benchmarks.strength")
    return flags


def _speed(pairing: Pairing, seed: int) -> list[str]:
    start = Timeline.of(pairing.game)
    # Loads the kernels, so that no later measurement includes the compiler.
    analyse(start, Limits(0.01))
    began = process_time()
    ours = analyse(start, Limits(_SPEED_SECONDS, seed=seed)).examined / (process_time() - began)
    if pairing.open_spiel is None:
        return [f"{ours:,.0f}", "", ""]
    bot = OpenSpielMcts(pairing.open_spiel, Ours("best", _SPEED_SECONDS, seed), seed)
    effort = bot.opening_effort(_SPEED_SECONDS)
    theirs = effort.examined / effort.seconds
    return [f"{ours:,.0f}", f"{theirs:,.0f}", f"{ours / theirs:.1f}"]


def _strength(pairing: Pairing, games: int, seconds: float, seed: int) -> list[str]:
    best = Ours("best", seconds, seed)
    rival: Contestant = Ours("greedy", seconds, seed + 1)
    if pairing.open_spiel:
        rival = OpenSpielMcts(pairing.open_spiel, best, seed + 1)
    wins_by_side: Counter[Side] = Counter()
    draws = 0
    for number in range(games):
        side = Side(number % 2)
        timeline = _play(pairing.game, {side: best, side.other: rival})
        if isinstance(rival, OpenSpielMcts):
            rival.confirm(timeline)
        wins_by_side[side] += timeline.winner is Result.won_by(side)
        draws += timeline.winner is Result.DRAW
    wins = wins_by_side.total()
    low, high = wilson_interval(wins, games)
    return [
        "OpenSpiel MCTS" if pairing.open_spiel else "`greedy`",
        f"{wins}-{draws}-{games - wins - draws}",
        f"{wins / games:.1%}",
        f"{low:.0%} to {high:.0%}",
        ", ".join(str(wins_by_side[side]) for side in Side),
        *(f"{player.effort.seconds_a_move * 1000:.1f}" for player in (best, rival)),
    ]


def _play(game: AnyGame, seats: dict[Side, Contestant]) -> Timeline:
    timeline = Timeline.of(game)
    while timeline.winner is None:
        timeline = timeline.play(seats[timeline.to_move].move(timeline))
    return timeline


def _print_heading(*titles: str) -> None:
    _print_row(*titles)
    print("|" + "---|" * len(titles))


def _print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
