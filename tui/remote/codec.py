"""Messages as JSON, for a reader that does not trust the writer.

`encode` goes by the value, and `Decoder` by the annotations of the type that it is told to expect. So a new
field or message needs no code here, and the JSON can never name a class that the reader did not list.
"""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from math import isfinite
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin

from games.catalog import create
from games.game import AnyGame, Game
from games.timeline import Timeline

_LARGEST_INT = 2**63


class BadMessageError(ValueError):
    """A message that is not of the expected type, or that the rules refuse."""


def encode(message: object) -> bytes:
    """Return a message as JSON. Raises TypeError if it holds anything that `Decoder` could not rebuild."""
    return json.dumps(_as_data(message), ensure_ascii=False).encode(errors="surrogatepass")


def _as_data(value: object) -> object:
    if isinstance(value, Enum):
        return value.value
    if value is None or isinstance(value, bool | int | float | str):
        return value
    if isinstance(value, Game):
        return {"key": value.key, "settings": value.settings}
    if isinstance(value, Timeline):
        return {"game": _as_data(value.game), "moves": value.moves, "ply": value.ply}
    kind: type = type(value)
    if _is_record(kind):
        return {kind.__name__: {name: _as_data(getattr(value, name)) for name in _field_types(kind)}}
    if isinstance(value, Mapping):
        return {key: _as_data(item) for key, item in value.items()}
    if isinstance(value, tuple | list | frozenset):
        return [_as_data(item) for item in value]
    raise TypeError(f"A {kind.__name__} cannot be sent as data.")


def _is_record(kind: type) -> bool:
    """Whether a class is a dataclass or a named tuple."""
    return is_dataclass(kind) or hasattr(kind, "_fields")


@cache
def _field_types(record: type) -> dict[str, Any]:
    """Return the fields that are sent. One that plays no part in equality is left to its default."""
    if is_dataclass(record):
        return {field.name: field.type for field in fields(record) if field.compare}
    return dict(record.__annotations__)


class Decoder:
    """Rebuilds values from JSON. Games go through their option checks, and moves through the rules."""

    def __init__(self, stand_ins: Mapping[Any, Any], check: Callable[[object], None]) -> None:
        """`stand_ins` gives the closed list of types for an open one, such as a protocol.

        `check` sees each record that is built, and raises ValueError for what its types cannot rule out.
        """
        self._stand_ins = stand_ins
        self._check = check

    def decode(self, body: bytes, kind: Any) -> Any:
        """Return the value of type `kind` that `body` spells, or raise BadMessageError."""
        try:
            return self._read(json.loads(body), kind)
        except (ValueError, RecursionError) as error:
            raise BadMessageError(str(error)) from None

    def _read(self, data: Any, kind: Any) -> Any:
        origin = get_origin(kind) or kind
        if origin in self._stand_ins:
            return self._read(data, self._stand_ins[origin])
        if origin in (Union, UnionType):
            return self._read_either(data, get_args(kind))
        if origin in (NoneType, bool, int, float, str):
            return _read_scalar(data, origin)
        if issubclass(origin, Enum):
            return origin(data)
        if issubclass(origin, Game):
            return self._read_game(data, origin)
        if origin is Timeline:
            return self._read_timeline(data)
        if _is_record(origin):
            return self._read_record(data, origin)
        if origin in (dict, Mapping):
            return self._read_mapping(data, *get_args(kind))
        if origin in (tuple, list, frozenset):
            return origin(self._read_items(data, origin, get_args(kind)))
        raise TypeError(f"{kind} cannot be read from data.")

    def _read_either(self, data: Any, kinds: tuple[Any, ...]) -> Any:
        # A record says which it is, and is read as that alone so that its own fault is the one reported.
        for kind in kinds:
            if isinstance(data, dict) and _is_record(kind) and data.keys() == {kind.__name__}:
                return self._read(data, kind)
        for kind in kinds:
            with suppress(ValueError):
                return self._read(data, kind)
        raise BadMessageError("A value is of none of the types that are allowed in its place.")

    def _read_fields(self, data: Any, kinds: Mapping[str, Any]) -> dict[str, Any]:
        if not isinstance(data, dict) or data.keys() != kinds.keys():
            raise BadMessageError(f"Expected exactly the fields {list(kinds)}.")
        return {name: self._read(data[name], kind) for name, kind in kinds.items()}

    def _read_record(self, data: Any, kind: type) -> object:
        if not isinstance(data, dict) or data.keys() != {kind.__name__}:
            raise BadMessageError(f"Expected a {kind.__name__}.")
        record = kind(**self._read_fields(data[kind.__name__], _field_types(kind)))
        self._check(record)
        return record

    def _read_game(self, data: Any, kind: type[AnyGame]) -> AnyGame:
        given = self._read_fields(data, {"key": str, "settings": dict[str, str | bool]})
        game = create(given["key"], **given["settings"])
        if not isinstance(game, kind):
            raise BadMessageError(f"Expected a game of {kind.__name__}.")
        return game

    def _read_timeline(self, data: Any) -> Timeline:
        given = self._read_fields(data, {"game": Game, "moves": list[str], "ply": int})
        if not 0 <= given["ply"] <= len(given["moves"]):
            raise BadMessageError("A timeline's cursor is outside its moves.")
        return Timeline.of(given["game"], given["moves"]).at(given["ply"])

    def _read_mapping(self, data: Any, key_kind: Any, item_kind: Any) -> dict[Any, Any]:
        if not isinstance(data, dict):
            raise BadMessageError("Expected a mapping.")
        return {self._read(key, key_kind): self._read(item, item_kind) for key, item in data.items()}

    def _read_items(self, data: Any, origin: type, kinds: tuple[Any, ...]) -> list[Any]:
        if not isinstance(data, list):
            raise BadMessageError("Expected a list.")
        if origin is not tuple or kinds[-1] is Ellipsis:
            return [self._read(item, kinds[0]) for item in data]
        if len(data) != len(kinds):
            raise BadMessageError(f"Expected a list of {len(kinds)}.")
        return [self._read(item, kind) for item, kind in zip(data, kinds, strict=True)]


def _read_scalar(data: Any, kind: type) -> Any:
    if type(data) is int and abs(data) > _LARGEST_INT:
        raise BadMessageError("A number is too large.")
    if type(data) is float and not isfinite(data):
        raise BadMessageError("A number is not finite.")
    if type(data) is kind or (kind is float and type(data) is int):
        return data
    raise BadMessageError(f"Expected {kind.__name__}, and not {type(data).__name__}.")
