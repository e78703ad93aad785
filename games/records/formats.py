"""Telling the formats apart, and choosing among them."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from games.errors import GameError
from games.game import AnyGame
from games.records import hexworld, move_list, own_json, sgf_reader, sgf_syntax, sgf_writer
from games.records.decoding import decoded, encoding_of, is_certain
from games.records.record import Defeat, Record, RecordError, tidied
from games.records.sgf_charsets import text_by_games
from games.records.sizes import check_size
from games.records.strays import refuse_stray_moves
from games.text import plain, quoted

_MAX_MESSAGE = 500


class _Format(NamedTuple):
    """How to write one format. `holds` says which games it can, and `scope` says so in words."""

    suffix: str
    write: Callable[[Record], str]
    holds: Callable[[AnyGame], bool] = lambda game: True
    scope: str = ""


_FORMATS = {
    "json": _Format(".json", own_json.write),
    "moves": _Format(".txt", move_list.write),
    "sgf": _Format(".sgf", sgf_writer.write, sgf_writer.holds, "SGF holds only Hex, Y and Havannah"),
    "hexworld": _Format(
        ".hexworld", hexworld.write, hexworld.holds, "A HexWorld link holds only Hex from the usual start"
    ),
}
SUFFIXES = {name: format.suffix for name, format in _FORMATS.items()}
_OPENINGS = (own_json.OPENING, sgf_syntax.OPENING, hexworld.OPENING)

Reading = Callable[[], Record]  # Reads one game of a file, or raises `RecordError`.


def read_record(data: bytes | str, number: int | None = None, *, bare: AnyGame | None = None) -> Record:
    """Read a record in any format. Whatever is wrong with it raises `RecordError`.

    `number` picks a game of a collection, counting from 1. `bare` is the game of moves that name none.
    """
    found = None
    count = 0
    for count, reading in enumerate(games_in(data, bare), 1):
        if count == number:
            return reading()
        found = found or reading
    if found is None or number is not None:
        raise RecordError(f"There is no game {number}: the file holds {count:,}.")
    if count > 1:
        raise RecordError(f"The file holds {count:,} games. Pick one with --game N, or import them all.")
    return found()


def games_in(data: bytes | str, bare: AnyGame | None = None) -> Iterator[Reading]:
    """Yield a way to read each game of a file, so that one bad game does not cost the others."""
    check_size(len(data))
    text, guess = _text_of(data)
    if not text.strip():
        raise RecordError("The file is empty.")
    with _refusals():
        yield from (partial(_carefully, reading, guess) for reading in _readings(text, bare))


def _text_of(data: bytes | str) -> tuple[str, str | None]:
    """Return the text, and the name of its encoding if that is a guess."""
    if isinstance(data, str):
        return decoded(data), None
    encoding = encoding_of(data)
    text = decoded(data.decode(encoding, errors="replace"))
    if is_certain(encoding, data):
        # This outranks CA, which an editor leaves as it was when it saves a file as Unicode.
        return text, None
    opening = _first_opening(text)
    if opening and opening.re is sgf_syntax.OPENING:
        return text_by_games(data)
    return text, encoding


@contextmanager
def _refusals() -> Iterator[None]:
    """Turn any `GameError` in the block into a `RecordError` that is safe to show."""
    try:
        yield
    except GameError as error:
        # A game's refusal may repeat what the file said.
        kind = type(error) if isinstance(error, RecordError) else RecordError
        raise kind(plain(str(error), _MAX_MESSAGE)) from None


def _carefully(reading: Reading, guess: str | None) -> Record:
    """Read a record, make it safe to show, and note it if its words depend on a guessed encoding."""
    with _refusals():
        record = tidied(reading())
    if guess is None or all(text.isascii() for text in _texts_of(record)):
        return record
    notice = f"Text in no stated encoding was read as {guess}. If it looks wrong, save the file as UTF-8."
    return replace(record, omissions=(*record.omissions, notice))


def _texts_of(record: Record) -> Iterator[str]:
    yield record.comment
    yield from (who.name for who in record.players)
    for node in record.notes.nodes if record.notes else ():
        yield node.comment
        yield from (value for _, values in node.properties for value in values)


def _first_opening(text: str) -> re.Match[str] | None:
    """Return the earliest place where a record of some format begins, or None.

    The earliest decides: a title may come before it, and a comment after it may quote anything.
    """
    found = [match for opening in _OPENINGS if (match := opening.search(text))]
    return min(found, key=lambda match: match.end(), default=None)


def _readings(text: str, bare: AnyGame | None) -> Iterable[Reading]:
    """Tell which format the text is in, and return a way to read each of its games."""
    if hexworld.WITHOUT_HASH.fullmatch(text):
        text = "#" + text.strip()
    first = _first_opening(text)
    if first is None:
        return [partial(move_list.read, text, bare)]
    if first.re is hexworld.OPENING and (listed := _beside_a_link(text)):
        return [lambda: listed]
    refuse_stray_moves(text[: first.start()], "above the record")
    # The title's line breaks stay, so that an error gives the line as an editor counts it.
    text = "\n" * text.count("\n", 0, first.start()) + text[first.start() :]
    if first.re is sgf_syntax.OPENING:
        return (partial(_sgf_game, game, bare) for game in sgf_syntax.games_in(text))
    return [partial(own_json.read if first.re is own_json.OPENING else hexworld.read, text)]


def _sgf_game(game: sgf_syntax.Nodes | GameError, bare: AnyGame | None) -> Record:
    if isinstance(game, GameError):
        raise game
    return sgf_reader.read(game, bare)


def _beside_a_link(text: str) -> Record | None:
    """Return the record of a move list that has a link in a title or remark, or else None."""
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
    """Return the names of the formats that can hold a record's game."""
    return [name for name, format in _FORMATS.items() if format.holds(record.timeline.game)]


