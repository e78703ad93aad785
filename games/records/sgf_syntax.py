"""SGF's grammar: the games of a file and the nodes of each, whatever the game."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise

from games.errors import GameError
from games.records.record import RecordError
from games.records.sizes import check_depth
from games.records.strays import refuse_stray_moves
from games.text import quoted
from games.variations import check_count

Properties = dict[str, list[str]]
"""Values keep their escapes."""
Nodes = list[tuple[int, Properties]]
"""In the file's order, each with the number of its parent."""

MAX_VALUES = 200_000
MAX_GAMES = 10_000

_VALUE = r"\[((?:[^\]\\]++|\\.)*+)\]"
_VALUES = re.compile(_VALUE, re.DOTALL)
_TOKEN = re.compile(
    rf"\s*+(?:(?P<mark>[()]|;[;\s]*+)|(?P<name>[A-Za-z]++)(?P<values>(?:\s*+{_VALUE})++))", re.DOTALL
)
_UNFINISHED = re.compile(r"\s*+[A-Za-z]*+\s*+(?:\[(?:[^\]\\]++|\\.)*+\\?)?", re.DOTALL)
_STRAY_NODE = re.compile(r"[\s)]*+;")
_OPEN_TREE = re.compile(r"\(\s*+;")
_UNESCAPED_BRACKET = re.compile(r"[^\[\]]*+\]")

GAME_START = re.compile(
    # An opening, or half of one,
    r"(?:\(\s*+;?|(?:\A|(?<=\)))\s*+;|(?<=\n);(?=FF\[))"
    # and among the properties that follow, one that only a game's root may have.
    r"(?=(?:\s*+[A-Z]++(?:\s*+\[[^\[\];]*+\])++){0,50}?\s*+(?:FF|GM|SZ|CA)\s*+\[[\w:. -]{1,40}\])",
    re.IGNORECASE,
)
"""Finds where a game begins without parsing the one before it, which may be damaged."""
OPENING = re.compile(f"{_OPEN_TREE.pattern}|{GAME_START.pattern}", re.IGNORECASE)


def games_in(text: str) -> Iterator[Nodes | GameError]:
    """Yield the nodes of each game in turn, or what is wrong with its syntax."""
    games = chain.from_iterable(_games_of_part(part, line) for part, line in _parts(text))
    for count, game in enumerate(games, 1):
        if count > MAX_GAMES:
            raise RecordError(f"A file may hold {MAX_GAMES:,} games at most. The rest were not read.")
        yield game


def _parts(text: str) -> Iterator[tuple[str, int]]:
    """Yield the text in parts that each begin at a root, with the number of each part's first line."""
    starts = (start.start() for start in GAME_START.finditer(text))
    line = 1
    for start, end in pairwise(chain([0], starts, [len(text)])):
        whole = text[start:end]
        if part := whole.lstrip():
            yield part, line + whole.count("\n", 0, len(whole) - len(part))
        line += whole.count("\n")


def _games_of_part(text: str, first_line: int) -> Iterator[Nodes | GameError]:
    """Yield a part's game, and any after it whose roots say nothing. Damage costs the rest."""
    if not _OPEN_TREE.match(text):
        yield RecordError(f"The SGF is damaged at line {first_line}: a game must begin with (; there.")
        return
    start = 0
    while start < len(text):
        try:
            nodes, end = _game(text, start, first_line)
            another = _OPEN_TREE.search(text, end)
            start = another.start() if another else len(text)
            _check_after_game(text, end, start, first_line)
        except GameError as error:
            yield error
            return
        yield nodes


def _game(text: str, at: int, first_line: int) -> tuple[Nodes, int]:
    """Parse the game that begins at index `at`, and return its nodes and the index after it."""
    nodes: Nodes = []
    forks: list[int] = []
    latest = -1
    values = 0
    while token := _TOKEN.match(text, at):
        at = token.end()
        mark = token["mark"]
        if mark == "(":
            forks.append(latest)
            check_depth(len(forks))
        elif mark == ")":
            latest = forks.pop()
            if not forks:
                return nodes, at
        elif mark:
            nodes.append((latest, {}))
            latest = len(nodes) - 1
            check_count(latest, 0)
        else:
            found = _VALUES.findall(token["values"])
            values += len(found)
            if values > MAX_VALUES:
                raise RecordError(f"A game in SGF may have {MAX_VALUES:,} values at most.")
            nodes[latest][1].setdefault(_property_name(token["name"]), []).extend(found)
    raise _breakage(text, at, [properties for _, properties in nodes], first_line)


def _property_name(written: str) -> str:
    # Old versions of SGF spell AB as AddBlack.
    return re.sub("[a-z]+", "", written) or written.upper()


def _check_after_game(text: str, start: int, end: int, first_line: int) -> None:
    """Refuse a game that a stray bracket has cut off from its last moves."""
    if stray := _STRAY_NODE.match(text, start):
        line = first_line + text.count("\n", 0, stray.end())
        raise RecordError(f"The SGF is damaged at line {line}: a ) closes the game before its last move.")
    if (between := text[start:end]).strip():
        line = first_line + text.count("\n", 0, start)
        refuse_stray_moves(between, "after the game's closing bracket", first_line=line)


def _breakage(text: str, at: int, nodes: list[Properties], first_line: int) -> RecordError:
    """Return the error for a game that cannot be parsed beyond index `at`."""
    moves = sum("B" in node or "W" in node for node in nodes)
    where = f"after move {moves}" if moves else "before the first move"
    if _UNFINISHED.fullmatch(text, at):
        return RecordError(f"The SGF is cut short {where}: its closing bracket is missing.")
    rest = text[at:].lstrip()
    line = first_line + text.count("\n", 0, len(text) - len(rest))
    message = f"The SGF is damaged at line {line}, {where}: {quoted(rest)} is not a property."
    if _UNESCAPED_BRACKET.match(rest):
        message += " Within a text, write ] as \\]."
    return RecordError(message)


def unescaped(value: str) -> str:
    """Return the text that an SGF value stands for."""
    return re.sub(r"\\(?:\n|(.))", r"\1", value)


def escaped(text: str) -> str:
    """Return text in the form that may stand between SGF's square brackets."""
    return re.sub(r"[\]\\]", r"\\\g<0>", text)


def first_value(node: Properties, name: str) -> str:
    """Return the text of a property's first value, or "" if the node lacks the property."""
    return unescaped(node.get(name, [""])[0]).strip()
