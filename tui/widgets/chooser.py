"""A row of choices, all in sight."""

from collections.abc import Container, Mapping
from dataclasses import dataclass

from rich.style import Style
from rich.text import Text
from textual import events
from textual.binding import Binding
from textual.message import Message
from textual.reactive import reactive

from tui.widgets.styled import Styled


class Chooser(Styled, can_focus=True):
    """A choice of one `value`, made by a click or by the arrow keys."""

    DEFAULT_CSS = "Chooser { width: 1fr; height: auto; }"
    BINDINGS = [Binding("left", "step(-1)", show=False), Binding("right,space", "step(1)", show=False)]

    choices: reactive[Mapping[str, str]] = reactive(dict, layout=True)
    """Each value's label."""
    value: reactive[str] = reactive("")

    @dataclass
    class Chosen(Message):
        """A value was chosen, even if it was the current one."""

        chooser: "Chooser"
        value: str
        clicked: bool = False

        @property
        def control(self) -> "Chooser":
            return self.chooser

    def __init__(
        self,
        choices: Mapping[str, str],
        value: str,
        id: str,
        *,
        folded: bool = False,
        breaks: Container[str] = (),
    ) -> None:
        """A `folded` one shows only its choice, between arrows. Each value in `breaks` starts a line."""
        super().__init__(id=id)
        self._folded = folded
        self._breaks = breaks
        self.set_reactive(Chooser.choices, choices)
        self.set_reactive(Chooser.value, value)

    def render(self) -> Text:
        palette = self.look.palette
        lines = [Text()]
        shown = list(self.choices.items())
        if self._folded and self.value in self.choices:
            shown = [
                (self._stepped(-1), "<"),
                (self.value, self.choices[self.value]),
                (self._stepped(1), ">"),
            ]
        for value, label in shown:
            if value == self.value:
                text = Text(f"[{label}]", f"bold {palette.accent} {'reverse' if self.has_focus else ''}")
            else:
                text = Text(f" {label} ", palette.muted)
            text.stylize(Style(meta={"value": str(value)}))
            is_laid_out = self.size.width > 0
            overflows = is_laid_out and len(lines[-1]) + len(text) > self.size.width
            if lines[-1] and (value in self._breaks or overflows):
                lines.append(Text())
            lines[-1].append_text(text)
        return Text("\n").join(lines)

    def _choose(self, value: str, *, clicked: bool = False) -> None:
        self.value = value
        self.post_message(self.Chosen(self, value, clicked))

    def _stepped(self, step: int) -> str:
        """Return the value so many places on from the current one, going round at the ends."""
        values = list(self.choices)
        if self.value not in values:
            return values[0]
        return values[(values.index(self.value) + step) % len(values)]

    def action_step(self, step: int) -> None:
        self._choose(self._stepped(step))

    def on_click(self, event: events.Click) -> None:
        if (value := event.style.meta.get("value")) is not None:
            self._choose(value, clicked=True)
