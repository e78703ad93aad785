"""The two places that plug-ins come from: the data folder's `plugins`, and installed packages."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ai.worker.launch import import_path
from games.sources import Source, digest_of
from tui.storage.folders import data_folder

GROUP = "combi_tui.games"
MOST_BYTES = 1_000_000


def plugin_folder() -> Path:
    return data_folder().absolute() / "plugins"


def file_source(path: Path) -> Source:
    """Return the source for a `.py` file or a lesson. One that cannot be read gets no digest."""
    digest = ""
    with suppress(OSError):
        if path.is_file() and path.stat().st_size <= MOST_BYTES:
            digest = digest_of(path.read_bytes())
    return Source("lesson" if path.suffix.lower() == ".toml" else "file", str(path.absolute()), digest)


def installed_sources() -> list[Source]:
    """Return the packages, then the files of games, and then the lessons, which may be about any of them."""
    paths = []
    with suppress(OSError):
        paths = sorted(path for path in plugin_folder().iterdir() if not path.name.startswith((".", "_")))
    files = [
        file_source(path) for suffix in (".py", ".toml") for path in paths if path.suffix.lower() == suffix
    ]
    return [*_packages(), *files]


def _packages() -> Iterator[Source]:
    folders = import_path().split(os.pathsep)
    # Importing importlib.metadata would add a twentieth to each launch, so look first for a reason to.
    if not any(map(_mentions_group, folders)):
        return
    from importlib.metadata import distributions

    seen = set()
    for package in distributions(path=folders):
        for point in package.entry_points.select(group=GROUP):
            if point.value not in seen:
                seen.add(point.value)
                state = f"{point.value} {package.version} {package.read_text('RECORD')}"
                yield Source("package", point.value, digest_of(state.encode()))


def _mentions_group(folder: str) -> bool:
    with suppress(OSError):
        for name in os.listdir(folder):  # noqa: PTH208 (a Path for every name would cost more than the rest)
            with suppress(OSError):
                if (
                    name.endswith("-info")
                    and GROUP.encode() in Path(folder, name, "entry_points.txt").read_bytes()
                ):
                    return True
    return False
