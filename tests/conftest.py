import gc
import os
import subprocess
import sys
from itertools import count

import pytest
from hypothesis import settings

from ai.engines.connection.network import analyser
from games.catalog import GAMES
from games.sources import LESSON_FILES, LOADED
from tests.support.plugins import EXAMPLES, load_unchecked
from tests.support.shortcuts import take_shortcuts

settings.register_profile("quick", max_examples=40, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")
# Garbage is collected between tests, when few objects are alive. During one, it is a last resort.
gc.set_threshold(1_000_000)
# Many tests launch the app, and each launch would compile all its imports again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
# Hundreds of lost positions are analysed, and in each any move is as right as another.
analyser.BEST_TRY_SECONDS = 0.002
take_shortcuts()

_KERNELS = (
    "ai.engines.connection.hybrid",
    "ai.engines.connection.network.search, ai.engines.clobber.search, ai.engines.tactix.grundy_table, "
    "ai.engines.domineering.solver",
)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_setupnodes(config):
    """Fill the kernel cache first. Otherwise each worker and its engine would compile the same code."""
    scripts = (f"import gc; gc.disable(); import {modules}" for modules in _KERNELS)
    compilers = [subprocess.Popen([sys.executable, "-c", script], cwd=config.rootpath) for script in scripts]
    for compiler in compilers:
        compiler.wait()


def pytest_collection_modifyitems(items):
    """Begin with the tests of real processes. They wait much, and at the end a core would idle meanwhile."""
    items.sort(key=lambda item: item.path.parent.name not in ("remote", "terminal", "web"))


def pytest_runtest_setup(item):
    if os.name != "posix" and item.get_closest_marker("posix"):
        pytest.skip("It needs POSIX.")


def pytest_runtest_logfinish():
    if gc.get_count()[0] > 50_000:
        gc.collect(1)


def pytest_collection_finish():
    # Otherwise each full collection, and the exit, would look through every imported module.
    gc.freeze()


def pytest_sessionfinish():
    # On its way out, pytest collects five more times.
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session")
def unused_folders(tmp_path_factory):
    """Paths where nothing is yet. Most tests store nothing, and `tmp_path` would make a folder for each."""
    parent = tmp_path_factory.mktemp("homes")
    return (parent / str(number) for number in count())


@pytest.fixture(autouse=True)
def home(unused_folders, monkeypatch):
    """Every test gets a data folder of its own."""
    folder = next(unused_folders)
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
