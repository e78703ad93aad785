"""What the engine knows about a position, and how it knows.

An `outcome` is always proved. A `chance` is always an estimate, and never stands beside an outcome.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Literal

from ai.figures import Figure
from ai.reasons import Reason
from games.display import displayed
from games.game import AnyGame, Move, Result, Side
from games.timeline import Timeline

OutcomeClass = Literal["L", "R", "N", "P"]
"""Who wins a position whoever moves: Left (the first side), Right, the next player or the previous one."""


class Outcome(StrEnum):
    """How a game ends for one player, with best play by both."""

    WIN = "win"
    LOSS = "loss"
    DRAW = "draw"

    @property
    def opposite(self) -> "Outcome":
        return _OPPOSITE[self]


def outcome_for(side: Side, result: Result) -> Outcome:
    """Return a finished game's result as one side sees it."""
    if result.side is None:
        return Outcome.DRAW
    return Outcome.WIN if result.side is side else Outcome.LOSS


def rank_of(outcome: Outcome | None) -> int:
    """Return a key that sorts wins first and losses last. A draw ranks with what is not proved."""
    if outcome is Outcome.WIN:
        return 0
    return 2 if outcome is Outcome.LOSS else 1


_PROVED = {
    Outcome.WIN: "Proved: the player to move wins.",
    Outcome.LOSS: "Proved: the player to move loses.",
    Outcome.DRAW: "Proved: best play is a draw.",
}
_OPPOSITE = {Outcome.WIN: Outcome.LOSS, Outcome.LOSS: Outcome.WIN, Outcome.DRAW: Outcome.DRAW}


def class_from_outcome(game: AnyGame, outcome: Outcome | None) -> OutcomeClass | None:
    """The class that the mover's outcome proves by itself, which it does only in an impartial game."""
    if game.impartial and outcome is Outcome.WIN:
        return "N"
    if game.impartial and outcome is Outcome.LOSS:
        return "P"
    return None


class Stage(StrEnum):
    """How far an analysis has come."""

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


def winning_moves(ratings: Iterable[Rating]) -> list[Move]:
    """Return the moves that are proved to win."""
    return [rating.move for rating in ratings if rating.outcome is Outcome.WIN]


def best_first(ratings: list[Rating]) -> list[Rating]:
    """Group ratings as wins, then draws and estimates, and then losses. Each group keeps its order.

    The estimates go before the draws if the first of them is better than even.
    """
    wins, draws, losses, estimates = (
        [rating for rating in ratings if rating.outcome is outcome]
        for outcome in (Outcome.WIN, Outcome.DRAW, Outcome.LOSS, None)
    )
    if estimates and (estimates[0].chance or 0) > 0.5:
        return wins + estimates + draws + losses
    return wins + draws + estimates + losses


@dataclass(frozen=True)
class Census:
    """The size of a table of every position that can follow, and how many of them are safe."""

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
    summary: Reason | None = None
    """One plain sentence on the position, which names no move and uses no term of the theory."""
    why: tuple[Reason, ...] = ()
    """What the recommended move does, in sentences that follow its `advice`."""
    reasons: tuple[Reason, ...] = ()
    """Whole sentences that say why, without naming a winning move and without saying "you"."""
    advice: tuple[str, ...] = ()
    """Whole sentences that say what to play. A hint shows them only on request."""
    nudge: Reason | None = None
    """The idea of the move without the move, and where to look for it."""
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
    timeline: Timeline | None = field(default=None, compare=False)
    """The position, which `analyse` adds so that a notebook can draw it."""

    def __repr__(self) -> str:
        if self.outcome is not None:
            verdict = _PROVED[self.outcome]
        elif self.chance is not None:
            verdict = f"Estimate, not proof: the player to move has a chance of {self.chance:.0%}."
        else:
            verdict = "Who wins is not known."
        best = "" if self.recommended is None else " ".join([f"Best move: {self.recommended}.", *self.why])
        return "\n".join(filter(None, [verdict, self.summary, best]))

    def _repr_svg_(self) -> str | None:
        return None if self.timeline is None else displayed("analysis_picture", self.timeline, self)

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
        """The move that is rated highest, or None if none is rated."""
        return self.ratings[0].move if self.ratings else None

    @property
    def best_is_proved(self) -> bool:
        """Whether `best` is proved to keep the outcome. A win can be proved with no move known."""
        return (
            self.outcome is not None
            and self.best is not None
            and self.rating(self.best).outcome is self.outcome
        )

    @property
    def recommended(self) -> Move | None:
        """The best move, unless every move loses or nothing is known to set it apart."""
        if self.outcome is Outcome.LOSS or not (self.best_is_proved or self.ranked):
            return None
        return self.best

    def classified(self, game: AnyGame) -> "Analysis":
        """The same analysis with its class filled in, if the outcome alone proves that."""
        return replace(self, outcome_class=self.outcome_class or class_from_outcome(game, self.outcome))

    def shown_figures(self, *, with_moves: bool) -> list[Figure]:
        """Return the figures to draw. Without `with_moves`, none that gives a move away."""
        return [figure for figure in self.figures if figure.is_shown(with_moves=with_moves)]

    def rating(self, move: Move) -> Rating:
        """Return what is known of a move, also of one that `ratings` leaves out."""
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
