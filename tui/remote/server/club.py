"""The lobby and the games between guests. Every move is judged here, whatever a guest's app may send."""

import logging
import random
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

from games.errors import GameError
from games.game import Side
from games.timeline import Timeline
from tui.remote.guests import Guest, GuestBook
from tui.remote.house_rules import HouseRules
from tui.remote.messages import Ask, Listing, Lobby, Notice, Offer, Play, SharedView, Wish
from tui.remote.server.shared_game import SharedGame
from tui.storage.folders import write_whole
from tui.storage.home import Home
from tui.table.records import record_of
from tui.table.referee import Referee
from tui.table.state import Seat, TableState

log = logging.getLogger("combi-tui")


@dataclass(eq=False)
class Member:
    """One connected app. A guest may have several."""

    guest: Guest
    send: Callable[[object], None]
    watching: str | None = None
    told: Lobby | None = None


class Club:
    def __init__(self, folder: Path, rules: HouseRules) -> None:
        self._folder, self._book, self._rules = folder / "tables", GuestBook(folder), rules
        self._members: list[Member] = []
        self._offers: dict[str, tuple[Member, Offer]] = {}
        self._games: dict[str, SharedGame] = {}
        for path in sorted(self._folder.glob("*.json")):
            try:
                self._games[path.stem] = SharedGame.restored(path.read_bytes())
            except (OSError, ValueError, KeyError, TypeError) as error:
                log.warning("%s is left as it is, because it cannot be opened: %s", path, error)
            else:
                self._keep(path.stem)

    def arrive(self, member: Member) -> None:
        self._members.append(member)
        self._publish()

    def depart(self, member: Member) -> None:
        self._members.remove(member)
        self._offers = {id: offer for id, offer in self._offers.items() if offer[0] is not member}
        self._publish(member.watching)

    def expects(self, guest: Guest) -> bool:
        """Whether the guest is connected, or has a game to come back to."""
        here = any(member.guest.id == guest.id for member in self._members)
        return here or any(guest.id in game.guests for game in self._games.values())

    def hear(self, member: Member, message: Offer | Ask | Play) -> None:
        table = None if isinstance(message, Offer) else message.table
        try:
            match message:
                case Offer():
                    self._check_room(member.guest)
                    self._offers[uuid4().hex] = member, message
                case Ask(_, Wish.LEAVE):
                    member.watching = None if member.watching == table else member.watching
                case Ask(id, Wish.WITHDRAW):
                    if id in self._offers and self._offers[id][0].guest.id == member.guest.id:
                        del self._offers[id]
                case Ask(id, Wish.JOIN):
                    self._join(member, id)
                case Ask(id, wish):
                    self._game(id).grant(member.guest.id, wish)
                    self._keep(id)
                case Play(id, ply, move):
                    self._game(id).play(member.guest.id, ply, move)
                    self._keep(id)
        except GameError as error:
            member.send(Notice(str(error)))
        self._publish(table)

    def _game(self, id: str) -> SharedGame:
        if id not in self._games:
            raise GameError("That game is no longer on.")
        return self._games[id]

    def _check_room(self, guest: Guest) -> None:
        offers = sum(host.guest.id == guest.id for host, _ in self._offers.values())
        playing = sum(guest.id in it.guests and it.table.state.result is None for it in self._games.values())
        if offers + playing >= self._rules.shared_games:
            raise GameError(f"Sorry, you may have {self._rules.shared_games} offers and games at once.")

    def _join(self, member: Member, id: str) -> None:
        if id in self._offers:
            host, offer = self._offers[id]
            if host.guest.id == member.guest.id:
                raise GameError("That is your own offer. Wait for someone to join it.")
            self._check_room(member.guest)
            del self._offers[id]
            side = random.choice(list(Side)) if offer.side is None else offer.side
            first, second = (host.guest, member.guest) if side is Side.FIRST else (member.guest, host.guest)
            state = TableState(Timeline.of(offer.game), (Seat(name=first.name), Seat(name=second.name)))
            self._games[id] = SharedGame((first.id, second.id), Referee(state))
            self._keep(id)
            if host.watching is None:
                host.watching = id
            else:
                host.send(Notice(f"{member.guest.name} has joined your game. It is waiting in the lobby."))
        self._game(id)
        member.watching = id

    def _keep(self, id: str) -> None:
        """Store a game before anyone is shown it: in both libraries once it is over, and till then here."""
        game, path = self._games[id], self._folder / f"{id}.json"
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            write_whole(path, game.stored())
            if game.table.state.result is not None and all([self._shelve(id, game, side) for side in Side]):  # noqa: C419
                path.unlink()
        except OSError as error:
            log.warning("A game cannot be saved in %s: %s.", self._folder, error.strerror)

    def _shelve(self, id: str, game: SharedGame, side: Side) -> bool:
        home = Home(self._book.folder(game.guests[side]))
        kept = home.library.keep_shared(id, record_of(game.table.state), side)
        home.database.close()
        for notice in home.notices:
            log.warning("%s", notice)
        return kept

    def _publish(self, table: str | None = None) -> None:
        if table is not None and (game := self._games.get(table)):
            watchers = [member for member in self._members if member.watching == table]
            absent = frozenset(Side) - {game.side_of(member.guest.id) for member in watchers}
            for member in watchers:
                side, hints = game.side_of(member.guest.id), frozenset(game.want_hints)
                member.send(SharedView(table, game.table.state, side, absent, game.asking_back, hints))
        self._games = {id: game for id, game in self._games.items() if game.table.state.result is None}
        people = tuple({member.guest.id: member.guest.name for member in self._members}.values())
        for member in self._members:
            if (lobby := Lobby(people, self._listings(member.guest.id))) != member.told:
                member.told = lobby
                member.send(lobby)

    def _listings(self, guest: str) -> tuple[Listing, ...]:
        here = {guest, *(member.guest.id for member in self._members)}
        listings = [
            Listing(id, offer.game.name, (host.guest.name,), host.guest.id == guest)
            for id, (host, offer) in self._offers.items()
        ]
        for id, game in self._games.items():
            state = game.table.state
            if here.intersection(game.guests):
                names = tuple(seat.name for seat in state.seats)
                listings.append(Listing(id, state.timeline.game.name, names, guest in game.guests))
        return tuple(sorted(listings, key=lambda listing: (not listing.mine, len(listing.names))))
