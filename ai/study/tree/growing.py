"""A tree grown to a fixed depth in one go, for printing."""

from dataclasses import replace
from time import perf_counter

from ai.analyse import Limits, SearchCache
from ai.core.slices import finish
from ai.study.tree.folding import fold
from ai.study.tree.lines import Strategy
from ai.study.tree.nodes import DecisionTree, Line, Node
from ai.study.tree.proofs import Prove
from games.timeline import Timeline

_LEAST_SECONDS = 0.01


def grow(timeline: Timeline, depth: int, limits: Limits, strategy: Strategy | None = None) -> DecisionTree:
    """Return the tree of a position down to `depth`, with its proofs and any strategy's line."""
    tree = DecisionTree(timeline)
    cache = SearchCache()
    _prove(tree, tree.root, limits, cache)
    # The line comes first, so that its own moves stand for those folded with them.
    if strategy is not None:
        _trace(tree, strategy, limits, cache)
    level = [tree.root]
    for _ in range(depth):
        for node in level:
            node.add_page(finish(fold(node.timeline)))
            node.expanded = True
        level = [child for node in level for child in node.children.values()]
    _prove_the_rest(tree, limits, cache)
    return tree


def _prove(tree: DecisionTree, node: Node, limits: Limits, cache: SearchCache) -> None:
    for proofs in filter(None, Prove(node.timeline, limits).run(cache)):
        tree.learn(proofs)


def _trace(tree: DecisionTree, strategy: Strategy, limits: Limits, cache: SearchCache) -> None:
    line = tree.line = Line.starting(strategy, tree.root)
    for step in filter(None, line.rest(replace(limits, seconds=limits.seconds / 10)).run(cache)):
        tree.extend_line(line, step)


def _prove_the_rest(tree: DecisionTree, limits: Limits, cache: SearchCache) -> None:
    """Prove the open positions within one allowance of time, so that a wide tree takes no longer."""
    tree.infer()
    unknown = {node.key: node for node in tree.root.walk() if tree.outcome(node) is None}
    # The deepest come first, where proofs are cheapest.
    waiting = sorted(unknown.values(), key=lambda node: node.timeline.ply)
    deadline = perf_counter() + limits.seconds
    while waiting and (left := deadline - perf_counter()) > 0:
        share = max(left / len(waiting), _LEAST_SECONDS)
        if tree.outcome(node := waiting.pop()) is None:
            _prove(tree, node, replace(limits, seconds=share), cache)
    tree.infer()
