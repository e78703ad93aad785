"""Which places on the board an analysis marks."""

from collections.abc import Iterable
from dataclasses import replace
from functools import singledispatch

from ai.analysis import Analysis, Outcome
from ai.engines.registry import sketch
from ai.figures import (
    BinaryTable,
    Connection,
    Figure,
    GoldenPairs,
    GrundyStrip,
    HeatMap,
    Pairing,
    Parts,
    SafeCounts,
)
from games.game import Pick, Picks
from games.timeline import Timeline
from games.views import square_of
from tui.drawing.proof_signs import pair_letters
from tui.drawing.scene import Guarantee, Hints
from tui.table.help import Help, HelpLevel

RANKED_MOVES = 3


def hint_marks(
    timeline: Timeline,
    picks: Picks,
    analysis: Analysis | None,
    moves_shown: int,
    paths: bool,
    help: Help | None = None,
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
    help = help or Help()
    speaking = [analysis.nudge] if help.level is HelpLevel.NUDGE and analysis.nudge else analysis.reasons
    named = frozenset(place for reason in speaking for place in reason.places)
    reply: Iterable[Pick] = ()
    if (refuted := help.refutation) and refuted.reply:
        named, reply = frozenset(), game.answer_places(position, refuted.move, refuted.reply)
    hints = Hints(frozenset(winning), ranks, named, frozenset(reply), paths=(first, second))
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


@_with.register
def _with_rows(figure: BinaryTable, hints: Hints) -> Hints:
    return replace(hints, parts=tuple(map(frozenset, figure.places)))


@_with.register
def _with_pairing(figure: Pairing, hints: Hints) -> Hints:
    return replace(
        hints, images={place: letter for letter, pair in pair_letters(figure.pairs) for place in pair}
    )


@_with.register
def _with_heats(figure: HeatMap, hints: Hints) -> Hints:
    return replace(hints, heats={place: (heat > 0.25) + (heat > 0.6) for place, heat in figure.heats})


@_with.register
def _with_values(figure: GrundyStrip, hints: Hints) -> Hints:
    return replace(hints, values=figure.values) if figure.on_counters else hints


@_with.register
def _with_safe_squares(figure: GoldenPairs, hints: Hints) -> Hints:
    return replace(hints, safe=frozenset(square_of(pair[::way]) for pair in figure.pairs for way in (1, -1)))
