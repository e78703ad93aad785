"""The guests together: it hears each request, has it judged, and tells everyone what has changed."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from time import monotonic

from games.errors import GameError
from games.game import Side
from games.records.record import Defeat
from games.text import plain
from tui.homework.questions import Homework
from tui.remote import messages as said
from tui.remote.guests import Guest
from tui.remote.house_rules import HouseRules
from tui.remote.messages import Ask, Listing, Lobby, Notice, Order, Person, Request, SharedView, Wish
from tui.remote.server.desk import Desk
from tui.remote.server.director import Director
from tui.remote.server.fair_play import permit_for
from tui.remote.server.offers import Offers, Posted, title_of
from tui.remote.server.roster import Member, Roster
from tui.remote.server.shared_game import SharedGame
from tui.remote.server.tables import Tables
from tui.remote.standings import Standings


def _gist(news: object) -> object:
    """The part that a guest at a board may act on with their next key."""
    if isinstance(news, Lobby):
        return [it for it in news.listings if it.mine or len(it.names) == 1]
    return news.over if isinstance(news, Standings) else None


class Club:
    def __init__(
        self,
        folder: Path,
        rules: HouseRules,
        homework: Sequence[Homework] = (),
        now: Callable[[], float] = monotonic,
    ) -> None:
        self._rules, self.roster, self._tables = rules, Roster(folder), Tables(folder, now)
        self._offers = Offers(self.roster, self._tables, rules.shared_games)
        self._director = Director(folder, rules, self.roster, self._tables)
        self._desk = Desk(folder, self.roster, self._director, homework, hints=rules.hints)
        self._stale = False
        """Whether the lobby has changed in a way that can wait for the next tick."""
        for id in list(self._tables.games):
            self._keep(id)

    def arrive(self, member: Member) -> None:
        self.roster.add(member)
        if self._desk.homework:
            member.send(said.Assigned(self._desk.homework))
        member.tables |= {id for id, it in self._tables.unfinished(member.guest.id).items() if it.event}
        self._publish(*self._tables.games)

    def depart(self, member: Member) -> None:
        self.roster.members.remove(member)
        self._desk.leave(member)
        self._publish(*member.tables, *(it.after for it in self._offers.drop(member)))

    def expects(self, guest: Guest) -> bool:
        """Whether the guest is connected, or has a game to come back to."""
        return bool(self.roster.of(guest.id) or self._tables.unfinished(guest.id))

    def hear(self, member: Member, message: Request | Order) -> None:
        changed = [message.table] if isinstance(message, Ask | said.Play) else []
        try:
            match message:
                case said.Doing():
                    self._stale |= message.text != member.doing.text
                    is_back, member.doing = member.doing.at_board and not message.at_board, message
                    if is_back:
                        self._bring_news([member])
                    self._desk.relay(member)
                    return
                case said.Play(id, ply, move):
                    self._tables[id].play(member.guest.id, ply, move)
                    self._keep(id)
                    self._prod(id)
                    if not self._tables[id].over:
                        self._show(id)
                        self._stale |= ply == 0
                        return
                case Ask(id, wish):
                    changed += self._grant(member, id, wish)
                case said.Offer():
                    self._offers.post(Posted(member, message))
                case said.Unaided(is_open):
                    member.unaided = is_open
                case said.HandIn():
                    self._desk.take(member.guest.id, message)
                case said.SitOut():
                    self._director.sit_out(member.guest.id)
                case said.Follow(guest) if member.guest.teacher and (table := self._table_of(guest)):
                    member.tables.add(table)
                    member.send(said.Uncover(table))
                    changed.append(table)
                case _:
                    self._desk.obey(member, message)
                    changed += self._tables.games
        except GameError as error:
            member.send(Notice(str(error)))
        self._publish(*changed)

    def tick(self) -> None:
        """Mind the clocks and the tournament. It is called several times a second."""
        self._tables.keep_again(self._director.score)
        changed = [id for id, game in self._tables.games.items() if self._mind(id, game)]
        for id in changed:
            self._keep(id)
        for id in self._director.tick():
            self._keep(id)
            changed.append(id)
            for member in (it for guest in self._tables[id].guests for it in self.roster.of(guest)):
                member.tables.add(id)
        if changed or self._stale or self._director.has_news:
            self._publish(*changed)

    def _mind(self, id: str, game: SharedGame) -> bool:
        if game.event and not game.over and (gone := self.roster.removed.keys() & game.guests):
            game.table.lose(Side(game.guests.index(min(gone))), Defeat.FORFEIT)
            return True
        is_in = any(id in it.tables for it in self.roster.of(game.mover))
        awaited = any(
            game.event or id in it.tables
            for it in self.roster.members
            if not it.guest.teacher or id in it.tables
        )
        return game.mind_the_time(mover_is_in=is_in, awaited=awaited, grace=self._rules.grace_seconds)

    def _table_of(self, guest: str) -> str:
        games = self._tables.unfinished(guest)
        return next((id for member in self.roster.of(guest) for id in member.tables if id in games), "")

    def _keep(self, id: str) -> None:
        self._tables.keep(id, self._director.score)

    def _prod(self, id: str) -> None:
        game, mine = self._tables[id], self.roster.of(self._tables[id].mover)
        if not game.over and not any(id in it.tables for it in mine):
            state = game.table.state
            opponent = state.seats[state.timeline.to_move.other].name
            self.roster.tell(
                game.mover, Notice(f"It is your move against {opponent}. F4 has the game.", urgent=True)
            )

    def _grant(self, member: Member, id: str, wish: Wish) -> list[str]:
        """Returns any other tables that this changes."""
        guest, offers = member.guest.id, self._offers
        if wish is Wish.LEAVE:
            member.tables.discard(id)
            self._desk.leave(member, id)
        elif wish is Wish.WITHDRAW:
            return [posted.after] if (posted := offers.withdraw(guest, id)) else []
        elif wish is Wish.JOIN and id in offers.posted:
            self._start(member, id)
        elif wish is Wish.JOIN:
            self._tables.check_is_on(id)
            member.tables.add(id)
        elif wish is Wish.REMATCH and (offer := offers.rematch_of(id)):
            if offers.posted[offer].host.guest.id != guest:
                self._start(member, offer)
                return [offer]
            offers.withdraw(guest, offer)
        elif wish is Wish.REMATCH:
            offers.post_rematch(member, id)
        else:
            self._tables[id].grant(guest, wish)
            self._keep(id)
        return []

    def _start(self, member: Member, id: str) -> None:
        posted = self._offers.accept(member.guest.id, id)
        if self._table_of(posted.host.guest.id) or posted.host.unaided:
            name = self.roster.label(member.guest.id)
            posted.host.send(Notice(f"{name} has joined your game. It is waiting in the lobby.", urgent=True))
        else:
            posted.host.tables.add(id)
        self._keep(id)
        for other in self.roster.members:
            if other is member or posted.after in other.tables:
                other.tables.add(id)

    # Telling

    def _publish(self, *changed: str) -> None:
        """The permits go first, so that a board never opens with hints that it must not have."""
        self._stale, members, tables = False, self.roster.members, self._tables
        for member in members:
            permit = permit_for(member, self.roster, tables, hints=self._desk.hints)
            member.permit = permit._replace(followed=self._desk.is_followed(member.guest.id))
            member.update(member.permit)
        for id in dict.fromkeys(changed):
            if id in tables.games:
                self._show(id)
        tables.games = {
            id: it
            for id, it in tables.games.items()
            if not it.over or any(id in one.tables for one in members)
        }
        self._bring_news(members)

    def _bring_news(self, members: Sequence[Member]) -> None:
        """Waking every app for every result would slow the clicks of those who are playing."""
        people, standings, games = self._people(), self._director.standings(), self._games()
        for member in members:
            guest, told, is_looking = member.guest.id, member.told, not member.doing.at_board
            listings = self._offers.listings(guest) + [it._replace(mine=guest in pair) for pair, it in games]
            listings.sort(key=lambda it: (not (it.mine or it.challenged), len(it.names)))
            for news in (Lobby(people, tuple(listings), self._desk.notice, self._desk.shown), standings):
                if is_looking or _gist(news) != _gist(told.get(type(news))):
                    member.update(news)
            if is_looking and member.guest.teacher:
                member.update(self._desk.view())

    def _show(self, id: str) -> None:
        game, watchers = self._tables[id], [it for it in self.roster.members if id in it.tables]
        rematch = self._offers.posted.get(self._offers.rematch_of(id))
        state = game.table.state
        first, second = (
            replace(seat, name=self.roster.label(guest, seat.name))
            for seat, guest in zip(state.seats, game.guests, strict=True)
        )
        view = SharedView(
            id,
            replace(state, seats=(first, second)),
            absent=frozenset(Side) - {game.side_of(it.guest.id) for it in watchers},
            asking_back=game.asking_back,
            want_hints=frozenset(game.want_hints),
            may_vote=self._desk.hints and not game.event,
            event=game.event,
            wants_rematch=game.side_of(rematch.host.guest.id) if rematch else None,
        )
        for member in watchers:
            member.send(view._replace(side=game.side_of(member.guest.id)))

    def _people(self) -> tuple[Person, ...]:
        doing: dict[str, str] = {}
        for member in self.roster.members:
            doing[member.guest.id] = doing.get(member.guest.id) or plain(member.doing.text, 60)
        people = (Person(id, self.roster.label(id), text) for id, text in doing.items())
        return tuple(sorted(people, key=lambda it: it.name.casefold()))

    def _games(self) -> list[tuple[tuple[str, str], Listing]]:
        here, label, found = self.roster.here, self.roster.label, []
        for id, game in self._tables.games.items():
            if not game.over and any(guest in here for guest in game.guests):
                names = tuple(
                    label(guest, it.name)
                    for guest, it in zip(game.guests, game.table.state.seats, strict=True)
                )
                found.append((game.guests, Listing(id, title_of(game.table.state), names, False)))
        return found
