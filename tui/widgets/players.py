"""Who is playing, with the running score; and the latest moves."""

from rich.text import Text
from textual.reactive import reactive

from games.game import Side
from games.timeline import Timeline
from tui.look import Look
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

    def render(self) -> Text:
        if (state := self.state) is None:
            return Text()
        lines = []
        for side in Side:
            to_move = state.result is None and side is state.timeline.to_move
            name = Text(state.seats[side].name, "bold" if to_move else self.look.palette.muted)
            score = str(state.wins(side))
            name.truncate(max(self.size.width - len(score) - 3, 1), overflow="ellipsis", pad=True)
            lines.append(Text(" ").join([side_mark(state.timeline, side, self.look), name, Text(score)]))
            if goal := state.timeline.game.goal(state.timeline.position, side):
                lines.append(Text(f"  {goal}", self.look.palette.muted))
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
