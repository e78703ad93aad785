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

Reading = Callable[[], Record]


def read_record(data: bytes | str, number: int | None = None, *, bare: AnyGame | None = None) -> Record:
    """Read a record in any format. Whatever is wrong with it raises `RecordError`.

    `number` picks a game of a collection, counting from 1. `bare` is the game of moves that name none.
    """
    found, count = None, 0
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
    """A way to read each game of a file, so that one bad game does not cost the others."""
    check_size(len(data))
    text, guess = _text_of(data)
    if not text.strip():
        raise RecordError("The file is empty.")
    with _refusals():
        yield from (partial(_carefully, reading, guess) for reading in _readings(text, bare))


def _text_of(data: bytes | str) -> tuple[str, str | None]:
    """The text, and the name of its encoding if that is a guess."""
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
    try:
        yield
    except GameError as error:
        # A game's refusal may repeat what the file said.
        kind = type(error) if isinstance(error, RecordError) else RecordError
        raise kind(plain(str(error), _MAX_MESSAGE)) from None


def _carefully(reading: Reading, guess: str | None) -> Record:
    """A record that is safe to show, and that says so if its words depend on a guess at their encoding."""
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
    """The earliest opening decides: a title may come before it, and a comment after it may quote anything."""
    found = [match for opening in _OPENINGS if (match := opening.search(text))]
    return min(found, key=lambda match: match.end(), default=None)


def _readings(text: str, bare: AnyGame | None) -> Iterable[Reading]:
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


def left_out(record: Record, format: str) -> str:
    """A sentence on what a format cannot hold of this record, if there is any such thing."""
    tree, timeline = record.tree, record.timeline
    lists = ("moves", "hexworld")
    losses = {
        "variations": (tree.branches, lists),
        "comments": (record.comment or any(it.comment for it in tree.nodes), lists),
        "marks": (any(it.marks for it in tree.nodes), lists),
        "the review": (any(it.score is not None for it in tree.nodes), lists),
        "the players' names": (any(who.name for who in record.players), lists),
        "the event, date and other properties": (any(it.properties for it in tree.nodes), lists),
        "the moves before the last set-up": (tree.segment(tree.end_of_line())[0], lists),
        "the clock": (record.clock, (*lists, "sgf")),
        "how the game was lost": (
            record.resigned is not None and record.defeat is not Defeat.RESIGNATION,
            lists,
        ),
        "the moves after the cursor": (
            timeline.ply < len(timeline.moves),
            ("moves",) if record.notes else ("moves", "sgf"),
        ),
    }
    lost = [what for what, (held, formats) in losses.items() if held and format in formats]
    return f"This format leaves out: {'; '.join(lost)}." if lost else ""
