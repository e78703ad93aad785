"""What a position must be like to count as easy, medium or hard."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from ai.core.slices import Work
from ai.engines.puzzles.kit import PuzzleKit
from ai.engines.puzzles.prover import Prover
from ai.engines.registry import analyser_of
from games.game import AnyGame, Move


@dataclass(frozen=True)
class Standard:
    """The conditions for one difficulty: how many of the moves win, and which must not."""

    least_share: Fraction
    """The least share of the legal moves that must win."""
    most_share: Fraction
    obvious_fail: bool = False
    natural_fail: bool = False

    def must_fail(self, kit: PuzzleKit, game: AnyGame, position: Any) -> set[Move]:
        """Return the moves that must not win, if the position is to be hard enough."""
        moves = kit.obvious_moves(game, position) if self.obvious_fail else set()
        return moves | kit.natural_moves(game, position) if self.natural_fail else moves

    def is_met(self, kit: PuzzleKit, prover: Prover, position: Any) -> Work[bool]:
        """Whether a position makes a puzzle of this standard. It proves moves until that is clear."""
        game = prover.game
        moves = list(game.moves(position))
        if len(moves) < kit.fewest_moves or len(moves) * self.most_share < 1:
            return False
        too_quick = self.obvious_fail or not kit.allows_win_in_one
        if too_quick and (yield from analyser_of(game).win_in_one(game, position)):
            return False
        must_fail = self.must_fail(kit, game, position)
        wins = 0
        yield
        if must_fail.issuperset(moves):
            return False
        # The moves that must fail come first, since they rule out most positions.
        for move in sorted(moves, key=lambda move: move not in must_fail):
            if (yield from prover.move_wins(position, move)):
                wins += 1
                if move in must_fail or wins > len(moves) * self.most_share:
                    return False
            yield
        return wins > 0 and wins >= len(moves) * self.least_share


STANDARDS = {
    "easy": Standard(Fraction(1, 5), Fraction(1, 2)),
    "medium": Standard(Fraction(0), Fraction(1, 5), obvious_fail=True),
    "hard": Standard(Fraction(0), Fraction(1, 9), obvious_fail=True, natural_fail=True),
}
ANY_WIN = Standard(Fraction(0), Fraction(9, 10))
DIFFICULTIES = tuple(STANDARDS)
