"""Bytes to text, however an editor saved them."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

# Only character sets: Python's other codecs include some that take quadratic time.
_SGF_CHARSET = re.compile(
    rb"CA\[(iso-?8859-[0-9]{1,2}|(?:windows-|cp)125[0-8]|koi8-[ru]|gb[0-9k]{1,5}|big5|shift.jis|euc-..)\]",
    re.IGNORECASE,
)
_UNICODE = ("utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32")
_INVISIBLE = "\ufeff\u200b\x1a"


def decoded(data: bytes | str) -> str:
    """The text, with `\\n` at the ends of lines and no byte-order mark."""
    text = data if isinstance(data, str) else _decode(data)
    for mark in _INVISIBLE:
        text = text.replace(mark, "")
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\0")


def _decode(data: bytes) -> str:
    from charset_normalizer import from_bytes

    declared = _SGF_CHARSET.search(data)
    legacy = [declared[1].decode()] if declared else ["cp1252", "latin_1"]
    found = from_bytes(data, cp_isolation=[*_UNICODE, *legacy], threshold=99, preemptive_behaviour=False)
    # On a short file the library's favourite can be wrong, so the plainest reading that works is taken.
    return str(min(found, key=_strangeness, default=""))


def _strangeness(reading: "CharsetMatch") -> tuple[bool, bool, bool]:
    unmarked = reading.encoding.startswith("utf_16_")
    return (
        not reading.bom and "\0" in str(reading).rstrip("\0"),
        unmarked,
        not reading.encoding.startswith("utf"),
    )
