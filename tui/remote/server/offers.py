"""Open offers, challenges by name and rematches, and the games that they become."""

import random
from dataclasses import replace
from typing import NamedTuple
from uuid import uuid4

from games.errors import GameError
from games.game import Side
from tui.remote.messages import Listing, Notice, Offer
from tui.remote.server.game_store import GameStore
from tui.remote.server.roster import Member, Roster
from tui.table.state import TableState


class Posted(NamedTuple):
    """An offer that waits for an answer, with the connection that made it."""

    host: Member
    offer: Offer
    after: str = ""
    """The table of the game whose rematch it is."""
    wins: tuple[int, int] = (0, 0)
    """The running score that a rematch carries over, by the sides of the new game."""


def title_of(terms: Offer | TableState) -> str:
    """Return the name of an offered or running game, with its clock if it has one."""
    game = terms.game if isinstance(terms, Offer) else terms.timeline.game
    return f"{game.name}, {terms.clock}" if terms.clock else game.name


class Offers:
    """The offers that are open. A guest may have `most` offers and unfinished games at once."""

    def __init__(self, roster: Roster, game_store: GameStore, most: int) -> None:
        self._roster = roster
        self._game_store = game_store
        self._most = most
        self.posted: dict[str, Posted] = {}

    def _check_room(self, guest: str) -> None:
        offers = [posted for posted in self.posted.values() if posted.host.guest.id == guest]
        if len(offers) + len(self._game_store.unfinished(guest)) >= self._most:
            raise GameError(f"Sorry, you may have {self._most} offers and games at once.")

    def post(self, posted: Posted) -> None:
        guest = posted.host.guest.id
        to = posted.offer.to
        self._check_room(guest)
        if to == guest:
            raise GameError("You cannot challenge yourself.")
        if to and not self._roster.of(to):
            raise GameError(f"{self._roster.label(to)} has left.")
        if to and any((other.host.guest.id, other.offer.to) == (guest, to) for other in self.posted.values()):
            raise GameError(f"{self._roster.label(to)} has yet to answer your last challenge.")
        self.posted[uuid4().hex] = posted
        news = f"{self._roster.label(guest)} challenges you to {title_of(posted.offer)}. Press F4 to answer."
        for member in self._roster.of(to):
            if posted.after not in member.tables:
                member.send(Notice(news, urgent=True))

    def rematch_of(self, table: str) -> str:
        """Return the id of the offer to play this table's game again, if there is one."""
        return next((id for id, posted in self.posted.items() if posted.after == table), "")

    def post_rematch(self, member: Member, table: str) -> None:
        game = self._game_store[table]
        side = game.side_of(member.guest.id)
        state = game.referee.state
        if side is None or not game.over or game.event:
            raise GameError("There is no rematch of that game for you.")
        offer = Offer(state.timeline.game, side.other, state.clock, game.guests[side.other])
        self.post(Posted(member, offer, table, (state.wins(Side.SECOND), state.wins(Side.FIRST))))

    def withdraw(self, guest: str, id: str) -> Posted | None:
        """Remove and return an offer that the guest made or was challenged with. Any other stays."""
        posted = self.posted.get(id)
        if posted is None or guest not in (posted.host.guest.id, posted.offer.to):
            return None
        if guest == posted.offer.to:
            posted.host.send(Notice(f"{self._roster.label(guest)} has declined your challenge."))
        return self.posted.pop(id)

    def drop(self, member: Member) -> list[Posted]:
        """Remove and return the offers of a connection that has gone, and those to a guest who has."""
        here = {"", *self._roster.here}
        lapsed = [
            id for id, posted in self.posted.items() if posted.host is member or posted.offer.to not in here
        ]
        return [self.posted.pop(id) for id in lapsed]

    def accept(self, guest: str, id: str) -> Posted:
        """Begin the game that was offered, at a table that has the offer's id."""
        host, offer, _, wins = self.posted[id]
        if host.guest.id == guest:
            raise GameError("That is your own offer. Wait for someone to join it.")
        if offer.to not in ("", guest):
            raise GameError("That challenge is for someone else.")
        self._check_room(guest)
        side = random.choice(list(Side)) if offer.side is None else offer.side
        first, second = (host.guest.id, guest) if side is Side.FIRST else (guest, host.guest.id)
        names = self._roster.label(first), self._roster.label(second)
        self._game_store.begin(id, (first, second), names, offer.game, offer.clock)
        referee = self._game_store[id].referee
        one, other = (replace(seat, wins=won) for seat, won in zip(referee.state.seats, wins, strict=True))
        referee.mirror(replace(referee.state, seats=(one, other)))
        return self.posted.pop(id)

    def listings(self, guest: str) -> list[Listing]:
        """Return the offers that a guest can see: their own, the open ones and challenges to them."""
        listings = []
        for id, posted in self.posted.items():
            host = posted.host.guest.id
            to = posted.offer.to
            if guest == host or to in ("", guest):
                challenged = self._roster.label(to) if to else ""
                listings.append(
                    Listing(
                        id, title_of(posted.offer), (self._roster.label(host),), host == guest, challenged
                    )
                )
        return listings
