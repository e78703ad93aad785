"""What an engine is asked, and how much it may spend on the answer."""

from dataclasses import dataclass, field
from enum import Enum, auto
from random import Random
from typing import NamedTuple

from games.game import Move, Picks
from games.timeline import Timeline


@dataclass(frozen=True)
class Limits:
    """How much an analysis may spend."""

    seconds: float = 2.0
    """Time spent on this analysis alone, without loading or compiling. Zero means the rules only."""
    simulations: int | None = None
    threads: int = 1
    """The most threads that an analyser may use."""
    seed: int | None = None
    every_move: bool = False
    """Whether to rate every legal move, and not only the ones that matter."""
    spare_bytes: int = 0
    """What a solver may take beyond its usual memory."""


class Want(Enum):
    """What an analysis is for, which decides where its effort goes and when it may stop."""

    HINT = auto()
    """The verdict and its reasons, and ratings for the moves that matter."""
    REVIEW = auto()
    """A hint that need rate no more than the best move and the one that was played."""
    GLANCE = auto()
    """A hint from a small search of its own, which learns nothing from earlier ones."""
    ESTIMATE = auto()
    """A hint with the solvers held back, for measuring estimates."""
    LINE = auto()
    """A line of best play."""
    REPLY = auto()
    """A winning move or else a quick try, in a position that is only being looked at."""
    MOVE = auto()
    """One move, as good as can be found."""
    CASUAL_MOVE = auto()
    """One move from a small search of its own, for an opponent that is meant to be beaten."""
    PROOF = auto()
    """The outcome. Estimates are of no use."""
    PROOF_OF_EVERY_MOVE = auto()
    """The outcome of each legal move."""

    @property
    def one_win(self) -> bool:
        """Whether a search may stop at the first move that it proves to win."""
        return self in (Want.LINE, Want.REPLY, Want.MOVE, Want.CASUAL_MOVE, Want.PROOF)

    @property
    def proof_only(self) -> bool:
        """Whether only proofs count, and estimates are of no use."""
        return self in (Want.PROOF, Want.PROOF_OF_EVERY_MOVE)

    @property
    def casual(self) -> bool:
        """Whether the search is meant to be small, and so shares nothing with earlier ones."""
        return self in (Want.GLANCE, Want.CASUAL_MOVE)


class Level(NamedTuple):
    """How far an opponent is held back."""

    simulations: int
    simulations_per_cell: int
    """The budget in a connection game, where it grows with the board."""
    slip_chance: float
    """How often it moves without a proper search."""
    temperature: float
    """With a network: how freely it draws moves from the policy."""
    candidates: int
    """With a network: how many such moves it looks into."""
    looks_in_a_race: int
    """With a network, in Havannah: the simulations for each cell, on a move that is not a slip."""


@dataclass(frozen=True)
class Question:
    """A position to analyse, what the answer is for, and how much it may cost."""

    timeline: Timeline
    want: Want = Want.HINT
    limits: Limits = field(default_factory=Limits)
    picks: Picks = ()
    """A half-entered move to look at more closely."""
    level: Level | None = None

    @property
    def every_move(self) -> bool:
        """Whether the answer must list every legal move."""
        return self.limits.every_move or self.want.proof_only

    @property
    def played(self) -> Move | None:
        """The move that the timeline goes on with, if it does."""
        later_moves = self.timeline.moves[self.timeline.ply :]
        return later_moves[0] if later_moves else None

    def rng(self) -> Random:
        """Return a random generator for this position.

        One seed serves a whole game, so the ply is mixed in: otherwise a level would slip always or never.
        """
        if self.limits.seed is None:
            return Random()
        return Random(f"{self.limits.seed}/{self.timeline.ply}")
