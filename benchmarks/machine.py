"""How fast this machine is, and how to run the product on it."""

import os
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from importlib.util import find_spec
from multiprocessing import get_context
from statistics import median
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

REFERENCE_RATE = 8000

_TRIALS = 3
_TRIAL_SECONDS = 1.0


def require(*modules: str) -> None:
    """Exit with advice unless these modules of the `bench` group are installed."""
    if missing := [module for module in modules if not find_spec(module)]:
        sys.exit(f"{missing[0]} is missing. Run: uv run --group bench python -m benchmarks")


@cache
def open_spiel_rate() -> float:
    """Return OpenSpiel's simulations a CPU second from the start of Hex 11, on this machine."""
    from benchmarks.contestants import OpenSpielMcts, Ours

    require("pyspiel")
    bot = OpenSpielMcts("hex(board_size=11)", Ours("best", _TRIAL_SECONDS, 1), 1)
    efforts = [bot.opening_effort(_TRIAL_SECONDS) for _ in range(_TRIALS)]
    return median(effort.examined / effort.seconds for effort in efforts)


def time_scale() -> float:
    """What a second on the reference machine comes to on this one."""
    return REFERENCE_RATE / open_spiel_rate()


def in_new_process(function: Callable[P, T], *arguments: P.args, **named: P.kwargs) -> T:
    """Call a function in a fresh process, where it gains nothing from earlier measurements."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments, **named).result()


def product_environment(home: str) -> dict[str, str]:
    """Return an environment like a user's, with `home` as the data folder and with bytecode kept."""
    dropped = ("COLUMNS", "LINES", "NO_COLOR", "PYTHONDONTWRITEBYTECODE")
    kept = {name: value for name, value in os.environ.items() if name not in dropped}
    return kept | {"COMBI_TUI_HOME": home}
