"""The column beside a board. It gives way to the board, down to the width that a verdict needs."""

from textual.containers import Vertical
from textual.geometry import Size
from textual.widget import Widget

from games.timeline import Timeline
from games.views import CellsView
from tui.drawing.boards import drawings
from tui.drawing.scene import scene_of
from tui.widgets.styled import Styled

STACKED_BELOW = 64
NARROWEST, NARROWEST_IN_FULL, USUAL, WIDEST = 20, 28, 35, 50


class SidePanel(Vertical, Styled):
    def __init__(
        self, timeline: Timeline, rows_elsewhere: int, *children: Widget, least_rows: int = 2
    ) -> None:
        """`rows_elsewhere` is how much of the screen's height the board does not get."""
        super().__init__(*children)
        self._scene = scene_of(timeline)
        self._rows_elsewhere = rows_elsewhere
        self._least_rows = least_rows

    def on_mount(self) -> None:
        self.screen.screen_layout_refresh_signal.subscribe(self, lambda _: self._fit(self.app.size))
        self._fit(self.app.size)

    def watch_look(self) -> None:
        self._fitted = None
        self._fit(self.app.size)

    _fitted: Size | None = None

    def _fit(self, screen: Size) -> None:
        if screen == self._fitted:
            return
        self._fitted = screen
        stacked = screen.width < STACKED_BELOW
        self.styles.width = "100%" if stacked else self._width(screen)
        self.styles.height = self._height_below(screen) if stacked else "100%"
        # The largest boards need the rows of the primer and of the news.
        spare = (
            screen.height
            - self._rows_elsewhere
            - drawings(self._scene, self.look, screen.width // 2)[-1].height
        )
        self.screen.set_class(-1 <= spare < 2 and not stacked, "-tight")

    @property
    def _primer_rows(self) -> int:
        return 2 * bool(self.screen.query("Primer"))

    def _height_below(self, screen: Size) -> int:
        """All the rows that a modest drawing of the board leaves."""
        rows, every = screen.height - self._rows_elsewhere, drawings(self._scene, self.look, screen.width - 1)
        drawing = next((it for it in every if it.width <= screen.width and it.height <= rows // 2), every[-1])
        return max(rows - drawing.height - 1 - self._primer_rows, self._least_rows)

    def _width(self, screen: Size) -> int:
        wanted = min(max(USUAL, screen.width * 3 // 10), WIDEST)
        every = drawings(self._scene, self.look, 30)
        # Tiles come in few sizes, so a few columns can be worth a much better board.
        least = max(wanted - 8, NARROWEST_IN_FULL) if isinstance(self._scene.view, CellsView) else wanted
        room = Size(screen.width - least, screen.height - self._rows_elsewhere - self._primer_rows)
        drawing = next((it for it in every if it.width <= room.width and it.height <= room.height), every[-1])
        return max(min(wanted, screen.width - drawing.width), NARROWEST)
