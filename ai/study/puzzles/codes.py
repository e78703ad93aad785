"""Puzzle codes: `game-rules-heaps` or `game-rules-size-cells`.

Codes are handed out and kept, so nothing here may change its meaning, or lean on an option's default.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from ai.study.puzzles.packing import pack, unpack
from ai.study.puzzles.setup import cells_of, diagram, row_lengths
from games.catalog import create, game_class
from games.errors import GameError
from games.game import AnyGame
from games.options import Setting
from games.text import quoted

LONGEST_CODE = 200


class _Rule(NamedTuple):
    """An option, and the letters for its values. Without letters it is a number, empty for no limit."""

    option: str
    letters: Mapping[str, Setting] = {}

    @property
    def pattern(self) -> str:
        return f"({'|'.join(self.letters)})" if self.letters else "([0-9]*)"

    def write(self, value: Setting) -> str:
        return next((letter for letter, meaning in self.letters.items() if meaning == value), str(value))


class _Format(NamedTuple):
    rules: tuple[_Rule, ...]
    example: str
    heaps_option: str = ""
    signs: str = ""
    """What a cell may hold, in the order of the digits that stand for them."""


_ENDING = _Rule("misere", {"n": False, "m": True})
_MOVER = _Rule("to_move", {"x": "first", "o": "second"})
_LARGEST_TAKE = _Rule("max_take")
_GAPS = _Rule("gaps", {"g": True, "": False})
_CONNECTION = (_MOVER, _Rule("swap", {"s": True, "": False}))
_FORMATS = {
    "nim": _Format((_ENDING,), "nim-n-3.4.5", "heaps"),
    "coins": _Format((_ENDING, _LARGEST_TAKE), "coins-m3-18", "coins"),
    "sigma": _Format((_Rule("whole_last_heap", {"n": False, "w": True}),), "sigma-n-3.4.5", "heaps"),
    "tactix": _Format((_ENDING, _GAPS, _LARGEST_TAKE), "tactix-m-4x4-CELLS", signs=".o"),
    "clobber": _Format((_MOVER,), "clobber-x-4x4-CELLS", signs=".xo"),
    "hex": _Format(_CONNECTION, "hex-x-5x5-CELLS", signs=".xo"),
    "y": _Format(_CONNECTION, "y-x-6-CELLS", signs=".xo"),
    "havannah": _Format(_CONNECTION, "havannah-x-4-CELLS", signs=".xo"),
    "pex": _Format(_CONNECTION, "pex-x-4-CELLS", signs=".xo"),
    "atoll": _Format(_CONNECTION, "atoll-x-7-CELLS", signs=".xo"),
    "nex": _Format(_CONNECTION, "nex-x-4-CELLS", signs=".xon"),
}
PUZZLE_GAMES = tuple(_FORMATS)


def puzzle_key(name: str) -> str:
    """A game has puzzles only once it has a format here, and recipes."""
    kind = game_class(name)
    if kind.key not in PUZZLE_GAMES:
        raise GameError(f"{kind.title} has no puzzles.")
    return kind.key


def write_code(game: AnyGame) -> str:
    form, settings = _FORMATS[puzzle_key(game.key)], game.settings
    rules = "".join(rule.write(settings[rule.option]) for rule in form.rules)
    if form.heaps_option:
        return f"{game.key}-{rules}-{str(settings[form.heaps_option]).replace(',', '.')}"
    return f"{game.key}-{rules}-{settings['size']}-{pack(cells_of(game, game.start()), form.signs)}"


def read_code(text: str) -> AnyGame:
    if len(text) > LONGEST_CODE:
        raise GameError(f"That is too long for a puzzle code, which has at most {LONGEST_CODE} characters.")
    name, _, rest = text.strip().lower().partition("-")
    if not rest:
        raise GameError(f"{quoted(text)} is not a puzzle code. One looks like {_FORMATS['nim'].example}.")
    kind = game_class(name)
    form = _FORMATS[puzzle_key(name)]
    place = r"([0-9]+(?:\.[0-9]+)*)" if form.heaps_option else r"([0-9]+(?:x[0-9]+)?)-([0-9a-z]+)"
    match = re.fullmatch("".join(rule.pattern for rule in form.rules) + "-" + place, rest)
    if not match:
        raise GameError(f"{quoted(text)} is not a code for {kind.title}. Write it like {form.example}.")
    parts = iter(match.groups())
    settings = {
        rule.option: rule.letters.get(part, part) for rule, part in zip(form.rules, parts, strict=False)
    }
    if form.heaps_option:
        settings[form.heaps_option] = next(parts).replace(".", ",")
    else:
        settings |= _board(kind.key, next(parts), next(parts), form.signs)
    game = create(kind.key, **settings)
    if game.winner(game.start()) is not None:
        raise GameError("The game in this puzzle code is already over.")
    return game


def _board(key: str, size: str, packed: str, signs: str) -> dict[str, Setting]:
    blank = create(key, size=size)
    cells = unpack(packed, sum(row_lengths(blank)), signs)
    # The swap rule refuses a diagram, even an empty one.
    if "swap" in blank.options and set(cells) == {"."}:
        return {"size": size, "board": ""}
    return {"size": size, "board": diagram(blank, cells)}
