"""Open offers, challenges by name and rematches, and the games that they become."""

import random
from dataclasses import replace
from typing import NamedTuple
from uuid import uuid4

from games.errors import GameError
from games.game import Side
from tui.remote.messages import Listing, Notice, Offer
from tui.remote.server.roster import Member, Roster
from tui.remote.server.tables import Tables
from tui.table.state import TableState


class Posted(NamedTuple):
    host: Member
    offer: Offer
    after: str = ""
    """The table of the game whose rematch it is."""
    wins: tuple[int, int] = (0, 0)


def title_of(terms: Offer | TableState) -> str:
    game = terms.game if isinstance(terms, Offer) else terms.timeline.game
    return game.name + f", {terms.clock}" * bool(terms.clock)


class Offers:
    def __init__(self, roster: Roster, tables: Tables, most: int) -> None:
        self._roster, self._tables, self._most = roster, tables, most
        self.posted: dict[str, Posted] = {}

    def _check_room(self, guest: str) -> None:
        offers = sum(it.host.guest.id == guest for it in self.posted.values())
        if offers + len(self._tables.unfinished(guest)) >= self._most:
            raise GameError(f"Sorry, you may have {self._most} offers and games at once.")

    def post(self, posted: Posted) -> None:
        guest, to = posted.host.guest.id, posted.offer.to
        self._check_room(guest)
        if to and (to == guest or not self._roster.of(to)):
            raise GameError(
                "You cannot challenge yourself." if to == guest else f"{self._roster.label(to)} has left."
            )
        if to and any((it.host.guest.id, it.offer.to) == (guest, to) for it in self.posted.values()):
            raise GameError(f"{self._roster.label(to)} has yet to answer your last challenge.")
        self.posted[uuid4().hex] = posted
        news = f"{self._roster.label(guest)} challenges you to {title_of(posted.offer)}. Press F4 to answer."
        for member in self._roster.of(to):
            if posted.after not in member.tables:
                member.send(Notice(news, urgent=True))

    def rematch_of(self, table: str) -> str:
        return next((id for id, it in self.posted.items() if it.after == table), "")

    def post_rematch(self, member: Member, table: str) -> None:
        game = self._tables[table]
        side, state = game.side_of(member.guest.id), game.table.state
        if side is None or not game.over or game.event:
            raise GameError("There is no rematch of that game for you.")
        offer = Offer(state.timeline.game, side.other, state.clock, game.guests[side.other])
        self.post(Posted(member, offer, table, (state.wins(Side.SECOND), state.wins(Side.FIRST))))

    def withdraw(self, guest: str, id: str) -> Posted | None:
        if (posted := self.posted.get(id)) and guest == posted.offer.to:
            posted.host.send(Notice(f"{self._roster.label(guest)} has declined your challenge."))
        return self.posted.pop(id) if posted and guest in (posted.host.guest.id, posted.offer.to) else None

    def drop(self, member: Member) -> list[Posted]:
        """Whatever came from a connection that has gone, or was for a guest who has."""
        here = {"", *self._roster.here}
        lapsed = [id for id, it in self.posted.items() if it.host is member or it.offer.to not in here]
        return [self.posted.pop(id) for id in lapsed]

    def accept(self, guest: str, id: str) -> Posted:
        """The game gets the offer's id."""
        host, offer, _, wins = self.posted[id]
        if host.guest.id == guest:
            raise GameError("That is your own offer. Wait for someone to join it.")
        if offer.to not in ("", guest):
            raise GameError("That challenge is for someone else.")
        self._check_room(guest)
        side = random.choice(list(Side)) if offer.side is None else offer.side
        first, second = (host.guest.id, guest) if side is Side.FIRST else (guest, host.guest.id)
        names = self._roster.label(first), self._roster.label(second)
        self._tables.lay(id, (first, second), names, offer.game, offer.clock)
        table = self._tables[id].table
        one, other = (replace(table.state.seats[it], wins=wins[it]) for it in Side)
        table.mirror(replace(table.state, seats=(one, other)))
        return self.posted.pop(id)

    def listings(self, guest: str) -> list[Listing]:
        label = self._roster.label
        return [
            Listing(
                id,
                title_of(offer),
                (label(host.guest.id),),
                host.guest.id == guest,
                offer.to and label(offer.to),
            )
            for id, (host, offer, *_) in self.posted.items()
            if guest == host.guest.id or offer.to in ("", guest)
        ]
