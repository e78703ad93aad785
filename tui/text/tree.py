"""The decision tree in words, for its screen and its command."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from rich.text import Text

from ai.analysis import Outcome, class_from_outcome
from ai.study.tree.lines import Strategy
from ai.study.tree.nodes import DecisionTree, Line, Node
from ai.study.tree.size import TreeSize
from games.game import Side
from games.text import counted
from games.views import HeapsView
from tui.drawing.look import Look
from tui.text.verdicts import SAFETY, in_brief, safety

_UNPROVED = "not known"
_MOST_DIGITS = 15
_MOST_HEAPS_SHOWN = 8
_VERDICTS = {
    Outcome.LOSS: "{other} is winning, with {mover} to move: {safety}.",
    Outcome.WIN: "{mover} is winning, and is to move: {safety}.",
    Outcome.DRAW: "A draw: {mover} is to move, and neither side can force a win.",
}
_NOT_KNOWN = "Not yet known: {mover} is to move, and there is no proof of who wins."
# For each strategy, how its line reads when its side wins and when it loses.
_ENDINGS = {
    Strategy.GREEDY: (
        "Greedy wins as {side} against best play.",
        "Greedy loses as {side} against best play.",
    ),
    Strategy.MIRROR: (
        "Mirror wins as {side} against best play.",
        "Mirror loses as {side} against best play.",
    ),
    Strategy.PERFECT: (
        "With best play on both sides, {side} wins.",
        "With best play on both sides, {other} wins.",
    ),
}


@dataclass(frozen=True)
class Row:
    """One line of the outline."""

    node: Node
    last_at: tuple[bool, ...]
    """For each level down to this row, whether it is the last of its siblings."""
    more: bool = False
    """Whether the row stands for the node's branches that are not listed yet."""

    def guides(self, look: Look) -> str:
        """Return the lines that join this row to its parent, with those of the levels above."""
        if not self.last_at:
            return ""
        through, fork, corner = ("| ", "|-", "`-") if look.ascii else ("│ ", "├─", "└─")
        above = "".join("  " if last else through for last in self.last_at[:-1])
        return above + (corner if self.last_at[-1] else fork)


def rows_of(root: Node) -> Iterator[Row]:
    """Yield the rows of the outline, as far as its nodes are expanded."""
    waiting = [Row(root, ())]
    while waiting:
        row = waiting.pop()
        yield row
        node = row.node
        if node.expanded and not row.more:
            below = [(child, False) for child in node.children.values()]
            if node.listed and not node.complete:
                below.append((node, True))
            for from_end, (child, more) in enumerate(reversed(below)):
                waiting.append(Row(child, (*row.last_at, from_end == 0), more))


def sign(node: Node, side: Side, look: Look) -> str:
    """Return what the board calls a player at this node."""
    game = node.timeline.game
    position = node.timeline.position
    return look.side_sign(game.view(position), game.colour(position, side))


def move_text(node: Node, look: Look) -> str:
    """Return the move that leads to a node, with who made it."""
    if node.parent is None:
        return "now" if node.timeline.ply else "start"
    return f"{sign(node, node.parent.timeline.to_move, look)} {node.move}"


def heaps_text(node: Node) -> str:
    """Return a node's heaps, or "" if it has none, or too many to stand in a row."""
    position = node.timeline.position
    heaps = getattr(position, "heaps", ())
    if isinstance(node.timeline.game.view(position), HeapsView) and 0 < len(heaps) <= _MOST_HEAPS_SHOWN:
        return f"({','.join(map(str, heaps))})"
    return ""


def twins_text(node: Node, most: int) -> str:
    """Return the equivalent moves that were folded into this one. Up to `most` are named."""
    if node.branch is None or node.branch.count == 1:
        return ""
    named = [move for move in node.branch.moves if move != node.move][:most]
    unnamed = node.branch.count - 1 - len(named)
    return " ".join(named) + (f" and {unnamed:,} more" if unnamed else "")


def on_line(tree: DecisionTree, node: Node) -> bool:
    """Return whether a node is reached by a move of the highlighted line."""
    return tree.line is not None and node in tree.line.nodes[1:]


