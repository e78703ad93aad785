"""A tournament's rounds and results, and the ranking that follows from them."""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from typing import Self

from games.catalog import create
from games.records.clock import Clock
from tui.remote.standings import Format, Row, System

VERSION = 1


@dataclass
class Pairing:
    first: str
    """Who starts the first game."""
    second: str
    scores: list[float] = field(default_factory=list)
    """The points of `first` in each game that is over."""

    def points(self, player: str) -> float:
        return sum(it if player == self.first else 1 - it for it in self.scores)

    def opponent(self, player: str) -> str:
        return self.second if player == self.first else self.first


@dataclass
class Round:
    pairings: list[Pairing]
    byes: list[str]


@dataclass
class Tournament:
    id: str
    format: Format
    names: dict[str, str] = field(default_factory=dict)
    """Each entrant's, in the order of entry."""
    rounds: list[Round] = field(default_factory=list)
    sitting_out: list[str] = field(default_factory=list)
    over: bool = False

    def pairings(self, player: str) -> Iterator[Pairing]:
        return (it for round in self.rounds for it in round.pairings if player in (it.first, it.second))

    def byes(self, player: str) -> int:
        return sum(self._has_bye(player, round) for round in self.rounds)

    def _has_bye(self, player: str, round: Round) -> bool:
        """A bye does not count in a round that the teacher cut short, when the others could not score."""
        cut_short = self.over and any(len(it.scores) < self.format.games for it in round.pairings)
        return player in round.byes and not cut_short

    def points(self, player: str) -> float:
        """In a round robin everyone has the same byes, so they score nothing."""
        bye = self.format.games * (self.format.system is System.SWISS)
        return sum(it.points(player) for it in self.pairings(player)) + bye * self.byes(player)

    def unplayed(self) -> dict[str, Pairing]:
        """This round's pairings that have a game to play, by that game's table."""
        pairings = self.rounds[-1].pairings if self.rounds and not self.over else []
        return {
            f"{self.id}-{len(self.rounds)}-{board}-{len(it.scores) + 1}": it
            for board, it in enumerate(pairings, 1)
            if len(it.scores) < self.format.games
        }

    def ranking(self) -> list[Row]:
        points = {player: self.points(player) for player in self.names}
        tables = {player: table for table, it in self.unplayed().items() for player in (it.first, it.second)}
        scores = {}
        for player in self.names:
            met = [
                (points[it.opponent(player)], it.points(player)) for it in self.pairings(player) if it.scores
            ]
            buchholz, sonneborn = sum(theirs for theirs, _ in met), sum(theirs * won for theirs, won in met)
            scores[player] = points[player], (buchholz, sonneborn)[self.format.system is not System.SWISS :]
        order = sorted(self.names, key=scores.__getitem__, reverse=True)
        ranks = {scores[player]: rank for rank, player in reversed(list(enumerate(order, 1)))}
        return [
            Row(ranks[scores[it]], it, self.names[it], *scores[it], self._history(it), tables.get(it, ""))
            for it in order
        ]

    def _history(self, player: str) -> tuple[str, ...]:
        def told(round: Round) -> str:
            mine = (it for it in round.pairings if player in (it.first, it.second))
            played = (f"{it.points(player):g}" for it in mine if it.scores)
            return next(played, "bye" if self._has_bye(player, round) else "-")

        return tuple(map(told, self.rounds))

    def stored(self) -> str:
        game, clock, system, games, rounds = self.format
        format = [game.key, game.settings, str(clock), system, games, rounds]
        rest = {"names": self.names, "sitting_out": self.sitting_out, "over": self.over}
        played = [asdict(it) for it in self.rounds]
        return json.dumps({"version": VERSION, "id": self.id, "format": format, "rounds": played, **rest})

    @classmethod
    def restored(cls, text: bytes) -> Self:
        """Raises ValueError, KeyError or TypeError for a file that this version cannot use."""
        stored = json.loads(text)
        if stored["version"] != VERSION:
            raise ValueError("it comes from a newer version")
        key, options, clock, system, games, most_rounds = stored["format"]
        format = Format(create(key, **options), Clock.of(clock), System(system), int(games), int(most_rounds))
        rounds = [Round([Pairing(**each) for each in it["pairings"]], it["byes"]) for it in stored["rounds"]]
        whole = cls(
            stored["id"], format, dict(stored["names"]), rounds, [*stored["sitting_out"]], stored["over"]
        )
        whole.ranking()
        return whole
