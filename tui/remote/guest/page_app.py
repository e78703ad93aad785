"""The guest's arcade in a browser: the page's clipboard, downloads and keyboard, and the way back."""

from contextlib import suppress

from textual import events

from games.errors import GameError
from tui.remote.guest.app import GuestArcade, table_on
from tui.remote.guest.shared_policy import SharedPolicy
from tui.remote.messages import Ask, Assigned, PageAct, ToPage, Wish
from tui.screens.homework import HomeworkScreen
from tui.terminal.typeahead import takes_text

_PLACE = ("browser", "place")
"""The standing that says where the guest was: `game`, `table ID`, `homework ID`, or nothing."""


class PageArcade(GuestArcade):
    CSS_PATH = "../../arcade.tcss"
    DOWNLOADS = True
    TELLS_RESUME_CODE = False

    _is_typing = False
    _place: str | None = None
    """It is None until the guest has been taken back to where they were."""

    def on_mount(self) -> None:
        self.screen_change_signal.subscribe(self, self._follow_focus)

    def copy(self, text: str) -> None:
        self.tell_server(ToPage(PageAct.COPY, text))
        self.notify("It is copied.")

    def download(self, text: str, name: str) -> None:
        self.tell_server(ToPage(PageAct.DOWNLOAD, text, name))

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        self._follow_focus()

    def on_descendant_blur(self, event: events.DescendantBlur) -> None:
        self._follow_focus()

    def _follow_focus(self, _: object = None) -> None:
        is_typing = bool(self.screen_stack) and takes_text(self.screen.focused)
        if is_typing != self._is_typing:
            self._is_typing = is_typing
            self.tell_server(ToPage(PageAct.TYPING if is_typing else PageAct.NOT_TYPING))

    def hear(self, message: object) -> None:
        super().hear(message)
        if isinstance(message, Assigned) and self._place is None:
            kind, name = _PLACE
            self._place = self.home.progress.standings(kind).get(name, "")
            self._go_back_to(*self._place.partition(" ")[::2])

    def _go_back_to(self, kind: str, id: str) -> None:
        if kind == "table":
            self.tell_server(Ask(id, Wish.JOIN))
        elif kind == "homework" and (
            homework := next((each for each in self.homework if each.id == id), None)
        ):
            self.show_homework(homework)
        elif kind == "game" and (entry := self.home.library.to_continue()):
            with suppress(GameError):
                self.resume(*self.home.library.load(entry.id))

    def report(self, _: object = None) -> None:
        super().report()
        if self._place is not None:
            self._keep_place(self._current_place())

    def _current_place(self) -> str:
        for screen in reversed(self.screen_stack):
            table = table_on(screen)
            if isinstance(screen, HomeworkScreen):
                return f"homework {screen.homework.id}"
            if table is None or table.state.result is not None:
                continue
            if isinstance(table.policy, SharedPolicy) and not table.policy.shared.relayed:
                return f"table {table.policy.shared.table}"
            if table.policy.keeps_games and table.state.timeline.moves:
                return "game"
        return ""

    def _keep_place(self, place: str) -> None:
        if place != self._place:
            self._place = place
            self.home.progress.stand(*_PLACE, place)
