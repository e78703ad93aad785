"""What every form is made of: labelled lines, the keys that go between them, and a line of feedback."""

from typing import Any

from textual.binding import Binding
from textual.containers import HorizontalGroup
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Label

from games.errors import GameError
from games.text import plain

NEXT_LINE = Binding("down", "app.focus_next", "next", tooltip="Go to the next line; left and right change it")
PREVIOUS_LINE = Binding("up", "app.focus_previous", show=False)
_LONGEST_FEEDBACK = 400


def focused_id(screen: Screen[Any]) -> str:
    """Return the id of the control that has the focus, or "" if there is none."""
    if screen.focused is None:
        return ""
    return screen.focused.id or ""


class Field(HorizontalGroup):
    """One line of a form: a label and its control.

    It follows the focus by a class, since `:focus-within` is left stale on a nested line.
    """

    DEFAULT_CSS = """
    Field > Label { width: 14; }
    Field.current > Label { color: $accent; text-style: bold; }
    Field > Input { width: 1fr; max-width: 60; margin-left: 1; background: $panel; }
    """

    def __init__(self, label: str, control: Widget) -> None:
        super().__init__(Label(label, markup=False), control)

    def on_descendant_focus(self) -> None:
        self.add_class("current")

    def on_descendant_blur(self) -> None:
        self.remove_class("current")


class Feedback(Label):
    """The line on which a form explains itself, or says what is wrong."""

    DEFAULT_CSS = """
    Feedback.refusal { color: $error !important; text-style: bold; }
    """

    def __init__(self) -> None:
        super().__init__(markup=False)

    def say(self, news: str | GameError) -> None:
        """Show a message. An error stands out, and is made safe since it may quote what was typed."""
        self.set_class(isinstance(news, GameError), "refusal")
        self.update(plain(str(news), _LONGEST_FEEDBACK))
