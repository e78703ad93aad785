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
_A_NOTE = 12
"""What the punctuation around a mark or a property counts for."""
PASS = "pass"
CIRCLE, TRIANGLE, SQUARE, CROSS = SHAPES = ("○", "△", "□", "×")

Properties = tuple[tuple[str, tuple[str, ...]], ...]


class Node(NamedTuple):
    parent: int = -1
    move: Move = ""
    set_up: AnyGame | None = None
    """Play begins afresh from this game's start: at the root, after a pass, or after stones were added."""
    comment: str = ""
    marks: tuple[tuple[Pick, str], ...] = ()
    """Each is one of the shapes, or else a label."""
    properties: Properties = ()
    """Other programs' SGF properties, kept as they came."""
    score: float | None = None
    """A kept review's view of the first player's prospects, from 0 to 1."""
    mistake: str = ""
    """What a kept review had against this move."""

    @property
    def text_size(self) -> int:
        notes = [*self.marks, *((name, value) for name, values in self.properties for value in values)]
        return len(self.comment) + len(self.mistake) + sum(_A_NOTE + len(a) + len(b) for a, b in notes)


def check_count(nodes: int, set_ups: int) -> None:
    if nodes > MAX_NODES:
        raise GameError(f"A game may have {MAX_NODES:,} nodes at most, with all its variations.")
    if set_ups > MAX_SET_UPS:
        raise GameError(f"A game may have {MAX_SET_UPS} passes and set-up positions at most.")


@dataclass(frozen=True)
class Tree:
    """The root is node 0, a parent comes before its children, and the first child is the main one."""

    nodes: tuple[Node, ...]

    def __post_init__(self) -> None:
        check_count(len(self.nodes), sum(node.set_up is not None for node in self.nodes))
        if sum(it.text_size for it in self.nodes if it[3:6] != ("", (), ()) or it.mistake) > MAX_TEXT:
            raise GameError(f"A game's comments and marks may have {MAX_TEXT:,} characters at most.")

    @classmethod
    def of(cls, timeline: Timeline) -> "Tree":
        return cls((Node(set_up=timeline.game), *map(Node, range(len(timeline.moves)), timeline.moves)))

    # Reading

    @cached_property
    def children(self) -> list[list[int]]:
        children: list[list[int]] = [[] for _ in self.nodes]
        for index, node in enumerate(self.nodes[1:], 1):
            children[node.parent].append(index)
        return children

    @property
    def branches(self) -> bool:
        return any(len(it) > 1 for it in self.children)

    @property
    def is_annotated(self) -> bool:
        """Whether there is more to see than a list of moves shows."""
        noted = (it.comment or it.marks or it.set_up or it.score is not None for it in self.nodes[1:])
        return self.branches or any(noted) or bool(self.nodes[0].marks)

    def path(self, index: int) -> list[int]:
        """From the root to this node."""
        path = []
        while index >= 0:
            path.append(index)
            index = self.nodes[index].parent
        return path[::-1]

    def end_of_line(self, index: int = 0) -> int:
        while self.children[index]:
            index = self.children[index][0]
        return index

    def segment(self, index: int) -> list[int]:
        """The node at each ply, from the last set-up to this node."""
        path = self.path(index)
        start = max(at for at, it in enumerate(path) if self.nodes[it].set_up is not None)
        return [path[start], *(it for it in path[start + 1 :] if self.nodes[it].move)]

    def timeline(self, index: int) -> Timeline:
        first, *rest = (self.nodes[it] for it in self.segment(index))
        assert first.set_up is not None
        positions = [first.set_up.start()]
        for node in rest:
            positions.append(first.set_up.play(positions[-1], node.move))
        return Timeline(first.set_up, tuple(node.move for node in rest), tuple(positions), len(rest))

    def preorder(self, top: int = 0) -> Iterator[int]:
        waiting = [top]
        while waiting:
            yield (index := waiting.pop())
            waiting += reversed(self.children[index])

    def node_of(self, timeline: Timeline) -> int:
        """Where the cursor of a timeline stands, if that timeline is the main line."""
        segment = self.segment(self.end_of_line())
        return segment[min(timeline.ply, len(segment) - 1)]

    # Editing

    def changed(self, index: int, **fields: Any) -> "Tree":
        return Tree((*self.nodes[:index], self.nodes[index]._replace(**fields), *self.nodes[index + 1 :]))

    def with_line(self, index: int, moves: Iterable[Move]) -> tuple["Tree", int]:
        """With these legal moves from a node, and where they end. Those that are there are followed."""
        added: list[Node] = []
        for move in moves:
            known = () if added else self._following(index)
            found = next((it for it in known if self.nodes[it].move == move), None)
            if found is None:
                added.append(Node(index, move))
            index = len(self.nodes) + len(added) - 1 if found is None else found
        return Tree((*self.nodes, *added)) if added else self, index

    def _following(self, index: int) -> list[int]:
        """The moves that can come next, looking through nodes that hold only notes."""
        following = list(self.children[index])
        for child in following:
            if not (self.nodes[child].move or self.nodes[child].set_up):
                following += self.children[child]
        return following

    def with_set_up(self, index: int, game: AnyGame, move: Move = "") -> tuple["Tree", int]:
        found = next((it for it in self.children[index] if self.nodes[it].set_up == game), None)
        return (self, found) if found else (Tree((*self.nodes, Node(index, move, game))), len(self.nodes))

    def promoted(self, index: int) -> tuple["Tree", int]:
        """With the line to this node as the main line, and the node's new number."""
        path = self.path(index)
        others = sorted(set(range(len(self.nodes))) - set(path))
        return self._renumbered([*path, *others]), len(path) - 1

    def without(self, index: int) -> "Tree":
        """Without a node and all that follows it. Its parent keeps its number."""
        gone = set(self.preorder(index))
        return self._renumbered([it for it in range(len(self.nodes)) if it not in gone])

    def _renumbered(self, order: list[int]) -> "Tree":
        numbers = {old: new for new, old in enumerate(order)} | {-1: -1}
        return Tree(tuple(Node(numbers[self.nodes[it].parent], *self.nodes[it][1:]) for it in order))

    def along(self, timeline: Timeline) -> "Tree":
        """With a timeline's moves as the main line. What was the main line stays, as a variation."""
        start = self.segment(self.end_of_line())[0]
        if self.nodes[start].set_up != timeline.game:
            return Tree.of(timeline)
        tree, end = self.with_line(start, timeline.moves)
        return tree if end in tree.path(tree.end_of_line()) else tree.promoted(end)[0]
