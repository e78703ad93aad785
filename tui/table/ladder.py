"""A game's ladder of opponents and boards. A level that is won without being shown a move earns a star."""

from dataclasses import dataclass
from typing import Self

from games.game import AnyGame
from games.timeline import Timeline
from tui.table.achievements import LEVEL_OPPONENTS, Achievements, next_level, stars
from tui.table.actions import Act, Cost
from tui.table.ending import Ending
from tui.table.narrator import Narrator
from tui.table.policy import NextGame, Policy
from tui.table.state import TableState, me_against
from tui.table.table import Table
from tui.table.view import Remark

LEVELS = len(LEVEL_OPPONENTS)
_COACHED_LEVELS = 3
_ON_ONE_BOARD = ("random", "easy", "medium", "hard", "best")
"""The opponents of a game that has no boards of its own for its levels."""
_HELPED = "helped "
"""What comes before a remembered attempt in which a move was shown."""


@dataclass(frozen=True)
class LadderLevel:
    kind: type[AnyGame]
    number: int
    """From 1, at the bottom."""

    @classmethod
    def next_for(cls, kind: type[AnyGame], achievements: Achievements) -> Self:
        """Return the lowest level without a star, or else the top one."""
        return cls(kind, next_level(stars(achievements.done("rung"), kind.key)))

    @property
    def game(self) -> AnyGame:
        if not self.kind.ladder:
            return self.kind.first_preset()
        return self.kind(**self.kind.ladder[self.number - 1].settings)

    @property
    def idea(self) -> str:
        return self.kind.ladder[self.number - 1].idea if self.kind.ladder else ""

    @property
    def opponent(self) -> str:
        return (LEVEL_OPPONENTS if self.kind.ladder else _ON_ONE_BOARD)[self.number - 1]

    def has_star(self, achievements: Achievements) -> bool:
        return stars(achievements.done("rung"), self.kind.key)[self.number - 1]

    def first_state(self) -> TableState:
        timeline = Timeline.of(self.game)
        return TableState(timeline, me_against(self.opponent, timeline.to_move))

    def table(self, achievements: Achievements) -> Table:
        return Table(self.first_state(), policy=LadderPolicy(self, achievements), narrator=LadderNarrator)

    def attempt(self, state: TableState) -> str:
        """Return the text under which a game at this level is remembered."""
        return " ".join([str(self.number), str(state.me), *state.timeline.moves])


def resumed_table(state: TableState, achievements: Achievements) -> Table:
    """Return a table for a saved game. The last try at a level goes on as that, with its star if unaided."""
    game = state.timeline.game
    opening = state.timeline.at(0).cut()
    last_attempt = achievements.standings("attempt").get(game.key)
    if state.me is not None and state.result is None:
        opponent = state.seats[state.me.other].player
        for number in range(1, LEVELS + 1):
            level = LadderLevel(type(game), number)
            attempts = level.attempt(state), _HELPED + level.attempt(state)
            if (game, opponent) == (level.game, level.opponent) and last_attempt in attempts:
                policy = LadderPolicy(level, achievements)
                policy.was_helped = last_attempt != level.attempt(state)
                return Table(state, policy=policy, narrator=LadderNarrator, opening=opening)
    return Table(state, opening=opening)


class LadderPolicy(Policy):
    def __init__(self, level: LadderLevel, achievements: Achievements) -> None:
        super().__init__(favour_me=True)
        self.level = level
        self.achievements = achievements
        self.is_a_first_level = level.number <= _COACHED_LEVELS
        self.was_helped = False
        self.has_earned_star = False
        self._had_star = level.has_star(achievements)

    def play_again(self) -> None:
        self._had_star = self.level.has_star(self.achievements)
        self.was_helped = False
        self.has_earned_star = False
        super().play_again()

    def switch_sides(self) -> None:
        """Taking over the computer's moves counts as being shown them."""
        if not self.referee.untouched:
            self.on_move_shown()
        super().switch_sides()

    @property
    def has_next_level(self) -> bool:
        return self.level.number < LEVELS

    def next_game(self, act: Act) -> NextGame:
        level = LadderLevel(self.level.kind, self.level.number + 1)
        return NextGame(level.first_state(), LadderPolicy(level, self.achievements))

    @property
    def cost_of_a_shown_move(self) -> Cost | None:
        is_at_stake = not (self._had_star or self.was_helped) and self.state.result is None
        return Cost.STAR if is_at_stake and self.hints_allowed else None

    @property
    def has_lost_star(self) -> bool:
        return self.was_helped and not (self._had_star or self.has_earned_star)

    def on_state_changed(self) -> None:
        state = self.state
        has_won = state.result is not None and state.result.side is state.me
        if has_won and state.timeline.moves and not (self.was_helped or self.has_earned_star):
            self.has_earned_star = True
            self.achievements.mark("rung", f"{self.level.kind.key}/{self.level.number}")
        self._remember_attempt()

    def on_move_shown(self) -> None:
        if self.hints_allowed and not self.was_helped:
            self.was_helped = True
            self._remember_attempt()

    def _remember_attempt(self) -> None:
        if self.state.timeline.moves:
            attempt = self.level.attempt(self.state)
            self.achievements.stand(
                "attempt", self.level.kind.key, _HELPED + attempt if self.was_helped else attempt
            )


class LadderNarrator(Narrator[LadderPolicy]):
    def heading(self) -> str:
        heading = f"{super().heading()} · level {self.policy.level.number} of {LEVELS}"
        if self.policy.has_lost_star and self.state.result is None:
            return f"{heading} · no star"
        return heading

    def notes(self) -> list[Remark]:
        idea = self.policy.level.idea
        needs_room = self.policy.has_asked or self.policy.adviser.help.pointed is not None
        if idea and self.policy.referee.untouched and self.state.result is None and not needs_room:
            return [Remark(idea, "accent"), *super().notes()]
        return super().notes()

    def ending(self) -> Ending | None:
        ending = super().ending()
        if ending is None or ending.mood != "won":
            return ending
        if not self.policy.has_earned_star:
            return ending._replace(reward="No star this time, since a move was shown.")
        won = stars(self.policy.achievements.done("rung"), self.policy.level.kind.key)
        reward = "The whole ladder is yours!" if all(won) else "You earn a star."
        return ending._replace(stars=tuple(won), reward=reward)
