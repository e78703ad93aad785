"""Our own format, which holds everything about any game."""

import json
import re
from itertools import accumulate
from typing import Any, TypeVar

from games.catalog import create
from games.game import Side
from games.records.record import HUMAN, Participant, Record, RecordError
from games.records.sizes import check_depth
from games.text import quoted
from games.timeline import Timeline

FORMAT = "combi-tui"
VERSION = 1
OPENING = re.compile(r'^(?:\A\s*+[{\[](?=\s*+(?:["{\[\]}]|\Z))|[^\S\n]*+\{(?=\s*+"))', re.MULTILINE)

T = TypeVar("T")
_ALL_BUT_BRACKETS = re.compile(r'(?:"(?:[^"\\]++|\\.)*+"?|[^"\[\]{}]++)++', re.DOTALL)
_KINDS = {str: "text", int: "a whole number", list: "a list", dict: "an object"}
_SIDES = {side.label: side for side in Side}


def write(record: Record) -> str:
    timeline = record.timeline
    fields = {
        "format": FORMAT,
        "version": VERSION,
        "game": timeline.game.key,
        "options": timeline.game.settings,
        "players": [{"player": who.player, "name": who.name} for who in record.players],
        "moves": timeline.moves,
        "ply": timeline.ply,
        "resigned": None if record.resigned is None else record.resigned.label,
        "result": record.result,
        "comment": record.comment,
    }
    lines = (f'  "{key}": {json.dumps(value)}' for key, value in fields.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def read(text: str) -> Record:
    # A record pasted from a message may still have the end of its code fence.
    fields = _parse(text.rstrip().removesuffix("```"))
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise RecordError(f'This JSON is not a game record: it lacks "format": "{FORMAT}".')
    version = _field(fields, "version", int)
    if version > VERSION:
        raise RecordError(
            f"This record is from a newer combi-tui: it has version {quoted(str(version))}, "
            f"and this one reads up to version {VERSION}. Upgrade to open it."
        )
    if version < 1:
        raise RecordError('The record\'s "version" must be 1 or more.')
    return Record(_timeline(fields), _players(fields), _resigned(fields), _field(fields, "comment", str, ""))


def _parse(text: str) -> object:
    for depth in accumulate(1 if bracket in "[{" else -1 for bracket in _ALL_BUT_BRACKETS.sub("", text)):
        check_depth(depth)
    try:
        return json.loads(text.replace("\xa0", " "), strict=False, object_pairs_hook=_each_once)
    except RecordError:
        raise
    except json.JSONDecodeError as error:
        if error.msg.startswith("Unterminated") or not text.rstrip().endswith(("}", "]")):
            raise RecordError(f"The JSON is cut short{_progress(text)}.") from None
        raise RecordError(
            f"The JSON is damaged at line {error.lineno}, column {error.colno}: {error.msg.lower()}."
        ) from None
    except (ValueError, RecursionError):
        raise RecordError("The JSON holds a number or a list too large to read.") from None


def _each_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if value not in [fields.setdefault(key, value)]:
            raise RecordError(f"The JSON gives {quoted(key)} twice, with different values.")
    return fields


def _progress(text: str) -> str:
    """How far the moves of a truncated file get."""
    moves = text.partition('"moves"')[2].partition("]")[0].count('"') // 2
    return f" after move {moves}" if moves else ", before the first move"


def _field(fields: dict[str, Any], key: str, kind: type[T], default: T | None = None) -> T:
    value: object = default if fields.get(key) is None else fields[key]
    if value is None:
        raise RecordError(f'The record has no "{key}".')
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if not isinstance(value, kind) or isinstance(value, bool):
        raise RecordError(f'The record\'s "{key}" must be {_KINDS[kind]}.')
    return value


def _timeline(fields: dict[str, Any]) -> Timeline:
    game = create(_field(fields, "game", str), **_options(fields))
    moves = _field(fields, "moves", list)
    for number, move in enumerate(moves, 1):
        if not isinstance(move, str):
            raise RecordError(f"Move {number} must be text in quotes.")
    timeline = Timeline.of(game, moves)
    ply = _field(fields, "ply", int, len(moves))
    if not 0 <= ply <= len(moves):
        raise RecordError(f'The record\'s "ply" must be from 0 to {len(moves)}, the number of its moves.')
    return timeline.at(ply)


def _options(fields: dict[str, Any]) -> dict[str, Any]:
    options = _field(fields, "options", dict, {})
    # A game's constructor would take this name for its own first argument.
    if "self" in options:
        raise RecordError("No game has an option 'self'.")
    return options


def _players(fields: dict[str, Any]) -> tuple[Participant, Participant]:
    players = _field(fields, "players", list, [{}, {}])
    if len(players) != 2 or not all(isinstance(who, dict) for who in players):
        raise RecordError('The record\'s "players" must be a list of two objects.')
    first, second = (
        Participant(_field(who, "player", str, HUMAN), _field(who, "name", str, "")) for who in players
    )
    return first, second


def _resigned(fields: dict[str, Any]) -> Side | None:
    label = _field(fields, "resigned", str, "").lower()
    if label and label not in _SIDES:
        raise RecordError('The record\'s "resigned" must be "first", "second" or null.')
    return _SIDES.get(label)
