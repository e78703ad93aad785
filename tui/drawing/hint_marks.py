"""Which places on the board an analysis marks."""

from collections.abc import Iterator
from dataclasses import replace

from ai.analysis import Analysis, Outcome, Rating
from ai.engines.registry import sketch
from ai.figures import BinaryTable, Connection, Figure, GoldenPairs, GrundyStrip, Pairing, Parts, SafeCounts
from games.game import Move, Picks
from games.heaps.nim import Nim
from games.timeline import Timeline
from games.views import square_of
from tui.drawing.scene import Guarantee, Hints, MarkedMove, Places
from tui.drawing.signs import Role, pair_letters
from tui.table.help import Help, HelpLevel

RANKED_MOVES = 3
_NO_HELP = Help()


def hint_marks(
    timeline: Timeline,
    picks: Picks,
    analysis: Analysis | None,
    moves_shown: int,
    help: Help = _NO_HELP,
    *,
    with_working: bool = True,
) -> Hints:
    """Return the marks for a position in which these picks have been made."""
    if analysis is None:
        return Hints()
    game, position = timeline.game, timeline.position
    is_rearranged = bool(picks) and game.view(position, picks) != game.view(position)
    moves = list(_refutation(timeline, picks, help.refutation))
    # The panel speaks of a losing move that is pointed at, and then no other move is marked.
    if moves_shown and not moves:
        moves += _winning_moves(timeline, picks, analysis, moves_shown) or _guesses(timeline, picks, analysis)
    region: Places = frozenset()
    if help.level is HelpLevel.NUDGE and analysis.nudge and not is_rearranged:
        region = analysis.nudge.places
    elif moves_shown and help.pointed is None and not picks:
        region = _places_of_reason(analysis)
    hints = Hints(tuple(moves), region, bundles=with_working and _has_bundles(timeline))
    if with_working and not is_rearranged:
        for figure in (*sketch(game, position), *analysis.shown_figures(with_moves=moves_shown > 0)):
            hints = _with_figure(hints, figure)
    return hints


def _has_bundles(timeline: Timeline) -> bool:
    """Return whether the heaps themselves are counted in binary. In Subtraction only their values are."""
    return type(timeline.game) is Nim


def _places_of_reason(analysis: Analysis) -> Places:
    """Return what the reason for the recommended move speaks of, unless a figure draws that."""
    if not analysis.why or any(isinstance(figure, Connection | Pairing) for figure in analysis.figures):
        return frozenset()
    return analysis.why[0].places


def reply_marks(timeline: Timeline, reply: Move) -> Hints:
    """Return the marks for a move that would punish the last one."""
    return Hints((_marked(timeline, (), reply, Role.REPLY, whole=True),), bundles=_has_bundles(timeline))


def places_of(timeline: Timeline, move: Move) -> Places:
    """Return the places that a legal move would change, as they are named before it."""
    game, position = timeline.game, timeline.position
    route = game.usual_route(position, move)
    for length in range(1, len(route)):
        if game.view(position, route[:length]) != game.view(position):
            # The rest of the move is made on a board that is not yet there.
            return frozenset(game.preview(position, route[:length]))
    return frozenset(game.preview(position, route))


def _marked(timeline: Timeline, picks: Picks, move: Move, role: Role, *, whole: bool) -> MarkedMove:
    game, position = timeline.game, timeline.position
    following = frozenset(game.towards(position, picks, move))
    route = game.usual_route(position, move)
    if not (whole and following):
        return MarkedMove(role, following, route)
    if not picks:
        return MarkedMove(role, following, route, places_of(timeline, move))
    return MarkedMove(role, following, route, frozenset(game.preview(position, (*picks, min(following)))))


def _winning_moves(timeline: Timeline, picks: Picks, analysis: Analysis, most: int) -> list[MarkedMove]:
    """Return the proved wins that go on from these picks. The first is drawn whole."""
    marked: list[MarkedMove] = []
    for rating in analysis.ratings:
        if rating.outcome is Outcome.WIN and len(marked) < most:
            move = _marked(timeline, picks, rating.move, Role.GOOD, whole=not marked)
            if move.signed:
                marked.append(move)
    return marked


def guessed_moves(analysis: Analysis) -> list[Rating]:
    """Return the few moves that an estimate likes best. None of them is proved to lose."""
    if analysis.outcome is not None:
        return []
    guesses = [rating for rating in analysis.ratings if rating.chance is not None and rating.outcome is None]
    return guesses[:RANKED_MOVES]


def _guesses(timeline: Timeline, picks: Picks, analysis: Analysis) -> list[MarkedMove]:
    marked = (
        _marked(timeline, picks, rating.move, Role.GUESS, whole=rank == 1)._replace(rank=rank)
        for rank, rating in enumerate(guessed_moves(analysis), 1)
    )
    return [move for move in marked if move.signed]


def _refutation(timeline: Timeline, picks: Picks, rating: Rating | None) -> Iterator[MarkedMove]:
    """Yield the answer to the losing move that is pointed at, and that move itself."""
    if rating is None or rating.outcome is not Outcome.LOSS:
        return
    game, position = timeline.game, timeline.position
    bad = _marked(timeline, picks, rating.move, Role.BAD, whole=True)
    if rating.reply:
        places = frozenset(game.answer_places(position, rating.move, rating.reply))
        route = game.usual_route(game.play(position, rating.move), rating.reply)
        # The sign stands where the answer would be clicked, if this board has that place.
        signed = places.intersection(route[-1:]) or places
        yield MarkedMove(Role.ANSWER, signed, route, places)
    yield bad


def _with_figure(hints: Hints, figure: Figure) -> Hints:
    match figure:
        case SafeCounts():
            return replace(hints, grouping=(figure.period, figure.safe_remainder))
        case Parts():
            return replace(hints, parts=tuple(frozenset(part.places) for part in figure.parts))
        case BinaryTable():
            return replace(hints, parts=tuple(map(frozenset, figure.places)))
        case Connection():
            chain, room = frozenset(figure.chain), frozenset(figure.room)
            return replace(hints, guarantee=Guarantee(figure.colour, chain, _letters(figure.pairs), room))
        case Pairing():
            return replace(hints, pairs=_letters(figure.pairs))
        case GrundyStrip(on_counters=True):
            return replace(hints, values=figure.values)
        case GoldenPairs():
            squares = [*figure.pairs, *(pair[::-1] for pair in figure.pairs)]
            return replace(hints, safe=frozenset(map(square_of, squares)))
    return hints


def _letters(pairs: tuple[tuple[str, str], ...]) -> dict[str, str]:
    return {place: letter for letter, pair in pair_letters(pairs) for place in pair}
