"""Who is here, and the games to join or watch."""

from typing import Protocol, cast

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Input, Label, OptionList
from textual.widgets.option_list import Option

from tui.remote.guest.offer_screen import OfferScreen
from tui.remote.guests import Guest
from tui.remote.messages import Ask, Listing, Lobby, Offer, Resume, Wish
from tui.screens.page import Page
from tui.widgets.bars import Buttons, Chip, KeyBar, TitleBar
from tui.widgets.forms import Field
from tui.widgets.rows import Rows
from tui.widgets.text_field import TextField


class LobbyHost(Protocol):
    guest: Guest
    lobby: Lobby

    def tell_server(self, message: object) -> None: ...


def _sentence(listing: Listing) -> str:
    if len(listing.names) == 1:
        offer = "Withdraw your offer of {title}" if listing.mine else "Join {0} for {title}"
        return offer.format(*listing.names, title=listing.title)
    game = "Return to {0} against {1}: {title}" if listing.mine else "Watch {0} against {1}: {title}"
    return game.format(*listing.names, title=listing.title)


class LobbyScreen(Page[None]):
    DEFAULT_CSS = """
    LobbyScreen > Buttons, LobbyScreen > OptionList, LobbyScreen > Field { margin: 1 1 0 1; }
    LobbyScreen > Label { margin: 1 1 0 1; width: 100%; max-height: 4; }
    """
    AUTO_FOCUS = "OptionList"
    BINDINGS = [Binding("n", "offer", "offer a game", tooltip="Offer a game for anyone here to join")]

    def __init__(self) -> None:
        super().__init__()
        self._app = cast(LobbyHost, self.app)
        self._people, self._list = Label(markup=False), Rows(compact=True)

    def compose(self) -> ComposeResult:
        yield TitleBar("Lobby")
        yield self._people
        yield Buttons(Chip("n", "Offer a game"))
        yield self._list
        if code := self._app.guest.code:
            yield Label(f"You came without a key, so your games are kept under the code {code}.")
            yield Field("Earlier code", TextField(placeholder="to go back to those games", longest=40))
        yield KeyBar()

    def on_mount(self) -> None:
        self.watch(self.app, "lobby", self._show)

    def _show(self, lobby: Lobby) -> None:
        self._people.update(f"Here now: {', '.join(lobby.people)}")
        before = self._list.highlighted_option
        options = [Option(Text(_sentence(listing)), listing.table) for listing in lobby.listings]
        self._list.set_options(
            options or [Option("No game is on offer. Offer one, and wait for a player.", disabled=True)]
        )
        tables = [listing.table for listing in lobby.listings]
        if tables:
            self._list.highlighted = tables.index(before.id) if before and before.id in tables else 0

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        for listing in self._app.lobby.listings:
            if listing.table == event.option_id:
                own_offer = listing.mine and len(listing.names) == 1
                self._app.tell_server(Ask(listing.table, Wish.WITHDRAW if own_offer else Wish.JOIN))

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self._app.tell_server(Resume(event.value))
        event.input.select_all()

    def action_offer(self) -> None:
        self.app.push_screen(OfferScreen(), self._post_offer)

    def _post_offer(self, offer: Offer | None) -> None:
        if offer is not None:
            self._app.tell_server(offer)
