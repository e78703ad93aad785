"""The moments at which the coach speaks up: a win thrown away, a slip by the computer, an only move found."""

from dataclasses import dataclass
from itertools import islice

from ai.analysis import Analysis, Outcome, Stage, winning_moves
from games.game import Move
from games.timeline import Timeline
from tui.table.state import TableState

_CLEAR_LEAD = 0.75
_LEAST_EXAMINED = 500
"""An estimate from a smaller search is too rough to accuse anyone with."""


@dataclass(frozen=True)
class Objection:
    """A move that the player has just made, and may want back."""

    before: Timeline
    earlier: Analysis
    """The analysis of the position before the move."""
    move: Move
    outcome: Outcome | None
    """What the move is proved to lead to for the player. Without it, the objection is an estimate."""


class Coaching:
    """Follows one person's game against the computer. It uses the hints' analyses, and asks for none."""

    def __init__(self) -> None:
        self.objection: Objection | None = None
        self.found_only_move = False
        self.computer_slipped = False
        self._suspect: Objection | None = None
        """The player's last move, while the analysis of the next position may still show it up."""
        self._was_lost = False
        """Whether the player was proved lost when the computer last had the move."""

    @property
    def is_watching(self) -> bool:
        """Whether a proper analysis of the computer's position could tell the player something."""
        return self.objection is not None or self._suspect is not None

    def follow(
        self, before: Timeline, state: TableState, earlier: Analysis | None, *, was_shown: bool
    ) -> None:
        """Note a new position. `earlier` is of the last one, in which a good move may have been shown."""
        timeline = state.timeline
        self.drop_objection()
        self.computer_slipped = False
        is_next = timeline.ply == before.ply + 1 and timeline.played[:-1] == before.played
        if not is_next or state.result is not None:
            self.found_only_move = self._was_lost = False
        elif before.to_move is state.me:
            self._judge(before, earlier or Analysis(), timeline.played[-1], was_shown=was_shown)

    def _judge(self, before: Timeline, earlier: Analysis, move: Move, *, was_shown: bool) -> None:
        rating = earlier.rating(move)
        self._was_lost = rating.outcome is Outcome.LOSS
        self.found_only_move = not was_shown and _is_only_win(before, earlier, move)
        if rating.outcome is Outcome.WIN or move == earlier.best or not _is_well_ahead(earlier):
            return
        if rating.outcome is not None:
            self.objection = Objection(before, earlier, move, rating.outcome)
        else:
            self._suspect = Objection(before, earlier, move, None)

    def consider(self, state: TableState, analysis: Analysis | None) -> None:
        """Take in what is known of the position in play."""
        if analysis is None:
            return
        if state.human_to_move:
            self.computer_slipped = self._was_lost and analysis.outcome is Outcome.WIN
            return
        self._was_lost = self._was_lost or analysis.outcome is Outcome.WIN
        if (suspect := self._suspect) is None:
            return
        if analysis.outcome is Outcome.WIN:
            self.objection = Objection(suspect.before, suspect.earlier, suspect.move, Outcome.LOSS)
        else:
            # The earlier search must have thought little of the move too, if it looked at it.
            chance = suspect.earlier.rating(suspect.move).chance
            is_spoilt = _is_well_ahead(analysis) and (chance is None or chance < 0.5)
            # An objection stands until the player answers it, unless it is disproved.
            if is_spoilt or analysis.outcome is not None:
                self.objection = suspect if is_spoilt else None

    def drop_objection(self) -> None:
        self.objection = self._suspect = None


def _is_well_ahead(analysis: Analysis) -> bool:
    """Whether the player to move is proved to win, or leads clearly by a search of some length."""
    if analysis.chance is None:
        return analysis.outcome is Outcome.WIN
    is_weighty = analysis.stage is Stage.SETTLED or analysis.examined >= _LEAST_EXAMINED
    return is_weighty and analysis.chance >= _CLEAR_LEAD


def _is_only_win(before: Timeline, earlier: Analysis, move: Move) -> bool:
    """Whether a move is proved to win, and each of several others is proved not to."""
    proved = sum(rating.outcome is not None for rating in earlier.ratings)
    if winning_moves(earlier.ratings) != [move] or proved < 3:
        return False
    return len(list(islice(before.game.moves(before.position), proved + 1))) == proved
