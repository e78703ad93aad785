"""Who is playing, with the running score and the clocks; and the latest moves."""

from collections.abc import Callable
from math import ceil
from textwrap import wrap
from time import monotonic

from rich.text import Text
from textual.geometry import Size
from textual.reactive import reactive
from textual.timer import Timer

from games.game import Side
from games.records.clock import Clock
from tui.table.state import TableState
from tui.text.verdicts import side_mark
from tui.widgets.styled import Styled

_ROOM_FOR_ALL = 30
_LEAST_TICK = 0.1


def _is_low(clock: Clock, side: Side) -> bool:
    return clock.left[side] < min(max(6 * clock.minutes, 10), 30 * clock.minutes, 60)


def _face(clock: Clock, side: Side) -> str:
    """The mark warns where there are no colours."""
    minutes, seconds = divmod(ceil(clock.left[side]), 60)
    return f"{minutes:>2}:{seconds:02}{'!' if _is_low(clock, side) else ' '}"


class Players(Styled):
    DEFAULT_CSS = "Players { height: auto; text-wrap: nowrap; }"

    state: reactive[TableState | None] = reactive(None)

    _ticker: Timer | None = None
    _faces = ("", "")

    def __init__(self, is_my_turn: Callable[[], bool]) -> None:
        super().__init__()
        self._is_my_turn = is_my_turn

    def watch_state(self, before: TableState | None, state: TableState | None) -> None:
        self.refresh(layout=before is None)
        self._tick()

    def _tick(self) -> None:
        if self._ticker is not None:
            self._ticker.stop()
        state = self.state
        if state is None or state.ticking_since is None or (clock := state.clock_at(monotonic())) is None:
            return
        mover = state.timeline.to_move
        # It sleeps until the face changes.
        self._ticker = self.set_timer(max(clock.left[mover] % 1, _LEAST_TICK), self._tick)
        before, self._faces = self._faces, (_face(clock, Side.FIRST), _face(clock, Side.SECOND))
        if self._faces != before:
            self.refresh()
        if self._is_my_turn() and _is_low(clock, mover) and not before[mover].endswith("!"):
            self.app.bell()

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._text(width).split())

    def render(self) -> Text:
        return self._text(self.size.width)

    def _text(self, width: int) -> Text:
        if (state := self.state) is None:
            return Text()
        timeline, lines = state.timeline, []
        view = timeline.game.view(timeline.positions[0])
        clock, palette = state.clock_at(monotonic()), self.look.palette
        for side in Side:
            to_move = state.result is None and side is timeline.to_move
            name = Text(state.seats[side].name, "bold" if to_move else self.look.palette.muted)
            colour = (
                self.look.side_name(view, timeline.game.colour(timeline.position, side)) * view.has_colours
            )
            score = Text.assemble((colour, self.look.palette.muted), f" {state.wins(side):>2}")
            if clock is not None:
                score = score if width >= _ROOM_FOR_ALL else Text()
                running = "bold reverse " * (to_move and state.ticking_since is not None)
                score += Text.assemble(
                    " ",
                    (_face(clock, side), running + (palette.bad if _is_low(clock, side) else palette.text)),
                )
            if len(name) + len(score) + 3 > width and not state.seats[side].human:
                name.plain = state.seats[side].player
            name.truncate(max(width - len(score) - 3, 1), overflow="ellipsis", pad=True)
            lines.append(Text(" ").join([side_mark(timeline, side, self.look), name, score]))
            if goal := timeline.game.goal(timeline.position, side):
                rows = wrap(goal, max(width, 12), initial_indent="  ", subsequent_indent="  ")
                lines += [Text(row, self.look.palette.muted) for row in rows]
        return Text("\n").join(lines)


class RecentMoves(Styled):
    DEFAULT_CSS = "RecentMoves { height: 8; text-wrap: nowrap; }"

    state: reactive[TableState | None] = reactive(None)

    def render(self) -> Text:
        if self.state is None:
            return Text()
        timeline, palette = self.state.timeline, self.look.palette
        rows = []
        for start in range(0, timeline.ply, 2)[-max(self.size.height - 1, 1) :]:
            row = Text()
            for ply in range(start, min(start + 2, timeline.ply)):
                row.append(f"{ply + 1:>3} ", palette.muted)
                row.append(
                    timeline.moves[ply].ljust(self.size.width // 2 - 4),
                    palette.sides[timeline.game.colour(timeline.positions[ply + 1], timeline.mover(ply))],
                )
            rows.append(row)
        heading = Text.assemble(("Moves ", "bold"), ("─" * (self.size.width - 6), palette.faint))
        return Text("\n").join([heading, *(rows or [Text("None yet.", palette.muted)])])
