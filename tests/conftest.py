import gc
import os
import subprocess
import sys

import pytest
from hypothesis import settings

from games.catalog import GAMES
from games.sources import LESSON_FILES, LOADED
from tests.support.plugins import EXAMPLES, load_unchecked

settings.register_profile("quick", max_examples=40, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")
# At the usual threshold, a tenth of the suite's time goes on collecting garbage.
gc.set_threshold(100_000)

_KERNELS = (
    "ai.engines.connection.hybrid",
    "ai.engines.connection.network.search, ai.engines.clobber.search, ai.engines.tactix.grundy_table, "
    "ai.engines.domineering.solver",
)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_setupnodes(config):
    """Fill the kernel cache first. Otherwise each worker and its engine would compile the same code."""
    compilers = [
        subprocess.Popen([sys.executable, "-c", f"import {it}"], cwd=config.rootpath) for it in _KERNELS
    ]
    for compiler in compilers:
        compiler.wait()


def pytest_runtest_setup(item):
    if os.name != "posix" and item.get_closest_marker("posix"):
        pytest.skip("It needs POSIX.")


def pytest_collection_finish():
    # Otherwise each full collection, and the exit, would look through every imported module.
    gc.freeze()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test gets a data folder of its own."""
    folder = tmp_path / "home"
    monkeypatch.setenv("COMBI_TUI_HOME", str(folder))
    monkeypatch.delenv("NO_COLOR", raising=False)
    return folder


@pytest.fixture(autouse=True)
def no_plugins_afterwards():
    ours = set(GAMES)
    yield
    for key in set(GAMES) - ours:
        del GAMES[key]
    LOADED.clear()
    LESSON_FILES.clear()


@pytest.fixture
def examples():
    """Cram, and Toads and Frogs, are loaded. So they are in any engine that is started afterwards."""
    load_unchecked(*EXAMPLES.values())
