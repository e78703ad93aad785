"""Runs the benchmarks, and prints Markdown tables. For a part's own options, run benchmarks.PART."""

import argparse
import platform
import sys
from importlib import import_module
from importlib.metadata import version

from benchmarks.machine import REFERENCE_RATE, open_spiel_rate, require, time_scale

PARTS = {
    "screen": "The screen",
    "worker": "The engine process",
    "hex_proofs": "Hex proofs",
    "tactix": "Tac-Tix",
    "clobber": "Clobber and values",
    "small_boards": "Domineering and misère heaps",
    "estimates": "Estimates and reviews",
    "calibration": "Calibration",
    "strength": "Search",
    "network": "The network",
    "hosting": "Hosting",
}
"""Each is a module with `main(arguments)`, which returns an exit status."""


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)} (default: all)")
    parser.add_argument("--skip", nargs="+", default=[], choices=list(PARTS), metavar="PART")
    flags = parser.parse_args(arguments)
    if unknown := [part for part in flags.parts if part not in PARTS]:
        parser.error(f"there is no part {unknown[0]!r}. The parts are {', '.join(PARTS)}.")
    require("pyspiel", "pycgt")
    versions = ", ".join(f"{name} {version(name)}" for name in ("numba", "textual", "open-spiel", "pycgt"))
    print(f"{platform.system()} {platform.machine()}, Python {platform.python_version()}, {versions}.")
    print(f"OpenSpiel runs {open_spiel_rate():,.0f} Hex 11 simulations a CPU second here.", end=" ")
    print(f"Targets in seconds are set for {REFERENCE_RATE:,}, so they are multiplied by {time_scale():.2f}.")
    status = 0
    for part in flags.parts or PARTS:
        if part not in flags.skip:
            print(f"\n## {PARTS[part]}\n", flush=True)
            status |= import_module(f"benchmarks.{part}").main([]) or 0
    return status


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
