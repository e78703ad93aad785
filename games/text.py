"""Small pieces of text that every game needs."""

import os
import re
import shlex
from string import ascii_lowercase

# ASCII only, and short: `int` would also take other scripts' digits, and chokes on thousands of them.
DIGITS = r"[0-9]{1,9}"
_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_BLANKS = re.compile(r"[\t\v\f]")
# Persian and the Indic scripts spell with these.
_JOINERS = "\u200c\u200d"


def letters(index: int) -> str:
    """Return the name of an index: a to z, then aa, ab and so on."""
    high, low = divmod(index, 26)
    return (letters(high - 1) if high else "") + ascii_lowercase[low]


def letter_index(name: str) -> int:
    """Return the index that `letters` gives this name."""
    index = 0
    for letter in name:
        index = index * 26 + ascii_lowercase.index(letter) + 1
    return index - 1


def whole_number(text: str) -> int | None:
    """Return the number that up to nine ASCII digits spell, or None for any other text."""
    return int(text) if re.fullmatch(DIGITS, text) else None


def command_words(line: str, *, windows: bool = os.name == "nt") -> list[str]:
    """Return a command's words as this system's shell would split them, or raise `ValueError`."""
    words = shlex.shlex(line, posix=True)
    words.whitespace_split = True
    words.commenters = ""
    if windows:
        # There a backslash parts folders, and an apostrophe is a letter like any other.
        words.escape = ""
        words.quotes = '"'
    return list(words)


def plain(text: str, limit: int = 200) -> str:
    """Return untrusted text in a form that is safe to show: one short line with no control characters."""
    line = "".join(map(_printable, text[:limit]))
    return line + "..." if len(text) > limit else line


def _printable(character: str) -> str:
    if character.isprintable() or character in _JOINERS:
        return character
    return " " if character.isspace() else "?"


def paragraphs(text: str) -> str:
    """Return untrusted text without control characters, but with its lines and its full length."""
    return _CONTROLS.sub("?", _BLANKS.sub(" ", text)).strip()


def quoted(text: str) -> str:
    """Return the start of untrusted text in quotes, for an error message."""
    return f"'{plain(text, 40)}'"


def counted(count: int, one: str, many: str) -> str:
    """Return the phrase `one` if the count is 1, or else `many`, with the count in place of `{n}`."""
    return (one if count == 1 else many).replace("{n}", f"{count:,}")
