"""What an SGF node holds beside its move: comments, marks, a kept review and other programs' properties."""

from collections.abc import Callable
from contextlib import suppress

from games.connection.connection import SWAP
from games.errors import GameError
from games.records.replay import Place
from games.records.sgf_dialects import (
    MISTAKE,
    OURS,
    REVIEW_COMMENT,
    SCORE,
    SHAPE_OF,
    SWAP_RULE,
    WRITTEN_AS,
    Dialect,
)
from games.records.sgf_syntax import Properties, first_value, unescaped
from games.text import paragraphs, plain
from games.variations import Node

Texts = dict[str, tuple[str, ...]]

_OF_POINTS = ("AR", "LN", "SL", "DD", "VW", "TB", "TW", "L", "M")
"""Kept properties whose values are points, or two points joined by a colon."""
_OF_A_MOVER = (("BL", "WL"), ("OB", "OW"))
_OF_A_COLOUR = (("GB", "GW"), ("TB", "TW"))
_OF_A_PLAYER = (("BR", "WR"), ("BT", "WT"))
_OFF_THE_BOARD = "A mark that is not on the board was left out."


class NoteReader:
    """Puts a game's notes into the cells and colours that its moves have once they are read."""

    def __init__(self, dialect: Dialect, cells: Callable[[str], list[int]]) -> None:
        """`cells` gives the cells of a point or a block, as the file names it."""
        self._dialect = dialect
        self._cells = cells
        self.omissions: set[str] = set()

    def noted(self, node: Node, properties: Properties, at: Place) -> Node:
        """Return the node with the notes that are among these properties."""
        if len(properties) == 1 and ("B" in properties or "W" in properties):
            return node
        texts = {
            name: tuple(paragraphs(unescaped(value)) for value in values)
            for name, values in properties.items()
        }
        if first_value(properties, "RU").lower() in (SWAP_RULE, "lg"):
            del texts["RU"]
        comment = "\n\n".join(filter(None, texts.get("C", ())))
        if mistake := " ".join(texts.get(MISTAKE, ())):
            before, _, after = comment.rpartition(REVIEW_COMMENT.format(mistake=mistake))
            comment = "\n\n".join(filter(None, [before.rstrip(), after.lstrip()]))
        return node._replace(
            comment=comment,
            marks=self._marks(texts, at),
            properties=tuple(self._kept(node, texts, at).items()),
            score=_score(texts),
            mistake=mistake,
        )

    def _places(self, point: str, at: Place) -> list[str]:
        """Return our names for the cells of a point or a block."""
        names = at.game.graph.names
        return [names[at.cell(names[cell])] for cell in self._cells(point)]

    def _marks(self, texts: Texts, at: Place) -> tuple[tuple[str, str], ...]:
        written = [(point, shape) for name, shape in SHAPE_OF.items() for point in texts.get(name, ())]
        for label in texts.get("LB", ()):
            point, _, text = label.partition(":")
            written.append((point, text))
        marks: dict[tuple[str, str], None] = {}
        for point, sign in dict.fromkeys(written):
            try:
                marks |= {(place, plain(sign)): None for place in self._places(point, at)}
            except GameError:
                self.omissions.add(_OFF_THE_BOARD)
        return tuple(marks)

    def _kept(self, node: Node, texts: Texts, at: Place) -> Texts:
        """Return the properties that we do not use, rewritten so that they keep their meaning."""
        renamed = self._renamed(node, at)
        kept = {}
        for name, values in texts.items():
            if name in _OF_POINTS:
                values = self._moved(values, at)
            elif name == "V" and "GB" in renamed:
                values = tuple(map(_negated, values))
            if values and name not in OURS:
                kept[renamed.get(name, name)] = values
        return kept

    def _moved(self, values: tuple[str, ...], at: Place) -> tuple[str, ...]:
        """Return points and pairs of points under our names, without those that are off the board."""
        moved = []
        for value in values:
            try:
                ends = [self._places(point, at)[0] for point in value.split(":", 1) if point]
            except GameError:
                self.omissions.add(_OFF_THE_BOARD)
            else:
                moved.append(":".join(ends))
        return tuple(moved)

    def _renamed(self, node: Node, at: Place) -> dict[str, str]:
        """Return the new name of each property of a colour that we write as the other colour."""
        ours = WRITTEN_AS[at.game.key]
        other_colour_opens = self._dialect.tags != ours.tags
        moved_after_trade = at.traded and node.move != SWAP
        pairs: list[tuple[str, str]] = []
        if other_colour_opens != moved_after_trade:
            pairs += _OF_A_MOVER
        if other_colour_opens != at.traded:
            pairs += _OF_A_COLOUR
        if self._dialect.name_tags != ours.name_tags:
            pairs += _OF_A_PLAYER
        return dict(pairs) | {white: black for black, white in pairs}


def _score(texts: Texts) -> float | None:
    with suppress(ValueError, KeyError):
        score = float(texts[SCORE][0])
        if 0 <= score <= 1:
            return score
    return None


def _negated(number: str) -> str:
    """Return a value of V, which is for Black, as it reads once the colours are exchanged."""
    if not number.strip("+-0."):
        return number
    return number[1:] if number.startswith("-") else "-" + number.removeprefix("+")
