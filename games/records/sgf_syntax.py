"""SGF's grammar: the nodes of a file's main line, whatever the game."""

import re

from games.records.record import RecordError
from games.records.sizes import check_depth
from games.records.strays import refuse_stray_moves
from games.text import quoted

Node = dict[str, list[str]]

# Far more than a game needs, and few enough that nothing built on the main line can be slow.
MAX_MAIN_LINE_VALUES = 20_000
_VALUE = r"\[((?:[^\]\\]++|\\.)*+)\]"
_VALUES = re.compile(_VALUE, re.DOTALL)
_TOKEN = re.compile(
    rf"\s*+(?:(?P<mark>[()]|;[;\s]*+)|(?P<name>[A-Za-z]++)(?P<values>(?:\s*+{_VALUE})++))", re.DOTALL
)
_UNFINISHED = re.compile(r"\s*+[A-Za-z]*+\s*+(?:\[(?:[^\]\\]++|\\.)*+\\?)?", re.DOTALL)
_ANOTHER_GAME = re.compile(r"\(\s*+;")


def main_line(text: str) -> tuple[list[Node], int]:
    """The nodes that follow the first variation each time, and how many other variations there are.

    Values keep their escapes.
    """
    nodes: list[Node] = []
    depth = at = values = others = 0
    on_main_line = True
    while token := _TOKEN.match(text, at):
        at, mark = token.end(), token["mark"]
        if mark == "(":
            depth += 1
            others += not on_main_line
            check_depth(depth)
        elif mark == ")":
            depth -= 1
            on_main_line = False
            if depth <= 0:
                _check_end(text, at)
                return nodes or [{}], others
        elif not on_main_line:
            continue
        elif mark:
            nodes.append({})
        elif nodes:
            found = _VALUES.findall(token["values"])
            values += len(found)
            if values > MAX_MAIN_LINE_VALUES:
                raise RecordError(f"The SGF's main line has more than {MAX_MAIN_LINE_VALUES:,} values.")
            nodes[-1].setdefault(_property_name(token["name"]), []).extend(found)
    raise _breakage(text, at, nodes)


def _property_name(written: str) -> str:
    # Old versions of SGF spell AB as AddBlack.
    return re.sub("[a-z]+", "", written) or written.upper()


def _check_end(text: str, at: int) -> None:
    if _ANOTHER_GAME.search(text, at):
        raise RecordError("The SGF holds more than one game. Save each in a file of its own.")
    if stray := re.compile(r"[\s)]*+;").match(text, at):
        line = text.count("\n", 0, stray.end()) + 1
        raise RecordError(f"The SGF is damaged at line {line}: a ) closes the game before its last move.")
    refuse_stray_moves(text[at:], "after the game's closing bracket", first_line=text.count("\n", 0, at) + 1)


def _breakage(text: str, at: int, nodes: list[Node]) -> RecordError:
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


def first_value(node: Node, name: str) -> str:
    return unescaped(node.get(name, [""])[0]).strip()
