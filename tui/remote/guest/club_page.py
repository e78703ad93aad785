"""What the screens of the lobby, the desk and the tournament share."""

from typing import Protocol, cast

from textual.widgets import OptionList
from textual.widgets.option_list import Option

from tui.remote.guests import Guest
from tui.remote.messages import ClassWork, DeskView, Lobby
from tui.remote.standings import Standings
from tui.screens.page import Page, T


class ClubHost(Protocol):
    """What these screens need of the guest's app."""

    guest: Guest
    lobby: Lobby
    desk: DeskView
    class_work: ClassWork
    standings: Standings | None

    def tell_server(self, message: object) -> None: ...
    def open_shown(self) -> None: ...


class ClubPage(Page[T]):
    """A page that is redrawn when the server has news, but only while it is in sight."""

    @property
    def club(self) -> ClubHost:
        return cast(ClubHost, self.app)

    def on_mount(self) -> None:
        for name in ("lobby", "desk", "standings", "look"):
            self.watch(self.app, name, self.on_screen_resume, init=False)

    def on_screen_resume(self) -> None:
        if self.is_active:
            self.show_news()
            self.refresh_bindings()

    def on_resize(self) -> None:
        self.on_screen_resume()

    def show_news(self) -> None:
        """Draw what the server has said."""


def refill(rows: OptionList, options: list[Option], when_empty: str) -> None:
    """Replace a list's rows, and keep the cursor on the row that it was on."""
    before = rows.highlighted_option
    scroll = rows.scroll_y
    if not options:
        rows.set_options([Option(when_empty, disabled=True)])
        return
    rows.set_options(options)
    rows.scroll_y = scroll
    ids = [option.id for option in options]
    rows.highlighted = ids.index(before.id) if before and before.id in ids else 0