def write_record(record: Record, format: str) -> str:
    """Return a record as the text of a file, or raise `RecordError` if the format cannot hold it."""
    if format not in _FORMATS:
        raise RecordError(f"There is no format {quoted(format)}. The formats are {', '.join(_FORMATS)}.")
    if format not in (possible := formats_for(record)):
        raise RecordError(f"{_FORMATS[format].scope}. This game can be written as {', '.join(possible)}.")
    return _FORMATS[format].write(record)


def left_out(record: Record, format: str) -> str:
    """Return a sentence on what a format cannot hold of this record, or "" if it holds everything."""
    lost = []
    if format in ("moves", "hexworld"):
        lost += _lost_in_a_bare_list(record)
    elif format == "sgf" and record.clock:
        lost.append("the clock")
    has_undone_moves = record.timeline.ply < len(record.timeline.moves)
    if has_undone_moves and (format == "moves" or (format == "sgf" and not record.notes)):
        lost.append("the moves after the cursor")
    return f"This format leaves out: {'; '.join(lost)}." if lost else ""


def _lost_in_a_bare_list(record: Record) -> list[str]:
    """Return the names of what a record has besides its last line of moves."""
    tree = record.tree
    last_set_up = tree.segment(tree.end_of_line())[0]
    has = {
        "variations": tree.branches,
        "comments": bool(record.comment) or any(node.comment for node in tree.nodes),
        "marks": any(node.marks for node in tree.nodes),
        "the review": any(node.score is not None for node in tree.nodes),
        "the players' names": any(player.name for player in record.players),
        "the event, date and other properties": any(node.properties for node in tree.nodes),
        "the moves before the last set-up": last_set_up > 0,
        "the clock": record.clock is not None,
        "how the game was lost": record.resigned is not None and record.defeat is not Defeat.RESIGNATION,
    }
    return [what for what, is_there in has.items() if is_there]
