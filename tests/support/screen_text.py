"""The text on a screen, without the cost of putting its colours together."""

from rich.cells import cell_len


def text_of(screen):
    """Return the rows of a screen. Each widget paints its own, and the ones in front cover the rest."""
    compositor = screen._compositor
    rows = [" " * compositor.size.width] * compositor.size.height
    for region, clip, strips in reversed(list(compositor._get_renders(compositor.size.region))):
        area = region.intersection(clip)
        for y, strip in zip(area.line_range, strips, strict=False):
            text = strip.text
            if not len(text) == cell_len(text) == area.width:
                # Where a character is not one column wide, only Textual knows what covers what.
                return [strip.text for strip in compositor.render_strips()]
            rows[y] = rows[y][: area.x] + text + rows[y][area.right :]
    return rows
