"""Runs a tournament: pairs each round, starts its games, and stores every result before anyone sees it."""

import random
from math import ceil, log2
from pathlib import Path
from time import strftime
from uuid import uuid4

from games.errors import GameError
from games.text import counted
from tui.remote import messages as said
from tui.remote.house_rules import HouseRules
from tui.remote.messages import Notice
from tui.remote.server.game_store import GameStore
from tui.remote.server.pairing import next_round, open_pairs
from tui.remote.server.roster import Member, Roster
from tui.remote.server.shared_game import SharedGame
from tui.remote.server.store import restored, store
from tui.remote.server.tournament import Pairing, Tournament
from tui.remote.standings import Format, Standings, System, in_brief, takes_part

_OVER = "The tournament is over. F6 has the standings."
_WON_BY = "The tournament is over. First place: {names}. F6 has the standings."
_HELD = "The teacher is holding the tournament. Games under way go on, and the next round waits."
_HELD_UP = "The tournament waits for {names}. To end it without them, press F6 and then x."


def latest_tournament(folder: Path) -> Tournament | None:
    """Return the newest tournament that is stored in a hosting folder, if there is one."""
    paths = sorted((folder / "tournaments").glob("*.json"))
    return restored(paths[-1], Tournament.restored) if paths else None


def standings_of(tournament: Tournament) -> Standings:
    """Return a tournament's standings, with no status."""
    rows = tuple(tournament.ranking())
    out = frozenset(tournament.sitting_out)
    return Standings(
        tournament.format,
        rows,
        "",
        tournament.over,
        out,
        held=tournament.held,
        games=tuple(tournament.games()),
    )


