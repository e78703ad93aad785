"""The arcade as a guest has it: the same screens, a lobby, and no way to the host."""

import asyncio
import socket
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from textual.binding import Binding
from textual.reactive import var
from textual.screen import Screen

from ai.worker import Engine
from ai.worker.protocol import Answer, End
from tui.app import Arcade
from tui.remote import messages as said
from tui.remote.guest.shared_narrator import SharedNarrator
from tui.remote.guest.shared_policy import SharedPolicy
from tui.remote.guest.transport import ServerTransport
from tui.remote.guests import Guest
from tui.remote.house_rules import HouseRules
from tui.remote.link import LinkToServer
from tui.remote.messages import Access, Ask, Crashed, DeskView, Lobby, Notice, Permit, SharedView, Wish
from tui.remote.standings import Standings
from tui.screens.page import Page
from tui.storage.home import Home
from tui.storage.library import GameRow
from tui.storage.progress_text import unsaved_as_text
from tui.table.state import Seat, TableState

if TYPE_CHECKING:
    from tui.homework.marks import Marks
    from tui.table.table import Table

_MOST_UNSAVED_CHARACTERS = 500_000


def table_on(screen: Screen[Any]) -> "Table | None":
    return getattr(screen, "table", None)


def _unsaved_work(home: Home) -> said.Unsaved:
    """Return what a fault of the disk keeps from being saved, with as many games as one message can hold."""
    # What only a lock holds up goes to a spare file at exit.
    if not home.has_failed_writes or home.database.is_locked:
        return said.Unsaved(library_is_full=home.library.lacks_room)
    games = sorted(
        (GameRow(*row[2:]) for row in home.library.unsaved_rows()), key=lambda row: len(row.record)
    )
    sizes = accumulate(len(row.record) for row in games)
    fitting = (row for row, size in zip(games, sizes, strict=True) if size <= _MOST_UNSAVED_CHARACTERS)
    return said.Unsaved(tuple(fitting), unsaved_as_text(home.progress))


