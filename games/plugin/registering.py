"""Makes a game from a plug-in's rules, and puts it in the catalog."""

import inspect
import re
from difflib import get_close_matches
from typing import Any

from games.catalog import GAMES
from games.errors import GameError, PluginError
from games.notation.functions import is_function
from games.notation.tokens import LOOPY
from games.options import BoardSize
from games.plugin.adapter import PluginGame
from games.plugin.cell_game import MOST_CELLS, PIECES, SIDES, CellGame, SignDiagram, size_of
from games.plugin.checking import check
from games.plugin.guard import fault, file_of, guarded
from games.plugin.heap_game import PluginHeapGame, heaps_option
from games.plugin.rules import Cells, Heaps, Rules
from games.text import paragraphs, plain, quoted

AnyRules = type[Rules[Any]]
_ATTRIBUTES: dict[str, tuple[type | tuple[type, ...], str]] = {
    "key": (str, 'key = "cram"'),
    "title": (str, 'title = "Cram"'),
    "tagline": (str, 'tagline = "Lay the last domino."'),
    "start": (str, 'start = "ooo/ooo", or for heaps start = "3,4,5"'),
    "how_to_win": (str, 'how_to_win = "Make a line of three, and you win."'),
    "lessons": ((list, tuple), "lessons = [FIRST_LESSON]"),
}
_OPTIONAL = ("impartial", "local", "symmetric", "fixed_size", "tagline", "winner", "verdict", "lessons")
_MENU_SIGNS = {"blue": "x", "red": "o", "neutral": "*"}
_LONGEST_TITLE = 24
_LONGEST_RULE = 600


def register(rules: AnyRules) -> None:
    """Check a plug-in's rules against the contract, and make its game known by its key.

    It raises `PluginError` if they fail. A plug-in's game of the same key is replaced.
    """
    before = GAMES.get(getattr(rules, "key", ""))
    kind = add_unchecked(rules, replacing=True)
    try:
        check(kind)
    except PluginError:
        del GAMES[kind.key]
        if before is not None:
            GAMES[kind.key] = before
        raise


def add_unchecked(rules: AnyRules, *, replacing: bool = False) -> type[PluginGame]:
    """Put the game of these rules in the catalog, without playing it first."""
    _check_attributes(rules)
    _check_spelling(rules)
    taken = GAMES.get(rules.key)
    if taken is not None and not (replacing and issubclass(taken, PluginGame)):
        raise fault(rules, "key", f"The key {quoted(rules.key)} belongs to {taken.title} already.")
    kind = GAMES[rules.key] = _game_class(rules)
    return kind


def _check_attributes(rules: AnyRules) -> None:
    if not (isinstance(rules, type) and issubclass(rules, Cells | Heaps)):
        raise PluginError("A plug-in's game must be a subclass of Squares, Hexagons or Heaps.")
    for name, (kind, example) in _ATTRIBUTES.items():
        if not isinstance(getattr(rules, name, None), kind):
            raise fault(rules, name, f"{rules.__name__} needs a line like {example}.")
    is_reserved = is_function(rules.key, {}) or rules.key in (*LOOPY, "form") or not rules.key.strip("v")
    if not re.fullmatch("[a-z]{2,16}", rules.key):
        raise fault(rules, "key", "A key is 2 to 16 small letters, from a to z, and nothing else.")
    if is_reserved:
        raise fault(rules, "key", "The calculator uses that word, so choose another key.")
    if not 0 < len(rules.title) <= _LONGEST_TITLE or not rules.title.isprintable():
        raise fault(rules, "title", f"A title has 1 to {_LONGEST_TITLE} characters, on one line.")
    if not rules.__doc__:
        raise fault(rules, "", f"{rules.__name__} needs a docstring, which becomes its rules page.")
    if inspect.isabstract(rules):
        raise fault(rules, "", f"{rules.__name__} needs a method moves(self, board, side).")
    if rules.winner is not Rules.winner and not rules.how_to_win:
        raise fault(
            rules, "winner", "A game that defines winner needs how_to_win too, which is one sentence."
        )
    if rules.winner is Rules.winner and rules.how_to_win:
        raise fault(
            rules, "how_to_win", "how_to_win goes with a method winner(self, board, side), which is missing."
        )
    if rules.local and (rules.winner is not Rules.winner or getattr(rules, "fixed_size", False)):
        raise fault(rules, "local", "A local game can have neither a winner of its own nor a fixed size.")


