"""Who is playing, with the running score; and the latest moves."""

from textwrap import wrap

from rich.text import Text
from textual.geometry import Size
from textual.reactive import reactive

from games.game import Side
from games.timeline import Timeline
from tui.drawing.look import Look
from tui.table.state import TableState
from tui.widgets.styled import Styled


def side_mark(timeline: Timeline, side: Side, look: Look) -> Text:
    game = timeline.game
    colour = game.colour(timeline.position, side)
    sign = look.side_sign(game.view(timeline.positions[0]), colour)
    return Text.assemble((sign, f"bold {look.palette.sides[colour]}"))


class Players(Styled):
    DEFAULT_CSS = "Players { height: auto; text-wrap: nowrap; }"

    state: reactive[TableState | None] = reactive(None)

    def watch_state(self, before: TableState | None, state: TableState | None) -> None:
        self.refresh(layout=before is None)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._text(width).split())

    def render(self) -> Text:
        return self._text(self.size.width)

    def _text(self, width: int) -> Text:
        if (state := self.state) is None:
            return Text()
        timeline, lines = state.timeline, []
        view = timeline.game.view(timeline.positions[0])
        for side in Side:
            to_move = state.result is None and side is timeline.to_move
            name = Text(state.seats[side].name, "bold" if to_move else self.look.palette.muted)
            colour = (
                self.look.side_name(view, timeline.game.colour(timeline.position, side)) * view.has_colours
            )
            score = Text.assemble((colour, self.look.palette.muted), f" {state.wins(side):>2}")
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
