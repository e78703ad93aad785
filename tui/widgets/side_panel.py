"""The column beside a board, or under it in a narrow window. It gives way to the board where it can."""

from textual.containers import Vertical
from textual.geometry import Size
from textual.widget import Widget

from games.timeline import Timeline
from games.views import CellsView
from tui.drawing.boards import drawings, largest_fitting
from tui.drawing.scene import scene_of
from tui.widgets.styled import Styled

_STACKED_BELOW = 64
# Widths of the panel.
_NARROWEST = 20
_NARROWEST_IN_FULL = 28
_USUAL = 35
_WIDEST = 60
_ROWS_WANTED_BELOW = 18


class SidePanel(Vertical, Styled):
    def __init__(
        self, timeline: Timeline, rows_elsewhere: int, *children: Widget, least_rows: int = 2
    ) -> None:
        """`rows_elsewhere` is how much of the screen's height neither the board nor the panel gets."""
        super().__init__(*children)
        self._scene = scene_of(timeline)
        self._rows_elsewhere = rows_elsewhere
        self._least_rows = least_rows
        self._fitted_to: Size | None = None

    def on_mount(self) -> None:
        self.screen.screen_layout_refresh_signal.subscribe(self, lambda _: self._fit(self.app.size))
        self._fit(self.app.size)

    def watch_look(self) -> None:
        self._fitted_to = None
        self._fit(self.app.size)

    def _fit(self, screen: Size) -> None:
        if screen == self._fitted_to:
            return
        self._fitted_to = screen
        is_stacked = screen.width < _STACKED_BELOW
        self.styles.width = "100%" if is_stacked else self._width_beside(screen)
        self.styles.height = self._height_below(screen) if is_stacked else "100%"
        # The largest boards need the row of the news too.
        smallest = drawings(self._scene, self.look, screen.width // 2)[-1]
        is_one_row_short = screen.height - self._rows_elsewhere == smallest.height - 1
        self.screen.set_class(is_one_row_short and not is_stacked, "-tight")

    def _height_below(self, screen: Size) -> int:
        """Return the rows that the board leaves. It may take all but those that a whole hint needs."""
        # In a narrow window, the news and the prompt take two rows each.
        rows = screen.height - self._rows_elsewhere - 2
        for_board = max(rows - _ROWS_WANTED_BELOW, rows // 2)
        board = largest_fitting(drawings(self._scene, self.look, screen.width - 1), screen.width, for_board)
        left = rows - board.height - 1
        # What is to spare beyond that is shared, so that the board has some air around it.
        return max(min(left, (left + _ROWS_WANTED_BELOW + 4) // 2), self._least_rows)

    def _width_beside(self, screen: Size) -> int:
        wanted = min(max(_USUAL, screen.width * 3 // 10), _WIDEST)
        least = wanted
        if isinstance(self._scene.view, CellsView):
            # Cells come in few sizes, so a few columns can be worth a much better board.
            least = max(wanted * 3 // 4, _NARROWEST_IN_FULL)
        every = drawings(self._scene, self.look, 30)
        board = largest_fitting(every, screen.width - least, screen.height - self._rows_elsewhere)
        return max(min(wanted, screen.width - board.width), _NARROWEST)
