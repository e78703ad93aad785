"""The board of every game: one widget that paints a scene as large as fits."""

from dataclasses import replace
from functools import cache
from itertools import groupby
from operator import itemgetter

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Offset, Region, Size
from textual.reactive import var
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.timer import Timer

from games.game import Pick
from games.views import QueenView, square_of
from tui.drawing.annotations import paint_annotations, paint_lit
from tui.drawing.boards import drawings
from tui.drawing.canvas import Canvas, Cell, Drawing
from tui.drawing.motion import Frame
from tui.drawing.scene import Hints, Scene
from tui.widgets.styled import Styled

_ROWS_AHEAD = 4
"""How far beyond the window a board that scrolls is painted."""


@cache
def _style(colour: str, background: str, bold: bool) -> Style:
    return Style(color=colour, bgcolor=background, bold=bold)


def _segments(cells: list[Cell]) -> list[Segment]:
    runs = groupby(cells, itemgetter(1, 2, 3))
    return [Segment("".join(map(itemgetter(0), run)), _style(*style)) for style, run in runs]


class Board(ScrollView, Styled, can_focus=False, inherit_bindings=False):
    DEFAULT_CSS = """
    Board { width: 1fr; height: 1fr; background: $background; overflow: auto auto; scrollbar-size: 1 1; }
    """

    STAYS_PUT = False
    """Whether its top stays where it is when rows come and go, as Sigma's heaps do."""

    scene: var[Scene | None] = var(None)
    shrink_by: var[int] = var(0)
    """How many sizes below the largest that fits to draw."""

    def __init__(self, scene: Scene | None = None) -> None:
        super().__init__()
        self.set_reactive(Board.scene, scene)
        self.canvas = Canvas(0, 0, self.look)
        self._margin = Offset(0, 0)
        self._painted_for = Size(0, 0)
        self._frames: list[Frame] = []
        self._frame_timer: Timer | None = None

    def show_motion(self, frames: list[Frame]) -> None:
        """Show these in place of the scene, each for its time. With none, any motion stops."""
        if self._frame_timer is not None:
            self._frame_timer.stop()
        changes = bool(frames or self._frames)
        self._frames = frames
        self._frame_timer = self.set_timer(frames[0].seconds, self._next_frame) if frames else None
        if changes:
            self.paint()

    def _next_frame(self) -> None:
        self._frame_timer = None
        self.show_motion(self._frames[1:])

    @property
    def shown(self) -> Scene | None:
        """The scene, or the frame of motion that stands in its place."""
        if self._frames and self.scene:
            frame, hints = self._frames[0].scene, self.scene.hints
            return replace(
                frame,
                # Otherwise the counters that cannot be taken would light up for the length of the motion.
                legal=self.scene.legal if frame.view == self.scene.view else None,
                hints=Hints(grouping=hints.grouping, safe=hints.safe, bundles=hints.bundles),
            )
        return self.scene

    def fitting(self) -> list[Drawing]:
        """Return the drawings that fit, largest first, or else the smallest, to be scrolled."""
        if (scene := self.shown) is None:
            return []
        width, height = self.outer_size
        every = drawings(scene, self.look, width - 1)
        fitting = [drawing for drawing in every if drawing.width <= width and drawing.height <= height]
        return fitting or every[-1:]

    def watch_scene(self, before: Scene | None, scene: Scene | None) -> None:
        self.paint()
        if scene and scene.last and (before is None or before.last != scene.last):
            self.reveal(min(scene.last))
        elif scene and scene.lit and (before is None or before.lit != scene.lit):
            self.reveal(min(scene.lit))

    def watch_shrink_by(self) -> None:
        self.paint()

    def watch_look(self) -> None:
        self.paint()

    def on_resize(self) -> None:
        if self._painted_for != self.outer_size:
            self.paint()

    def paint(self, cursor: Pick | None = None) -> None:
        """Paint the scene afresh, and send to the terminal only what has changed."""
        was_resized = self._painted_for != self.outer_size
        self._painted_for = self.outer_size
        if (scene := self.shown) is None or not self.outer_size:
            self.canvas = Canvas(0, 0, self.look)
            self.refresh()
            return
        old, old_margin = self.canvas, self._margin
        new = self.canvas = self._painted(replace(scene, cursor=cursor or scene.cursor))
        spare = self.outer_size - Size(new.width, new.height)
        self._margin = Offset(spare.width // 2, spare.height // 2)
        if self.STAYS_PUT and not was_resized and new.width == old.width:
            self._margin = Offset(self._margin.x, min(old_margin.y, spare.height))
        if (old.width, old.height, old.look, old_margin) == (new.width, new.height, new.look, self._margin):
            self._refresh_changes(old, new)
            return
        self.virtual_size = Size(new.width, new.height)
        if isinstance(scene.view, QueenView):
            self.call_after_refresh(self.reveal, square_of(scene.view.queen))
        self.refresh()

    def _painted(self, scene: Scene) -> Canvas:
        fitting = self.fitting()
        drawing = fitting[min(self.shrink_by, len(fitting) - 1)]
        top = min(self.scroll_offset.y, max(drawing.height - self.outer_size.height, 0))
        in_sight = range(top - _ROWS_AHEAD, top + self.outer_size.height + _ROWS_AHEAD)
        canvas = Canvas(drawing.width, drawing.height, self.look, in_sight)
        drawing.paint(canvas, scene)
        paint_annotations(canvas, scene)
        paint_lit(canvas, scene)
        return canvas

    def _refresh_changes(self, old: Canvas, new: Canvas) -> None:
        for y, (was, now) in enumerate(zip(old.rows, new.rows, strict=True)):
            if was != now:
                changed = [x for x in range(new.width) if was[x] != now[x]]
                span = Region(changed[0], y, changed[-1] - changed[0] + 1, 1)
                self.refresh(span.translate(self._margin - self.scroll_offset))

    def reveal(self, pick: Pick) -> None:
        """Scroll a place into sight."""
        if centre := self.canvas.centres.get(pick):
            self.scroll_to_region(Region(centre[0] - 4, centre[1] - 2, 9, 5), animate=False, force=True)

    def pick_at(self, offset: Offset) -> Pick | None:
        x, y = offset + self.scroll_offset - self._margin
        return self.canvas.hits.get((x, y))

    def offset_of(self, pick: Pick) -> Offset:
        return Offset(*self.canvas.centres[pick]) + self._margin - self.scroll_offset

    def render_lines(self, crop: Region) -> list[Strip]:
        # The message about a new size comes only after a frame has been drawn.
        top, in_sight = self.scroll_offset.y, self.canvas.in_sight
        bottom = min(top + self.outer_size.height, self.canvas.height)
        has_scrolled_away = top < in_sight.start or bottom > in_sight.stop
        if self._painted_for != self.outer_size or has_scrolled_away:
            self.paint()
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        left, top = self.scroll_offset - self._margin
        blank = _style(self.look.palette.text, self.look.palette.background, False)
        if not 0 <= y + top < self.canvas.height:
            return Strip.blank(self.size.width, blank)
        cells = self.canvas.rows[y + top][max(left, 0) :]
        strip = Strip([Segment(" " * max(-left, 0), blank), *_segments(cells)], max(-left, 0) + len(cells))
        return strip.adjust_cell_length(self.size.width, blank)
