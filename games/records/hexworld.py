"""HexWorld links, such as https://hexworld.org/board/#11c1,b4:sh4g8. trmph and PlayHex write the like."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from urllib.parse import unquote

from games.connection.connection import SWAP
from games.connection.hex import Hex
from games.game import AnyGame, Move, Side
from games.records.record import Record, RecordError
from games.records.replay import Action, Replay, Written, move_error, offers_swap
from games.records.strays import refuse_stray_moves
from games.text import quoted
from games.variations import Tree

ADDRESS = "https://hexworld.org/board/"
SITES = r"(?:hexworld\.org|playhex\.org|trmph\.com/hex)"
WITHOUT_HASH = re.compile(
    r"\s*+[0-9]{1,2}(?:x[0-9]{1,2})?(?:[rc][0-9]{1,2}|[mn])*+,(?:[a-z][0-9]{1,2}+|:[sp]|:[rf][bw]|,)*+\s*+",
    re.IGNORECASE,
)
# A link after a # is in a move list's comment. Without the site's name, "#3" could be a title.
OPENING = re.compile(
    rf"^(?:[^#\n]*?{SITES}[\w/.]{{0,40}}#|[^\S\n]*+#[0-9]\w*+,\S*+[^\S\n]*+$|"
    r"\A\s*+#[0-9]\w*+\s*+\Z)",
    re.IGNORECASE | re.MULTILINE,
)

LINK_LINE = re.compile(rf"(?:{OPENING.pattern}).*", OPENING.flags)
# A mail program breaks a long link anywhere, even inside the name of a cell.
_LINK = re.compile(
    r"#(\S*+(?:[ \t]*+\n[ \t>]*+(?:[0-9,]|:[a-zA-Z]?[bw]?|[a-zA-Z](?![a-zA-Z]))++(?=[.)>]*+[ \t]*+$))*+)",
    re.M,
)
_MAX_LINK = 10_000
_SIZE = re.compile(r"([0-9]+(?:x[0-9]+)?)(?:[rc][0-9]+|[mn])*")
_TOKEN = re.compile(r":[rRfF].?|:.?|[a-zA-Z][0-9]*|.")
_COLOURS = "bw"


def holds(game: AnyGame) -> bool:
    """Return whether a link can hold this game."""
    return game.key == Hex.key and not game.settings["board"] and game.settings["to_move"] == "first"


def write(record: Record) -> str:
    """Return a record's link. A second comma marks the cursor, if there are undone moves."""
    timeline = record.timeline
    columns, rows = str(timeline.game.settings["size"]).split("x")
    size = columns if columns == rows else f"{columns}x{rows}"
    link = f"{ADDRESS}#{size}c1,{_run_together(timeline.played)}"
    if record.resigned is not None:
        link += f":r{_COLOURS[record.resigned]}"
    elif undone := timeline.moves[timeline.ply :]:
        link += f",{_run_together(undone)}"
    return link + "\n"


def _run_together(moves: tuple[Move, ...]) -> str:
    return "".join(":s" if move == SWAP else move for move in moves)


def _only_link(text: str) -> str:
    """Return what follows the # of the text's link. More links, or moves after it, are refused."""
    found = _LINK.search(text)
    assert found is not None
    if len(found[1]) > _MAX_LINK:
        raise RecordError("The HexWorld link is longer than any game of Hex.")
    link = re.sub(r"\s[\s>]*", "", found[1])
    rest = text[found.end() :]
    if any(link not in other[0] for other in LINK_LINE.finditer(rest)):
        raise RecordError("The file holds more than one link. Save each in a file of its own.")
    line = text.count("\n", 0, found.end()) + 1
    refuse_stray_moves(rest, "not joined to the link", first_line=line, allowed=0)
    # A link in a message often has the sentence's punctuation at its end.
    return unquote(link).rstrip(".)>]\"'")


def read(text: str) -> Record:
    """Return the record of the link in a text."""
    head, *runs = _only_link(text).split(",")
    size = _SIZE.fullmatch(head.lower())
    if size is None:
        raise RecordError(f"A HexWorld link has its size after the #, like #11c1, not {quoted(head)}.")
    if any(runs[2:]):
        raise RecordError(
            "A HexWorld link has two commas at most: one after the size, and one at the cursor."
        )
    tokens = [_TOKEN.findall(run) for run in runs] or [[]]
    turns = list(_turns([token for run in tokens for token in run]))
    replay = Replay(Hex(size=size[1], swap=offers_swap(turns)))
    places = list(accumulate(turns, replay.take, initial=replay.start))
    tree = Tree(tuple(replay.nodes))
    cursor = places[len(tokens[0])]
    end = places[-1]
    ply = sum(node <= cursor.node for node in tree.segment(end.node)[1:])
    record = Record(tree.timeline(end.node).at(ply), notes=tree if tree.is_annotated else None)
    if cursor is not end and end.resigned is not None:
        return replace(record, omissions=("The resignation after the link's cursor was left out.",))
    return replace(record, resigned=end.resigned)


def without_links(text: str) -> str:
    """Return the text with each link removed, up to the end of its line."""
    return LINK_LINE.sub("", text)


def _turns(tokens: list[str]) -> Iterator[Written]:
    """Yield the move that each token of a link stands for."""
    for number, token in enumerate(tokens, 1):
        lower = token.lower()
        if lower == ":s":
            yield Written(Action.SWAP_PIECES if token == lower else Action.SWAP_SIDES, token)
        elif re.fullmatch(":[rf][bw]", lower):
            yield Written(Action.RESIGN, token, Side(_COLOURS.index(lower[-1])))
        elif re.fullmatch("[a-z][0-9]+", lower):
            yield Written(Action.PLACE, token, cell=lower)
        elif lower == ":p":
            yield Written(Action.PASS, token)
        elif number == len(tokens) and re.fullmatch("[a-z]|:[rf]?", lower):
            raise move_error(number, token, "The link is cut short.")
        else:
            raise move_error(number, token, "A link holds cells like b4, and :s, :S, :p, :rb or :rw.")
