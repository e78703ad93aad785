"""A game with its side lines and notes. A tree never changes: each edit gives another."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from games.errors import GameError
from games.game import AnyGame, Move, Pick
from games.timeline import Timeline

MAX_NODES = 20_000
MAX_SET_UPS = 300
MAX_TEXT = 700_000
"""Characters of notes. With the other two limits, it keeps a written tree small enough to be read back."""
_NOTE_OVERHEAD = 12
"""What the punctuation around a mark or a property counts for."""
PASS = "pass"
CIRCLE, TRIANGLE, SQUARE, CROSS = SHAPES = ("○", "△", "□", "×")

Properties = tuple[tuple[str, tuple[str, ...]], ...]


class Node(NamedTuple):
    """One step in a tree: a move, a new set-up or only notes."""

    parent: int = -1
    move: Move = ""
    set_up: AnyGame | None = None
    """Play begins afresh from this game's start: at the root, after a pass, or after stones were added."""
    comment: str = ""
    marks: tuple[tuple[Pick, str], ...] = ()
    """Each is a place and its sign, which is one of the `SHAPES` or else a label."""
    properties: Properties = ()
    """Other programs' SGF properties, kept as they came."""
    score: float | None = None
    """A kept review's view of the first player's prospects, from 0 to 1."""
    mistake: str = ""
    """What a kept review had against this move."""

    @property
    def text_size(self) -> int:
        """How many characters the node's notes count for, towards `MAX_TEXT`."""
        size = len(self.comment) + len(self.mistake)
        for place, sign in self.marks:
            size += _NOTE_OVERHEAD + len(place) + len(sign)
        for name, values in self.properties:
            size += sum(_NOTE_OVERHEAD + len(name) + len(value) for value in values)
        return size


def check_count(nodes: int, set_ups: int) -> None:
    """Raise a `GameError` if a tree may not have so many nodes or set-ups."""
    if nodes > MAX_NODES:
        raise GameError(f"A game may have {MAX_NODES:,} nodes at most, with all its variations.")
    if set_ups > MAX_SET_UPS:
        raise GameError(f"A game may have {MAX_SET_UPS} passes and set-up positions at most.")


