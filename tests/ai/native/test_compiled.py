import os
import subprocess
import sys
from pathlib import Path

import pytest

from ai.native import fingerprint

ROOT = Path(__file__).parents[3]
SOURCES = {
    "numbers.py": "STEP = 1\n",
    "unrelated.py": "",
    "inner.py": """
from ai.native.compiled import kernel
from toy import numbers
STEP = numbers.STEP

@kernel(inner=True)
def step(n: int) -> int:
    return n + STEP
""",
    "outer.py": """
from ai.native.compiled import kernel
from toy.inner import step

@kernel()
def twice(n: int) -> int:
    return step(step(n))
""",
}


@pytest.fixture
def toy(tmp_path):
    package = tmp_path / "toy"
    package.mkdir()
    for name, source in SOURCES.items():
        (package / name).write_text(source)
    return package


def run(toy):
    """The kernel's answer in a new process, and whether its code came from the cache."""
    script = "from toy.outer import twice; print(twice(0), len(twice.stats.cache_hits))"
    settings = {"PYTHONPATH": f"{ROOT}{os.pathsep}{toy.parent}", "NUMBA_CACHE_DIR": str(toy.parent / "cache")}
    answer, hits = subprocess.check_output([sys.executable, "-Bc", script], env=os.environ | settings).split()
    return int(answer), hits == b"1"


def test_an_edit_two_files_away_and_a_damaged_cache_are_both_noticed(toy):
    assert run(toy) == (2, False)
    (toy / "numbers.py").write_text("STEP = 5\n")
    assert run(toy) == (10, False)
    kept = list((toy.parent / "cache").rglob("*.kernel"))
    assert len(kept) == 2, "the files of the old code are removed"
    for file in kept:
        if file.name.startswith("inner"):
            file.write_bytes(b"damaged")
    assert run(toy) == (10, True)
    assert any(file.read_bytes() == b"damaged" for file in kept), "a cached caller needs no inner kernel"

    # Machine code with a hole in it would still load, and must never be run.
    [outer] = (file for file in kept if file.name.startswith("outer"))
    sound = outer.read_bytes()
    code = sound.index(b"ELF") if b"ELF" in sound else len(sound) // 2
    outer.write_bytes(sound[: code + 64] + bytes(256) + sound[code + 320 :])
    assert run(toy) == (10, False)
    assert all(file.read_bytes() != b"damaged" for file in kept)
    assert run(toy) == (10, True)


def test_an_analysis_leaves_the_callers_garbage_collector_alone():
    script = """
import gc
from ai.analyse import Limits, analyse
from games.catalog import create
from games.timeline import Timeline
gc.set_threshold = None
before = gc.get_freeze_count()
print(analyse(Timeline.of(create("tactix", size=2)), Limits(1)).outcome, gc.get_freeze_count() - before)
"""
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT).split() == [b"loss", b"0"]


@pytest.mark.parametrize("edited", SOURCES)
def test_a_fingerprint_follows_imports_only(toy, edited):
    def current():
        for cached in (fingerprint.fingerprint, fingerprint._source, fingerprint._imported_files):
            cached.cache_clear()
        return fingerprint.fingerprint("toy.outer", toy / "outer.py")

    before = current()
    (toy / edited).write_text(SOURCES[edited] + "# edited\n")
    assert (current() == before) == (edited == "unrelated.py")
