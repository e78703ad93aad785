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
COMBI_TUI = (sys.executable, "-c", "import sys; from tui.cli import main; sys.exit(main())")
_TRIALS, _TRIAL_SECONDS = 3, 1.0


def require(*modules: str) -> None:
    if missing := [module for module in modules if not find_spec(module)]:
        sys.exit(f"{missing[0]} is missing. Run: uv run --group bench python -m benchmarks")


@cache
def open_spiel_rate() -> float:
    """Simulations a CPU second from the start of Hex 11."""
    from benchmarks.contestants import OpenSpielMcts, Ours

    require("pyspiel")
    bot = OpenSpielMcts("hex(board_size=11)", Ours("best", _TRIAL_SECONDS, 1), 1)
    efforts = [bot.opening_effort(_TRIAL_SECONDS) for _ in range(_TRIALS)]
    return median(effort.examined / effort.seconds for effort in efforts)


def time_scale() -> float:
    """What a second on the reference machine comes to on this one."""
    return REFERENCE_RATE / open_spiel_rate()


def in_new_process(function: Callable[P, T], *arguments: P.args, **named: P.kwargs) -> T:
    """So that no measurement gains from the values that an earlier one has worked out."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments, **named).result()


def product_environment(home: str) -> dict[str, str]:
    """With a data folder of its own, and with bytecode kept, as on a user's machine."""
    dropped = ("COLUMNS", "LINES", "NO_COLOR", "PYTHONDONTWRITEBYTECODE")
    kept = {name: value for name, value in os.environ.items() if name not in dropped}
    return kept | {"COMBI_TUI_HOME": home}
