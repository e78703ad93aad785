"""The list to choose from, on every screen that has one."""

from textual.widgets import OptionList


class Rows(OptionList):
    """Textual's option list, in the arcade's style."""

    DEFAULT_CSS = """
    Rows { background: transparent; height: 1fr; max-height: 100%; scrollbar-size-vertical: 1; }
    Rows:focus { background-tint: transparent; }
    Rows > .option-list--option-highlighted, Rows:focus > .option-list--option-highlighted {
        background: $panel; color: $foreground; text-style: bold underline;
    }
    """

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        # Textual crashes on paging a list that has no room, or has not been laid out yet.
        return action not in ("page_up", "page_down") or bool(self.scrollable_content_region)
