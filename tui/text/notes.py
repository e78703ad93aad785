"""The notes of a game in words."""

from rich.text import Text

from games.records import Record
from games.text import plain
from games.variations import Node
from tui.drawing.palettes import Palette

_ABOUT = ("GN", "EV", "RO", "PC", "DT")
_MOST_SHOWN = 5000
_MORE = "The comment goes on. Press ; to see all of it."


def occasion(root: Node) -> str:
    """Return the name, event, round, place and date, as far as a file gave them."""
    properties = dict(root.properties)
    properties["RO"] = tuple(f"round {name}" if name.isdigit() else name for name in properties.get("RO", ()))
    return plain(", ".join(value for name in _ABOUT for value in properties.get(name, ()) if value))


def about_game(record: Record) -> str:
    """Return the occasion of a game and the note on it, as far as it has them."""
    when_and_where = occasion(record.notes.nodes[0]) if record.notes else ""
    return ". ".join(filter(None, [when_and_where, record.comment]))


def notes_of(node: Node, palette: Palette) -> Text:
    """Return a node's notes, with the labels that do not fit on the board.

    A kept review may have come in a file, so it is shown as a note and never as a proof.
    """
    long_labels = [f"{place}: {sign}" for place, sign in node.marks if len(sign) > 2 or not _is_narrow(sign)]
    parts = [
        Text(occasion(node), palette.muted),
        Text(f"Review's note: {node.mistake}" if node.mistake else "", palette.bad),
        Text(node.comment[:_MOST_SHOWN]),
        Text(_MORE if len(node.comment) > _MOST_SHOWN else "", palette.muted),
        Text(", ".join(long_labels), palette.accent),
    ]
    return Text("\n").join(filter(None, parts))


def _is_narrow(sign: str) -> bool:
    """Return whether each character takes just one cell."""
    return Text(sign).cell_len == len(sign)
