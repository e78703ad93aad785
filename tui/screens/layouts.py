"""Two layouts that several screens have."""

from tui.screens.page import Page, T


class FormPage(Page[T]):
    """Fields one below the other."""

    DEFAULT_CSS = """
    FormPage {
        Field, Buttons, .note, Feedback, PasteBox, Rows, VerticalScroll { margin: 1 1 0 1; }
        PasteBox { width: 1fr; background: $panel; }
        Label.note, Feedback, VerticalScroll > Label { width: 100%; }
        VerticalScroll { color: $text-muted; }
    }
    """


class SplitPage(Page[T]):
    """Choices beside a board that shows them."""

    DEFAULT_CSS = """
    SplitPage {
        .split { layout: horizontal; }
        .choices { width: 45; height: 100%; padding: 1 1 0 1; background: $surface; }
        Field > Label { width: 13; }
        .about, Feedback { width: 100%; color: $text-muted; }
        &.-wide .choices { width: 58; padding: 1 2; }
        &.-cramped .split { layout: vertical; }
        &.-cramped .choices { width: 100%; height: 2fr; }
    }
    """