@dataclass(frozen=True)
class Tree:
    """A game with its variations, as a flat list of nodes that are known by their indices.

    The root is node 0, a parent comes before its children, and the first child is the main one.
    """

    nodes: tuple[Node, ...]

    def __post_init__(self) -> None:
        check_count(len(self.nodes), sum(node.set_up is not None for node in self.nodes))
        noted = (node for node in self.nodes if node.comment or node.marks or node.properties or node.mistake)
        if sum(node.text_size for node in noted) > MAX_TEXT:
            raise GameError(f"A game's comments and marks may have {MAX_TEXT:,} characters at most.")

    @classmethod
    def of(cls, timeline: Timeline) -> "Tree":
        """Return the tree whose only line is a timeline's moves."""
        moves = (Node(parent, move) for parent, move in enumerate(timeline.moves))
        return cls((Node(set_up=timeline.game), *moves))

    # Reading

    @cached_property
    def children(self) -> list[list[int]]:
        """The indices of each node's children."""
        children: list[list[int]] = [[] for _ in self.nodes]
        for index, node in enumerate(self.nodes[1:], 1):
            children[node.parent].append(index)
        return children

    @property
    def branches(self) -> bool:
        """Whether there is any variation."""
        return any(len(children) > 1 for children in self.children)

    @property
    def is_annotated(self) -> bool:
        """Whether there is more to see than a list of moves shows."""
        noted = (
            node.comment or node.marks or node.set_up or node.score is not None for node in self.nodes[1:]
        )
        return self.branches or any(noted) or bool(self.nodes[0].marks)

    def path(self, index: int) -> list[int]:
        """Return the indices from the root to this node."""
        path = []
        while index >= 0:
            path.append(index)
            index = self.nodes[index].parent
        return path[::-1]

    def end_of_line(self, index: int = 0) -> int:
        """Return the last node of the main line from this one."""
        while self.children[index]:
            index = self.children[index][0]
        return index

    def segment(self, index: int) -> list[int]:
        """Return the node at each ply, from the last set-up to this node."""
        path = self.path(index)
        start = max(depth for depth, step in enumerate(path) if self.nodes[step].set_up is not None)
        return [path[start], *(step for step in path[start + 1 :] if self.nodes[step].move)]

    def timeline(self, index: int) -> Timeline:
        """Return the line of play from the last set-up to this node."""
        first, *rest = (self.nodes[step] for step in self.segment(index))
        assert first.set_up is not None
        positions = [first.set_up.start()]
        for node in rest:
            positions.append(first.set_up.play(positions[-1], node.move))
        return Timeline(first.set_up, tuple(node.move for node in rest), tuple(positions), len(rest))

    def preorder(self, top: int = 0) -> Iterator[int]:
        """Yield a node and all that follow it, each before its children."""
        waiting = [top]
        while waiting:
            index = waiting.pop()
            yield index
            waiting += reversed(self.children[index])

    def node_of(self, timeline: Timeline) -> int:
        """Return the node at the cursor of a timeline, which must be the main line."""
        segment = self.segment(self.end_of_line())
        return segment[min(timeline.ply, len(segment) - 1)]

    # Editing

    def changed(self, index: int, **fields: Any) -> "Tree":
        """Return the tree with some fields of one node replaced."""
        return Tree((*self.nodes[:index], self.nodes[index]._replace(**fields), *self.nodes[index + 1 :]))

    def with_line(self, index: int, moves: Iterable[Move]) -> tuple["Tree", int]:
        """Return the tree with these legal moves played from a node, and the node at which they end.

        Moves that the tree already has are followed, and only the rest are added.
        """
        added: list[Node] = []
        for move in moves:
            existing = None if added else self._after_move(index, move)
            if existing is None:
                added.append(Node(index, move))
                index = len(self.nodes) + len(added) - 1
            else:
                index = existing
        tree = Tree((*self.nodes, *added)) if added else self
        return tree, index

    def _after_move(self, index: int, move: Move) -> int | None:
        """Return the node that plays a move next, if any, looking through nodes that hold only notes."""
        following = list(self.children[index])
        for child in following:
            node = self.nodes[child]
            if node.move == move:
                return child
            if not (node.move or node.set_up):
                following += self.children[child]
        return None

    def with_set_up(self, index: int, game: AnyGame, move: Move = "") -> tuple["Tree", int]:
        """Return the tree in which a node has a child that starts this game, and that child."""
        for child in self.children[index]:
            if self.nodes[child].set_up == game:
                return self, child
        return Tree((*self.nodes, Node(index, move, game))), len(self.nodes)

    def promoted(self, index: int) -> tuple["Tree", int]:
        """Return the tree whose main line goes through this node, and the node's new index."""
        path = self.path(index)
        others = sorted(set(range(len(self.nodes))) - set(path))
        return self._renumbered([*path, *others]), len(path) - 1

    def without(self, index: int) -> "Tree":
        """Return the tree without a node and all that follows it. Its parent keeps its index."""
        gone = set(self.preorder(index))
        return self._renumbered([other for other in range(len(self.nodes)) if other not in gone])

    def _renumbered(self, order: list[int]) -> "Tree":
        """Return the tree of just these nodes, in this order."""
        new_index = {old: new for new, old in enumerate(order)}
        new_index[-1] = -1
        nodes = (self.nodes[old] for old in order)
        return Tree(tuple(node._replace(parent=new_index[node.parent]) for node in nodes))

    def along(self, timeline: Timeline) -> "Tree":
        """Return the tree whose main line begins with these moves. Another game gets a fresh tree."""
        start = self.segment(self.end_of_line())[0]
        if self.nodes[start].set_up != timeline.game:
            return Tree.of(timeline)
        tree, end = self.with_line(start, timeline.moves)
        return tree if end in tree.path(tree.end_of_line()) else tree.promoted(end)[0]
