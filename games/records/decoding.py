"""Bytes to text, however an editor saved them."""

import re

from games.records.record import RecordError

_INVISIBLE = re.compile("[\ufeff\u200b\x1a]")
_LINE_END = re.compile(r"\r\n?|\n\r")


def encoding_of(data: bytes) -> str:
    """Return the name of the encoding that chardet finds. Binary data raises `RecordError`."""
    # Imported here, since a launch reads no file.
    import chardet

    encoding = chardet.detect(
        data,
        encoding_era=chardet.EncodingEra.ALL & ~chardet.EncodingEra.MAINFRAME,
        # These two would find other letters in plain ASCII.
        exclude_encodings=("hz", "utf-7"),
        max_bytes=len(data) + 1,
        prefer_superset=True,
    )["encoding"]
    if encoding is None:
        raise RecordError("The file is not plain text: it holds binary data or control characters.")
    return encoding


def is_certain(encoding: str, data: bytes) -> bool:
    """Whether the bytes leave no doubt that this is their encoding."""
    return encoding.lower().startswith("utf") or data.isascii()


def decoded(data: bytes | str) -> str:
    """Return the text, with `\\n` at the ends of lines and no byte-order mark."""
    text = data if isinstance(data, str) else data.decode(encoding_of(data), errors="replace")
    return _LINE_END.sub("\n", _INVISIBLE.sub("", text)).rstrip("\0")
