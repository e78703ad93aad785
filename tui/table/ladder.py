"""A game's ladder of opponents and boards. A rung that is won without being shown a move earns a star."""

from dataclasses import dataclass
from typing import Self

from games.game import AnyGame
from games.timeline import Timeline
from tui.table.achievements import RUNG_OPPONENTS, Achievements, stars
from tui.table.actions import Act
from tui.table.ending import Ending
from tui.table.narrator import Narrator
from tui.table.policy import NextGame, Policy
from tui.table.state import TableState, me_against
from tui.table.table import Table
from tui.table.view import Remark

RUNGS = len(RUNG_OPPONENTS)


@dataclass(frozen=True)
class Rung:
    kind: type[AnyGame]
    number: int
    """From 1, at the bottom."""

    @classmethod
    def next_for(cls, kind: type[AnyGame], achievements: Achievements) -> Self:
        """Return the lowest rung without a star, or else the top one."""
        won = stars(achievements.done("rung"), kind.key)
        return cls(kind, RUNGS if all(won) else won.index(False) + 1)

    @property
    def game(self) -> AnyGame:
        if not self.kind.ladder:
            return self.kind.first_preset()
        return self.kind(**self.kind.ladder[self.number - 1])

    @property
    def opponent(self) -> str:
        return RUNG_OPPONENTS[self.number - 1]

    def first_state(self) -> TableState:
        timeline = Timeline.of(self.game)
        return TableState(timeline, me_against(self.opponent, timeline.to_move))

    def table(self, achievements: Achievements) -> Table:
        return Table(self.first_state(), policy=LadderPolicy(self, achievements), narrator=LadderNarrator)

    def attempt(self, state: TableState) -> str:
        """Return the text under which a game at this rung is remembered as unaided."""
        return " ".join([str(self.number), str(state.me), *state.timeline.moves])


def resumed_table(state: TableState, achievements: Achievements) -> Table:
    """Return a table for a saved game. The last unaided try at a rung can still earn its star."""
    game = state.timeline.game
    opening = state.timeline.at(0).cut()
    last_attempt = achievements.standings("attempt").get(game.key)
    if state.me is not None and state.result is None:
        opponent = state.seats[state.me.other].player
        for number in range(1, RUNGS + 1):
            rung = Rung(type(game), number)
            if (game, opponent) == (rung.game, rung.opponent) and last_attempt == rung.attempt(state):
                policy = LadderPolicy(rung, achievements)
                return Table(state, policy=policy, narrator=LadderNarrator, opening=opening)
    return Table(state, opening=opening)


class LadderPolicy(Policy):
    def __init__(self, rung: Rung, achievements: Achievements) -> None:
        super().__init__(favour_me=True)
        self.rung = rung
        self.achievements = achievements
        self.was_helped = False
        self.has_earned_star = False

    def play_again(self) -> None:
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
        return self.rung.number < RUNGS

    def next_game(self, act: Act) -> NextGame:
        rung = Rung(self.rung.kind, self.rung.number + 1)
        return NextGame(rung.first_state(), LadderPolicy(rung, self.achievements))

    def on_state_changed(self) -> None:
        state, key = self.state, self.rung.kind.key
        if self.was_helped or self.has_earned_star or not state.timeline.moves:
            return
        if state.result is not None and state.result.side is state.me:
            self.has_earned_star = True
            self.achievements.mark("rung", f"{key}/{self.rung.number}")
        self.achievements.stand("attempt", key, self.rung.attempt(state))

    def on_move_shown(self) -> None:
        if self.hints_allowed and not self.was_helped:
            self.was_helped = True
            if self.state.timeline.moves:
                self.achievements.stand("attempt", self.rung.kind.key, "")


class LadderNarrator(Narrator[LadderPolicy]):
    def heading(self) -> str:
        return f"{super().heading()}: rung {self.policy.rung.number} of {RUNGS}"

    def notes(self) -> list[Remark]:
        if self.policy.was_helped and not self.policy.has_earned_star and self.state.result is None:
            return [*super().notes(), Remark("No star: a move was shown.", "muted")]
        return super().notes()

    def ending(self) -> Ending | None:
        ending = super().ending()
        if ending is None or ending.mood != "won":
            return ending
        if not self.policy.has_earned_star:
            return ending._replace(reward="Win without being shown a move, and the star is yours.")
        won = stars(self.policy.achievements.done("rung"), self.policy.rung.kind.key)
        reward = "The whole ladder is yours!" if all(won) else "You earn a star."
        return ending._replace(stars=tuple(won), reward=reward)
