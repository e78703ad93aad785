"""Puzzle codes: `game-rules-heaps` or `game-rules-size-cells`.

Codes are handed out and kept, so nothing here may change its meaning, or lean on an option's default.
"""

import re
from collections.abc import Mapping
from itertools import islice
from typing import Any, NamedTuple

from ai.study.puzzles.packing import pack, unpack
from games.catalog import GAMES, create, game_class
from games.errors import GameError
from games.game import AnyGame
from games.options import Diagram, Option, Setting, Switch
from games.text import quoted

LONGEST_CODE = 200


class _Rule(NamedTuple):
    """An option, and the letters for its values. Without letters it is a number, empty for no limit."""

    option: str
    letters: Mapping[str, Setting] = {}

    @property
    def pattern(self) -> str:
        return f"({'|'.join(self.letters)})" if self.letters else "([0-9.]*)"

    def write(self, value: Setting) -> str:
        return next((letter for letter, meaning in self.letters.items() if meaning == value), str(value))


_LETTERS: dict[str, Mapping[str, Setting]] = {
    "misere": {"n": False, "m": True},
    "to_move": {"x": "first", "o": "second"},
    "whole_last_heap": {"n": False, "w": True},
}


def _rule_for(option: Option[Any]) -> _Rule:
    if option.name in _LETTERS:
        return _Rule(option.name, _LETTERS[option.name])
    if isinstance(option, Switch):
        return _Rule(option.name, {option.name[0]: True, "": False})
    return _Rule(option.name)


class _Format(NamedTuple):
    """The layout of one game's codes: options with letters, then any number, and then the position."""

    rules: tuple[_Rule, ...]
    position: Option[Any]
    signs: str
    """What a cell may hold, in the order of the digits that stand for them. Heaps have none."""

    @classmethod
    def of(cls, kind: type[AnyGame]) -> "_Format":
        position = kind.options[str(kind.position_option())]
        others = [
            option for option in kind.options.values() if option is not position and option.name != "size"
        ]
        rules = [_rule_for(option) for option in others]
        # Those that always have a letter come first, then those that may have none, and numbers last.
        rules.sort(key=lambda rule: (not rule.letters, "" in rule.letters))
        return cls(tuple(rules), position, position.packed_signs if isinstance(position, Diagram) else "")


def puzzle_games() -> list[str]:
    """Return the keys of the games that have puzzles."""
    return [key for key, kind in GAMES.items() if kind.position_option()]


def puzzle_class(name: str) -> type[AnyGame]:
    """Return the game of this name, or raise GameError if it has no puzzles."""
    kind = game_class(name)
    if not kind.position_option():
        raise GameError(f"{kind.title} has no puzzles.")
    return kind


def write_code(game: AnyGame) -> str:
    """Return the code for a game's rules and its starting position."""
    form = _Format.of(puzzle_class(game.key))
    settings = game.settings
    rules = "".join(
        game.options[rule.option].to_code(rule.write(settings[rule.option])) for rule in form.rules
    )
    position = game.written(game.start())
    if not form.signs:
        return f"{game.key}-{rules}-{form.position.to_code(position)}"
    return f"{game.key}-{rules}-{settings['size']}-{pack(position.replace('/', ''), form.signs)}"


def read_code(text: str) -> AnyGame:
    """Return the game that starts at a code's position, or raise GameError."""
    if len(text) > LONGEST_CODE:
        raise GameError(f"That is too long for a puzzle code, which has at most {LONGEST_CODE} characters.")
    name, _, rest = text.strip().lower().partition("-")
    if not rest:
        raise GameError(f"{quoted(text)} is not a puzzle code. One looks like nim-n-3.4.5.")
    kind = puzzle_class(name)
    form = _Format.of(kind)
    place = r"([0-9]+(?:\.[0-9]+)*|[brg][brgyz.]*)" if not form.signs else r"([0-9]+(?:x[0-9]+)?)-([0-9a-z]+)"
    match = re.fullmatch("".join(rule.pattern for rule in form.rules) + "-" + place, rest)
    if not match:
        raise GameError(f"{quoted(text)} is not a code for {kind.title}. Write it like {write_code(kind())}.")
    parts = iter(match.groups())
    settings = {
        rule.option: rule.letters.get(part, kind.options[rule.option].from_code(part))
        for rule, part in zip(form.rules, parts, strict=False)
    }
    if not form.signs:
        settings[form.position.name] = form.position.from_code(next(parts))
    else:
        settings |= _board(kind.key, next(parts), next(parts), form.signs)
    game = create(kind.key, **settings)
    if game.winner(game.start()) is not None:
        raise GameError("The game in this puzzle code is already over.")
    return game


def _board(key: str, size: str, packed: str, signs: str) -> dict[str, Setting]:
    """Return the `size` and `board` settings from the last two parts of a code."""
    blank = create(key, size=size)
    cells = unpack(packed, sum(map(len, blank.diagram_places)), signs)
    # The swap rule refuses a diagram, even an empty one.
    if "swap" in blank.options and set(cells) == {"."}:
        return {"size": size, "board": ""}
    rest = iter(cells)
    return {"size": size, "board": "/".join("".join(islice(rest, len(row))) for row in blank.diagram_places)}
