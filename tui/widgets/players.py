"""Who is playing, with the running score and the clocks."""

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
"""In fewer columns, a clock takes the place of the colour and the score."""
_LEAST_TICK_SECONDS = 0.1


def _is_low(clock: Clock, side: Side) -> bool:
    """Whether under a tenth of the time is left. That is held to 10 to 60 seconds, and to half the time."""
    return clock.left[side] < min(max(6 * clock.minutes, 10), 30 * clock.minutes, 60)


def _face(clock: Clock, side: Side) -> str:
    """Return the time left. An exclamation mark warns where there are no colours."""
    minutes, seconds = divmod(ceil(clock.left[side]), 60)
    return f"{minutes:>2}:{seconds:02}{'!' if _is_low(clock, side) else ' '}"


class Players(Styled):
    DEFAULT_CSS = "Players { height: auto; text-wrap: nowrap; }"

    state: reactive[TableState | None] = reactive(None)

    def __init__(self, is_my_turn: Callable[[], bool]) -> None:
        super().__init__()
        self._is_my_turn = is_my_turn
        self._ticker: Timer | None = None
        self._faces = ("", "")

    def watch_state(self, before: TableState | None, state: TableState | None) -> None:
        self.refresh(layout=before is None or state is None or before.seats != state.seats)
        self._tick()

    def _tick(self) -> None:
        """Show the running clock, and sleep until its face changes. Ring once when my time runs low."""
        if self._ticker is not None:
            self._ticker.stop()
        state = self.state
        if state is None or state.ticking_since is None or (clock := state.clock_at(monotonic())) is None:
            return
        mover = state.timeline.to_move
        self._ticker = self.set_timer(max(clock.left[mover] % 1, _LEAST_TICK_SECONDS), self._tick)
        before = self._faces
        self._faces = _face(clock, Side.FIRST), _face(clock, Side.SECOND)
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
        timeline = state.timeline
        if (in_one_line := self._in_one_line(state)) and len(in_one_line) <= width:
            return in_one_line
        lines = []
        for side in Side:
            lines.append(self._player(state, side, width))
            goal = timeline.game.goal(timeline.position, side)
            if goal and goal == timeline.game.goal(timeline.position, side.other):
                goal = f"Each {goal}" if side is Side.SECOND else ""
            rows = wrap(goal, max(width, 12), initial_indent="  ", subsequent_indent="  ")
            lines += [Text(row, self.look.palette.muted) for row in rows]
        return Text("\n").join(lines)

    def _in_one_line(self, state: TableState) -> Text | None:
        """Return both players on one line, if the window is short and there is no more to say of them."""
        timeline = state.timeline
        has_more = state.clock or timeline.game.goal(timeline.position, Side.FIRST)
        if has_more or self.screen.has_class("-tall"):
            return None
        players = []
        for side, seat in zip(Side, state.seats, strict=True):
            is_to_move = state.result is None and side is timeline.to_move
            name = (seat.name, "bold" if is_to_move else self.look.palette.muted)
            score = f" won {state.wins(side)}" if any(seat.wins for seat in state.seats) else ""
            players.append(Text.assemble(side_mark(timeline, side, self.look), " ", name, score))
        return Text("   ").join(players)

    def _player(self, state: TableState, side: Side, width: int) -> Text:
        seat = state.seats[side]
        is_to_move = state.result is None and side is state.timeline.to_move
        standing = self._standing(state, side, width, is_to_move)
        room = max(width - len(standing) - 3, 1)
        name = Text(seat.name, "bold" if is_to_move else self.look.palette.muted)
        if len(name) > room and not seat.human:
            name.plain = seat.player
        name.truncate(room, overflow="ellipsis", pad=True)
        return Text(" ").join([side_mark(state.timeline, side, self.look), name, standing])

    def _standing(self, state: TableState, side: Side, width: int, is_to_move: bool) -> Text:
        """Return what stands after a name: the colour, the games won in a series, and the clock."""
        timeline, palette = state.timeline, self.look.palette
        view = timeline.game.view(timeline.positions[0])
        clock = state.clock_at(monotonic())
        parts = []
        if clock is None or width >= _ROOM_FOR_ALL:
            if view.has_colours:
                colour = timeline.game.colour(timeline.position, side)
                parts.append(Text(self.look.side_name(view, colour), palette.muted))
            if any(seat.wins for seat in state.seats):
                parts.append(Text(f"won {state.wins(side)}"))
        if clock is not None:
            style = palette.bad if _is_low(clock, side) else palette.text
            if is_to_move and state.ticking_since is not None:
                style = f"bold reverse {style}"
            parts.append(Text(_face(clock, side), style))
        return Text(" ").join(parts)