def _check_spelling(rules: AnyRules) -> None:
    """Refuse a name that is nearly one of ours, since it would otherwise be ignored in silence."""
    unused = [name for name in _OPTIONAL if name not in vars(rules)]
    for name in vars(rules):
        if name not in _OPTIONAL and name[0] != "_" and (near := get_close_matches(name, unused, 1, 0.85)):
            raise fault(
                rules, name, f"{quoted(name)} looks like a slip for {near[0]}. Mend it, or rename it."
            )


def _game_class(rules: AnyRules) -> type[PluginGame]:
    page = paragraphs(inspect.cleandoc(rules.__doc__ or ""))
    members = {
        "rules": guarded(rules, file_of(rules)),
        "key": rules.key,
        "title": rules.title,
        "tagline": plain(rules.tagline),
        "impartial": bool(rules.impartial),
        "decided_by_last_move": rules.winner is Rules.winner,
        "page": page if "```diagram" in page else f"{page}\n\n```diagram\n\n\nThe start.\n```\n",
        "rules_in_brief": _in_brief(page),
        "lessons": tuple(map(str, rules.lessons)),
    }
    try:
        board = _cell_members(rules) if issubclass(rules, Cells) else _heap_members(rules)
    except PluginError:
        raise
    except GameError as error:
        raise fault(rules, "start", str(error)) from None
    base = CellGame if issubclass(rules, Cells) else PluginHeapGame
    kind: type[PluginGame] = type(rules.__name__, (base,), members | board)
    applies = {"misere": kind.decided_by_last_move, "size": "size" in board}
    kind.options = {name: option for name, option in kind.options.items() if applies.get(name, True)}
    return kind


def _in_brief(page: str) -> str:
    """Return a page's prose without its headings, diagrams and emphasis."""
    prose = re.sub(r"```.*?```|^#[^\n]*|[*`]", "", page, flags=re.DOTALL | re.MULTILINE)
    return plain(" ".join(prose.split()), _LONGEST_RULE)


def _heap_members(rules: AnyRules) -> dict[str, object]:
    heaps = heaps_option(()).read(rules.start)
    return {
        "heaps": heaps_option(heaps),
        "picture": tuple(" ".join("*" * min(size, 4)) for size in heaps[:3]),
    }


def _cell_members(rules: type[Cells]) -> dict[str, object]:
    signs = getattr(rules, "signs", None)
    if not (
        isinstance(signs, dict)
        and all(re.fullmatch("[A-Za-z]", str(sign)) for sign in signs)
        and all(isinstance(colour, str) and colour in PIECES for colour in signs.values())
        and 0 < len(signs) == len(set(signs.values())) == len(set(map(str.lower, signs)))
    ):
        example = 'signs = {"x": "blue", "o": "red", "n": "neutral"}'
        raise fault(rules, "signs", f"Give each colour of piece one letter of its own, like {example}.")
    rows = SignDiagram("".join(signs), "".join(signs), by_default=False).read(rules.start)
    if not rows:
        raise fault(rules, "start", "The start needs at least one cell.")
    has_sizes = len(set("".join(rows))) == 1 and not rules.fixed_size
    members: dict[str, object] = {}
    if has_sizes:
        members["size"] = BoardSize(size_of(rows), SIDES, MOST_CELLS)
    members["board"] = SignDiagram("".join(signs), "/".join(rows), by_default=not has_sizes)
    members["picture"] = _picture(rows, {sign: _MENU_SIGNS[colour] for sign, colour in signs.items()})
    return members


def _picture(rows: tuple[str, ...], signs: dict[str, str]) -> tuple[str, ...]:
    """Return the start for the menu's card. A large board is shown by its edges."""
    shown = rows if len(rows) <= 3 else (rows[0], rows[len(rows) // 2], rows[-1])
    narrow = (row if len(row) <= 4 else row[:2] + row[-2:] for row in shown)
    picture = tuple(" ".join(signs.get(sign, ".") for sign in row).center(7) for row in narrow)
    return ("", *picture) if len(picture) == 1 else picture
