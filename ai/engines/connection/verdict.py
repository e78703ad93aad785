"""From what the search counted to ranked moves, with the swap rule taken into account."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from ai.analysis import Analysis, Outcome, Rating, best_first
from ai.figures import HeatMap
from games.connection.connection import SWAP, SWAP_NEXT, SWAP_NOW, ConnectionGame, Stones
from games.game import Move

_COOLEST = 0.1


class Estimate(NamedTuple):
    """What a search has of one move. `visits` only ranks the moves, and need not be a count."""

    outcome: Outcome | None
    visits: float
    chance: float | None


class Findings(NamedTuple):
    """What the searches have found of a position, as if there were no swap rule."""

    outcome: Outcome | None = None
    estimates: Mapping[Move, Estimate] = {}
    """Every move has one, except in Nex."""
    solved: Mapping[Move, Outcome] = {}
    """The moves that the solver has proved."""
    first: Move | None = None
    """The solver's choice."""


def heat_map(findings: Findings) -> HeatMap:
    """Return how much search each unproved move has had, beside the one that has had most."""
    visits = {
        move: estimate.visits
        for move, estimate in findings.estimates.items()
        if not (estimate.outcome or move in findings.solved)
    }
    most = max(visits.values(), default=0) or 1
    heats = {move: (count / most) ** 0.5 for move, count in visits.items()}
    hottest_first = sorted(heats, key=heats.__getitem__, reverse=True)
    return HeatMap(tuple((move, heats[move]) for move in hottest_first if heats[move] >= _COOLEST))


def verdict(game: ConnectionGame, position: Stones, findings: Findings) -> Analysis:
    """Return the outcome or the chance, and the moves in order of merit."""
    outcome, tallies, solved, first = findings
    if not tallies:
        return Analysis()
    blocks = game.graph.named(game.threats(position, game.colour(position, position.to_move.other)))
    own_wins = game.graph.named(game.threats(position, game.colour(position, position.to_move)))

    def promise(move: Move) -> tuple[bool, bool, bool, float, float]:
        cells = move.split(",")
        tally = tallies[move]
        blocking = any(cell in blocks for cell in cells)
        return cells[0] in own_wins, move == first, blocking, tally.visits, tally.chance or 0

    ranked = sorted(tallies, key=promise, reverse=True)
    ratings = [_rating(move, solved.get(move) or tallies[move].outcome, tallies[move]) for move in ranked]
    if solved:
        ratings += [Rating(move, proved) for move, proved in solved.items() if move not in tallies]
        outcome = outcome or _best_outcome(ratings)
    if position.swap_in == SWAP_NEXT:
        ratings = [_open_to_swap(game, position, rating) for rating in ratings]
        outcome = _best_outcome(ratings)
    ratings = best_first(ratings)
    if position.swap_in == SWAP_NOW:
        ratings, outcome = _with_swap(ratings, outcome)
    chance = (
        0.5
        if ratings[0].outcome is Outcome.DRAW
        else next((rating.chance for rating in ratings if rating.chance), None)
    )
    return Analysis(outcome, None if outcome else chance, tuple(ratings))


def _rating(move: Move, outcome: Outcome | None, tally: Estimate) -> Rating:
    if outcome or tally.chance is None:
        return Rating(move, outcome)
    return Rating(move, chance=tally.chance)


def _open_to_swap(game: ConnectionGame, position: Stones, rating: Rating) -> Rating:
    """Rate an opening again, given that the opponent takes whichever side of it is the better."""
    if rating.chance is not None:
        return replace(rating, chance=min(rating.chance, 1 - rating.chance))
    if rating.outcome is Outcome.WIN and game.play(position, rating.move).result is None:
        return Rating(rating.move, Outcome.LOSS)
    return rating


def _best_outcome(ratings: list[Rating]) -> Outcome | None:
    """Return the outcome that the ratings prove, taking them to be of every move.

    Only Nex leaves moves unlisted, and it comes here only for openings, all of which the swap defeats.
    """
    outcomes = {rating.outcome for rating in ratings}
    if Outcome.WIN in outcomes:
        return Outcome.WIN
    if None in outcomes:
        return None
    return Outcome.DRAW if Outcome.DRAW in outcomes else Outcome.LOSS


def _with_swap(ratings: list[Rating], outcome: Outcome | None) -> tuple[list[Rating], Outcome | None]:
    """Add the swap to the ratings, and return them with the outcome that it leads to.

    A swap hands the opponent this very position, so it is as good as the best other move is bad.
    """
    if outcome is Outcome.LOSS:
        return [Rating(SWAP, Outcome.WIN), *ratings], Outcome.WIN
    if outcome is not None:
        return best_first([*ratings, Rating(SWAP, outcome.opposite)]), outcome
    swap = Rating(SWAP, chance=1 - (ratings[0].chance or 0.5))
    better = (
        place
        for place, rating in enumerate(ratings)
        if rating.outcome is Outcome.LOSS or (rating.chance or 0.5) < (swap.chance or 0)
    )
    place = next(better, len(ratings))
    return [*ratings[:place], swap, *ratings[place:]], None
