"""The fields of a JSON object, each checked for its kind."""

from typing import Any, TypeVar

from games.catalog import create
from games.game import AnyGame
from games.records.record import RecordError

T = TypeVar("T")
_KINDS = {str: "text", int: "a whole number", list: "a list", dict: "an object"}


def field(fields: dict[str, Any], key: str, kind: type[T], default: T | None = None) -> T:
    """Return a field of this kind, or raise `RecordError`. Without a default, it must be there."""
    value: object = default if fields.get(key) is None else fields[key]
    if value is None:
        raise RecordError(f'The record has no "{key}".')
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if not isinstance(value, kind) or isinstance(value, bool):
        raise RecordError(f'The record\'s "{key}" must be {_KINDS[kind]}.')
    return value


def game_of(key: str, options: dict[str, Any]) -> AnyGame:
    """Return the game that a file's key and options describe."""
    # A game's constructor would take this name for its own first argument.
    if "self" in options:
        raise RecordError("No game has an option 'self'.")
    return create(key, **options)
