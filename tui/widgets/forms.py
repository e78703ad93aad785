"""What every form is made of: labelled lines, the keys that go between them, and a line of feedback."""

from textual.binding import Binding
from textual.containers import HorizontalGroup
from textual.widget import Widget
from textual.widgets import Label

from games.errors import GameError
from games.text import plain

NEXT_LINE = Binding("down", "app.focus_next", "next", tooltip="Go to the next line; left and right change it")
PREVIOUS_LINE = Binding("up", "app.focus_previous", show=False)
_LONGEST_FEEDBACK = 400


class Field(HorizontalGroup):
    """It follows the focus by a class, since `:focus-within` is left stale on a nested line."""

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
    DEFAULT_CSS = """
    Feedback.refusal { color: $error !important; text-style: bold; }
    """

    def __init__(self) -> None:
        super().__init__(markup=False)

    def say(self, news: str | GameError) -> None:
        """An error stands out, and may quote what was typed."""
        self.set_class(isinstance(news, GameError), "refusal")
        self.update(plain(str(news), _LONGEST_FEEDBACK))
