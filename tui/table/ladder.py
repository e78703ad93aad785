"""A game's ladder of opponents and boards. A rung that is won without being shown a move earns a star."""

from dataclasses import dataclass
from typing import Self

from games.game import AnyGame
from games.timeline import Timeline
from tui.table.achievements import RUNG_OPPONENTS, Achievements, stars
from tui.table.ending import Ending
from tui.table.help import Step
from tui.table.house import HintMode
from tui.table.policy import Act, Policy, Remark
from tui.table.state import TableState, me_against
from tui.table.table import Table


@dataclass(frozen=True)
class Rung:
    kind: type[AnyGame]
    number: int

    @classmethod
    def next_for(cls, kind: type[AnyGame], achievements: Achievements) -> Self:
        """The lowest without a star, or else the top."""
        won = stars(achievements.done("rung"), kind.key)
        return cls(kind, 1 + [*won[:-1], False].index(False))

    @property
    def game(self) -> AnyGame:
        return (
            self.kind(**self.kind.ladder[self.number - 1]) if self.kind.ladder else self.kind.first_preset()
        )

    @property
    def opponent(self) -> str:
        return RUNG_OPPONENTS[self.number - 1]

    def table(self, achievements: Achievements) -> Table:
        timeline = Timeline.of(self.game)
        state = TableState(timeline, me_against(self.opponent, timeline.to_move))
        return Table(state, policy=LadderPolicy(self, achievements))


def _attempt(rung: Rung, state: TableState) -> str:
    return " ".join([str(rung.number), str(state.me), *state.timeline.moves])


def resumed(state: TableState, achievements: Achievements) -> "LadderPolicy | None":
    """If this is the unaided try at a rung that was last left, it can still earn its star."""
    game = state.timeline.game
    left = achievements.standings("attempt").get(game.key)
    for rung in (Rung(type(game), number) for number in range(1, len(RUNG_OPPONENTS) + 1)):
        same = state.me is not None and (game, state.seats[state.me.other].player) == (
            rung.game,
            rung.opponent,
        )
        if same and state.result is None and left == _attempt(rung, state):
            return LadderPolicy(rung, achievements)
    return None


class LadderPolicy(Policy):
    def __init__(self, rung: Rung, achievements: Achievements) -> None:
        super().__init__(favour_me=True)
        self._rung, self._achievements = rung, achievements
        self._helped = self._earned = False

    def perform(self, act: Act) -> None:
        if act is Act.AGAIN:
            self._helped = self._earned = False
        elif act is Act.SWITCH and not self.table.untouched:
            self.note_help()
        super().perform(act)

    @property
    def has_next_level(self) -> bool:
        return self._rung.number < len(RUNG_OPPONENTS)

    def successor(self, act: Act) -> Table | None:
        return Rung(self._rung.kind, self._rung.number + 1).table(self._achievements)

    def follow(self) -> None:
        state, key = self.table.state, self._rung.kind.key
        if self._helped or self._earned or not state.timeline.moves:
            return
        if state.result is not None and state.result.side is state.me:
            self._earned = True
            self._achievements.mark("rung", f"{key}/{self._rung.number}")
        self._achievements.stand("attempt", key, _attempt(self._rung, state))

    def watch(self) -> None:
        table = self.table
        marked = self.hint_mode is HintMode.FULL and table.state.human_to_move and table.analysis is not None
        if marked or table.helper.help.step >= Step.MOVE or table.turning_point:
            self.note_help()

    def note_help(self) -> None:
        if self.hints_allowed and not self._helped:
            self._helped = True
            self.table.refresh()
            if self.table.state.timeline.moves:
                self._achievements.stand("attempt", self._rung.kind.key, "")

    @property
    def heading(self) -> str:
        return f"{super().heading}: rung {self._rung.number} of {len(RUNG_OPPONENTS)}"

    def note(self) -> list[Remark]:
        lost_star = self._helped and not self._earned and self.table.state.result is None
        return [Remark("No star: a move was shown.", "muted")] if lost_star else []

    def ending(self) -> Ending | None:
        ending = super().ending()
        if ending is None or ending.mood != "won":
            return ending
        if not self._earned:
            return ending._replace(reward="Win without being shown a move, and the star is yours.")
        won = stars(self._achievements.done("rung"), self._rung.kind.key)
        return ending._replace(
            stars=tuple(won), reward="The whole ladder is yours!" if all(won) else "You earn a star."
        )
