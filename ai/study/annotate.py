"""Keeping a review in a game's tree."""

from ai.study.review import Analyses, explain, judge, prospect
from games.game import Side
from games.timeline import Timeline
from games.variations import Tree

_LONGEST_LINE = 10


def with_review(tree: Tree, timeline: Timeline, analyses: Analyses) -> Tree:
    """Return the tree with a review of its main line, `timeline`, written into the nodes.

    Each mistake gains its better line as a variation.
    """
    segment = tree.segment(tree.end_of_line())
    nodes = list(tree.nodes)
    better = []
    for ply, analysis in analyses.items():
        seen = prospect(analysis)
        if seen is not None and timeline.mover(ply) is Side.SECOND:
            seen = seen.opposite
        nodes[segment[ply]] = nodes[segment[ply]]._replace(
            score=None if seen is None else round(seen.score, 3)
        )
        if ply < len(timeline.moves):
            judgement = judge(timeline, analyses, ply + 1)
            said = str(explain(timeline, judgement, analysis)) if judgement.mistake else ""
            nodes[segment[ply + 1]] = nodes[segment[ply + 1]]._replace(mistake=said)
            if judgement.better:
                line = analysis.line if analysis.line[:1] == (judgement.better,) else (judgement.better,)
                better.append((segment[ply], line[:_LONGEST_LINE]))
    tree = Tree(tuple(nodes))
    for index, line in better:
        tree, _ = tree.with_line(index, line)
    return tree
