"""A board that can be pointed at and picked from, by mouse or by keyboard."""

from textual import events
from textual.binding import Binding

from games.game import Pick
from tui.widgets.board import Board
from tui.widgets.cursor import neighbour


class PickBoard(Board, can_focus=True):
    """Subclasses say what pointing, picking and dragging do."""

    BINDINGS = [
        Binding("left", "move(-1, 0)", show=False),
        Binding("right", "move(1, 0)", show=False),
        Binding("up", "move(0, -1)", show=False),
        Binding("down", "move(0, 1)", show=False),
        Binding("enter,space", "pick", "pick", tooltip="Pick what the cursor is on; the arrow keys move it"),
    ]

    cursor: Pick | None = None
    cursor_shown = False
    _pressed: Pick | None = None
    _hovered: Pick | None = None
    _tapped: Pick | None = None
    """The place that a finger has previewed, and that a second tap would pick."""

    def pointed(self, pick: Pick | None, dragged_from: Pick | None = None) -> None:
        """The mouse or the cursor has come to a place, or left the board."""

    def picked(self, pick: Pick) -> None:
        """A place has been clicked or entered."""

    def dragged(self, start: Pick, end: Pick) -> None:
        """The mouse went down on one place and up on another."""

    def tapped(self) -> None:
        """A finger has previewed a move, which a second tap will make."""

    def would_move(self) -> bool:
        """Whether a pick of the place that is pointed at would make a whole move."""
        return False

    def _is_first_tap(self, event: events.MouseUp, pick: Pick) -> bool:
        """Preview what a finger has tapped, and return whether a second tap must confirm it.

        A finger cannot point, and is less exact. A browser's page reports a tap with Meta and Control held.
        """
        is_confirmed = self._tapped == pick
        self._tapped = None
        if event.meta and event.ctrl and not is_confirmed:
            self.pointed(pick)
            self._tapped = pick if self.would_move() else None
        return self._tapped is not None

    def wanted(self) -> frozenset[Pick]:
        """Return the places at which the cursor had best appear."""
        return frozenset()

    def _first_stop(self) -> Pick:
        """Return where the cursor first appears: the wanted place that is nearest the middle."""
        centres = self.canvas.centres
        x, y = self.canvas.width // 2, self.canvas.height // 2
        return min(
            sorted(self.wanted() & set(centres)) or centres,
            key=lambda pick: abs(centres[pick][0] - x) + 2 * abs(centres[pick][1] - y),
        )

    def paint(self, cursor: Pick | None = None) -> None:
        super().paint(self.cursor if self.cursor_shown else None)

    def _cursor_is_ready(self) -> bool:
        """Show the cursor, and return whether it was shown already. Nothing is to be picked unseen."""
        self.show_motion([])
        if self.cursor_shown and self.cursor in self.canvas.centres:
            return True
        if self.canvas.centres:
            self._put_cursor(self.cursor if self.cursor in self.canvas.centres else self._first_stop())
        return False

    def _put_cursor(self, pick: Pick) -> None:
        self.cursor = pick
        self.cursor_shown = True
        self.pointed(pick)
        self.paint()
        self.reveal(pick)

    def action_move(self, dx: int, dy: int) -> None:
        if self._cursor_is_ready() and self.cursor:
            self._put_cursor(neighbour(self.canvas.centres, self.cursor, dx, dy))

    def action_pick(self) -> None:
        if self._cursor_is_ready() and self.cursor:
            self.picked(self.cursor)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        pick = self.pick_at(event.offset)
        if pick != self._hovered:
            self._hovered = pick
            self.pointed(pick, self._pressed if event.button and pick != self._pressed else None)

    def on_leave(self) -> None:
        self._hovered = self._pressed = None
        self.pointed(None)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self.show_motion([])
        self._pressed = self.pick_at(event.offset) if event.button == 1 else None

    def on_mouse_up(self, event: events.MouseUp) -> None:
        start, end = self._pressed, self.pick_at(event.offset)
        self._pressed = None
        if start is None or end is None:
            return
        if self._is_first_tap(event, end):
            self.tapped()
            return
        cursor_was_shown = self.cursor_shown
        self.cursor = end
        self.cursor_shown = False
        if start == end:
            self.picked(end)
        else:
            self.dragged(start, end)
        if cursor_was_shown:
            self.paint()
