"""Bytes to text, however an editor saved them."""

import codecs
import re
from contextlib import suppress

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# Only character sets: Python's other codecs include some that take quadratic time.
_SGF_CHARSET = re.compile(
    rb"CA\[(iso-?8859-[0-9]{1,2}|(?:windows-|cp)125[0-8]|koi8-[ru]|gb[0-9k]{1,5}|big5|shift.jis|euc-..)\]",
    re.IGNORECASE,
)
_SAMPLE = 200
_INVISIBLE = "\ufeff\u200b\x1a"


def decoded(data: bytes | str) -> str:
    """The text, with `\\n` at the ends of lines and no byte-order mark."""
    text = data if isinstance(data, str) else _decode(data)
    for mark in _INVISIBLE:
        text = text.replace(mark, "")
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\0")


def _decode(data: bytes) -> str:
    if wide := _wide_encoding(data):
        return data.decode(wide, "replace")
    data = data.removeprefix(codecs.BOM_UTF8)
    declared = _SGF_CHARSET.search(data)
    for encoding in ("utf-8", declared[1].decode("latin-1") if declared else "cp1252"):
        with suppress(ValueError, LookupError):
            return data.decode(encoding)
    return data.decode("latin-1")


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 still shows itself: ASCII leaves every other byte zero.
    for start, encoding in enumerate(("utf-16-be", "utf-16-le")):
        high_bytes = data[start:_SAMPLE:2]
        if high_bytes.count(0) > len(high_bytes) / 2:
            return encoding
    return None
