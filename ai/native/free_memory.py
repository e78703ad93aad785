"""How many more bytes this process can use without swapping or being killed."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

_CGROUP_FILES = {
    "": (("memory.max", "memory.high"), "memory.current", "inactive_file"),
    "memory": (("memory.limit_in_bytes",), "memory.usage_in_bytes", "total_inactive_file"),
}
"""By controller, which is blank in version 2: the limits, the usage, and the part that can be reclaimed."""
_UNREADABLE = (OSError, ValueError, LookupError)


def free_bytes() -> int | None:
    """None where the system does not say."""
    if sys.platform == "win32":
        return _on_windows()
    elif sys.platform == "darwin":  # noqa: RET505 (mypy follows the platform only through elif)
        with suppress(*_UNREADABLE, subprocess.SubprocessError):
            return from_vm_stat(subprocess.check_output(["/usr/bin/vm_stat"], text=True))
    elif (free := on_linux(Path("/"))) is not None:
        return free
    with suppress(*_UNREADABLE):
        return os.sysconf("SC_AVPHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    return None


def on_linux(root: Path) -> int | None:
    """The least that the machine, any enclosing control group and `ulimit -v` leave."""
    rooms = list(_cgroup_rooms(root))
    with suppress(*_UNREADABLE):
        rooms.append(_number_after("MemAvailable:", (root / "proc/meminfo").read_text()) * 1024)
    with suppress(*_UNREADABLE):
        limit = _number_after("Max address space", (root / "proc/self/limits").read_text())
        rooms.append(limit - _number_after("VmSize:", (root / "proc/self/status").read_text()) * 1024)
    return max(min(rooms), 0) if rooms else None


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
    """Past memory.high a process is not killed, but slowed until it might as well be."""
    limits, usage, reclaimable = _CGROUP_FILES[controller]
    spare = 0
    with suppress(*_UNREADABLE):
        spare = _number_after(reclaimable, (group / "memory.stat").read_text())
    for limit in limits:
        with suppress(*_UNREADABLE):
            yield int((group / limit).read_text()) - int((group / usage).read_text()) + spare


def from_vm_stat(report: str) -> int:
    pages = sum(_number_after(f"Pages {kind}:", report) for kind in ("free", "inactive", "speculative"))
    return pages * _number_after("page size of", report)


def _number_after(label: str, text: str) -> int:
    return int(re.findall(rf"\b{label}\s+(\d+)", text)[0])


if sys.platform == "win32":

    def _on_windows() -> int | None:
        import ctypes

        class MemoryStatus(ctypes.Structure):
            _fields_ = (
                ("length", ctypes.c_uint32),
                ("load", ctypes.c_uint32),
                ("total_physical", ctypes.c_uint64),
                ("free_physical", ctypes.c_uint64),
                ("total_commit", ctypes.c_uint64),
                ("free_commit", ctypes.c_uint64),
                ("virtual", ctypes.c_uint64 * 3),
            )

        status = MemoryStatus(length=ctypes.sizeof(MemoryStatus))
        if not ctypes.windll.kernel32.GlobalMemoryStatusEx(ctypes.byref(status)):
            return None
        return int(min(status.free_physical, status.free_commit))
