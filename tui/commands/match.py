"""`combi-tui match`: a series of games between two computer players."""

import argparse
import json
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from ai.analyse import Limits, SearchCache
from ai.players import PLAYERS
from ai.study.match import Match, PlayedGame, Standing
from games.errors import GameError
from games.game import Result, Side
from games.text import counted
from tui.commands.common import (
    add_moves_flag,
    add_search_flags,
    bounded,
    command_parser,
    parse_with_game,
    player_flag,
    timeline_from,
)
from tui.commands.output import GrowingOutput, add_force_flag
from tui.text.spreadsheet import as_csv

_MOST_GAMES = 100_000
_INTERRUPTED = 130
_CSV_COLUMNS = (
    *("number", "game", "rules", "first", "second", "winner", "plies"),
    *("first_seconds", "first_examined", "second_seconds", "second_examined", "moves"),
)


def run(words: list[str]) -> int:
    flags, match = _parse(words)
    played: list[PlayedGame] = []
    status = 0
    table = None if flags.csv is None else GrowingOutput(flags.csv, flags.force, as_csv([_CSV_COLUMNS]))
    try:
        with _progress(match) as show:
            for game in filter(None, match.run(SearchCache())):
                played.append(game)
                if table is not None:
                    table.add(as_csv([_csv_row(match, game)]))
                show(game)
    except KeyboardInterrupt:
        status = _INTERRUPTED
    except GameError:
        if played:
            _report(flags, match, played)
        raise
    _report(flags, match, played)
    return status


def _report(flags: argparse.Namespace, match: Match, played: Sequence[PlayedGame]) -> None:
    print(json.dumps(_as_json(match, played)) if flags.json else _as_text(match, played))


def _parse(words: list[str]) -> tuple[argparse.Namespace, Match]:
    parser = command_parser("match", "Play two computer players against each other.")
    add = parser.add_argument
    for side in Side:
        summary = f"who moves {side.label} in every game: {', '.join(PLAYERS)} or gtp:COMMAND"
        add(f"--{side.label}", type=player_flag(list(PLAYERS)), metavar="WHO", help=summary)
    add("--games", type=bounded(1, _MOST_GAMES), default=10, metavar="N", help="games to play (default 10)")
    add_moves_flag(parser)
    add_search_flags(parser)
    add("--json", action="store_true", help="print one line of JSON")
    add("--csv", type=Path, metavar="FILE", help="also write one row for each game to this file")
    add_force_flag(parser)
    flags, game = parse_with_game(parser, words)
    opening = timeline_from(flags, game)
    if not (flags.first and flags.second):
        raise GameError(f"Name both players with --first and --second: {', '.join(PLAYERS)}.")
    if opening.winner is not None:
        raise GameError("That game is already over. Start the match from a position with a move to make.")
    limits = Limits(flags.time, threads=flags.threads, seed=flags.seed)
    return flags, Match(opening, (flags.first, flags.second), flags.games, limits)


@contextmanager
def _progress(match: Match) -> Iterator[Callable[[PlayedGame], None]]:
    """Show a bar on standard error, if a person is watching. Call what this yields as each game ends."""
    if sys.stderr is None or not sys.stderr.isatty():
        yield lambda game: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    results = dict.fromkeys(Result, 0)
    first, second = match.players

    def score() -> str:
        return f"{first} {results[Result.FIRST]} - {results[Result.SECOND]} {second}"

    columns = ("{task.description}", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, refresh_per_second=4) as bar:
        task = bar.add_task(score(), total=match.games)

        def show(game: PlayedGame) -> None:
            results[game.winner] += 1
            bar.update(task, advance=1, description=score())

        yield show


def _csv_row(match: Match, played: PlayedGame) -> list[object]:
    game = match.opening.game
    rules = " ".join(f"{name}={value}".lower() for name, value in game.settings.items() if value != "")
    costs = [cost for effort in played.efforts for cost in (f"{effort.seconds:.6f}", effort.examined)]
    outcome = (played.winner, len(played.moves))
    return [played.number, game.key, rules, *match.players, *outcome, *costs, " ".join(played.moves)]


def _draws(played: Sequence[PlayedGame]) -> int:
    return sum(game.winner is Result.DRAW for game in played)


def _as_json(match: Match, played: Sequence[PlayedGame]) -> dict[str, object]:
    standings = {side: Standing.of(side, played) for side in Side}
    return {
        "game": match.opening.game.key,
        "games": len(played),
        **{side.label: standing.wins for side, standing in standings.items()},
        "draws": _draws(played),
        "interrupted": len(played) < match.games,
        "players": {
            side.label: {
                "name": match.players[side],
                "interval": [round(bound, 4) for bound in standing.interval],
                "seconds_per_move": round(standing.effort.seconds_a_move, 6),
                "examined_per_move": round(standing.effort.examined_a_move, 1),
            }
            for side, standing in standings.items()
        },
    }


def _as_text(match: Match, played: Sequence[PlayedGame]) -> str:
    name = match.opening.game.name
    if not played:
        return f"{name}: stopped before the first game ended."
    length = counted(match.games, "one game", "{n} games")
    if len(played) < match.games:
        length = f"stopped after {len(played):,} of {length}"
    draws = counted(_draws(played), "one draw", "{n} draws") if _draws(played) else "no draws"
    widest = max(8, *(len(player) + 1 for player in match.players))

    def row(side: str, player: str, *figures: str) -> str:
        cells = (figure.rjust(width) for figure, width in zip(figures, (7, 7, 15, 12, 19), strict=True))
        return side.ljust(8) + player.ljust(widest) + "".join(cells)

    lines = [
        f"{name}: {length}, {draws}",
        "",
        row("Moves", "Player", "Wins", "Share", "95% interval", "ms a move", "Positions a move"),
    ]
    for side in Side:
        standing = Standing.of(side, played)
        low, high = standing.interval
        effort = standing.effort
        wins = (f"{standing.wins:,}", f"{standing.wins / standing.games:.0%}", f"{low:.0%} to {high:.0%}")
        costs = (f"{effort.seconds_a_move * 1000:,.2f}", f"{effort.examined_a_move:,.0f}")
        lines.append(row(side.label, match.players[side], *wins, *costs))
    return "\n".join(lines)
