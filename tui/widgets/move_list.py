"""Lists of a game's moves, in words. Row 0 is the start, and row n the position after move n."""

from collections.abc import Mapping

from rich.text import Text
from textual import events
from textual.reactive import reactive
from textual.strip import Strip

from ai.analysis import Analysis
from ai.study.review import Judgement
from games.timeline import Timeline
from tui.drawing.look import Look
from tui.drawing.signs import Role, role_sign
from tui.table.sayings import deed
from tui.table.view import PlayedMoves
from tui.text.verdicts import first_colour, in_brief, name_of, percent, side_mark
from tui.widgets.line_list import LineList

_ROOM_FOR_A_VERDICT = 12


def _move_in_words(timeline: Timeline, ply: int, look: Look) -> Text:
    if ply == 0:
        return Text("     the start", look.palette.muted)
    mark = side_mark(timeline.at(ply), timeline.mover(ply - 1), look)
    return Text.assemble((f"{ply:>2} ", look.palette.muted), mark, f" {deed(timeline, ply)}")


def _with_ending(text: Text, ending: Text, width: int) -> Text:
    """Return a row that ends with these words, for which the text is cut short if need be."""
    text.truncate(max(width - ending.cell_len - 1, 1), overflow="ellipsis", pad=True)
    return Text.assemble(text, " ", ending)


class _Moves(LineList):
    """The wheel steps through the moves, as the arrow keys do."""

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        event.prevent_default().stop()
        self.action_move(-1)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        event.prevent_default().stop()
        self.action_move(1)


class PlayedMoveList(_Moves, can_focus=False):
    """The moves of the game on the table. When it is over, those that kept or lost a win are marked."""

    HEADINGS = 1
    moves: reactive[PlayedMoves | None] = reactive(None)

    def watch_length(self) -> None:
        # Only the player's own choice of a row is passed on.
        with self.prevent(self.Highlighted):
            super().watch_length()

    def watch_moves(self, moves: PlayedMoves | None) -> None:
        if moves is not None:
            with self.prevent(self.Highlighted):
                self.length = moves.timeline.ply + 1
                self.go_to(moves.in_view)

    def row(self, index: int, width: int) -> Text:
        look, palette, moves = self.look, self.look.palette, self.moves
        if moves is None:
            return Text()
        if index < 0:
            return Text.assemble(("Moves ", "bold"), ("─" * (width - 6), palette.faint))
        verdict = Text()
        if moves.report and index in moves.report.kept:
            verdict = Text(role_sign(Role.GOOD, look), palette.good)
        elif moves.report and any(mistake.ply == index for mistake in moves.report.mistakes):
            verdict = Text(role_sign(Role.BAD, look), palette.bad)
        return _with_ending(_move_in_words(moves.timeline, index, look), Text.assemble(verdict), width)

    def render_line(self, y: int) -> Strip:
        # A heading with nothing under it would only puzzle.
        if self.size.height < 3 or self.length < 2:
            return self.as_line(Text())
        return super().render_line(y)


class MoveList(_Moves):
    """The moves of a game under review, each with who was winning after it."""

    analyses: reactive[Mapping[int, Analysis]] = reactive(dict)
    errors: reactive[Mapping[int, Judgement]] = reactive(dict)

    def __init__(self, timeline: Timeline) -> None:
        super().__init__()
        self._timeline = timeline
        self.set_reactive(MoveList.index, timeline.ply)
        self.set_reactive(MoveList.length, len(timeline.positions))

    def on_mount(self) -> None:
        self.watch_length()

    def row(self, ply: int, width: int) -> Text:
        words = _move_in_words(self._timeline, ply, self.look)
        room = max(width - 25, _ROOM_FOR_A_VERDICT)
        return _with_ending(words, Text.assemble(self._verdict(ply, room)), width)

    def _verdict(self, ply: int, room: int) -> Text:
        palette, analysis, timeline = self.look.palette, self.analyses.get(ply), self._timeline.at(ply)
        if ply in self.errors:
            return Text("mistake" if self.errors[ply].proved else "likely mistake", f"bold {palette.bad}")
        if analysis is None:
            return Text("...", palette.faint)
        if analysis.outcome is not None:
            return Text(*in_brief(timeline, analysis.outcome, self.look, room))
        if analysis.chance is None:
            return Text("not known", palette.muted)
        side = first_colour(timeline)
        chance = analysis.chance if side is timeline.to_move else 1 - analysis.chance
        return Text(f"{name_of(timeline, side, self.look)} ~{percent(chance)}", palette.muted)
