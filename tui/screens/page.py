"""What all screens share: the same keys, and the way to the app's engine and settings."""

from typing import TypeVar, cast

from textual import events, on
from textual.binding import Binding
from textual.screen import Screen

from games.records import Record
from games.timeline import Timeline
from tui.screens.host import Host, Pictured
from tui.widgets.bars import Clickable

T = TypeVar("T")

BACK = Binding("escape", "back", "back", tooltip="Go back")
RULES = Binding("question_mark,f1", "rules", "rules", tooltip="Read the rules of this game")
EXPORT = Binding("v", "export", "export", tooltip="Copy or save this game, or a picture of the board")
EXPLAIN = Binding("e", "explain", "explain", tooltip="Read the explanation at full width")
NUMBERS = Binding("number_sign", "app.toggle_numbers", "numbers", tooltip="Show or hide the move numbers")
ANALYSE = Binding("f", "analyse", "analyse", tooltip="Open the analysis board, to try lines and keep notes")
SETTINGS = Binding(
    "comma", "app.settings", "settings", tooltip="Theme, colours, motion, hints and thinking time"
)
TREE = Binding("d", "tree", "tree", tooltip="Open the decision tree from this position")


class Page(Screen[T]):
    HORIZONTAL_BREAKPOINTS = [(0, "-cramped"), (64, "-narrow"), (110, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (34, "-tall")]
    BINDINGS = [BACK]
    HINT_ACTIONS: tuple[str, ...] = ()
    """The actions that go on working while this screen's hint is read at full width."""
    IS_ANALYSIS = False
    """Whether the screen closes if hints are taken away while it is open."""

    def __init__(self) -> None:
        super().__init__()
        self._opened_with_hints = self.hints_allowed
        # Textual sets these only after the first layout, and then styles and lays out everything again.
        axes = self.HORIZONTAL_BREAKPOINTS, self.VERTICAL_BREAKPOINTS
        for length, breakpoints in zip(self.app.size, axes, strict=True):
            _, name = max((least, name) for least, name in breakpoints if least <= length)
            self.add_class(name, update=False)

    @on(events.ScreenResume)
    def _keep_styles(self, event: events.ScreenResume) -> None:
        # Each widget was styled as it was mounted, and a change of theme reaches covered screens too.
        event.refresh_styles = False
        self.close_if_forbidden()

    def close_if_forbidden(self) -> None:
        if self.IS_ANALYSIS and self._opened_with_hints and not self.hints_allowed and self.is_active:
            self.notify(self.arcade.services.why_no_hints, markup=False)
            self.dismiss()

    @property
    def arcade(self) -> Host:
        return cast(Host, self.app)

    @property
    def hints_allowed(self) -> bool:
        return self.arcade.services.hints_allowed

    def get_widget_and_offset_at(self, x: int, y: int) -> tuple[None, None]:
        """Find nothing. Only Textual's text selection asks, and it crashes on a widget being removed."""
        return None, None

    def action_back(self) -> None:
        if self.is_active:
            self.dismiss()

    def record(self) -> Record | None:
        """Return the game that can be exported from this screen."""
        return None

    def in_view(self) -> Timeline | None:
        """Return the position on this screen's board."""
        return None

    def pictured(self, record: Record) -> Pictured:
        """Return what a picture of this screen's board would show."""
        return Pictured(self.in_view() or record.timeline)

    def action_export(self) -> None:
        if record := self.record():
            self.arcade.show_export(record, self.pictured(record))

    def on_clickable_term_chosen(self, event: Clickable.TermChosen) -> None:
        if self.is_active:
            self.arcade.show_glossary(event.key)

    def action_explain(self) -> None:
        self.arcade.show_explanation(self)
