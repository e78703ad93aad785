"""From what the search counted to ranked moves, with the swap rule taken into account."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from ai.analysis import Analysis, Outcome, Rating
from ai.figures import HeatMap
from games.connection.connection import SWAP, SWAP_NEXT, SWAP_NOW, ConnectionGame, Stones
from games.game import Move

_COOLEST = 0.1
_SURE = 0.005
"""An estimate stays this far from certainty."""


class Estimate(NamedTuple):
    outcome: Outcome | None
    visits: float
    chance: float | None


class Findings(NamedTuple):
    """What is true of a position if there is no swap rule."""

    outcome: Outcome | None = None
    estimates: Mapping[Move, Estimate] = {}
    """Of every move, except in Nex."""
    solved: Mapping[Move, Outcome] = {}
    first: Move | None = None
    """The solver's choice."""


def heat_map(findings: Findings) -> HeatMap:
    visits = {
        move: it.visits
        for move, it in findings.estimates.items()
        if not (it.outcome or move in findings.solved)
    }
    most = max(visits.values(), default=0) or 1
    heats = ((move, (count / most) ** 0.5) for move, count in visits.items())
    return HeatMap(tuple(sorted((it for it in heats if it[1] >= _COOLEST), key=lambda it: -it[1])))


def verdict(game: ConnectionGame, position: Stones, findings: Findings) -> Analysis:
    outcome, tallies, solved, first = findings
    if not tallies:
        return Analysis()
    blocks = game.graph.named(game.threats(position, game.colour(position, position.to_move.other)))
    own_wins = game.graph.named(game.threats(position, game.colour(position, position.to_move)))

    def promise(move: Move) -> tuple[bool, bool, bool, float, float]:
        cells, tally = move.split(","), tallies[move]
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
    ratings = _best_first(ratings)
    if position.swap_in == SWAP_NOW:
        ratings, outcome = _with_swap(ratings, outcome)
    chance = (
        0.5 if ratings[0].outcome is Outcome.DRAW else next((it.chance for it in ratings if it.chance), None)
    )
    return Analysis(outcome, None if outcome else chance, tuple(ratings))


def _rating(move: Move, outcome: Outcome | None, tally: Estimate) -> Rating:
    return Rating(
        move, outcome, None if outcome or tally.chance is None else min(max(tally.chance, _SURE), 1 - _SURE)
    )


def _best_first(ratings: list[Rating]) -> list[Rating]:
    wins, draws, losses, estimates = (
        [rating for rating in ratings if rating.outcome is outcome]
        for outcome in (Outcome.WIN, Outcome.DRAW, Outcome.LOSS, None)
    )
    hopeful = estimates and (estimates[0].chance or 0) > 0.5
    return [*wins, *(estimates + draws if hopeful else draws + estimates), *losses]


def _open_to_swap(game: ConnectionGame, position: Stones, rating: Rating) -> Rating:
    """The opponent takes whichever side of an opening is the better."""
    if rating.chance is not None:
        return replace(rating, chance=min(rating.chance, 1 - rating.chance))
    if rating.outcome is Outcome.WIN and game.play(position, rating.move).result is None:
        return Rating(rating.move, Outcome.LOSS)
    return rating


def _best_outcome(ratings: list[Rating]) -> Outcome | None:
    """Only Nex leaves moves unlisted, and comes here only for openings, all of which the swap defeats."""
    outcomes = {rating.outcome for rating in ratings}
    if Outcome.WIN in outcomes:
        return Outcome.WIN
    if None in outcomes:
        return None
    return Outcome.DRAW if Outcome.DRAW in outcomes else Outcome.LOSS


def _with_swap(ratings: list[Rating], outcome: Outcome | None) -> tuple[list[Rating], Outcome | None]:
    """A swap hands the opponent this very position, so it is as good as the best other move is bad."""
    if outcome is Outcome.LOSS:
        return [Rating(SWAP, Outcome.WIN), *ratings], Outcome.WIN
    if outcome is not None:
        return _best_first([*ratings, Rating(SWAP, outcome.opposite)]), outcome
    swap = Rating(SWAP, chance=1 - (ratings[0].chance or 0.5))
    better = (
        place
        for place, rating in enumerate(ratings)
        if rating.outcome is Outcome.LOSS or (rating.chance or 0.5) < (swap.chance or 0)
    )
    place = next(better, len(ratings))
    return [*ratings[:place], swap, *ratings[place:]], None