class Director:
    """Moves the current tournament on, a little at each `tick`."""

    def __init__(self, folder: Path, rules: HouseRules, roster: Roster, game_store: GameStore) -> None:
        self._folder = folder
        self._rules = rules
        self._roster = roster
        self._game_store = game_store
        self.tournament = latest_tournament(folder)
        self._waiting: dict[str, float] = {}
        """Since when each game, or the next round, has been waited for."""
        self._standings: Standings | None = None
        self._told_of_wait: set[Member] = set()

    def _running(self) -> Tournament:
        if self.tournament is None or self.tournament.over:
            raise GameError("No tournament is running.")
        return self.tournament

    def _store(self, tournament: Tournament) -> bool:
        self._standings = None
        return store(self._folder / "tournaments" / f"{tournament.id}.json", tournament.stored())

    def obey(self, order: said.TournamentOrder) -> None:
        match order:
            case said.BeginTournament(format):
                self.begin(format)
            case said.EndTournament():
                self.end()
            case said.HoldTournament(held):
                self._hold(held)
            case said.CorrectResult():
                self._correct(order)

    def _hold(self, held: bool) -> None:
        tournament = self._running()
        tournament.held = held
        self._store(tournament)
        self._roster.tell_all(Notice(_HELD if held else "The tournament goes on."))

    def _correct(self, order: said.CorrectResult) -> None:
        """Change a finished game's score, also after the tournament. Pairings that are made stay."""
        tournament = self.tournament
        games = {game[:3] for game in tournament.games()} if tournament else set()
        if tournament is None or order[:3] not in games or order.score not in (0, 0.5, 1):
            raise GameError("There is no such result.")
        tournament.rounds[order.round].pairings[order.board].scores[order.number] = float(order.score)
        if not self._store(tournament):
            raise GameError("The server could not save that, so it holds only until a restart.")

    def begin(self, format: Format) -> None:
        if self.tournament is not None and not self.tournament.over:
            raise GameError("A tournament is running. End it first.")
        number = len(list((self._folder / "tournaments").glob("*.json"))) + 1
        self.tournament = Tournament(f"{strftime('%Y%m%d')}-{number:04}-{uuid4().hex[:8]}", format)
        self._waiting.clear()
        self._store(self.tournament)
        text = f"A tournament is about to begin: {format.game.name}, {format.clock}. F6 has the standings."
        self._roster.tell_all(Notice(text, urgent=True))

    def end(self) -> None:
        """End the tournament. Games under way go on, and no longer count."""
        tournament = self._running()
        tournament.over = True
        self._store(tournament)
        winners = [row.name for row in tournament.ranking() if row.rank == 1 and row.points]
        text = _WON_BY.format(names=", ".join(winners[:5])) if winners else _OVER
        self._roster.tell_all(Notice(text, urgent=True))

    def sit_out(self, guest: str) -> None:
        """Take a guest out of the coming rounds, or put them back in."""
        tournament = self._running()
        tournament.sitting_out = sorted({*tournament.sitting_out} ^ {guest})
        self._store(tournament)

    def score(self, table: str, game: SharedGame) -> bool:
        """Count a finished game, and return whether that is safely stored. A second call counts nothing."""
        tournament = self.tournament
        result = game.referee.state.result
        if tournament is None or result is None or not game.event:
            return True
        if pairing := tournament.unplayed().get(table):
            if result.side is None:
                pairing.scores.append(0.5)
            elif game.guests[result.side] == pairing.first:
                pairing.scores.append(1.0)
            else:
                pairing.scores.append(0.0)
        return self._store(tournament)

    def _available(self, tournament: Tournament) -> list[str]:
        """Return the ids of the guests who are here and want to play."""
        return [guest.id for guest in self._roster.here.values() if takes_part(guest, tournament.sitting_out)]

    def _waited(self, what: str, seconds: float) -> bool:
        """Whether this long has passed since `what` was first asked about."""
        now = self._game_store.now()
        return now - self._waiting.setdefault(what, now) >= seconds

    def tick(self) -> list[str]:
        """Start whatever is due, and return the tables at which a game has begun."""
        tournament = self.tournament
        if tournament is None or tournament.over:
            return []
        if not self._roster.here:
            self._waiting.clear()
            return []
        if tournament.held:
            self._waiting.pop("round", None)
        elif not tournament.unplayed():
            self._pair(tournament)
        begun = []
        for table, pairing in tournament.unplayed().items():
            if table in self._game_store.games:
                continue
            is_first_game = not pairing.scores
            if is_first_game or self._waited(table, self._rules.break_seconds):
                self._begin_game(tournament, table, pairing)
                begun.append(table)
        return begun

    def _begin_game(self, tournament: Tournament, table: str, pairing: Pairing) -> None:
        first = pairing.first
        second = pairing.second
        if pairing.scores:
            first, second = second, first
        event = f"Round {len(tournament.rounds)}"
        if tournament.format.games > 1:
            event += f", game {len(pairing.scores) + 1}"
        names = tournament.names[first], tournament.names[second]
        self._game_store.begin(
            table, (first, second), names, tournament.format.game, tournament.format.clock, event
        )

    def _pair(self, tournament: Tournament) -> None:
        """Pair the next round once it is due, or end the tournament if there can be none."""
        format = tournament.format
        players = self._available(tournament)
        if tournament.has_had_its_rounds:
            self.end()
            return
        if awaited := self._awaited(tournament):
            self._waiting.clear()
            self._tell_teachers_of_wait(awaited)
            return
        if len(players) < 2 and not tournament.rounds:
            self._waiting.clear()
            return
        last = tournament.rounds[-1].pairings if tournament.rounds else []
        missing = any(
            player not in self._roster.here for pairing in last for player in (pairing.first, pairing.second)
        )
        if not self._waited("round", self._rules.grace_seconds if missing else self._rules.break_seconds):
            return
        self._waiting.clear()
        self._told_of_wait.clear()
        random.shuffle(players)
        tournament.names |= {player: self._roster.label(player) for player in players}
        if (round := next_round(tournament, players)) is None:
            self.end()
            return
        tournament.format = format._replace(rounds=format.rounds or ceil(log2(len(players))) + 1)
        tournament.rounds.append(round)
        self._store(tournament)
        for player in round.byes:
            self._roster.tell(
                player, Notice(f"You have a bye in round {len(tournament.rounds)}.", urgent=True)
            )

    def _awaited(self, tournament: Tournament) -> tuple[str, ...]:
        """The names of the entrants who are away or sit out, if the next round cannot do without them."""
        if tournament.over or tournament.held or tournament.unplayed() or tournament.has_had_its_rounds:
            return ()
        available = self._available(tournament)
        if open_pairs(tournament, available):
            return ()
        away = [id for id in tournament.names if id not in available and id not in self._roster.removed]
        needed = {player for pair in open_pairs(tournament, [*available, *away]) for player in pair}
        return tuple(tournament.names[player] for player in away if player in needed)

    def _tell_teachers_of_wait(self, awaited: tuple[str, ...]) -> None:
        for member in self._roster.members:
            if member.guest.teacher and member not in self._told_of_wait:
                self._told_of_wait.add(member)
                member.send(Notice(_HELD_UP.format(names=in_brief(awaited)), urgent=True))

    @property
    def has_news(self) -> bool:
        """Whether the standings have changed since they were last asked for."""
        return self.tournament is not None and self._standings is None

    def standings(self) -> Standings | None:
        if (tournament := self.tournament) is None:
            return None
        names = {id: self._roster.label(id, name) for id, name in tournament.names.items()}
        if names != tournament.names:
            tournament.names = names
            self._store(tournament)
        self._standings = self._standings or standings_of(tournament)
        awaited = self._awaited(tournament)
        status = "Waiting for players" if awaited else self._status(tournament)
        return self._standings._replace(status=status, awaited=awaited)

    def _status(self, tournament: Tournament) -> str:
        number = len(tournament.rounds)
        if tournament.over:
            return "Final standings"
        if playing := len(tournament.unplayed()):
            boards = counted(playing, "1 board in play", "{n} boards in play")
            if tournament.format.system is System.SWISS:
                return f"Round {number} of {tournament.format.rounds}: {boards}"
            return f"Round {number}: {boards}"
        if tournament.held:
            return "Held by the teacher"
        if not tournament.has_had_its_rounds and open_pairs(tournament, self._available(tournament)):
            return f"Round {number + 1} is about to begin"
        if not number:
            return "Waiting for players"
        return counted(number, "The round is played", "All {n} rounds are played")
