"""Our own format, which holds everything about any game."""

import json
import re
from dataclasses import replace
from itertools import accumulate
from typing import Any

from games.game import Side
from games.records import json_tree
from games.records.clock import Clock
from games.records.json_fields import field, game_of
from games.records.record import HUMAN, MAX_COMMENT, Defeat, Participant, Record, RecordError, check_notes
from games.records.sizes import check_depth
from games.text import plain, quoted
from games.timeline import Timeline
from games.variations import Tree

FORMAT = "combi-tui"
VERSION = 1
OPENING = re.compile(r'^(?:\A\s*+[{\[](?=\s*+(?:["{\[\]}]|\Z))|[^\S\n]*+\{(?=\s*+"))', re.MULTILINE)

_ALL_BUT_BRACKETS = re.compile(r'(?:"(?:[^"\\]++|\\.)*+"?|[^"\[\]{}]++)++', re.DOTALL)
_LOST_ON_READING = re.compile("[\xa0\u200b\ufeff]")
_LONGEST_TIME = 1e8
_SIDES = {side.label: side for side in Side}


def write(record: Record) -> str:
    """Return a record as JSON, with one field to a line."""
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
    if record.resigned is not None and record.defeat is not Defeat.RESIGNATION:
        fields["defeat"] = record.defeat
    if record.clock is not None:
        fields["clock"] = {"control": str(record.clock), "left": record.clock.left}
    if record.notes is not None:
        fields["tree"] = json_tree.written(record.tree)
    lines = [f'  "{key}": {_as_json(key, value)}' for key, value in fields.items()]
    return "{\n" + ",\n".join(lines) + "\n}\n"


def _as_json(key: str, value: object) -> str:
    """Return one field's value as JSON.

    Notes are written in their own script, since escapes could take a long one past the limit on files.
    """
    text = json.dumps(value, ensure_ascii=key not in ("comment", "tree"))
    return _LOST_ON_READING.sub(lambda sign: f"\\u{ord(sign[0]):04x}", text)


def read(text: str) -> Record:
    """Return the record in our JSON, or raise a `GameError` that says what is wrong with it."""
    # A record pasted from a message may still have the end of its code fence.
    fields = _parse(text.rstrip().removesuffix("```"))
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise RecordError(f'This JSON is not a game record: it lacks "format": "{FORMAT}".')
    _check_version(field(fields, "version", int))
    timeline = _timeline(fields)
    defeat = _defeat(fields)
    tree = _tree(fields, timeline)
    comment = _comment(fields, tree)
    notes = None if tree is None else tree.along(timeline)
    record = Record(timeline, _players(fields), _resigned(fields), comment, notes=notes, defeat=defeat)
    if fields.get("clock") is None:
        return record
    return replace(record, clock=_clock(field(fields, "clock", dict)))


def _check_version(version: int) -> None:
    if version > VERSION:
        raise RecordError(
            f"This record is from a newer combi-tui: it has version {quoted(str(version))}, "
            f"and this one reads up to version {VERSION}. Upgrade to open it."
        )
    if version < 1:
        raise RecordError('The record\'s "version" must be 1 or more.')


def _defeat(fields: dict[str, Any]) -> Defeat:
    defeat = field(fields, "defeat", str, Defeat.RESIGNATION)
    if defeat not in list(Defeat):
        raise RecordError(f'The record\'s "defeat" must be one of {", ".join(Defeat)}.')
    return Defeat(defeat)


def _tree(fields: dict[str, Any], timeline: Timeline) -> Tree | None:
    if fields.get("tree") is None:
        return None
    tree = json_tree.read(timeline.game.key, field(fields, "tree", list))
    last_set_up = tree.segment(tree.end_of_line())[0]
    if tree.nodes[last_set_up].set_up != timeline.game:
        raise RecordError('The record\'s "tree" is of a game with other options.')
    return tree


def _comment(fields: dict[str, Any], tree: Tree | None) -> str:
    """Return the note on the whole game."""
    comment = field(fields, "comment", str, "")
    if tree is None:
        return comment
    first_comment = tree.nodes[0].comment
    if comment == plain(first_comment, MAX_COMMENT):
        # Records of release 0.2 hold a flattened copy of the first comment as their note.
        return first_comment
    if comment and not first_comment:
        # The analysis board makes the note the first comment, so the tree must have room for it.
        check_notes(len(comment) + sum(node.text_size for node in tree.nodes))
    return comment


def _clock(fields: dict[str, Any]) -> Clock:
    clock = Clock.of(field(fields, "control", str))
    left = field(fields, "left", list, list(clock.left))
    if len(left) != 2 or not all(type(time) in (int, float) and 0 <= time < _LONGEST_TIME for time in left):
        raise RecordError('The clock\'s "left" must be the seconds of the two players.')
    return replace(clock, left=(left[0], left[1]))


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
    """Return an object's fields, and refuse a key that is given two different values."""
    fields: dict[str, Any] = {}
    for key, value in pairs:
        first = fields.setdefault(key, value)
        if first is not value and first != value:  # NaN is not equal to itself.
            raise RecordError(f"The JSON gives {quoted(key)} twice, with different values.")
    return fields


def _progress(text: str) -> str:
    """Return a few words on how far the moves of a truncated file get."""
    moves = text.partition('"moves"')[2].partition("]")[0].count('"') // 2
    return f" after move {moves}" if moves else ", before the first move"


def _timeline(fields: dict[str, Any]) -> Timeline:
    game = game_of(field(fields, "game", str), field(fields, "options", dict, {}))
    moves = field(fields, "moves", list)
    for number, move in enumerate(moves, 1):
        if not isinstance(move, str):
            raise RecordError(f"Move {number} must be text in quotes.")
    timeline = Timeline.of(game, moves)
    ply = field(fields, "ply", int, len(moves))
    if not 0 <= ply <= len(moves):
        raise RecordError(f'The record\'s "ply" must be from 0 to {len(moves)}, the number of its moves.')
    return timeline.at(ply)


def _players(fields: dict[str, Any]) -> tuple[Participant, Participant]:
    players = field(fields, "players", list, [{}, {}])
    if len(players) != 2 or not all(isinstance(who, dict) for who in players):
        raise RecordError('The record\'s "players" must be a list of two objects.')
    first, second = (
        Participant(field(who, "player", str, HUMAN), field(who, "name", str, "")) for who in players
    )
    return first, second


def _resigned(fields: dict[str, Any]) -> Side | None:
    label = field(fields, "resigned", str, "").lower()
    if label and label not in _SIDES:
        raise RecordError('The record\'s "resigned" must be "first", "second" or null.')
    return _SIDES.get(label)
