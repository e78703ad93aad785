"""Starting the engine process."""

import asyncio
import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from games.sources import Source, for_a_child

_PACKAGES_FOLDER = Path(__file__).resolve().parents[2]


def import_path() -> str:
    """This process's import path, without the working folder unless the program itself lives there."""
    folders = [folder.resolve() for folder in map(Path, sys.path) if folder.is_absolute() and folder.exists()]
    kept = [folder for folder in folders if folder == _PACKAGES_FOLDER or not folder.samefile(os.curdir)]
    if _PACKAGES_FOLDER not in kept:
        kept.insert(0, _PACKAGES_FOLDER)
    return os.pathsep.join(map(str, kept))


def load_as_told(told: str) -> None:
    """In a child process, load the plug-ins that its parent has checked and listed with `for_a_child`."""
    for source in json.loads(told):
        # Imported here, since most launches have no plug-in.
        from games.plugin.loading import load_or_log

        load_or_log(Source(*source))


async def launch() -> asyncio.subprocess.Process:
    """Start an engine process, with pipes for its requests, its answers and its complaints."""
    # In a process group of its own, the engine does not get the terminal's Ctrl+C.
    group_options: dict[str, Any]
    if sys.platform == "win32":
        group_options = {
            "creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.BELOW_NORMAL_PRIORITY_CLASS
        }
    else:
        group_options = {"process_group": 0}
    return await asyncio.create_subprocess_exec(
        sys.executable,
        "-P",
        "-m",
        "ai.worker",
        for_a_child(),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        # No kernel uses linear algebra, and its idle threads would spin on every core at launch.
        env=os.environ | {"PYTHONPATH": import_path(), "OPENBLAS_NUM_THREADS": "1"},
        **group_options,
    )
