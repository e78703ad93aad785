"""Buttons and links in text. Clicking a button presses its key."""

from rich.style import Style
from rich.text import Text

from tui.drawing.look import Look
from tui.glossary import mentions


def pressing(text: Text, key: str) -> Text:
    """Make a click on the text press this key, and return the text."""
    text.stylize(Style(meta={"key": key}))
    return text


def with_term_links(text: Text) -> Text:
    """Return the text with the first mention of each term of the theory as a link to the glossary."""
    for key, span in mentions(text.plain).items():
        text.stylize(Style(underline=True, meta={"term": key}), *span)
    return text


def button(key: str, shown_key: str, label: str, look: Look, *, loud: bool) -> Text:
    """Return a button with its key before its label. A loud one stands out."""
    palette = look.palette
    key_style = f"reverse {palette.accent}" if loud else f"{palette.accent} on {palette.bar}"
    label_style = key_style if loud else f"on {palette.bar}"
    return pressing(Text.assemble((f" {shown_key} ", f"bold {key_style}"), (f"{label} ", label_style)), key)
