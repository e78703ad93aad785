"""One-line widgets: the title, and rows of keys that can also be clicked."""

from collections.abc import Iterable
from typing import NamedTuple

from rich.style import Style
from rich.text import Text
from textual import events
from textual.reactive import reactive
from textual.screen import Screen

from tui.widgets.styled import Styled, comparable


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
    """The keys that work on a screen now, one for each action."""
    chips: dict[str, Chip] = {}
    for _, binding, enabled, _ in screen.active_bindings.values():
        if enabled and binding.show and binding.description:
            chips.setdefault(binding.action, Chip(binding.key, binding.description, binding.tooltip))
    return list(chips.values())


class Clickable(Styled):
    """Clicking a chip presses its key."""

    def chip(self, chip: Chip, key_style: str, label_style: str, padding: str = "") -> Text:
        text = Text.assemble((f"{padding}{chip.shown_key} ", key_style), (chip.label + padding, label_style))
        text.stylize(Style(meta={"key": chip.key}))
        return text

    def buttons(self, chips: Iterable[Chip], loud: int, width: int | None = None) -> Text:
        """The first few stand out. Each stays whole on its line."""
        palette, lines = self.look.palette, [Text()]
        styles = (
            (f"reverse {palette.accent}",) * 2,
            (f"{palette.accent} on {palette.bar}", f"on {palette.bar}"),
        )
        for number, chip in enumerate(chips):
            key_style, label_style = styles[number >= loud]
            button = self.chip(chip, f"bold {key_style}", label_style, " ")
            if lines[-1] and len(lines[-1]) + len(button) >= (width or self.size.width):
                lines.append(Text())
            lines[-1].append_text(Text.assemble(" " * bool(lines[-1]), button))
        return Text("\n").join(lines)

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("key"):
            event.stop()
            self.app.simulate_key(key)


class Buttons(Clickable):
    DEFAULT_CSS = "Buttons { width: auto; height: 1; }"

    chips: reactive[tuple[Chip, ...]] = reactive((), layout=True)

    def __init__(self, *chips: Chip, loud: int = 9) -> None:
        super().__init__()
        self._loud = loud
        self.set_reactive(Buttons.chips, chips)

    def render(self) -> Text:
        return self.buttons(self.chips, self._loud, self.app.size.width)


class KeyBar(Clickable):
    """The footer. Keys that do not fit are left to the list that `k` opens."""

    DEFAULT_CSS = "KeyBar { dock: bottom; height: 1; padding: 0 1; background: $panel; text-wrap: nowrap; }"

    shown_elsewhere: reactive[frozenset[str]] = reactive(frozenset())

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.refresh())

    def render(self) -> Text:
        palette = self.look.palette
        drawn = {
            chip.key: self.chip(chip, f"bold {palette.accent}", palette.text)
            for chip in chips_of(self.screen)
            if chip.key not in self.shown_elsewhere
        }
        last = [drawn.pop(key) for key in ("escape" if "escape" in drawn else "q", "k") if key in drawn]
        first = list(drawn.values())
        while first and sum(len(text) + 2 for text in first + last) > self.size.width + 2:
            first.pop()
        return Text("  ").join(first + last)
