"""Who is here, and the games to join or watch."""

from typing import cast

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Input, Label, OptionList
from textual.widgets.option_list import Option

from games.catalog import GAMES
from games.errors import GameError
from games.game import AnyGame, Side
from tui.remote.guest_app import GuestArcade
from tui.remote.messages import Ask, Listing, Lobby, Offer, Resume, Wish
from tui.screens.page import Page
from tui.widgets.bars import Buttons, Chip, KeyBar, TitleBar
from tui.widgets.chooser import Chooser
from tui.widgets.rules_form import RulesForm, field
from tui.widgets.shelves import Shelves


def _sentence(listing: Listing) -> str:
    if len(listing.names) == 1:
        offer = "Withdraw your offer of {title}" if listing.mine else "Join {0} for {title}"
        return offer.format(*listing.names, title=listing.title)
    game = "Return to {0} against {1}: {title}" if listing.mine else "Watch {0} against {1}: {title}"
    return game.format(*listing.names, title=listing.title)


class LobbyScreen(Page[None]):
    DEFAULT_CSS = """
    LobbyScreen > Buttons, LobbyScreen > OptionList, LobbyScreen > .field { margin: 1 1 0 1; }
    LobbyScreen > Label { margin: 1 1 0 1; width: 100%; max-height: 4; }
    LobbyScreen Input { width: 30; background: $panel; }
    """
    AUTO_FOCUS = "OptionList"
    BINDINGS = [Binding("n", "offer", "offer a game", tooltip="Offer a game for anyone here to join")]

    def __init__(self) -> None:
        super().__init__()
        self._app = cast(GuestArcade, self.app)
        self._people, self._list = Label(markup=False), OptionList(compact=True)

    def compose(self) -> ComposeResult:
        yield TitleBar("Lobby")
        yield self._people
        yield Buttons(Chip("n", "Offer a game"))
        yield self._list
        if code := self._app.guest.code:
            yield Label(f"You came without a key, so your games are kept under the code {code}.")
            yield field(
                "Earlier code", Input(placeholder="to go back to those games", max_length=40, compact=True)
            )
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


class OfferScreen(Page[Offer | None]):
    DEFAULT_CSS = """
    OfferScreen Shelves { padding: 1 0 0 1; }
    OfferScreen Input { width: 1fr; max-width: 60; margin-left: 1; background: $panel; }
    OfferScreen Buttons, OfferScreen #outcome { margin: 1 0 0 15; }
    OfferScreen #outcome { width: 1fr; }
    """
    AUTO_FOCUS = "#game"
    BINDINGS = [
        Binding("enter", "offer", "offer", tooltip="Put this offer in the lobby", priority=True),
        Binding("down", "app.focus_next", "next", tooltip="Go to the next line; left and right change it"),
        Binding("up", "app.focus_previous", show=False),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._kind = Chooser({key: game.title for key, game in GAMES.items()}, "nim", id="game")
        self._starter = Chooser(
            {"random": "at random", "me": "me", "other": "my opponent"}, "random", id="starter"
        )
        self._game: AnyGame | GameError = GAMES[self._kind.value].first_preset()
        self._outcome = Label(id="outcome", markup=False)

    def compose(self) -> ComposeResult:
        yield TitleBar("Offer a game")
        with Shelves():
            yield field("Game", self._kind)
            yield RulesForm(GAMES[self._kind.value].first_preset())
            yield field("Who starts", self._starter)
            yield Buttons(Chip("enter", "Offer it"))
            yield self._outcome
        yield KeyBar()

    async def on_chooser_chosen(self, event: Chooser.Chosen) -> None:
        if event.chooser is self._kind:
            game = self._game = GAMES[event.value].first_preset()
            old = self.query_one(RulesForm)
            await self.query_one(Shelves).mount(RulesForm(game), after=old)
            await old.remove()

    def on_rules_form_changed(self, event: RulesForm.Changed) -> None:
        self._game = event.game
        self._outcome.update(str(event.game) if isinstance(event.game, GameError) else "")
        self._outcome.set_class(isinstance(event.game, GameError), "error")

    def action_offer(self) -> None:
        if self.is_active and not isinstance(self._game, GameError):
            starter: Side = self._game.start().to_move
            self.dismiss(Offer(self._game, {"me": starter, "other": starter.other}.get(self._starter.value)))
