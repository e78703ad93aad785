"""A digest of a module's source and of all the sources beside it that it imports, directly or not."""

import ast
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from pathlib import Path

_DIGITS = 16


@cache
def fingerprint(module: str, file: Path) -> str:
    """Return a digest that changes with any source that the module could take code or a constant from."""
    depth = module.count(".")
    if file.stem == "__init__":
        depth += 1
    root = file.parents[depth]
    found = {file}
    pending = [file]
    while pending:
        fresh = _imported_files(pending.pop(), root) - found
        found |= fresh
        pending += fresh
    return sha256(b"\0".join(_source(path) for path in sorted(found))).hexdigest()[:_DIGITS]


@cache
def _source(file: Path) -> bytes:
    # Read once, so that an edit while the program runs cannot put a new name on old code.
    return file.read_bytes()


@cache
def _imported_files(file: Path, root: Path) -> frozenset[Path]:
    return frozenset(
        candidate
        for place in _imported_places(file, root)
        for candidate in (place.with_suffix(".py"), place / "__init__.py")
        if candidate.is_file()
    )


def _imported_places(file: Path, root: Path) -> Iterator[Path]:
    """Yield the path, without a suffix, of whatever a file may import at its top level."""
    for node in ast.parse(_source(file)).body:
        if isinstance(node, ast.Import):
            yield from (root.joinpath(*alias.name.split(".")) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            start = file.parents[node.level - 1] if node.level else root
            place = start.joinpath(*(node.module or "").split("."))
            yield place
            if place.is_dir():
                yield from (place / alias.name for alias in node.names)
