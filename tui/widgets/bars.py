"""One-line widgets: the title, and rows of keys that can also be clicked."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from rich.text import Text
from textual import events
from textual.geometry import Size
from textual.message import Message
from textual.reactive import reactive
from textual.screen import Screen

from tui.text.controls import button, pressing
from tui.widgets.styled import Styled, comparable

MORE_KEY = "k"
_MOST_IN_FOOTER = 5
_LEFT_TO_MORE = ("comma", "a", "q")
"""The keys that work everywhere: settings, ASCII and quit."""


class Line(Styled):
    """Plain or styled text, never markup."""

    DEFAULT_CSS = "Line { height: 1; text-wrap: nowrap; text-overflow: ellipsis; }"

    text: reactive[Text] = reactive(Text)

    def validate_text(self, text: Text) -> Text:
        return comparable(text)

    def render(self) -> Text:
        return self.text


class TitleBar(Styled):
    DEFAULT_CSS = "TitleBar { dock: top; height: 1; padding: 0 1; background: $panel; }"

    heading: reactive[str] = reactive("")
    status: reactive[Text] = reactive(Text)
    unsaved: reactive[bool] = reactive(False)

    def __init__(self, heading: str = "") -> None:
        super().__init__()
        self.set_reactive(TitleBar.heading, heading)

    def on_mount(self) -> None:
        self.watch(self.app, "unsaved", self._follow_unsaved)

    def _follow_unsaved(self, unsaved: bool) -> None:
        self.unsaved = unsaved

    def validate_status(self, status: Text) -> Text:
        return comparable(status)

    def render(self) -> Text:
        heading = Text(self.heading, "bold")
        if self.unsaved:
            heading = Text.assemble(("Not saved yet.", f"bold {self.look.palette.bad}"), " ", heading)
        heading.truncate(max(self.size.width - self.status.cell_len - 1, 1), overflow="ellipsis", pad=True)
        return Text.assemble(heading, " ", self.status)


class Chip(NamedTuple):
    """A key with its label, as a button or the footer shows it."""

    key: str
    label: str
    tooltip: str = ""

    @property
    def shown_key(self) -> str:
        return _KEY_NAMES.get(self.key, self.key)


_KEY_NAMES = {
    "escape": "esc",
    "question_mark": "?",
    "slash": "/",
    "comma": ",",
    "semicolon": ";",
    "colon": ":",
    "asterisk": "*",
    "circumflex_accent": "^",
    "right_curly_bracket": "}",
    "number_sign": "#",
    "left_square_bracket": "[",
    "right_square_bracket": "]",
    "plus": "+",
    "minus": "-",
    "equals_sign": "=",
    "delete": "del",
    "pagedown": "pgdn",
}


def chips_of(screen: Screen[object]) -> list[Chip]:
    """Return the keys that work on a screen now, one for each action."""
    chips: dict[str, Chip] = {}
    for _, binding, enabled, _ in screen.active_bindings.values():
        if enabled and binding.show and binding.description:
            chips.setdefault(binding.action, Chip(binding.key, binding.description, binding.tooltip))
    return list(chips.values())


class Clickable(Styled):
    """A widget in whose text a click on a button presses that button's key."""

    @dataclass
    class TermChosen(Message):
        """A term of the theory has been clicked."""

        key: str

    def buttons(self, chips: Iterable[Chip], loud: int, width: int | None = None) -> Text:
        """Return a row of buttons, of which the first `loud` stand out. Each stays whole on its line."""
        lines: list[Text] = []
        for number, chip in enumerate(chips):
            text = button(chip.key, chip.shown_key, chip.label, self.look, loud=number < loud)
            if lines and len(lines[-1]) + len(text) < (width or self.size.width):
                lines[-1] = Text.assemble(lines[-1], " ", text)
            else:
                lines.append(text)
        return Text("\n").join(lines)

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("key"):
            event.stop()
            self.app.simulate_key(key)
        elif term := event.style.meta.get("term"):
            event.stop()
            self.post_message(self.TermChosen(term))


class Fitted(Clickable):
    """Text that is laid out for the widget's width, and takes the rows that it needs."""

    def text_for(self, width: int) -> Text:
        raise NotImplementedError

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        # Asking for its own size here would have the screen laid out a second time.
        return len(self.text_for(width).wrap(self.app.console, max(width, 1)))

    def render(self) -> Text:
        width = max(self.size.width, 1)
        return Text("\n").join(self.text_for(width).wrap(self.app.console, width))


class Buttons(Clickable):
    DEFAULT_CSS = "Buttons { width: auto; height: auto; }"

    chips: reactive[tuple[Chip, ...]] = reactive((), layout=True)

    def __init__(self, *chips: Chip, loud: int = 9) -> None:
        super().__init__()
        self._loud = loud
        self.set_reactive(Buttons.chips, chips)

    @property
    def row_count(self) -> int:
        return len(self.render().split())

    def watch_chips(self) -> None:
        if self.is_mounted:
            self.screen.query(KeyBar).refresh()

    def render(self) -> Text:
        return self.buttons(self.chips, self._loud, self.app.size.width - 2)


class KeyBar(Clickable):
    """The footer: a few keys that have no button, then More, which lists all keys, and the way out."""

    DEFAULT_CSS = "KeyBar { dock: bottom; height: 1; padding: 0 1; background: $panel; text-wrap: nowrap; }"

    def __init__(self, *fixed: Chip) -> None:
        """Fixed chips keep their places, and are dimmed while their keys do nothing."""
        super().__init__()
        self._fixed = fixed

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.refresh())

    def render(self) -> Text:
        working = {chip.key: chip for chip in chips_of(self.screen)}
        way_out = "escape" if "escape" in working else "q"
        last = [working[key] for key in (MORE_KEY, way_out) if key in working]
        first = list(self._fixed)
        if not first:
            on_buttons = (chip.key for row in self.screen.query(Buttons) for chip in row.chips)
            hidden = {MORE_KEY, way_out, *_LEFT_TO_MORE, *on_buttons}
            first = [chip for key, chip in working.items() if key not in hidden][:_MOST_IN_FOOTER]
        texts = [self._entry(chip, works=chip.key in working) for chip in first + last]
        while len(texts) > len(last) and sum(len(text) + 2 for text in texts) > self.size.width + 2:
            del texts[-len(last) - 1]
        return Text("  ").join(texts)

    def _entry(self, chip: Chip, *, works: bool) -> Text:
        palette = self.look.palette
        label = chip.label[:1].upper() + chip.label[1:]
        if not works:
            return Text.assemble((f"{chip.shown_key} {label}", palette.faint))
        return pressing(Text.assemble((f"{chip.shown_key} ", f"bold {palette.accent}"), label), chip.key)
