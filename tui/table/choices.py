"""The choices made on the setup screen."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, Self

from ai.outside.names import Outside, plays
from ai.players import PLAYERS
from games.game import AnyGame, Side
from games.records.clock import Clock
from games.timeline import Timeline
from tui.table.policy import Policy
from tui.table.state import HUMAN, Seat, TableState
from tui.table.table import Table

WHO = (HUMAN, *PLAYERS)


def describe(player: str, game: AnyGame) -> str:
    return (
        f"Your own engine: {player.command}"
        if isinstance(player, Outside)
        else PLAYERS[player].describe(game)
    )


class Starter(StrEnum):
    ONE = "one"
    TWO = "two"
    RANDOM = "random"
    FAVOUR_ME = "favour-me"
    """The person gets whichever side is proved to win, or else starts."""


@dataclass(frozen=True)
class Setup:
    game: AnyGame
    players: tuple[str, str] = (HUMAN, "easy")
    starter: Starter = Starter.FAVOUR_ME
    clock: Clock | None = None

    @classmethod
    def recalled(cls, game: type[AnyGame], stored: Any, outside: Mapping[str, str] | None = None) -> Self:
        """The last choices for a game, or a newcomer's if there are none that still make sense."""
        try:
            chosen = game(**stored["options"])
            known = {name: name for name in WHO} | dict(outside if outside and plays(chosen) else {})
            one, two = (known[player] for player in stored["players"])
            clock = Clock.of(stored["clock"]) if stored.get("clock") else None
            return cls(chosen, (one, two), Starter(stored["starter"]), clock)
        except (TypeError, KeyError, ValueError):
            return cls(game.first_preset())

    def turned(self) -> Self:
        """The same, with the players listed the other way round."""
        starter = {Starter.ONE: Starter.TWO, Starter.TWO: Starter.ONE}.get(self.starter, self.starter)
        return replace(self, players=self.players[::-1], starter=starter)

    def stored(self) -> dict[str, Any]:
        choices = {
            "options": self.game.settings,
            "players": list(self.players),
            "starter": self.starter.value,
        }
        return choices | ({"clock": str(self.clock)} if self.clock else {})

    def table(self, *, starter_loses: bool = False) -> Table:
        timeline = Timeline.of(self.game)
        one, two = map(Seat, self.players)
        two_starts = self.starter is Starter.TWO
        if self.starter is Starter.FAVOUR_ME:
            two_starts = two.human != starter_loses
        seats = (two, one) if two_starts == (timeline.to_move is Side.FIRST) else (one, two)
        policy = Policy(favour_me=self.starter is Starter.FAVOUR_ME)
        return Table(
            TableState(timeline, seats, clock=self.clock), policy=policy, toss=self.starter is Starter.RANDOM
        )
