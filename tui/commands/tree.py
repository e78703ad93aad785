"""`combi-tui tree`: a decision tree as text, or as Graphviz DOT."""

from collections.abc import Iterator
from textwrap import wrap

from rich.text import Text

from ai.analyse import Limits, SearchCache
from ai.analysis import Outcome
from ai.core.slices import last_result
from ai.study.tree.growing import grow
from ai.study.tree.lines import Strategy
from ai.study.tree.nodes import DecisionTree
from ai.study.tree.size import CountTree, measure_folded
from games.errors import GameError
from games.game import Side
from games.text import counted
from games.timeline import Timeline
from tui.commands.common import (
    add_moves_flag,
    add_search_flags,
    bounded,
    command_parser,
    parse_with_game,
    timeline_from,
)
from tui.commands.output import print_styled
from tui.drawing.look import PLAIN_LOOK
from tui.text import tree as tree_text
from tui.text.verdicts import winner

MOST_NODES = 5000
_NODES_BY_DEFAULT = {"text": 200, "dot": 60}
_MOST_DEPTH = 9999
_REFUSAL_SECONDS = 0.5
_CAPTION_WIDTH = 80
_IMPARTIAL_LEGEND = "P is safe: the previous player can force a win. N is unsafe: the next player can."
_PARTIZAN_LEGEND = (
    "A position is safe if the previous player can force a win, and unsafe if the next player can."
)
_NODE_STYLES = {
    Side.FIRST: 'fillcolor="#c4e4ff"',
    Side.SECOND: 'fillcolor="#ffd7c4"',
    Outcome.DRAW: 'fillcolor="#e4e4e4"',
    None: 'fillcolor="white", style="rounded,filled,dashed"',
}
_LINE_STYLE = ', color="#005fd7", fontcolor="#005fd7", penwidth=4'


def run(words: list[str]) -> int:
    parser = command_parser("tree", "Print the decision tree of a position.")
    add = parser.add_argument
    add_moves_flag(parser)
    add(
        "--depth",
        type=bounded(0, _MOST_DEPTH),
        metavar="N",
        help="moves deep (default: what fits a few pages)",
    )
    add("--format", choices=list(_NODES_BY_DEFAULT), default="text", help="dot is for Graphviz")
    add("--line", choices=list(map(str, Strategy)), help="highlight the line that this play takes")
    add_search_flags(parser)
    flags, game = parse_with_game(parser, words)
    timeline = timeline_from(flags, game)
    depth = flags.depth
    if depth is None:
        depth = max(measure_folded(timeline, _MOST_DEPTH, _NODES_BY_DEFAULT[flags.format], 0).depth_within, 1)
    _check_size(timeline, depth)
    limits = Limits(flags.time, threads=flags.threads, seed=flags.seed)
    tree = grow(timeline, depth, limits, Strategy(flags.line) if flags.line else None)
    notes = list(_notes(tree, depth, flags.time))
    if flags.format == "dot":
        print(*_as_dot(tree, notes), sep="\n")
    else:
        print_styled(*_as_text(tree, notes), wrap=False)
    return 0


def _check_size(timeline: Timeline, depth: int) -> None:
    """Refuse a tree that is too large to print, and suggest a depth that is not."""
    extent = measure_folded(timeline, depth, MOST_NODES, _REFUSAL_SECONDS)
    if extent.nodes <= MOST_NODES:
        return
    nodes = tree_text.amount(extent.nodes)
    size = f"That tree has {nodes} nodes." if extent.exact else f"That tree has at least {nodes} nodes."
    advice = f"Try --depth {extent.depth_within}." if extent.depth_within else "Try a smaller game."
    raise GameError(f"{size} At most {MOST_NODES:,} can be printed. {advice}")


def _notes(tree: DecisionTree, depth: int, seconds: float) -> Iterator[str]:
    """Yield the sentences that go under the tree."""
    yield tree_text.verdict(tree, tree.root, PLAIN_LOOK)
    if tree.line:
        yield tree_text.line_summary(tree, tree.line, PLAIN_LOOK)
    yield tree_text.size_summary(
        last_result(CountTree(tree.root.timeline, seconds).run(SearchCache())), seconds
    )
    if not all(node.complete for node in tree.root.walk()):
        yield counted(depth, "It is shown one move deep.", "It is shown {n} moves deep.")
    yield _IMPARTIAL_LEGEND if tree.root.timeline.game.impartial else _PARTIZAN_LEGEND


def _as_text(tree: DecisionTree, notes: list[str]) -> Iterator[Text]:
    yield Text(tree.root.timeline.game.name, "bold")
    for row in tree_text.rows_of(tree.root):
        guides = row.guides(PLAIN_LOOK)
        yield Text.assemble(f"{guides} " if guides else "", tree_text.node_text(tree, row.node, PLAIN_LOOK))
    yield Text()
    yield from map(Text, notes)
    yield Text("Equivalent moves follow =. The game is over at 'end'.")
    if tree.line:
        yield Text("The moves of the line are marked <<.")


def _label(*lines: str) -> str:
    """Return a DOT label with these lines, less any empty ones."""
    escaped = (line.replace("\\", "\\\\").replace('"', '\\"') for line in lines if line)
    return 'label="' + "\\n".join(escaped) + '"'


def _node_style(timeline: Timeline, outcome: Outcome | None) -> str:
    """Return a node's DOT attributes: the winner's colour, and a double border if the position is safe."""
    ahead = winner(timeline, outcome)
    if ahead is None:
        return _NODE_STYLES[outcome]
    style = _NODE_STYLES[timeline.game.colour(timeline.position, ahead)]
    return f"{style}, peripheries=2" if outcome is Outcome.LOSS else style


def _as_dot(tree: DecisionTree, notes: list[str]) -> Iterator[str]:
    caption = [tree.root.timeline.game.name, *(line for note in notes for line in wrap(note, _CAPTION_WIDTH))]
    yield "digraph decisions {"
    yield f'  graph [rankdir=LR, nodesep=0.15, fontname="Helvetica", fontsize=18, {_label(*caption)}];'
    yield '  node [shape=box, style="rounded,filled", fontname="Helvetica", fontsize=18];'
    yield '  edge [fontname="Helvetica", fontsize=16];'
    numbers = {node: number for number, node in enumerate(tree.root.walk())}
    for node, number in numbers.items():
        outcome = tree.outcome(node)
        mark = f"{tree_text.heaps_text(node)} {tree_text.mark(outcome)}".strip()
        style = _node_style(node.timeline, outcome)
        yield f"  n{number} [{_label(mark, 'game over' if node.winner else '')}, {style}];"
        if node.parent:
            twins = tree_text.twins_text(node, 2)
            label = _label(tree_text.move_text(node, PLAIN_LOOK), f"= {twins}" if twins else "")
            style = _LINE_STYLE if tree_text.on_line(tree, node) else ""
            yield f"  n{numbers[node.parent]} -> n{number} [{label}{style}];"
    yield "}"
