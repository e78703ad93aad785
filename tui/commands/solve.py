"""`combi-tui solve`: search until the outcome is proved."""

import argparse
import json
import math
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from time import perf_counter

from ai.analysis import Stage
from ai.core.question import Limits, Question, Want
from ai.native.free_memory import free_bytes
from ai.study.solve import Progress, Solving
from games.timeline import Timeline
from tui.commands.analyze import add_report_flags, as_json, print_text
from tui.commands.common import (
    add_file_flag,
    add_moves_flag,
    add_search_flags,
    bounded,
    command_parser,
    parse_with_game,
    record_from,
)

_UNPROVED = 1
_INTERRUPTED = 130
_MOST_GIB = 1 << 20
_LOG_SECONDS = 5


def run(words: list[str]) -> int:
    flags, timeline = _parse(words)
    limits = Limits(flags.time, threads=flags.threads, seed=flags.seed)
    question = Question(timeline, Want.PROOF_OF_EVERY_MOVE if flags.every_move else Want.PROOF, limits)
    solving = Solving(question, free_bytes() if flags.memory is None else flags.memory << 30)
    began = perf_counter()
    interrupted = False
    try:
        with _progress_display() as show:
            for progress in solving.run():
                show(progress, perf_counter() - began)
    except KeyboardInterrupt:
        interrupted = True
    seconds = perf_counter() - began
    analysis = solving.analysis if interrupted else solving.with_play()
    if flags.json:
        census = analysis.census
        counts = {
            "positions": census.positions if census else None,
            "safe_positions": census.safe if census else None,
        }
        ending = {"seconds": round(seconds, 3), "interrupted": interrupted}
        print(json.dumps(as_json(timeline, analysis, flags.top) | counts | ending))
    else:
        print_text(timeline, analysis, flags.top)
        if timeline.winner is None:
            print(f"\n{'Solved in' if solving.proved else 'Stopped unfinished after'} {seconds:,.1f} s.")
    if interrupted:
        return _INTERRUPTED
    return 0 if solving.proved else _UNPROVED


def _parse(words: list[str]) -> tuple[argparse.Namespace, Timeline]:
    parser = command_parser("solve", "Search until the outcome is proved. Ctrl+C prints what is known.")
    add_file_flag(parser)
    add_moves_flag(parser)
    parser.add_argument("--every-move", action="store_true", help="go on until each move is proved too")
    parser.add_argument(
        "--memory",
        type=bounded(1, _MOST_GIB),
        metavar="GIB",
        help="take this many GiB to be free (default: ask the system)",
    )
    add_search_flags(parser, seconds=math.inf)
    add_report_flags(parser)
    flags, game = parse_with_game(parser, words)
    return flags, record_from(flags, game).timeline


def progress_text(progress: Progress, seconds: float) -> str:
    """Return one line on how far a search has come."""
    clock = timedelta(seconds=round(seconds))
    if progress.stage is Stage.PREPARING:
        return f"{clock} preparing the solver"
    if not progress.examined:
        return f"{clock} searching"
    if progress.total is None:
        return f"{clock} searching, {progress.examined:,} positions examined"
    return f"{clock} {100 * progress.examined // progress.total}% of {progress.total:,} positions"


@contextmanager
def _progress_display() -> Iterator[Callable[[Progress, float], None]]:
    """Yield a way to show progress on standard error: a bar for a person, or lines for a log."""
    if sys.stderr is None or not sys.stderr.isatty():
        yield _Log()
        return
    from rich import progress as bars
    from rich.console import Console

    columns = ("{task.description}", bars.BarColumn(bar_width=20), bars.TimeRemainingColumn())
    with bars.Progress(*columns, console=Console(stderr=True), transient=True, refresh_per_second=4) as bar:
        task = bar.add_task("", total=None)

        def show(progress: Progress, seconds: float) -> None:
            text = progress_text(progress, seconds)
            bar.update(task, description=text, total=progress.total, completed=progress.examined)

        yield show


class _Log:
    """Prints the progress every few seconds."""

    def __init__(self) -> None:
        self._due: float = _LOG_SECONDS

    def __call__(self, progress: Progress, seconds: float) -> None:
        if seconds >= self._due and sys.stderr is not None:
            self._due = seconds + _LOG_SECONDS
            print(progress_text(progress, seconds), file=sys.stderr, flush=True)
