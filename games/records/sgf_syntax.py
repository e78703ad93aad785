"""SGF's grammar: the games of a file and the nodes of each, whatever the game."""

import re
from collections.abc import Iterator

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
_ANOTHER_GAME = re.compile(r"\(\s*+;")


def games_in(text: str) -> Iterator[Nodes]:
    at, count = 0, 0
    while another := _ANOTHER_GAME.search(text, at):
        if count:
            _check_between(text, at, another.start())
        if (count := count + 1) > MAX_GAMES:
            raise RecordError(f"A file may hold {MAX_GAMES:,} games at most.")
        nodes, at = _game(text, another.start())
        # A stray bracket may have cut this game short, so that is looked for before it is handed out.
        if stray := _STRAY_NODE.match(text, at):
            line = text.count("\n", 0, stray.end()) + 1
            raise RecordError(f"The SGF is damaged at line {line}: a ) closes the game before its last move.")
        yield nodes
    _check_between(text, at, len(text))


def _game(text: str, at: int) -> tuple[Nodes, int]:
    nodes: Nodes = []
    forks: list[int] = []
    latest, values = -1, 0
    while token := _TOKEN.match(text, at):
        at, mark = token.end(), token["mark"]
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
            if (values := values + len(found)) > MAX_VALUES:
                raise RecordError(f"A game in SGF may have {MAX_VALUES:,} values at most.")
            nodes[latest][1].setdefault(_property_name(token["name"]), []).extend(found)
    raise _breakage(text, at, [properties for _, properties in nodes])


def _property_name(written: str) -> str:
    # Old versions of SGF spell AB as AddBlack.
    return re.sub("[a-z]+", "", written) or written.upper()


def _check_between(text: str, start: int, end: int) -> None:
    if (between := text[start:end]).strip():
        try:
            refuse_stray_moves(between, "")
        except RecordError:
            # Counting lines is slow in a long collection, so it is done only for the message.
            line = text.count("\n", 0, start) + 1
            refuse_stray_moves(between, "after the game's closing bracket", first_line=line)


def _breakage(text: str, at: int, nodes: list[Properties]) -> RecordError:
    moves = sum("B" in node or "W" in node for node in nodes)
    where = f"after move {moves}" if moves else "before the first move"
    if _UNFINISHED.fullmatch(text, at):
        return RecordError(f"The SGF is cut short {where}: its closing bracket is missing.")
    rest = text[at:].lstrip()
    line = text.count("\n", 0, len(text) - len(rest)) + 1
    return RecordError(f"The SGF is damaged at line {line}, {where}: {quoted(rest)} is not a property.")


def unescaped(value: str) -> str:
    return re.sub(r"\\(?:\n|(.))", r"\1", value)


def escaped(text: str) -> str:
    return re.sub(r"[\]\\]", r"\\\g<0>", text)


def first_value(node: Properties, name: str) -> str:
    return unescaped(node.get(name, [""])[0]).strip()
