"""The private parts of libraries that are used, each in the one module that may use it."""

import inspect
import re
from pathlib import Path
from pkgutil import resolve_name

import pytest

PARTS = {
    "ai/native/compiled.py": {
        "numba.core.caching:FunctionCache._load_overload": "self sig target_context",
        "numba.core.caching:FunctionCache.load_overload": "self sig target_context",
        "numba.core.caching:FunctionCache.save_overload": "self sig data",
        "numba.core.caching:IndexDataCacheFile.load": "self key",
        "numba.core.caching:IndexDataCacheFile.save": "self key data",
        "numba.core.runtime:rtsys.initialize": "ctx",
    },
    "tui/terminal/frugal_app.py": {
        "textual.app:App._display": "self screen renderable",
        "textual.app:App._handle_exception": "self error",
        "textual._compositor:ChopsUpdate.render_segments": "self console",
    },
    "tui/terminal/recovering.py": {
        "textual.app:App._dispatch_message": "self message",
        "textual.app:App._handle_exception": "self error",
    },
    "tui/terminal/input_parser.py": {
        "textual._xterm_parser:XTermParser.feed": "self data",
        "textual._xterm_parser:XTermParser.tick": "self",
    },
    "tui/terminal/layouts.py": {"textual.keys:_character_to_key": "character"},
    "tui/remote/server/authentication.py": {
        "asyncssh.auth:saslprep": "s",
        "asyncssh.connection:saslprep": "s",
        "asyncssh:SSHServerConnection.send_userauth_failure": "self partial_success",
        "asyncssh:SSHServerConnection.send_userauth_success": "self",
    },
    "tui/terminal/driver.py": {
        "textual.drivers.linux_driver:XTermParser": "debug",
        "textual.drivers.linux_driver:LinuxDriver._get_terminal_size": "self",
        "textual.drivers.linux_driver:getincrementaldecoder": "encoding",
    },
}


@pytest.mark.parametrize(("module", "name"), [(module, name) for module in PARTS for name in PARTS[module]])
def test_the_library_still_has_the_part(module, name):
    found = " ".join(inspect.signature(resolve_name(name)).parameters)
    assert found == PARTS[module][name], f"{name} has changed, and {module} relies on it."


@pytest.mark.parametrize(
    ("owner", "attribute"),
    [
        ("numba.core.dispatcher:Dispatcher", "_cache"),
        ("numba.core.caching:Cache", "_cache_file"),
        ("numba.core.caching:Cache", "_impl"),
        ("textual.app:App", "_batch_count"),
        ("textual.app:App", "_driver"),
        ("textual.widget:Widget", "_layout_required"),
        ("textual._queue:Queue", "ready_event"),
        ("asyncio:Event", "_waiters"),
        ("textual.drivers.linux_driver:LinuxDriver", "_file"),
    ],
)
def test_the_library_still_keeps_the_attribute(owner, attribute):
    source = inspect.getsource(resolve_name(owner).__init__)
    assert f"self.{attribute}" in source, f"{owner} has lost {attribute}; search the source for it."


def test_no_other_module_imports_a_private_part():
    root, private = (
        Path(__file__).parents[1],
        re.compile(r"^\s*(from|import) (numba|llvmlite|textual\._)", re.M),
    )
    sources = (path for top in ("ai", "games", "tui") for path in (root / top).rglob("*.py"))
    assert {path.relative_to(root).as_posix() for path in sources if private.search(path.read_text())} <= {
        *PARTS,
        "ai/native/vectors.py",
    }
