"""The one call upwards in the layers: objects that print and draw themselves borrow `tui`'s drawings."""

from pkgutil import resolve_name


def displayed(function: str, *things: object) -> str:
    """Return what a function of `tui.pictures.notebook` gives. That is imported only now."""
    text: str = resolve_name(f"tui.pictures.notebook:{function}")(*things)
    return text
