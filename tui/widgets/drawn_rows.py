"""Rows that are laid out already. Textual would measure and wrap them again, which slows a launch."""

from collections.abc import Iterable
from functools import lru_cache

from rich.segment import Segment
from rich.style import Style as RichStyle
from textual.css.styles import RulesMap
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual

from tui.drawing.canvas import Runs, width_of


@lru_cache(maxsize=256)
def _over(base: RichStyle, style: str | RichStyle) -> RichStyle:
    """Return a style laid over the base."""
    return base + (RichStyle.parse(style) if isinstance(style, str) else style)


def strip_of(row: Runs, base: RichStyle) -> Strip:
    """Return a row of styled runs as a line for Textual."""
    return Strip([Segment(text, _over(base, look)) for text, look in row if text], width_of(row))


class DrawnRows(Visual):
    """Content that Textual shows as it is given, cut or filled to the width."""

    def __init__(self, rows: Iterable[Runs]) -> None:
        self._rows = list(rows)

    def render_strips(
        self, width: int, height: int | None, style: Style, options: RenderOptions
    ) -> list[Strip]:
        base = style.rich_style
        return [strip_of(row, base).adjust_cell_length(width, base) for row in self._rows[:height]]

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return max(map(width_of, self._rows))

    def get_height(self, rules: RulesMap, width: int) -> int:
        return len(self._rows)
