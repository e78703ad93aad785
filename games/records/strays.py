"""Text beside a record that looks like moves. It is never passed over as a title or a remark."""

import re

from games.records.record import RecordError
from games.text import quoted

MOVE_NUMBER = r"\(?[0-9]{1,5}(?:\.+|[):])"
_PLACE = r"[a-z]{1,2}[0-9]{1,3}[yg]?"
_MOVE = rf"\*?(?:{_PLACE}|[a-z]{{1,2}}[-/][0-9]{{1,3}}|[a-z]\+[a-z]|swap(?:-pieces|-sides)?|:[sp])"
_SGF_MOVE = r"[bw]\[[a-z0-9-]{2,11}\]"
_MOVES = re.compile(rf"{_MOVE}|{_SGF_MOVE}", re.IGNORECASE)
_LINE_OF_MOVES = re.compile(
    rf"^(?:[ \t,;+()-]|{MOVE_NUMBER})*+(?:(?:{_SGF_MOVE}|{_MOVE})(?:[ \t,;.+()x-]|{MOVE_NUMBER})*+)++$",
    re.IGNORECASE | re.MULTILINE,
)


def refuse_stray_moves(text: str, where: str, *, first_line: int = 1, allowed: int = 1) -> None:
    """Raise `RecordError` if the text has lines of nothing but moves. `where` says where it is.

    Such lines may hold `allowed` moves in all, since a title such as R1 looks like one.
    """
    first = None
    count = 0
    for line in _LINE_OF_MOVES.finditer(text):
        first = first or line
        count = count + len(_MOVES.findall(line[0], 0, 100))
        if count > allowed:
            number = first_line + text.count("\n", 0, first.start())
            raise RecordError(
                f"Line {number} ({quoted(first[0].strip())}) looks like moves, but it is {where}. "
                "Move it into the game, or remove it."
            )


def has_moves(text: str) -> bool:
    """Return whether some line holds nothing but moves."""
    return _LINE_OF_MOVES.search(text) is not None
