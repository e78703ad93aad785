"""A tournament's rounds and results, and the ranking that follows from them."""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from typing import NamedTuple, Self

from games.catalog import create
from games.records.clock import Clock
from tui.remote.standings import Format, PlayedGame, Row, System

VERSION = 1


@dataclass
class Pairing:
    """Two players who meet in a round, for one game or two."""

    first: str
    """Who starts the first game."""
    second: str
    scores: list[float] = field(default_factory=list)
    """The points of `first` in each game that is over."""

    def points(self, player: str) -> float:
        return sum(score if player == self.first else 1 - score for score in self.scores)

    def opponent(self, player: str) -> str:
        return self.second if player == self.first else self.first


@dataclass
class Round:
    pairings: list[Pairing]
    byes: list[str]

    def pairing_of(self, player: str) -> Pairing | None:
        return next((pairing for pairing in self.pairings if player in (pairing.first, pairing.second)), None)


class _Meeting(NamedTuple):
    """One round of a player's, as the tie-breaks see it."""

    strength: float
    """The opponent's points, as `Tournament._strength` adjusts them."""
    scored: float


def _sonneborn_berger(meetings: list[_Meeting]) -> float:
    return sum(meeting.strength * meeting.scored for meeting in meetings)


@dataclass
class Tournament:
    """All that is stored of a tournament. Players go by their guest ids."""

    id: str
    format: Format
    names: dict[str, str] = field(default_factory=dict)
    """Each entrant's name, in the order of entry."""
    rounds: list[Round] = field(default_factory=list)
    sitting_out: list[str] = field(default_factory=list)
    over: bool = False
    held: bool = False
    """Whether the teacher keeps the next round from being paired."""

    @property
    def has_had_its_rounds(self) -> bool:
        """Whether a Swiss has paired its last round."""
        return self.format.system is System.SWISS and 0 < self.format.rounds <= len(self.rounds)

    def pairings(self, player: str) -> Iterator[Pairing]:
        return filter(None, (round.pairing_of(player) for round in self.rounds))

    def byes(self, player: str) -> int:
        return sum(1 for round in self.rounds if self._has_bye(player, round))

    def _is_cut_short(self, round: Round) -> bool:
        return self.over and any(len(pairing.scores) < self.format.games for pairing in round.pairings)

    def _has_bye(self, player: str, round: Round) -> bool:
        """Whether the player had a bye that counts. One in a round that was cut short does not."""
        return player in round.byes and not self._is_cut_short(round)

    def points(self, player: str) -> float:
        """Return a player's score. Byes count only in a Swiss: in a round robin all have the same."""
        bye = self.format.games if self.format.system is System.SWISS else 0
        return sum(pairing.points(player) for pairing in self.pairings(player)) + bye * self.byes(player)

    def unplayed(self) -> dict[str, Pairing]:
        """This round's pairings that have a game to play, by that game's table."""
        pairings = self.rounds[-1].pairings if self.rounds and not self.over else []
        return {
            f"{self.id}-{len(self.rounds)}-{board}-{len(pairing.scores) + 1}": pairing
            for board, pairing in enumerate(pairings, 1)
            if len(pairing.scores) < self.format.games
        }

    def ranking(self) -> list[Row]:
        """The entrants by points and then by tie-breaks. Those who are level on all share a rank."""
        tables = {
            player: table
            for table, pairing in self.unplayed().items()
            for player in (pairing.first, pairing.second)
        }
        strengths = {player: self._strength(player) for player in self.names}
        scores = {player: (self.points(player), self._tie_breaks(player, strengths)) for player in self.names}
        ranks: dict[object, int] = {}
        rows = []
        for place, player in enumerate(sorted(self.names, key=scores.__getitem__, reverse=True), 1):
            rank = ranks.setdefault(scores[player], place)
            history = tuple(self._result_in(round, player) for round in self.rounds)
            rows.append(
                Row(rank, player, self.names[player], *scores[player], history, tables.get(player, ""))
            )
        return rows

    def games(self) -> list[PlayedGame]:
        """Every game that has a result, the latest round first."""
        return [
            PlayedGame(at, board, number, self.names[pairing.first], self.names[pairing.second], score)
            for at, round in reversed(list(enumerate(self.rounds)))
            for board, pairing in enumerate(round.pairings)
            for number, score in enumerate(pairing.scores)
        ]

    def _whole_rounds(self) -> list[Round]:
        return [round for round in self.rounds if not self._is_cut_short(round)]

    def _strength(self, player: str) -> float:
        """What a player is worth in their opponents' tie-breaks.

        In a Swiss, each round after they left for good counts as drawn (FIDE C.07, article 16.3).
        """
        strength = self.points(player)
        if self.format.system is System.SWISS:
            for round in reversed(self.rounds):
                if round.pairing_of(player) or player in round.byes:
                    break
                if not self._is_cut_short(round):
                    strength += self.format.games / 2
        return strength

    def _tie_breaks(self, player: str, strengths: dict[str, float]) -> tuple[float, ...]:
        """The figures that `TIE_BREAKS` names for this system."""
        meetings = [
            _Meeting(strengths[pairing.opponent(player)], pairing.points(player))
            for pairing in self.pairings(player)
            if pairing.scores
        ]
        if self.format.system is not System.SWISS:
            return (_sonneborn_berger(meetings),)
        meetings += self._meetings_with_a_dummy(player)
        return sum(meeting.strength for meeting in meetings), _sonneborn_berger(meetings)

    def _meetings_with_a_dummy(self, player: str) -> list[_Meeting]:
        """A meeting for each bye or missed round, as FIDE C.07 has it in article 16.4 (March 2026).

        The dummy has the player's own points, but no more than drawing every round would give.
        """
        rounds = self._whole_rounds()
        dummy = min(self.points(player), len(rounds) * self.format.games / 2)
        return [
            _Meeting(dummy, self.format.games if player in round.byes else 0)
            for round in rounds
            if round.pairing_of(player) is None
        ]

    def _result_in(self, round: Round, player: str) -> str:
        pairing = round.pairing_of(player)
        if pairing and pairing.scores:
            return f"{pairing.points(player):g}"
        return "bye" if self._has_bye(player, round) else "-"

    def stored(self) -> str:
        game, clock, system, games, rounds = self.format
        format = [game.key, game.settings, str(clock), system, games, rounds]
        rest = {"names": self.names, "sitting_out": self.sitting_out, "over": self.over, "held": self.held}
        played = [asdict(round) for round in self.rounds]
        return json.dumps({"version": VERSION, "id": self.id, "format": format, "rounds": played, **rest})

    @classmethod
    def restored(cls, text: bytes) -> Self:
        """Read what `stored` wrote. Raises ValueError, KeyError or TypeError for an unusable file."""
        stored = json.loads(text)
        if stored["version"] != VERSION:
            raise ValueError("it comes from a newer version")
        key, options, clock, system, games, most_rounds = stored["format"]
        format = Format(create(key, **options), Clock.of(clock), System(system), int(games), int(most_rounds))
        rounds = [
            Round([Pairing(**each) for each in round["pairings"]], round["byes"])
            for round in stored["rounds"]
        ]
        tournament = cls(
            stored["id"], format, dict(stored["names"]), rounds, [*stored["sitting_out"]], stored["over"]
        )
        tournament.held = bool(stored.get("held"))
        # Ranking reads every field, so a damaged file fails here and not in the middle of a lesson.
        tournament.ranking()
        return tournament
