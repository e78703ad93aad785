"""Which places on the board an analysis marks."""

from dataclasses import replace
from functools import singledispatch

from ai.analyse import sketch
from ai.core.analysis import Analysis, Outcome
from ai.core.figures import Connection, Figure, Parts, SafeCounts
from games.game import Pick, Picks
from games.timeline import Timeline
from tui.drawing.proof_signs import pair_letters
from tui.drawing.scene import Guarantee, Hints

RANKED_MOVES = 3
ALL_MOVES = 10_000


def hint_marks(
    timeline: Timeline, picks: Picks, analysis: Analysis | None, moves_shown: int, paths: bool
) -> Hints:
    """Mark the next pick of each of the best moves that go on from `picks`."""
    if analysis is None:
        return Hints()
    game, position = timeline.game, timeline.position
    winning: set[Pick] = set()
    ranks: dict[Pick, int] = {}
    shown = 0
    for rating in analysis.ratings if moves_shown else ():
        if rating.outcome is Outcome.WIN and shown < moves_shown:
            following = game.towards(position, picks, rating.move)
            winning.update(following)
            shown += bool(following)
        elif analysis.outcome is None and rating.chance is not None and len(ranks) < RANKED_MOVES:
            for pick in game.towards(position, picks, rating.move)[:1]:
                ranks.setdefault(pick, len(ranks) + 1)
    first, second = (paths and game.paths(position)) or (frozenset(), frozenset())
    hints = Hints(frozenset(winning), ranks, paths=(first, second))
    for figure in (*sketch(game, position), *analysis.shown_figures(with_moves=moves_shown > 0)):
        hints = _with(figure, hints)
    return hints


@singledispatch
def _with(figure: Figure, hints: Hints) -> Hints:
    return hints


@_with.register
def _with_groups(figure: SafeCounts, hints: Hints) -> Hints:
    return replace(hints, grouping=(figure.period, figure.safe_remainder))


@_with.register
def _with_parts(figure: Parts, hints: Hints) -> Hints:
    return replace(hints, parts=tuple(frozenset(part.places) for part in figure.parts))


@_with.register
def _with_connection(figure: Connection, hints: Hints) -> Hints:
    letters = {cell: letter for letter, pair in pair_letters(figure.pairs) for cell in pair}
    return replace(
        hints, guarantee=Guarantee(figure.colour, frozenset(figure.chain), letters, frozenset(figure.room))
    )
