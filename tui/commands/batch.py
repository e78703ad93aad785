"""`--batch`: one request on each line of standard input, and one line of JSON for each."""

import json
import sys
from collections.abc import Callable

from games.errors import GameError
from tui.text.lines import bounded_lines

MAX_LINE_BYTES = 100_000


def run_batch(answer: Callable[[str], dict[str, object]]) -> None:
    """Print the answer to each line, or its error. A blank line asks nothing, and gets nothing."""
    if sys.stdin is None:
        raise GameError("--batch reads standard input, which is closed.")
    for line in bounded_lines(sys.stdin.buffer, MAX_LINE_BYTES):
        try:
            request = _decoded(line)
            if not request.strip():
                continue
            reply = answer(request)
        except GameError as error:
            reply = {"error": str(error)}
        print(json.dumps(reply), flush=True)


def _decoded(line: bytes) -> str:
    if len(line) > MAX_LINE_BYTES:
        raise GameError(f"The line is too long; the limit is {MAX_LINE_BYTES:,} bytes.")
    try:
        return line.decode("utf-8-sig").rstrip("\r\n")
    except UnicodeDecodeError:
        raise GameError("The line is not UTF-8 text; save the input as UTF-8.") from None
