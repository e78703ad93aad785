"""Adds a question to a homework file, and leaves every byte that the file has as it is."""

import json
from pathlib import Path

from games.errors import GameError
from games.records.decoding import decoded, encoding_of
from games.text import plain, quoted
from games.timeline import Timeline
from tui.homework.file import LONGEST_TITLE, MOST_BYTES, read_homework
from tui.homework.questions import Homework, Kind, as_words
from tui.storage.files import contents_of_file, save_text

_NOT_ADDED = "The question cannot be added to {name} in that file's encoding. Save the file as UTF-8 first."


def _entry(key: str, text: str) -> str:
    """Return one line of TOML, or "" if there is no text."""
    return f"{key} = {json.dumps(plain(text, MOST_BYTES), ensure_ascii=False)}\n" if text else ""


def question_text(kind: Kind, timeline: Timeline, text: str) -> str:
    """Return the lines of TOML that set this position."""
    fields = {"kind": kind, "game": as_words(timeline.game), "moves": " ".join(timeline.played), "text": text}
    return "[[question]]\n" + "".join(_entry(key, value) for key, value in fields.items())


def add_question(path: Path, question: str) -> Homework:
    """Add a question at the end of a file, and return all its homework.

    A new or empty file takes its title from its name. One that is not homework is left alone.
    """
    before = contents_of_file(path) if path.exists() else b""
    if not before:
        text = _entry("title", path.stem[:LONGEST_TITLE]) + "\n" + question
        homework = read_homework(text, path.name)
        save_text(text, path, overwrite=True)
        return homework
    old_text = decoded(before)
    new_text = ("\n" if old_text.endswith("\n") else "\n\n") + question
    homework = read_homework(old_text + new_text, path.name)
    addition = _encoded_like(before, new_text)
    if not _reads_as(before + addition, homework):
        raise GameError(_NOT_ADDED.format(name=quoted(path.name)))
    _append(path, addition)
    return homework


def _encoded_like(before: bytes, text: str) -> bytes:
    """Encode text to follow these bytes. What their encoding cannot hold is written as TOML's escapes."""
    # ASCII is part of every encoding, and TOML's own is UTF-8.
    encoding = "utf-8" if before.isascii() and b"\0" not in before else encoding_of(before)
    if "\r\n" in before.decode(encoding, errors="replace"):
        text = text.replace("\n", "\r\n")
    text = "".join(_escaped_unless_in(encoding, char) for char in text)
    byte_order_mark = "".encode(encoding)
    return text.encode(encoding).removeprefix(byte_order_mark)


def _escaped_unless_in(encoding: str, char: str) -> str:
    try:
        char.encode(encoding)
    except UnicodeEncodeError:
        return f"\\U{ord(char):08X}"
    return char


def _reads_as(data: bytes, homework: Homework) -> bool:
    """Whether these bytes give this homework. More text can change the encoding that is found in them."""
    try:
        read = read_homework(data, "")
    except GameError:
        return False
    return (read.title, read.exercises) == (homework.title, homework.exercises)


def _append(path: Path, addition: bytes) -> None:
    """Write all of the addition, or none of it."""
    try:
        with path.open("ab", buffering=0) as file:
            size = file.tell()
            if file.write(addition) != len(addition):
                file.truncate(size)
                raise GameError(f"There is no room on the disk to add to {quoted(path.name)}.")
    except OSError as error:
        raise GameError(f"{quoted(path.name)} cannot be written: {error.strerror}.") from None
