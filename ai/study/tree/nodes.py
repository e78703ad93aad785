"""The part of a game tree that has been opened so far, and what is proved of it."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from ai.analyse import Limits
from ai.analysis import Outcome, outcome_for
from ai.study.tree.folding import Branch, Fan
from ai.study.tree.lines import LineStep, Strategy, TraceLine
from ai.study.tree.proofs import Proofs
from games.game import Move, Side
from games.timeline import Timeline


class Node:
    """One position of the tree. Its children are keyed by their canonical positions."""

    def __init__(self, timeline: Timeline, parent: "Node | None" = None) -> None:
        self.timeline = timeline
        self.parent = parent
        self.key = timeline.game.canonical(timeline.position)
        self.winner = timeline.winner
        self.children: dict[Hashable, Node] = {}
        self.branch: Branch | None = None
        """The moves that this node stands for, once its parent has listed them."""
        self.listed = 0
        """How many branches have been listed. A line can add a child ahead of the listing."""
        self.total: int | None = None if self.winner is None else 0
        self.likely: tuple[Move, ...] = ()
        self.expanded = False

    @property
    def move(self) -> Move:
        return self.timeline.played[-1]

    @property
    def complete(self) -> bool:
        """Whether every branch has its child."""
        return len(self.children) == self.total

    def child(self, move: Move) -> "Node":
        """The child by exactly this move. It takes the place of a child by an equivalent one."""
        child = Node(self.timeline.play(move), self)
        if twin := self.children.get(child.key):
            if twin.move == move:
                return twin
            child.branch = twin.branch
        self.children[child.key] = child
        return child

    def add_page(self, fan: Fan) -> None:
        for branch in fan.branches:
            child = Node(self.timeline.play(branch.moves[0]), self)
            self.children.setdefault(child.key, child).branch = branch
        self.listed = self.listed + len(fan.branches)
        self.total = fan.total
        self.likely = fan.likely

    def walk(self) -> Iterator["Node"]:
        """This node and all below it, each before its children."""
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting.extend(reversed(node.children.values()))


@dataclass
class Line:
    """The nodes that a strategy passes through, as far as it has been traced."""

    strategy: Strategy
    side: Side
    nodes: list[Node]
    guessed: bool = False

    @classmethod
    def starting(cls, strategy: Strategy, node: Node) -> "Line":
        return cls(strategy, strategy.side_at(node.timeline), [node])

    @property
    def ended(self) -> bool:
        last = self.nodes[-1].timeline
        mirrors = self.strategy is Strategy.MIRROR and last.to_move is self.side
        return last.winner is not None or (mirrors and last.mirror_reply() is None)

    def rest(self, limits: Limits) -> TraceLine:
        """The task that carries this line on."""
        return TraceLine(self.nodes[-1].timeline, self.strategy, self.side, limits)


class DecisionTree:
    """The opened nodes under one root, and the outcomes that are proved of them."""

    def __init__(self, timeline: Timeline) -> None:
        self.root = Node(timeline.cut())
        self.line: Line | None = None
        self._proofs: Proofs = {}

    def outcome(self, node: Node) -> Outcome | None:
        """Return a node's outcome for the player to move, if it is proved."""
        if node.winner is not None:
            return outcome_for(node.timeline.to_move, node.winner)
        return self._proofs.get(node.key)

    def extend_line(self, line: Line, step: LineStep) -> None:
        last = line.nodes[-1]
        last.expanded = True
        child = last.child(step.move)
        # First among its siblings, so that a long list of them cannot push the line out of sight.
        last.children = {child.key: child} | last.children
        line.nodes.append(child)
        line.guessed |= step.guessed
        self.learn(step.proofs)

    def learn(self, proofs: Proofs) -> None:
        self._proofs |= proofs

    def infer(self) -> None:
        """Add what follows from the proofs so far: first up the tree, then down it."""
        nodes = [node for node in self.root.walk() if node.children]
        for node in reversed(nodes):
            below = {self.outcome(child) for child in node.children.values()}
            if Outcome.LOSS in below:
                self._proofs[node.key] = Outcome.WIN
            elif node.complete and None not in below:
                self._proofs[node.key] = Outcome.DRAW if Outcome.DRAW in below else Outcome.LOSS
        for node in nodes:
            if self.outcome(node) is Outcome.LOSS:
                self._proofs |= dict.fromkeys(node.children, Outcome.WIN)
