"""Who is here and what they are playing, and the games to join or watch."""

from collections.abc import Iterator

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Vertical
from textual.widgets import Input, Label, OptionList
from textual.widgets.option_list import Option

from tui.remote.guest.club_page import ClubPage, refill
from tui.remote.guest.offer_screen import OfferScreen
from tui.remote.messages import Ask, Listing, Resume, Wish
from tui.widgets.bars import Buttons, Chip, KeyBar, TitleBar
from tui.widgets.forms import Field
from tui.widgets.rows import Rows
from tui.widgets.text_field import TextField

_SHOWN = "shown"


def _sentence(listing: Listing) -> str:
    """Return a listing as the action that picking it takes."""
    title = listing.title
    if len(listing.names) == 2:
        first, second = listing.names
        if listing.mine:
            return f"Return to {first} against {second}: {title}"
        return f"Watch {first} against {second}: {title}"
    [host] = listing.names
    if listing.challenged and listing.mine:
        return f"Withdraw your challenge to {listing.challenged}: {title}"
    if listing.challenged:
        return f"Accept {host}'s challenge: {title}"
    if listing.mine:
        return f"Withdraw your offer of {title}"
    return f"Join {host} for {title}"


class LobbyScreen(ClubPage[None]):
    """Two lists: the offers and games, and the people who are here."""

    DEFAULT_CSS = """
    LobbyScreen {
        & > Buttons, & > Field, & > Label { margin: 1 1 0 1; }
        & > Label { width: 100%; max-height: 4; }
        #notice { color: $accent; text-style: bold; }
        #lists { layout: horizontal; margin-top: 1; }
        #lists > Vertical { padding: 0 1; width: 3fr; }
        #lists > #here { width: 2fr; background: $surface; }
        #lists Label { color: $text-muted; }
        #here Rows { text-wrap: nowrap; text-overflow: ellipsis; }
        Rows:blur > .option-list--option-highlighted { background: transparent; text-style: none; }
        &.-cramped #lists { layout: vertical; }
    }
    """
    AUTO_FOCUS = "Rows"
    BINDINGS = [
        Binding("p", "join", "play now", tooltip="Take the first challenge or open offer"),
        Binding("n", "offer", "offer a game", tooltip="Offer a game to anyone, or challenge someone"),
        Binding("z", "decline", "decline", tooltip="Decline the challenge that the cursor is on"),
        Binding("left,right", "other_list", show=False),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._title = TitleBar("Lobby")
        self._notice = Label(id="notice", markup=False)
        self._buttons = Buttons(loud=1)
        self._games = Rows(compact=True)
        self._people = Rows(compact=True)

    def compose(self) -> ComposeResult:
        yield self._title
        yield self._notice
        yield self._buttons
        with Container(id="lists"):
            yield Vertical(Label("Games"), self._games)
            yield Vertical(Label("Here now: pick to challenge"), self._people, id="here")
        if code := self.club.guest.code:
            yield Label(f"You came without a key, so your games are kept under the code {code}.")
            yield Field("Earlier code", TextField(placeholder="to go back to those games", longest=40))
        yield KeyBar()

    @property
    def _on_offer(self) -> list[Listing]:
        return [
            listing for listing in self.club.lobby.listings if len(listing.names) == 1 and not listing.mine
        ]

    def show_news(self) -> None:
        lobby = self.club.lobby
        self._notice.update(f"From the teacher: {lobby.notice}")
        self._notice.display = bool(lobby.notice)
        me = next((person for person in lobby.people if person.id == self.club.guest.id), None)
        self._title.status = Text(f"You are {me.name}" if me else "")
        self._buttons.chips = tuple(self._chips())
        refill(self._games, self._game_rows(), "No game is on offer. Offer one, and wait for a player.")
        refill(self._people, self._people_rows(), "Nobody else, yet.")

    def _chips(self) -> Iterator[Chip]:
        if self._on_offer:
            yield Chip("p", "Play now")
        yield Chip("n", "Offer a game")
        if self.club.standings:
            yield Chip("f6", "Tournament")
        if self.club.guest.teacher:
            yield Chip("f5", "Desk")

    def _game_rows(self) -> list[Option]:
        rows = []
        for listing in self.club.lobby.listings:
            challenges_me = listing.challenged and not listing.mine
            style = self.arcade.look.palette.accent if challenges_me else ""
            rows.append(Option(Text(_sentence(listing), style), listing.table))
        if self.club.lobby.shown:
            rows.append(Option(Text("Open the teacher's position"), _SHOWN))
        return rows

    def _people_rows(self) -> list[Option]:
        palette = self.arcade.look.palette
        rows = []
        for person in self.club.lobby.people:
            if person.id != self.club.guest.id:
                doing = (f"  {person.doing}", palette.muted) if person.doing else ("  free", palette.good)
                rows.append(Option(Text.assemble(person.name, doing), person.id))
        return rows

    def _chosen(self) -> Listing | None:
        option = self._games.highlighted_option
        return next(
            (listing for listing in self.club.lobby.listings if option and listing.table == option.id), None
        )

    def on_option_list_option_highlighted(self) -> None:
        self.refresh_bindings()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option_list is self._people:
            self.action_offer(event.option_id or "")
        elif event.option_id == _SHOWN:
            self.club.open_shown()
        elif listing := self._chosen():
            own_offer = listing.mine and len(listing.names) == 1
            self.club.tell_server(Ask(listing.table, Wish.WITHDRAW if own_offer else Wish.JOIN))

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.club.tell_server(Resume(event.value))
        event.input.select_all()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "decline":
            return (chosen := self._chosen()) is not None and bool(chosen.challenged) and not chosen.mine
        if action == "join":
            return bool(self._on_offer)
        return True

    def action_other_list(self) -> None:
        other = self._people if self._games.has_focus else self._games
        other.focus()

    def action_join(self) -> None:
        self.club.tell_server(Ask(self._on_offer[0].table, Wish.JOIN))

    def action_decline(self) -> None:
        if listing := self._chosen():
            self.club.tell_server(Ask(listing.table, Wish.WITHDRAW))

    def action_offer(self, to: str = "") -> None:
        if self.is_active:
            self.app.push_screen(OfferScreen(to))
