"""The arcade as a guest has it: the same screens, a lobby, and no way to the host."""

import asyncio
import socket

from textual.reactive import var

from ai.worker import Engine
from ai.worker.protocol import Answer, End
from tui.app import Arcade
from tui.remote.guest.engine import GuestEngine
from tui.remote.guest.shared_policy import SharedPolicy
from tui.remote.guests import Guest
from tui.remote.house_rules import HouseRules
from tui.remote.messages import Ask, Crashed, Link, Lobby, Notice, SharedView, Wish
from tui.storage.home import Home


class GuestArcade(Arcade):
    CSS_PATH = "../../arcade.tcss"
    HINT_SECONDS = MOST_THINKING_SECONDS = 2.0
    USES_FILES = False
    SUSPENDS = False
    SHOWS_CRASHES = False

    lobby: var[Lobby] = var(Lobby())

    def __init__(self, guest: Guest, home: Home, rules: HouseRules, link: int | None) -> None:
        """`link` is the socket to the server. Under another SSH server there is none, and so no lobby."""
        super().__init__(
            Engine("Sorry, the engine could not answer that.")
            if link is None
            else GuestEngine(self.tell_server),
            home,
        )
        self.guest, self.rules = guest, rules
        self.house.hints_allowed, self.house.shares_cores = rules.hints, True
        self.has_lobby = link is not None
        self._shared: dict[str, SharedPolicy] = {}
        self._socket = link
        self._link: Link | None = None
        self._left: set[str] = set()

    async def on_load(self) -> None:
        if self._socket is not None:
            self._link = Link(*await asyncio.open_connection(sock=socket.socket(fileno=self._socket)))

    def on_mount(self) -> None:
        self.run_worker(self._listen())
        if self.guest.code:
            self.notify(
                f"Your resume code is {self.guest.code}. Enter it in the lobby next time.", timeout=10
            )

    def tell_server(self, message: object) -> None:
        if isinstance(message, Ask) and message.wish in (Wish.JOIN, Wish.LEAVE):
            (self._left.add if message.wish is Wish.LEAVE else self._left.discard)(message.table)
            if message.wish is Wish.LEAVE:
                self._shared.pop(message.table, None)
                self._allow_hints()
        if self._link is not None:
            self._link.send(message)

    async def _listen(self) -> None:
        if self._link is None:
            return
        async for message in self._link.messages():
            self.hear(message)
        self.exit()

    def hear(self, message: object) -> None:
        match message:
            case Answer() | End() if isinstance(self.engine, GuestEngine):
                self.engine.receive(message)
            case Lobby():
                self.lobby = message
            case Notice(text):
                self.notify(text, markup=False)
            case SharedView() if message.table not in self._left:
                self._show_shared(message)

    def _show_shared(self, view: SharedView) -> None:
        from tui.table.table import Table

        if policy := self._shared.get(view.table):
            policy.follow_server(view)
        else:
            policy = self._shared[view.table] = SharedPolicy(view, self.tell_server, hints=self.rules.hints)
            self.sit_at(Table(view.state, policy=policy))
        self._allow_hints()

    def _allow_hints(self) -> None:
        """The review and the decision tree of a shared game follow its players' vote."""
        self.house.hints_allowed = self.rules.hints and all(it.hints_allowed for it in self._shared.values())

    def show_lobby(self) -> None:
        from tui.remote.guest.lobby_screen import LobbyScreen

        self.push_screen(LobbyScreen())

    def tell_notices(self) -> None:
        folder = str(self.home.database.path.parent)
        self.home.notices[:] = [notice.replace(folder, "your folder") for notice in self.home.notices]
        super().tell_notices()

    def open_url(self, url: str, *, new_tab: bool = True) -> None:
        """The browser would start on the host."""

    def crashed(self, report: str) -> None:
        self.tell_server(Crashed(report))
