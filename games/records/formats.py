"""Telling the formats apart, and choosing among them."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from games.errors import GameError
from games.game import AnyGame
from games.records import hexworld, move_list, own_json, sgf_reader, sgf_writer
from games.records.decoding import decoded
from games.records.record import Record, RecordError, tidied
from games.records.sizes import check_size
from games.records.strays import refuse_stray_moves
from games.text import plain, quoted

_MAX_MESSAGE = 500


class _Format(NamedTuple):
    suffix: str
    write: Callable[[Record], str]
    holds: Callable[[AnyGame], bool] = lambda game: True
    scope: str = ""


_FORMATS = {
    "json": _Format(".json", own_json.write),
    "moves": _Format(".txt", move_list.write),
    "sgf": _Format(".sgf", sgf_writer.write, sgf_writer.holds, "SGF holds only Hex and Havannah"),
    "hexworld": _Format(
        ".hexworld", hexworld.write, hexworld.holds, "A HexWorld link holds only Hex from the usual start"
    ),
}
SUFFIXES = {name: format.suffix for name, format in _FORMATS.items()}
_OPENINGS: dict[re.Pattern[str], Callable[[str], Record]] = {
    own_json.OPENING: own_json.read,
    sgf_reader.OPENING: sgf_reader.read,
    hexworld.OPENING: hexworld.read,
}


def read_record(data: bytes | str) -> Record:
    """Read a record in any format. Whatever is wrong with it raises `RecordError`."""
    check_size(len(data))
    text = decoded(data)
    if not text.strip():
        raise RecordError("The file is empty.")
    try:
        return tidied(_read_text(text))
    except GameError as error:
        # A game's refusal may repeat what the file said.
        raise RecordError(plain(str(error), _MAX_MESSAGE)) from None


def _read_text(text: str) -> Record:
    # The earliest opening decides: a title may come before it, and a comment after it may quote anything.
    found = [match for opening in _OPENINGS if (match := opening.search(text))]
    if not found:
        return move_list.read(text)
    first = min(found, key=lambda match: match.end())
    if first.re is hexworld.OPENING and (listed := _beside_a_link(text)):
        return listed
    refuse_stray_moves(text[: first.start()], "above the record")
    # The title's line breaks stay, so that an error gives the line as an editor counts it.
    return _OPENINGS[first.re]("\n" * text.count("\n", 0, first.start()) + text[first.start() :])


def _beside_a_link(text: str) -> Record | None:
    """A move list whose title or closing remark has a link in it."""
    rest = hexworld.without_links(text)
    if not move_list.lists_moves(rest):
        return None
    record = move_list.read(rest)
    with suppress(GameError):
        linked = hexworld.read(next(hexworld.LINK_LINE.finditer(text))[0]).timeline.moves
        if linked == record.timeline.moves[: len(linked)]:
            return record
    return replace(record, omissions=("The link in the file is of another game, and was not read.",))


def formats_for(record: Record) -> list[str]:
    return [name for name, format in _FORMATS.items() if format.holds(record.timeline.game)]


def write_record(record: Record, format: str) -> str:
    if format not in _FORMATS:
        raise RecordError(f"There is no format {quoted(format)}. The formats are {', '.join(_FORMATS)}.")
    if format not in (possible := formats_for(record)):
        raise RecordError(f"{_FORMATS[format].scope}. This game can be written as {', '.join(possible)}.")
    return _FORMATS[format].write(record)
