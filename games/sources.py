"""The plug-ins and lessons that this process has loaded, so that it can tell its children to do the same."""

import json
from hashlib import sha256
from typing import Literal, NamedTuple


class Source(NamedTuple):
    """Where a plug-in or a lesson comes from."""

    kind: Literal["file", "package", "lesson"]
    place: str
    """The path of a file, or the value of an entry point."""
    digest: str
    """It changes when the source does. A file that no longer matches it is not loaded."""


LOADED: list[Source] = []
LESSON_FILES: dict[str, bytes] = {}
"""What each loaded lesson file holds, by its name."""


def digest_of(data: bytes) -> str:
    return sha256(data).hexdigest()


def for_a_child() -> str:
    """Return the text that makes a child process load what this process has."""
    return json.dumps(LOADED)
