"""How many more bytes this process can use without swapping or being killed."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

import psutil

_CGROUP_FILES = {
    "": (("memory.max", "memory.high"), "memory.current", "inactive_file"),
    "memory": (("memory.limit_in_bytes",), "memory.usage_in_bytes", "total_inactive_file"),
}
"""By controller, which is blank in version 2: the limits, the usage, and the part that can be reclaimed."""
_UNREADABLE = (OSError, ValueError, LookupError)


def free_bytes(root: Path = Path("/")) -> int:
    """The least that the machine, any enclosing control group and `ulimit -v` leave."""
    rooms: list[int] = [psutil.virtual_memory().available, *_cgroup_rooms(root)]
    with suppress(*_UNREADABLE):
        limit = _number_after("Max address space", (root / "proc/self/limits").read_text())
        rooms.append(limit - _number_after("VmSize:", (root / "proc/self/status").read_text()) * 1024)
    return max(min(rooms), 0)


def _cgroup_rooms(root: Path) -> Iterator[int]:
    with suppress(*_UNREADABLE):
        for line in (root / "proc/self/cgroup").read_text().splitlines():
            _, controller, path = line.split(":", 2)
            if controller in _CGROUP_FILES:
                # A container sees its own group as the top one, whatever the path says.
                group = PurePosixPath(path.lstrip("/"))
                for level in (group, *group.parents):
                    yield from _rooms_in(root / "sys/fs/cgroup" / controller / level, controller)


def _rooms_in(group: Path, controller: str) -> Iterator[int]:
    """Yield the bytes that each of a control group's limits leaves.

    `memory.high` counts as one: past it a process is not killed, but slowed until it might as well be.
    """
    limits, usage, reclaimable = _CGROUP_FILES[controller]
    spare = 0
    with suppress(*_UNREADABLE):
        spare = _number_after(reclaimable, (group / "memory.stat").read_text())
    for limit in limits:
        with suppress(*_UNREADABLE):
            yield int((group / limit).read_text()) - int((group / usage).read_text()) + spare


def _number_after(label: str, text: str) -> int:
    return int(re.findall(rf"\b{label}\s+(\d+)", text)[0])
