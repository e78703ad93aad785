"""One line of typed text."""

from textual import events
from textual.widgets import Input


class TextField(Input):
    """A field that holds at most `longest` characters, and says so when a paste does not fit."""

    def __init__(
        self, value: str = "", *, longest: int, placeholder: str = "", id: str | None = None
    ) -> None:
        super().__init__(value, placeholder, max_length=longest, compact=True, id=id)
        self._longest = longest

    def on_paste(self, event: events.Paste) -> None:
        event.prevent_default()
        event.stop()
        self.paste(event.text)

    def paste(self, text: str) -> None:
        """Put text in place of the selection, as one line, if it fits."""
        if len(text) + len(self.value) - len(self.selected_text) > self._longest:
            self.notify(f"That is too long: this field holds {self._longest:,} characters.", severity="error")
        else:
            # An Input would keep the first line alone.
            self.replace(" ".join(text.strip().splitlines()), *self.selection)
