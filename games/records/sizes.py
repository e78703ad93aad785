"""How large and how deep a record may be."""

from games.records.record import RecordError

MAX_BYTES = 5_000_000
# Some programs open a bracket for every move, and the longest game of Hex has 362.
MAX_DEPTH = 500


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise RecordError(f"The file is too large: a record may have {MAX_BYTES // 1_000_000} MB at most.")


def check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise RecordError(f"The file is nested too deeply: a record may have {MAX_DEPTH} levels at most.")
