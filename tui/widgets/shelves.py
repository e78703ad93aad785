"""A scrolling column that leaves the arrow keys to its screen."""

from textual.containers import VerticalScroll


class Shelves(VerticalScroll, can_focus=False, inherit_bindings=False):
    """Scrolls with the wheel, and to follow the focus."""
