"""What can be said of any game, from its rules and its analysis alone."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, ClassVar

from ai.analysis import Analysis, Outcome, Stage, winning_moves
from ai.coach.ideas import Idea, Theme
from ai.reasons import Reason, Wording
from games.game import Move, Pick
from games.timeline import Timeline

_MOST_COUNTED = 500
_MOST_LOOKALIKES = 8

CAN_WIN = Wording("can-win", "Whoever moves now can win, but not with just any move.")
SOME_WIN = Wording("some-win", "Whoever moves now can win, however well the other side plays.")
ANY_WINS = Wording("any-wins", "Every move wins from here.")
ALL_ANSWERED = Wording("all-answered", "Whatever is played now, the other side has a winning reply.")
LEVEL = Wording("level", "If both sides play well, neither can win.")
TOO_EARLY = Wording("too-early", "It is not yet known who wins from here.")

WIN_NEARBY = Wording("win-nearby", "A winning move starts at one of the marked places.")
BEST_NEARBY = Wording("best-nearby", "The engine's choice starts at one of the marked places.")
WIN_BY_BUTTON = Wording("best-button", "The best move is not on the board. Look at the button under it.")
HOLD_OUT = Wording("hold-out", "No move wins against best play. Keep the game long, and hope for a slip.")
NOT_ENOUGH = Wording("not-enough", "That is not enough here.")

ENDS_WON = Theme("ends-won", "It wins the game at once.", "Look for a move that wins at once.", wins=True)
ENDS_LOST = Theme("ends-lost", "It ends the game, and loses it.", loses=True)
ENDS_DRAWN = Theme("ends-drawn", "It ends the game in a draw.")
REPLIES = Theme(
    "replies", "It leaves the other side {n} moves to choose from.", singular="It leaves only one reply."
)
MANY_REPLIES = Theme("many-replies", "It leaves the other side over {n} moves to choose from.")


class Coach:
    """Speaks of one position. It never searches, so a screen may call it.

    A game's own coach overrides `own_summary` and `own_ideas`.
    """

    compares_wins: ClassVar[bool] = False
    """Whether its ideas are cheap, and explain some winning moves better than others."""
    most_facts: ClassVar[int] = 2

    def __init__(self, timeline: Timeline, analysis: Analysis) -> None:
        self.timeline = timeline
        self.analysis = analysis
        self.game: Any = timeline.game
        self.position = timeline.position
        self.colour = self.game.colour(self.position, timeline.to_move)
        self.sides = {"colour": self.colour, "other": self.colour.other}
        """The blanks that name the mover and the opponent."""

    def own_summary(self) -> Reason | None:
        """Return one plain sentence on the position that names no move, if there is one to say."""
        return None

    def own_ideas(self, move: Move, after: Any) -> Iterator[Idea]:
        """Yield what a move that does not end the game does, the most telling first."""
        return iter(())

    def area(self, move: Move) -> Iterable[Pick]:
        """Return the places that a nudge towards this move marks."""
        places: list[Pick] = self.game.vicinity(self.position, move)
        return places

    @property
    def is_won(self) -> bool:
        return self.analysis.outcome is Outcome.WIN

    @property
    def is_lost(self) -> bool:
        return self.analysis.outcome is Outcome.LOSS

    def summary(self) -> Reason:
        if own := self.own_summary():
            return own
        if self.is_won:
            return self._summary_of_a_win()
        if self.is_lost:
            return ALL_ANSWERED()
        return TOO_EARLY() if self.analysis.outcome is None else LEVEL()

    def _summary_of_a_win(self) -> Reason:
        if any(rating.outcome is Outcome.LOSS for rating in self.analysis.ratings):
            return CAN_WIN()
        wins = len(winning_moves(self.analysis.ratings))
        moves = self._count_moves(self.position)
        every_move_wins = moves <= _MOST_COUNTED and wins == moves
        return ANY_WINS() if every_move_wins else SOME_WIN()

    def _count_moves(self, position: Any) -> int:
        return len(list(islice(self.game.moves(position), _MOST_COUNTED + 1)))

    def ideas(self, move: Move) -> list[Idea]:
        """Return the few most telling things that a move does. There is always one."""
        after = self.game.play(self.position, move)
        if (result := self.game.winner(after)) is not None:
            if result.side is None:
                return [ENDS_DRAWN()]
            return [ENDS_WON() if result.side is self.timeline.to_move else ENDS_LOST()]
        ideas = []
        for idea in islice(self.own_ideas(move, after), self.most_facts):
            ideas.append(idea)
            if idea.decides:
                break
        if ideas:
            return ideas
        replies = self._count_moves(after)
        return [MANY_REPLIES(n=_MOST_COUNTED) if replies > _MOST_COUNTED else REPLIES(n=replies)]

    def comment(self, move: Move) -> tuple[Reason, ...]:
        """Return the sentences on what a move does."""
        ideas = self.ideas(move)
        facts = tuple(idea.fact() for idea in ideas)
        # What a losing move does may sound good.
        is_refuted = self.analysis.rating(move).outcome is Outcome.LOSS
        return (*facts, NOT_ENOUGH()) if is_refuted and not any(idea.decides for idea in ideas) else facts

    def objection(self, move: Move) -> tuple[Reason, ...]:
        """Return the sentences on a move that is known to be a mistake."""
        return self.comment(move)

    def nudge(self) -> Reason | None:
        """Return the idea of the recommended move without the move, or else where to look for it."""
        if self.is_lost:
            return HOLD_OUT()
        if (move := self.analysis.recommended) is None:
            return None
        if not self.game.vicinity(self.position, move):
            return WIN_BY_BUTTON()
        area = set(self.area(move))
        if idea := self._nudging_idea(move):
            return idea.nudge(area - self._lookalikes(move, idea, area))
        return WIN_NEARBY(area) if self.is_won and self.analysis.best_is_proved else BEST_NEARBY(area)

    def _nudging_idea(self, move: Move) -> Idea | None:
        return next((idea for idea in self.ideas(move) if idea.theme.nudge), None)

    def _lookalikes(self, move: Move, idea: Idea, area: set[Pick]) -> set[Pick]:
        """Return where the losing moves in an area start that the same nudge would describe."""
        if idea.theme.wins or self.analysis.stage is not Stage.SETTLED:
            return set()
        losing = (rating.move for rating in self.analysis.ratings if rating.outcome is Outcome.LOSS)
        nearby = (other for other in islice(losing, _MOST_COUNTED) if self._start(other) in area)
        starts = set()
        for other in islice(nearby, _MOST_LOOKALIKES):
            if any(found.theme.nudge and found.nudge(()) == idea.nudge(()) for found in self.ideas(other)):
                starts.add(self._start(other))
        return starts - {self._start(move)}

    def _start(self, move: Move) -> Pick:
        pick: Pick = self.game.usual_route(self.position, move)[0]
        return pick
