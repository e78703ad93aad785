"""The guests together: it hears each request, has it judged, and tells everyone what has changed."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from time import monotonic

from ai.native.cores import usable_cores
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
from tui.remote.server.game_store import GameStore
from tui.remote.server.offers import Offers, Posted, title_of
from tui.remote.server.roster import Member, Roster
from tui.remote.server.shared_game import SharedGame
from tui.remote.standings import Standings

_SCREENS_A_CORE = 6
"""With more guests than this, the server counts as crowded."""


def _urgent_part(news: object) -> object:
    """Return the part of some news that even a guest at a board needs, since their next key may act on it."""
    if isinstance(news, Lobby):
        return [listing for listing in news.listings if listing.mine or len(listing.names) == 1]
    if isinstance(news, Standings):
        return news.over
    return None


class Club:
    """All that guests do together: the lobby, their games, the tournament and the teacher's desk."""

    def __init__(
        self,
        folder: Path,
        rules: HouseRules,
        homework: Sequence[Homework] = (),
        now: Callable[[], float] = monotonic,
    ) -> None:
        self._rules = rules
        self._room = _SCREENS_A_CORE * usable_cores()
        self.roster = Roster(folder)
        self._game_store = GameStore(folder, now)
        self._offers = Offers(self.roster, self._game_store, rules.shared_games)
        self._director = Director(folder, rules, self.roster, self._game_store)
        self._desk = Desk(folder, self.roster, self._director, homework, hints=rules.hints)
        self._stale = False
        """Whether the lobby has changed in a way that can wait for the next tick."""
        for id in list(self._game_store.games):
            self._keep(id)

    def arrive(self, member: Member) -> None:
        """Let a connection in, and open any tournament game that its guest is due to play."""
        self.roster.add(member)
        member.send(said.Assigned(self._desk.homework))
        member.tables |= {
            id for id, game in self._game_store.unfinished(member.guest.id).items() if game.event
        }
        self._publish(*self._game_store.games)

    def depart(self, member: Member) -> None:
        self.roster.members.remove(member)
        self._desk.leave(member)
        self._publish(*member.tables, *(posted.after for posted in self._offers.drop(member)))

    def expects(self, guest: Guest) -> bool:
        """Whether the guest is connected, or has a game to come back to."""
        return bool(self.roster.of(guest.id) or self._game_store.unfinished(guest.id))

    def hear(self, member: Member, message: Request | Order) -> None:
        """Act on a message from a guest's app, and tell everyone whom that concerns."""
        try:
            match message:
                case said.Doing():
                    self._note_activity(member, message)
                case said.Play():
                    self._play(member, message)
                case _:
                    self._publish(*self._act_on(member, message))
        except GameError as error:
            member.send(Notice(str(error)))
            if isinstance(message, Ask | said.Play):
                # The app may have shown the refused move already.
                self._publish(message.table)
            else:
                self._publish()

    def _note_activity(self, member: Member, doing: said.Doing) -> None:
        if doing.text != member.doing.text:
            self._stale = True
        has_left_board = member.doing.at_board and not doing.at_board
        member.doing = doing
        if has_left_board:
            self._bring_news([member])
        self._desk.relay(member)

    def _play(self, member: Member, play: said.Play) -> None:
        """Make a move. Unless it ends the game, only those at its table are told."""
        game = self._game_store[play.table]
        game.play(member.guest.id, play.ply, play.move)
        self._keep(play.table)
        if game.over:
            self._publish(play.table)
            return
        self._call_absent_mover(play.table)
        self._show(play.table)
        if play.ply == 0:
            # The clock has started, which can change the permits.
            self._stale = True

    def _act_on(
        self, member: Member, message: Ask | said.Offer | said.Unaided | said.HandIn | said.SitOut | Order
    ) -> list[str]:
        """Carry out a request or an order, and return the tables that it may have changed."""
        match message:
            case Ask(id, wish):
                return [id, *self._grant(member, id, wish)]
            case said.Offer():
                self._offers.post(Posted(member, message))
            case said.Unaided(is_open):
                member.unaided = is_open
            case said.HandIn():
                self._desk.markbook.take(member.guest.id, message)
            case said.SitOut():
                self._director.sit_out(member.guest.id)
            case said.Follow(guest) if member.guest.teacher and (table := self._table_of(guest)):
                member.tables.add(table)
                member.send(said.Uncover(table))
                return [table]
            case _:
                self._desk.obey(member, message)
                return list(self._game_store.games)
        return []

    def tick(self) -> None:
        """Mind the clocks and the tournament. It is called several times a second."""
        self._game_store.keep_again(self._director.score)
        changed = [id for id, game in self._game_store.games.items() if self._mind(id, game)]
        for id in changed:
            self._keep(id)
        for id in self._director.tick():
            self._keep(id)
            changed.append(id)
            for guest in self._game_store[id].guests:
                for member in self.roster.of(guest):
                    member.tables.add(id)
        is_newly_late = self._desk.markbook.notice_lateness()
        if changed or self._stale or is_newly_late or self._director.has_news:
            self._publish(*changed)

    def _mind(self, id: str, game: SharedGame) -> bool:
        """Apply the clock and any forfeit to one game, and return whether it has changed."""
        if game.event and not game.over and (removed := self.roster.removed.keys() & game.guests):
            game.referee.lose(Side(game.guests.index(min(removed))), Defeat.FORFEIT)
            return True
        mover_is_in = any(id in member.tables for member in self.roster.of(game.mover))
        is_watched = any(id in member.tables for member in self.roster.members)
        class_is_waiting = bool(game.event) and any(
            not member.guest.teacher for member in self.roster.members
        )
        return game.mind_the_time(
            mover_is_in=mover_is_in, awaited=is_watched or class_is_waiting, grace=self._rules.grace_seconds
        )

    def _table_of(self, guest: str) -> str:
        """Return the table of an unfinished game that the guest is playing and has open, if any."""
        games = self._game_store.unfinished(guest)
        return next((id for member in self.roster.of(guest) for id in member.tables if id in games), "")

    def _keep(self, id: str) -> None:
        self._game_store.keep(id, self._director.score)

    def _call_absent_mover(self, id: str) -> None:
        """Tell the player to move that it is their turn, unless they have the game open."""
        game = self._game_store[id]
        if any(id in member.tables for member in self.roster.of(game.mover)):
            return
        state = game.referee.state
        opponent = state.seats[state.timeline.to_move.other].name
        self.roster.tell(
            game.mover, Notice(f"It is your move against {opponent}. F4 has the game.", urgent=True)
        )

    def _grant(self, member: Member, id: str, wish: Wish) -> list[str]:
        """Carry out a wish at a table, and return any other tables that this changes."""
        guest = member.guest.id
        offers = self._offers
        if wish is Wish.LEAVE:
            member.tables.discard(id)
            self._desk.leave(member, id)
        elif wish is Wish.WITHDRAW:
            return [posted.after] if (posted := offers.withdraw(guest, id)) else []
        elif wish is Wish.JOIN and id in offers.posted:
            self._start(member, id)
        elif wish is Wish.JOIN:
            self._game_store.check_is_on(id)
            member.tables.add(id)
        elif wish is Wish.REMATCH and (offer := offers.rematch_of(id)):
            if offers.posted[offer].host.guest.id != guest:
                self._start(member, offer)
                return [offer]
            offers.withdraw(guest, offer)
        elif wish is Wish.REMATCH:
            offers.post_rematch(member, id)
        else:
            self._game_store[id].grant(guest, wish)
            self._keep(id)
        return []

    def _start(self, member: Member, id: str) -> None:
        """Accept an offer, and open its game for those who are free to see it."""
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
        """Send the permits, the tables that have changed and the news, and drop games that are done with."""
        self._stale = False
        members = self.roster.members
        # The permits go first, so that a board never opens with hints that it must not have.
        for member in members:
            questions = self._desk.markbook.open_questions(member.guest.id)
            permit = permit_for(member, self.roster, self._game_store, questions, hints=self._desk.hints)
            member.permit = permit._replace(
                followed=self._desk.is_followed(member.guest.id), crowded=len(members) > self._room
            )
            member.update(member.permit)
            member.update(self._desk.markbook.awards_of(member.guest.id))
        for id in dict.fromkeys(changed):
            if id in self._game_store.games:
                self._show(id)
        open_tables = {id for member in members for id in member.tables}
        self._game_store.games = {
            id: game for id, game in self._game_store.games.items() if not game.over or id in open_tables
        }
        self._bring_news(members)

    def _bring_news(self, members: Sequence[Member]) -> None:
        """Send the lobby, the standings and the desk. A guest at a board gets only what cannot wait.

        Waking every app for every result would slow the clicks of those who are playing.
        """
        people = self._people()
        standings = self._director.standings()
        games = self._games()
        for member in members:
            guest = member.guest.id
            is_looking = not member.doing.at_board
            listings = self._offers.listings(guest)
            listings += [listing._replace(mine=guest in players) for players, listing in games]
            # The guest's own come first, and offers before games.
            listings.sort(key=lambda listing: (not (listing.mine or listing.challenged), len(listing.names)))
            lobby = Lobby(people, tuple(listings), self._desk.notice, self._desk.shown)
            for news in (lobby, standings):
                if is_looking or _urgent_part(news) != _urgent_part(member.told.get(type(news))):
                    member.update(news)
            if is_looking and member.guest.teacher:
                member.update(self._desk.view())

    def _show(self, id: str) -> None:
        """Send a game to everyone who has its table open."""
        game = self._game_store[id]
        watchers = [member for member in self.roster.members if id in member.tables]
        rematch = self._offers.posted.get(self._offers.rematch_of(id))
        state = game.referee.state
        first, second = (
            replace(seat, name=self.roster.label(guest, seat.name))
            for seat, guest in zip(state.seats, game.guests, strict=True)
        )
        view = SharedView(
            id,
            replace(state, seats=(first, second)),
            absent=frozenset(Side) - {game.side_of(member.guest.id) for member in watchers},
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
        return tuple(sorted(people, key=lambda person: person.name.casefold()))

    def _games(self) -> list[tuple[tuple[str, str], Listing]]:
        """Return the players and the listing of each unfinished game that has a player here."""
        here = self.roster.here
        found = []
        for id, game in self._game_store.games.items():
            if not game.over and any(guest in here for guest in game.guests):
                state = game.referee.state
                names = tuple(
                    self.roster.label(guest, seat.name)
                    for guest, seat in zip(game.guests, state.seats, strict=True)
                )
                found.append((game.guests, Listing(id, title_of(state), names, mine=False)))
        return found
