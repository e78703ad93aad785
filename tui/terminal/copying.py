"""An app that copies text to the clipboard, and can show it for the user to select where that fails."""

import re
from typing import Any

from textual import events
from textual.app import App
from textual.binding import Binding

SHOW_COPIED = Binding("Y", "show_copied", "show text", tooltip="Show the text, to select it with the mouse")

_MOUSE_MODES = (1000, 1003, 1015, 1006)
_TO_MAIN_SCREEN = "".join(f"\x1b[?{mode}l" for mode in _MOUSE_MODES) + "\x1b[0m\x1b[?1049l\x1b[?7h\x1b[?25h"
_BACK_TO_APP = "\x1b[?1049h\x1b[?7l\x1b[?25l" + "".join(f"\x1b[?{mode}h" for mode in _MOUSE_MODES)
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_KEYS_THAT_RETURN = ("enter", "escape", "ctrl+c")
_RULE = "-" * 40


class CopyingApp(App[None], inherit_bindings=False):
    """An app that can copy text, or show it for the user to select.

    The text is shown on the terminal's main screen, where it scrolls and a long line is selected unbroken.
    The app runs on meanwhile, and must paint nothing while `shows_text` is set.
    """

    def __init__(self) -> None:
        super().__init__()
        self.shows_text = False
        self.bind(SHOW_COPIED.key, SHOW_COPIED.action, show=False)

    def copy(self, text: str) -> None:
        """Ask the terminal to copy the text (OSC 52). That works over SSH, but sends no receipt."""
        self.copy_to_clipboard(text)
        self.notify(
            "Your terminal was asked to copy the text. If nothing pastes, press Shift+Y to "
            "[@click=app.show_copied]show the text[/] and select it yourself.",
            timeout=10,
        )

    def action_show_copied(self) -> None:
        if self.clipboard:
            self.show_to_select(self.clipboard)

    def show_to_select(self, text: str) -> None:
        """Show the text in place of the app until Enter is pressed, and leave the mouse to the terminal."""
        lines = _CONTROLS.sub("?", text.replace("\r\n", "\n")).removesuffix("\n").split("\n")
        advice = "Select the text between the lines, and copy it. Then press Enter to go back."
        self.shows_text = True
        self._write(_TO_MAIN_SCREEN + "\r\n".join(["", _RULE, *lines, _RULE, advice, ""]))

    async def on_event(self, event: events.Event) -> None:
        is_input = isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded
        if not (self.shows_text and is_input):
            await super().on_event(event)
        elif isinstance(event, events.Key) and event.key in _KEYS_THAT_RETURN:
            self._leave_text()
            self.app_resume_signal.publish(self)

    def exit(self, *arguments: Any, **options: Any) -> None:
        # Each of the terminal's two screens has its own keyboard mode, and Textual restores the one in view.
        self._leave_text()
        super().exit(*arguments, **options)

    def _leave_text(self) -> None:
        if self.shows_text:
            self.shows_text = False
            self._write(_BACK_TO_APP)

    def _write(self, data: str) -> None:
        if self._driver is not None:
            self._driver.write(data)
