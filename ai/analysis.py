"""What the engine knows about a position, and how it knows.

An `outcome` is always proved. A `chance` is always an estimate, and never stands beside an outcome.
"""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Literal

from ai.figures import Figure
from ai.reasons import Reason
from games.game import AnyGame, Move, Result, Side

OutcomeClass = Literal["L", "R", "N", "P"]
"""Who wins a position whoever moves: Left (the first side), Right, the next player or the previous one."""


class Outcome(StrEnum):
    WIN = "win"
    LOSS = "loss"
    DRAW = "draw"

    @property
    def opposite(self) -> "Outcome":
        return _OPPOSITE[self]


def outcome_for(side: Side, result: Result) -> Outcome:
    return Outcome.DRAW if result.side is None else Outcome.WIN if result.side is side else Outcome.LOSS


_OPPOSITE = {Outcome.WIN: Outcome.LOSS, Outcome.LOSS: Outcome.WIN, Outcome.DRAW: Outcome.DRAW}


def class_from_outcome(game: AnyGame, outcome: Outcome | None) -> OutcomeClass | None:
    """The class that the mover's outcome proves by itself, which it does only in an impartial game."""
    if game.impartial and outcome is Outcome.WIN:
        return "N"
    if game.impartial and outcome is Outcome.LOSS:
        return "P"
    return None


class Stage(StrEnum):
    PREPARING = "preparing"
    """Compiled code is being loaded, or built for the first time."""
    SEARCHING = "searching"
    SETTLED = "settled"


@dataclass(frozen=True)
class Rating:
    """A move, judged for the player who makes it."""

    move: Move
    outcome: Outcome | None = None
    chance: float | None = None
    reply: Move | None = None
    """An answer that is proved to win, to a move that loses."""


@dataclass(frozen=True)
class Census:
    """A table of every position that can follow."""

    positions: int
    safe: int | None
    """None until the table is finished."""


@dataclass(frozen=True)
class Analysis:
    """A position, judged for the player to move."""

    outcome: Outcome | None = None
    chance: float | None = None
    ratings: tuple[Rating, ...] = ()
    """Best first. Where moves are very many, some are left out."""
    reasons: tuple[Reason, ...] = ()
    """Whole sentences that say why, without naming a winning move and without saying "you"."""
    advice: tuple[str, ...] = ()
    """Whole sentences that say what to play. A hint shows them only on request."""
    nudge: Reason | None = None
    """Where to look for the move."""
    line: tuple[Move, ...] = ()
    """Best play from here, as far as it was followed."""
    ranked: bool = True
    """False where nothing is known to set the unproved moves apart."""
    figures: tuple[Figure, ...] = ()
    stage: Stage = Stage.SETTLED
    examined: int = 0
    """How many positions were looked at, or games simulated."""
    census: Census | None = None
    by_pick: bool = False
    """Whether asking again with a half-entered move would tell more."""
    outcome_class: OutcomeClass | None = None
    """The textbooks' letter. In a partizan game it is None unless both sides' outcomes are proved."""

    @property
    def whoever_moves(self) -> Side | None:
        """The side that is proved to win no matter whose turn it is."""
        if self.outcome_class == "L":
            return Side.FIRST
        if self.outcome_class == "R":
            return Side.SECOND
        return None

    @property
    def best(self) -> Move | None:
        return self.ratings[0].move if self.ratings else None

    @property
    def best_is_proved(self) -> bool:
        """A position can be proved won with no move known to win it."""
        return (
            self.outcome is not None
            and self.best is not None
            and self.rating(self.best).outcome is self.outcome
        )

    def classified(self, game: AnyGame) -> "Analysis":
        """The same analysis with its class filled in, if the outcome alone proves that."""
        return replace(self, outcome_class=self.outcome_class or class_from_outcome(game, self.outcome))

    def shown_figures(self, *, with_moves: bool) -> list[Figure]:
        return [figure for figure in self.figures if figure.is_shown(with_moves=with_moves)]

    def rating(self, move: Move) -> Rating:
        lost = Outcome.LOSS if self.outcome is Outcome.LOSS else None
        return next((rating for rating in self.ratings if rating.move == move), Rating(move, lost))


@dataclass(frozen=True)
class Decision:
    """A player's move, and what went into it."""

    move: Move
    remark: str = ""
    examined: int = 0
    seconds: float = 0
    outcome: Outcome | None = None
