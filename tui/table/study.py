"""What is on an analysis board: a tree, the node in view, and the way back from every edit."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from games.errors import GameError
from games.game import Move, Pick
from games.records import Record
from games.text import paragraphs, plain
from games.timeline import Timeline
from games.variations import PASS, SHAPES, Node, Tree

_MOST_UNDOS = 300
LONGEST_LABEL = 4


class Study:
    def __init__(self, record: Record) -> None:
        self._opened = record
        self.tree = record.tree
        if record.comment and not self.tree.nodes[0].comment:
            self.tree = self.tree.changed(0, comment=record.comment)
        self._first_comment = self.tree.nodes[0].comment
        self._positions: dict[int, Any] = {}
        self._done = deque[tuple[Tree, int]](maxlen=_MOST_UNDOS)
        self._undone: list[tuple[Tree, int]] = []
        self.edited: Callable[[], None] = lambda: None
        self.go(self.tree.node_of(record.timeline))

    @property
    def node(self) -> Node:
        return self.tree.nodes[self.at]

    @property
    def main_line(self) -> Timeline:
        return self.tree.timeline(self.tree.end_of_line())

    def record(self) -> Record:
        """Return the study as a record. A resignation goes if its line is no longer the main one."""
        opened, timeline, comment = self._opened, self.main_line, self.tree.nodes[0].comment
        same = (timeline.game, timeline.moves) == (opened.timeline.game, opened.timeline.moves)
        rewritten = comment != self._first_comment and opened.comment == self._first_comment
        return replace(
            opened,
            timeline=timeline,
            resigned=opened.resigned if same else None,
            comment="" if rewritten else opened.comment,
            notes=self.tree,
            omissions=(),
        )

    def position(self, index: int) -> Any:
        """Return the position after a node. Each is worked out when needed, so a large tree opens at once."""
        nodes = self.tree.nodes
        missing = []
        while index not in self._positions and nodes[index].set_up is None:
            missing.append(index)
            index = nodes[index].parent
        start = nodes[index].set_up
        game, position = (start, start.start()) if start else self._positions[index]
        for index in reversed(missing):
            position = game.play(position, nodes[index].move) if nodes[index].move else position
            self._positions[index] = game, position
        return position

    # Walking

    def go(self, index: int) -> None:
        self.at = index
        self.timeline = self.tree.timeline(index)

    def step(self, by: int) -> None:
        """Go one move back, or on along the first line."""
        if by < 0:
            self.go(max(self.node.parent, 0))
        elif following := self.tree.children[self.at]:
            self.go(following[0])

    def sidestep(self, by: int) -> None:
        """Go to another choice at the latest fork."""
        for index in reversed(self.tree.path(self.at)[1:]):
            choices = self.tree.children[self.tree.nodes[index].parent]
            if len(choices) > 1:
                self.go(choices[(choices.index(index) + by) % len(choices)])
                return

    def mistakes(self) -> list[int]:
        return [index for index in self.tree.preorder() if self.tree.nodes[index].mistake]

    # Editing

    def edit(self, tree: Tree, at: int | None = None, *, joins_last: bool = False) -> None:
        if tree is not self.tree and not joins_last:
            self._done.append((self.tree, self.at))
            self._undone.clear()
        self._become(tree, self.at if at is None else at)

    def _become(self, tree: Tree, at: int) -> None:
        changed = tree is not self.tree
        self.tree = tree
        self.go(at)
        if changed:
            self._positions.clear()
            self.edited()

    def play(self, text: str) -> None:
        move = self.timeline.game.read_move(self.timeline.position, text)
        self.edit(*self.tree.with_line(self.at, [move]))

    def add_line(self, moves: Iterable[Move]) -> None:
        self.edit(self.tree.with_line(self.at, moves)[0])

    @property
    def can_pass(self) -> bool:
        game = self.timeline.game
        return "to_move" in game.options and bool(game.position_option()) and self.timeline.winner is None

    def pass_turn(self) -> None:
        game, timeline = self.timeline.game, self.timeline
        passed = game.starting_at(game.with_mover(timeline.position, timeline.to_move.other))
        if passed.start().to_move is timeline.to_move:
            raise GameError("The move cannot be handed over here.")
        self.edit(*self.tree.with_set_up(self.at, passed, PASS))

    @property
    def is_on_main_line(self) -> bool:
        return self.at in self.tree.path(self.tree.end_of_line())

    def promote(self) -> None:
        self.edit(*self.tree.promoted(self.at))

    def delete(self) -> None:
        self.edit(self.tree.without(self.at), self.node.parent)

    def comment(self, text: str, *, joins_last: bool = False) -> bool:
        """Set the comment on the node in view, and return whether that changed anything."""
        changes = (text := paragraphs(text)) != self.node.comment
        if changes:
            self.edit(self.tree.changed(self.at, comment=text), joins_last=joins_last)
        return changes

    def mark(self, place: Pick) -> None:
        """Give a place the next shape, and after the last shape none."""
        signs, now = (*SHAPES, ""), dict(self.node.marks).get(place, "")
        self.label(place, signs[(signs.index(now) + 1) % len(signs)] if now in signs else "")

    def label(self, place: Pick, text: str) -> None:
        """Put a label on a place, in place of any mark there. An empty one removes the mark."""
        marks = [(other, sign) for other, sign in self.node.marks if other != place]
        if label := plain(text.strip()):
            marks.append((place, label))
        self.edit(self.tree.changed(self.at, marks=tuple(marks)))

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def undo(self) -> None:
        self._undone.append((self.tree, self.at))
        self._become(*self._done.pop())

    def redo(self) -> None:
        self._done.append((self.tree, self.at))
        self._become(*self._undone.pop())
