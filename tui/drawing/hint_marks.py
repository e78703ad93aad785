"""Which places on the board an analysis marks."""

from ai.analyse import sketch
from ai.core.analysis import Analysis, Outcome
from ai.core.figures import Connection, Figure, Parts, SafeCounts
from games.game import Pick, Picks
from games.timeline import Timeline
from tui.drawing.scene import Guarantee, Hints
from tui.text.figures import pair_letters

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
    counts = [figure for figure in sketch(game, position) if isinstance(figure, SafeCounts)]
    grouping = (counts[0].period, counts[0].safe_remainder) if counts else None
    first, second = (paths and game.paths(position)) or (frozenset(), frozenset())
    parts = (
        frozenset(part.places)
        for figure in analysis.figures
        if isinstance(figure, Parts)
        for part in figure.parts
    )
    guarantee = _guarantee(shown_figures(analysis, moves_shown > 0))
    return Hints(frozenset(winning), ranks, grouping, tuple(parts), (first, second), guarantee)


def shown_figures(analysis: Analysis, with_moves: bool) -> list[Figure]:
    return [figure for figure in analysis.figures if _is_shown(figure, with_moves)]


def _is_shown(figure: Figure, with_moves: bool) -> bool:
    if isinstance(figure, Connection):
        # A connection that begins with a move would give that move away.
        return with_moves or not figure.move
    # One part with no value is just the board.
    return not isinstance(figure, Parts) or len(figure.parts) != 1 or bool(figure.total)


def _guarantee(figures: list[Figure]) -> Guarantee | None:
    for figure in figures:
        if isinstance(figure, Connection):
            letters = {cell: letter for letter, pair in pair_letters(figure) for cell in pair}
            return Guarantee(figure.colour, frozenset(figure.chain), letters, frozenset(figure.room))
    return None
