"""Loads each source that has passed its check. A check runs in another process, and is remembered."""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from ai.worker.launch import import_path
from games.errors import PluginError
from games.plugin.guard import located
from games.plugin.loading import load
from games.sources import LOADED, Source, digest_of, for_a_child
from games.text import plain
from tui.plugins.finding import MOST_BYTES
from tui.storage.folders import data_folder, write_whole

_SECONDS = {"file": 60, "package": 60, "lesson": 300}
_MOST_REMEMBERED = 500
_AGAIN = "To check it again, run combi-tui plugin."


def name_of(source: Source) -> str:
    return plain(Path(source.place).name)


def fault_of(source: Source) -> str:
    """Check a source beside those that are loaded, and return what is wrong with it, or nothing."""
    if not source.digest:
        return located(source.place, None, f"It cannot be read, or has over {MOST_BYTES:,} bytes.")
    seconds = _SECONDS[source.kind]
    try:
        check = subprocess.run(
            [sys.executable, "-P", "-m", "tui.plugins.checker", for_a_child(), json.dumps(source)],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            env=os.environ | {"PYTHONPATH": import_path()},
            timeout=seconds,
        )
        fault: str = json.loads(check.stdout)
    except subprocess.TimeoutExpired:
        return located(source.place, None, f"Its check had not ended after {seconds} seconds. {_AGAIN}")
    except ValueError:
        return located(source.place, None, f"It stopped Python, with status {check.returncode}. {_AGAIN}")
    return fault


def admit(sources: Sequence[Source], *, afresh: bool = False) -> list[str]:
    """Load the sound sources, and return a sentence on each of the others."""
    faults = _remembered()
    complaints = []
    for at, source in enumerate(sources):
        if source in LOADED:
            continue
        # Whether it is sound depends on the games before it: it may clash with one, or teach one.
        games_before = [earlier.digest for earlier in sources[:at] if earlier.kind != "lesson"]
        key = digest_of(json.dumps([version("combi-tui"), source, games_before]).encode())
        if afresh or key not in faults:
            if sys.stderr is not None and sys.stderr.isatty():
                print(f"Checking {name_of(source)}...", file=sys.stderr)
            faults[key] = fault_of(source)
            _remember(faults)
        try:
            if faults[key]:
                raise PluginError(plain(str(faults[key]), 1000))
            load(source)
        except PluginError as error:
            what = "A lesson" if source.kind == "lesson" else "A plug-in"
            complaints.append(f"{what} was left out. {error}")
    return complaints


def _remembered() -> dict[str, str]:
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads(_memory().read_bytes()))
    return {}


def _remember(faults: dict[str, str]) -> None:
    with suppress(OSError):
        _memory().parent.mkdir(parents=True, exist_ok=True)
        write_whole(_memory(), json.dumps(dict(list(faults.items())[-_MOST_REMEMBERED:])))


def _memory() -> Path:
    return data_folder() / "plugin-checks.json"
