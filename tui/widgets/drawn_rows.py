"""Rows that are laid out already. Textual would measure and wrap them again, which slows a launch."""

from collections.abc import Iterable

from rich.console import Console
from rich.segment import Segment
from rich.text import Text
from textual.css.styles import RulesMap
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual


class DrawnRows(Visual):
    def __init__(self, rows: Iterable[Text], console: Console) -> None:
        self._rows, self._console = list(rows), console

    def render_strips(
        self, width: int, height: int | None, style: Style, options: RenderOptions
    ) -> list[Strip]:
        rows = (
            Segment.apply_style(row.render(self._console), style.rich_style) for row in self._rows[:height]
        )
        return [Strip(row).adjust_cell_length(width, style.rich_style) for row in rows]

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return max(row.cell_len for row in self._rows)

    def get_height(self, rules: RulesMap, width: int) -> int:
        return len(self._rows)
