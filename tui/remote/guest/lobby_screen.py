"""Who is here and what they are playing, and the games to join or watch."""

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
    if len(listing.names) == 2:
        words = "Return to {0} against {1}: {title}" if listing.mine else "Watch {0} against {1}: {title}"
    elif listing.challenged:
        words = (
            "Withdraw your challenge to {to}: {title}" if listing.mine else "Accept {0}'s challenge: {title}"
        )
    else:
        words = "Withdraw your offer of {title}" if listing.mine else "Join {0} for {title}"
    return words.format(*listing.names, title=listing.title, to=listing.challenged)


class LobbyScreen(ClubPage[None]):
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
        self._title, self._notice, self._buttons = (
            TitleBar("Lobby"),
            Label(id="notice", markup=False),
            Buttons(loud=1),
        )
        self._games, self._people = Rows(compact=True), Rows(compact=True)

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
        return [it for it in self.club.lobby.listings if len(it.names) == 1 and not it.mine]

    def show_news(self) -> None:
        lobby, palette, me = self.club.lobby, self.arcade.look.palette, self.club.guest.id
        self._notice.update(f"From the teacher: {lobby.notice}")
        self._notice.display = bool(lobby.notice)
        self._title.status = Text(next((f"You are {it.name}" for it in lobby.people if it.id == me), ""))
        self._buttons.chips = (
            *[Chip("p", "Play now")] * bool(self._on_offer),
            Chip("n", "Offer a game"),
            *[Chip("f6", "Tournament")] * bool(self.club.standings),
            *[Chip("f5", "Desk")] * self.club.guest.teacher,
        )
        games = [
            Option(Text(_sentence(it), palette.accent * bool(it.challenged and not it.mine)), it.table)
            for it in lobby.listings
        ]
        games += [Option(Text("Open the teacher's position"), _SHOWN)] * bool(lobby.shown)
        refill(self._games, games, "No game is on offer. Offer one, and wait for a player.")
        people = [
            Option(
                Text.assemble(
                    it.name, (f"  {it.doing or 'free'}", palette.muted if it.doing else palette.good)
                ),
                it.id,
            )
            for it in lobby.people
            if it.id != me
        ]
        refill(self._people, people, "Nobody else, yet.")

    def _chosen(self) -> Listing | None:
        option = self._games.highlighted_option
        return next((it for it in self.club.lobby.listings if option and it.table == option.id), None)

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
        return action != "join" or bool(self._on_offer)

    def action_other_list(self) -> None:
        (self._people if self._games.has_focus else self._games).focus()

    def action_join(self) -> None:
        self.club.tell_server(Ask(self._on_offer[0].table, Wish.JOIN))

    def action_decline(self) -> None:
        if listing := self._chosen():
            self.club.tell_server(Ask(listing.table, Wish.WITHDRAW))

    def action_offer(self, to: str = "") -> None:
        if self.is_active:
            self.app.push_screen(OfferScreen(to))