class GuestArcade(Arcade):
    """The arcade with its link to the server. What the server last said is held in reactives."""

    CSS_PATH = "../../arcade.tcss"
    HINT_SECONDS = MOST_THINKING_SECONDS = 2.0
    USES_FILES = False
    SUSPENDS = False
    SHOWS_CRASHES = False
    IS_REMOTE = True
    TELLS_RESUME_CODE = True

    BINDINGS = [
        Binding("f4", "lobby", "lobby", tooltip="Go to the lobby"),
        Binding("f5", "desk", "desk", tooltip="Go to the teacher's desk"),
        Binding("f6", "standings", "standings", tooltip="See the tournament's standings"),
        Binding("f7", "send", "send to all", tooltip="Send this position to everyone"),
    ]

    lobby: var[Lobby] = var(Lobby())
    desk: var[DeskView] = var(DeskView())
    class_work: var[said.ClassWork] = var(said.ClassWork())
    standings: var[Standings | None] = var(None)

    def __init__(self, guest: Guest, home: Home, rules: HouseRules, link: int | None) -> None:
        """`link` is the socket to the server. Under another SSH server there is none, and so no lobby."""
        self._engines = ServerTransport(self.tell_server)
        if link is None:
            engine = Engine("Sorry, the engine could not answer that.")
        else:
            engine = Engine(transport=self._engines)
        super().__init__(engine, home)
        self.guest = guest
        self.rules = rules
        self.services.hints_allowed = rules.hints
        self.services.shares_cores = True
        self.has_lobby = link is not None
        self.has_desk = guest.teacher
        self._permit = Permit()
        self._doing = said.Doing("")
        self._unaided = False
        self._entrusted = said.Unsaved()
        self._shared: dict[str, SharedPolicy] = {}
        self._socket = link
        self._link: LinkToServer | None = None
        self._left: set[str] = set()
        """The tables that this guest has left. A view of one may still be on its way, and is ignored."""
        self._relayed = ""
        """The table of the student's board that a teacher is following."""

    async def on_load(self) -> None:
        if self._socket is not None:
            self._link = LinkToServer(*await asyncio.open_connection(sock=socket.socket(fileno=self._socket)))

    def on_mount(self) -> None:
        self.run_worker(self._listen())
        self.screen_change_signal.subscribe(self, self.report)
        self.screen_change_signal.subscribe(self, self._close_if_left_behind)
        if self.guest.code and self.TELLS_RESUME_CODE:
            self.notify(
                f"Your resume code is {self.guest.code}. Enter it in the lobby next time.", timeout=10
            )

    def tell_server(self, message: object) -> None:
        if isinstance(message, Ask) and message.wish is Wish.JOIN:
            self._uncover(message.table)
        elif isinstance(message, Ask) and message.wish is Wish.LEAVE:
            self._left.add(message.table)
            self._shared.pop(message.table, None)
        if self._link is not None:
            self._link.send(message)

    def _uncover(self, table: str) -> None:
        """Go back to a shared game, if it is open already under other screens."""
        self._left.discard(table)
        if table not in self._shared:
            return
        for screen in self.screen_stack:
            if table_on(screen) is self._shared[table].referee:
                screen.pop_until_active()

    def _close_if_left_behind(self, _: object) -> None:
        """Close a student's board that the teacher no longer follows, since it would stand still."""
        policy = getattr(table_on(self.screen), "policy", None)
        if (
            isinstance(policy, SharedPolicy)
            and policy.shared.relayed
            and policy.shared.table != self._relayed
        ):
            self.pop_screen()

    async def _listen(self) -> None:
        if self._link is None:
            return
        async for message in self._link.messages():
            self.hear(message)
        self.exit()

    def hear(self, message: object) -> None:
        """Act on a message from the server."""
        match message:
            case Answer() | End():
                self._engines.receive(message)
            case Lobby() | DeskView() | said.ClassWork() | said.Awards() | said.Assigned():
                self._keep(message)
            case Standings():
                self._follow_standings(message)
            case Permit():
                self._obey(message)
            case Notice(text, urgent=True):
                self._alert(text)
            case Notice(text):
                self.notify(text, markup=False)
            case said.Show():
                self._receive_position(message)
            case said.Uncover(table):
                self._uncover(table)
            case SharedView() if message.table not in self._left:
                self._show_shared(message)

    def _keep(self, news: object) -> None:
        """Put news in the reactive that the screens watch."""
        match news:
            case Lobby():
                self.lobby = news
            case DeskView():
                self.desk = news
            case said.ClassWork():
                self.class_work = news
            case said.Awards(points):
                self.awards = points
            case said.Assigned(homework):
                self.homework = homework

    def _receive_position(self, shown: said.Show) -> None:
        """Open the teacher's position, unless that would interrupt a game or a question."""
        self.lobby = self.lobby._replace(shown=shown)
        if self._unaided or any(policy.playing for policy in self._shared.values()):
            self._alert("The teacher has sent a position. It waits in the lobby, under F4.")
        else:
            self.open_shown()

    def _alert(self, text: str) -> None:
        self.notify(text, markup=False, timeout=12)
        self.bell()

    def _follow_standings(self, standings: Standings) -> None:
        is_new = not standings.over and (self.standings is None or self.standings.over)
        self.standings = standings
        self.screen.refresh_bindings()
        if is_new and self.has_desk and not standings.rows:
            self.action_standings()

    def _obey(self, permit: Permit) -> None:
        if permit.followed and not self._permit.followed:
            self.notify("The teacher is watching your board.")
        self._permit = permit
        self.services.hints_allowed = permit.access is Access.ALL
        self.services.why_no_hints = permit.why
        self.services.is_crowded = permit.crowded
        self.services.analysis_ban = permit.why if permit.access in (Access.NOTHING, Access.QUESTION) else ""
        self.services.open_questions = permit.questions
        for table in filter(None, map(table_on, self.screen_stack)):
            table.refresh()
        if isinstance(self.screen, Page):
            self.screen.refresh_bindings()
            self.screen.close_if_forbidden()
        self.report()

    def report(self, _: object = None) -> None:
        """Tell the server which board is in view, and its position too if a teacher is watching."""
        table = next(filter(None, map(table_on, reversed(self.screen_stack))), None)
        if table is not None and self.report not in table.watchers:
            table.watchers.append(self.report)
        board = table.state if table and self._permit.followed else None
        on_top = table is not None and table is table_on(self.screen)
        if (doing := said.Doing(table.narrator.activity() if table else "", board, on_top)) != self._doing:
            self._doing = doing
            self.tell_server(doing)

    def _show_shared(self, view: SharedView) -> None:
        from tui.screens.game import GameScreen
        from tui.table.table import Table

        top = table_on(self.screen)
        if view.relayed:
            self._relayed = view.table
        if policy := self._shared.get(view.table):
            moved = view.state.timeline != policy.shared.state.timeline
            policy.follow_server(view)
            if moved and policy.turn().open and top is not policy.referee:
                self._alert(
                    f"It is your move against {view.state.seats[view.state.timeline.to_move.other].name}."
                )
            return
        policy = self._shared[view.table] = SharedPolicy(view, self.tell_server)
        opening = view.state.timeline.at(0).cut()
        screen = GameScreen(Table(view.state, policy=policy, narrator=SharedNarrator, opening=opening))
        if policy.playing:
            self.clear_notifications()
            self.bell()
        if top is not None and isinstance(top.policy, SharedPolicy) and not top.policy.playing:
            self.switch_screen(screen)
        else:
            self.push_screen(screen)

    def open_shown(self) -> None:
        from tui.table.table import Table

        if self.lobby.shown is not None:
            self.notify("This position is from the teacher. You play both sides.")
            self.sit_at(Table(TableState(self.lobby.shown.timeline, (Seat(), Seat()))))

    def hand_in(self, homework: str, marks: "Marks") -> None:
        self.tell_server(said.HandIn(homework, marks))

    def work_unaided(self, unaided: bool) -> None:
        if unaided != self._unaided:
            self._unaided = unaided
            self.tell_server(said.Unaided(unaided))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "send":
            return self.has_desk and isinstance(self.screen, Page) and self.screen.in_view() is not None
        allowed = {"lobby": self.has_lobby, "desk": self.has_desk, "standings": self.standings is not None}
        return allowed.get(action, True)

    def _visit(self, kind: type[Page[None]]) -> None:
        if not isinstance(self.screen, kind):
            self.push_screen(kind())

    def show_lobby(self) -> None:
        self.action_lobby()

    def action_lobby(self) -> None:
        from tui.remote.guest.lobby_screen import LobbyScreen

        self._visit(LobbyScreen)

    def action_desk(self) -> None:
        from tui.remote.guest.desk_screen import DeskScreen

        self._visit(DeskScreen)

    def action_standings(self) -> None:
        from tui.remote.guest.standings_screen import StandingsScreen

        self._visit(StandingsScreen)

    def action_send(self) -> None:
        if isinstance(self.screen, Page) and (timeline := self.screen.in_view()):
            self.tell_server(said.Show(timeline.cut()))

    def tell_notices(self) -> None:
        folder = str(self.home.database.path.parent)
        self.home.notices[:] = [notice.replace(folder, "your folder") for notice in self.home.notices]
        super().tell_notices()
        if (work := _unsaved_work(self.home)) != self._entrusted:
            self._entrusted = work
            self.tell_server(work)

    def open_url(self, url: str, *, new_tab: bool = True) -> None:
        """Do nothing, since the browser would start on the host."""

    def crashed(self, report: str) -> None:
        self.tell_server(Crashed(report))
