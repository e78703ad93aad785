"""The text on a screen, without the cost of putting its colours together."""

from rich.cells import cell_len
from textual.screen import Screen
from textual.widget import Widget


def text_of(screen):
    """Return the rows of a screen. Each widget paints its own, and the ones in front cover the rest."""
    compositor = screen._compositor
    rows = [" " * compositor.size.width] * compositor.size.height
    for widget, (region, clip) in reversed(compositor.visible_widgets.items()):
        area = region.intersection(clip)
        if _is_blank(widget) or not area:
            lines = [" " * area.width] * area.height
        else:
            lines = [strip.text for strip in widget.render_lines(area.translate(-region.offset))]
        for y, line in zip(area.line_range, lines, strict=False):
            if not len(line) == cell_len(line) == area.width:
                # Where a character is not one column wide, only Textual knows what covers what.
                return [strip.text for strip in compositor.render_strips()]
            rows[y] = rows[y][: area.x] + line + rows[y][area.right :]
    return rows


def _is_blank(widget):
    """Whether a widget only holds others, and draws no more than a background."""
    kind = type(widget)
    draws_nothing = kind.render in (Widget.render, Screen.render) and kind.render_line is Widget.render_line
    return widget.is_container and draws_nothing and not widget.styles.border