def _unproved(node: Node) -> str:
    """Return what stands in place of an outcome: the engine's rank for the move, if it has one."""
    likely = node.parent.likely if node.parent else ()
    return f"guess {likely.index(node.move) + 1}" if likely and node.move in likely else _UNPROVED


def node_text(tree: DecisionTree, node: Node, look: Look) -> Text:
    """Return a node's row, without its guides."""
    palette = look.palette
    outcome = tree.outcome(node)
    lit = on_line(tree, node)
    twins = twins_text(node, 2)
    parts = [
        (move_text(node, look), f"bold reverse {palette.accent}" if lit else palette.text),
        (heaps_text(node), palette.muted),
        in_brief(node.timeline, outcome, look, 0) if outcome else (_unproved(node), palette.muted),
        ("<<" if lit else "", f"bold {palette.accent}"),
        ("" if node.winner is None else "end", palette.muted),
        (f"= {twins}" if twins else "", palette.muted),
    ]
    return Text(" ").join(Text.assemble(part) for part in parts if part[0])


def mark(outcome: Outcome | None) -> str:
    """Return a node's outcome in a word or two."""
    return _UNPROVED if outcome is None else SAFETY[outcome]


def verdict(tree: DecisionTree, node: Node, look: Look) -> str:
    """Return the sentence on who wins from a node."""
    if node.winner is None:
        return _verdict_in_play(node, tree.outcome(node), look)
    if node.winner.side is None:
        return "The game is over, and it is a draw."
    return f"The game is over, and {sign(node, node.winner.side, look)} has won."


def _verdict_in_play(node: Node, outcome: Outcome | None, look: Look) -> str:
    mover = sign(node, node.timeline.to_move, look)
    if outcome is None:
        return _NOT_KNOWN.format(mover=mover)
    return _VERDICTS[outcome].format(
        mover=mover,
        other=sign(node, node.timeline.to_move.other, look),
        safety=safety(outcome, class_from_outcome(node.timeline.game, outcome)),
    )


def line_summary(tree: DecisionTree, line: Line, look: Look) -> str:
    """Return a few sentences on how the highlighted line goes."""
    last = line.nodes[-1]
    if not line.ended:
        return counted(
            len(line.nodes) - 1, "Following the line: one move...", "Following the line: {n} moves..."
        )
    if line.nodes[0].winner is not None:
        return "No line starts where the game is over."
    side = sign(last, line.side, look)
    other = sign(last, line.side.other, look)
    if last.winner is None:
        sentences = [f"Mirror, as {side}, has no reply to {last.move}, so its line stops there."]
    elif last.winner.side is None:
        sentences = ["This line ends in a draw."]
    else:
        if_won, if_lost = _ENDINGS[line.strategy]
        ending = if_won if last.winner.side is line.side else if_lost
        sentences = [ending.format(side=side, other=other)]
    for before, after in pairwise(line.nodes):
        if (
            before.timeline.to_move is line.side
            and tree.outcome(before) is tree.outcome(after) is Outcome.WIN
        ):
            sentences.append(f"Its move {after.move} throws away a win.")
            break
    if line.guessed:
        sentences.append("Some best moves are estimates, so this is no proof.")
    return " ".join(sentences)


def amount(number: int) -> str:
    """Return a count as text. A long one is cut, never rounded up, so that a lower bound stays one."""
    digits = str(number)
    if len(digits) <= _MOST_DIGITS:
        return f"{number:,}"
    return f"{digits[0]}.{digits[1:4]} x 10^{len(digits) - 1}"


def size_summary(size: TreeSize, seconds: float) -> str:
    """Return a sentence on the size of the whole tree, which was counted for `seconds`."""
    nodes = amount(size.nodes)
    positions = amount(size.positions)
    if size.nodes == 1 and size.exact:
        return "The whole tree is this one node."
    if size.exact:
        return f"The whole tree has {nodes} nodes and {positions} distinct positions."
    return (
        f"The whole tree has at least {nodes} nodes and at least {positions} distinct positions. "
        f"Counting is limited to {seconds:g} s."
    )
