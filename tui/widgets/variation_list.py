"""A game's tree as an outline: the main line runs down, and each variation is indented under its rival."""

from collections.abc import Iterator
from typing import NamedTuple

from rich.text import Text

from games.game import Side
from games.variations import Tree
from tui.table.study import Study
from tui.text.verdicts import name_of, percent
from tui.widgets.line_list import LineList

_DEEPEST = 5
_ROOM_FOR_BOTH = 45
"""In fewer columns, a comment takes the place of its move's score."""


class OutlineRow(NamedTuple):
    node: int
    number: int
    depth: int
    opens: bool
    """Whether it is the first move of a variation."""


def outline(tree: Tree) -> Iterator[OutlineRow]:
    waiting: list[tuple[OutlineRow, list[int]]] = [(OutlineRow(0, 0, 0, False), [])]

    def row_of(index: int, before: int, depth: int, *, opens: bool) -> OutlineRow:
        return OutlineRow(index, before + 1 if tree.nodes[index].move else before, depth, opens)

    while waiting:
        row, rivals = waiting.pop()
        yield row
        if children := tree.children[row.node]:
            waiting.append((row_of(children[0], row.number, row.depth, opens=False), children[1:]))
        before = row.number - 1 if tree.nodes[row.node].move else row.number
        waiting += [(row_of(rival, before, row.depth + 1, opens=True), []) for rival in reversed(rivals)]


class VariationList(LineList):
    def __init__(self, study: Study) -> None:
        super().__init__()
        self._study = study
        self._drawn: Tree | None = None
        self.rows: list[OutlineRow] = []
        self._row_of: dict[int, int] = {}

    def follow(self) -> None:
        """Show the study's tree as it is now, with its node in view highlighted."""
        if self._drawn is not self._study.tree:
            self._drawn = self._study.tree
            self.rows = list(outline(self._study.tree))
            self._row_of = {row.node: at for at, row in enumerate(self.rows)}
        with self.prevent(self.Highlighted):
            self.length = len(self.rows)
            self.go_to(self._row_of[self._study.at])
        self.refresh()

    def row(self, index: int, width: int) -> Text:
        study, look, palette, row = self._study, self.look, self.look.palette, self.rows[index]
        if self._drawn is not study.tree:
            return Text()
        node, game = study.tree.nodes[row.node], study.timeline.game
        indent = "│ " * min(row.depth, _DEEPEST)
        if row.opens:
            indent = indent[:-2] + "├ "
        text = Text.assemble((indent, palette.faint))
        if node.move:
            colour = game.colour(study.position(row.node), study.position(node.parent).to_move)
            sign = look.side_sign(game.view(study.timeline.positions[0]), colour)
            text.append(f"{row.number:>3} ", palette.muted).append(sign, f"bold {palette.sides[colour]}")
            text.append(f" {node.move}")
        elif row.node == 0:
            text.append("    start")
        else:
            text.append("    set-up" if node.set_up else "    note")
        if node.mistake:
            text.append(" ?", f"bold {palette.bad}")
        if node.score is not None and (width >= _ROOM_FOR_BOTH or not node.comment):
            # A file can say anything, so a kept score is never shown as a proof.
            chance = {0.0: "<1%", 1.0: ">99%"}.get(node.score, f"~{percent(node.score)}")
            name = name_of(study.timeline.at(0), Side.FIRST, look)
            text.append(" " * max(14 - text.cell_len, 1) + f"{name} {chance}", palette.muted)
        said = " ".join([*(sign for _, sign in node.marks[:3]), *node.comment[:80].split()])
        text.append(f"  {said}".rstrip(), palette.accent).truncate(width, overflow="ellipsis")
        return text
