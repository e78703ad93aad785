"""A tournament's standings, in as many columns as it takes to show everyone at once."""

from math import ceil

from rich.style import Style
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll

from tui.remote.guest.club_page import ClubPage
from tui.remote.guest.results_screen import ResultsScreen
from tui.remote.messages import Ask, EndTournament, HoldTournament, SitOut, Wish
from tui.remote.standings import TIE_BREAKS, Row, Standings, in_brief, takes_part
from tui.screens.confirm import ConfirmScreen
from tui.widgets.bars import KeyBar, Line, TitleBar
from tui.widgets.note import Note

_SHORT = {"Buchholz": "Bh", "Sonneborn-Berger": "SB"}
_NARROWEST_COLUMN = 34
_WIDEST_NAME = 26
_GAP = 3
_OTHER_ROWS = 6


class StandingsScreen(ClubPage[None]):
    DEFAULT_CSS = """
    StandingsScreen {
        VerticalScroll { padding: 1 1 0 1; align-horizontal: center; }
        Note { width: auto; margin: 0; text-wrap: nowrap; }
        Line { padding: 0 1; }
    }
    """
    BINDINGS = [
        Binding(
            "enter", "watch", "watch", tooltip="Go to your game, or watch the top board; or click a name"
        ),
        Binding("z", "sit_out", "sit out or join", tooltip="Stay out of the next rounds, or come in"),
        Binding("y", "copy", "copy", tooltip="Copy the standings as CSV"),
        Binding("P", "hold", "pause", tooltip="Hold the next round back, or let it begin"),
        Binding("f2", "correct", "correct", tooltip="Correct the result of a game"),
        Binding("x", "end", "end it", tooltip="End the tournament now"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._title = TitleBar()
        self._table = Note()
        self._ties = Line()
        self._me = Line()

    def compose(self) -> ComposeResult:
        yield from (self._title, VerticalScroll(self._table), self._ties, self._me, KeyBar())

    def show_news(self) -> None:
        if (standings := self.club.standings) is None:
            return
        palette = self.arcade.look.palette
        self._title.heading = standings.title
        self._title.status = Text(standings.status, "bold")
        ties = ", then ".join(f"{name} ({_SHORT[name]})" for name in TIE_BREAKS[standings.format.system])
        self._ties.text = Text(f"A win is 1. Ties: {ties}. * is playing.", palette.muted)
        self._me.text = self._advice(standings)
        self._table.text = self._drawn(standings) if standings.rows else Text(f"{standings.status}.")

    def _advice(self, standings: Standings) -> Text:
        """The last line, which says what this guest should expect or do."""
        palette = self.arcade.look.palette
        guest = self.club.guest
        names = in_brief(standings.awaited)
        if standings.over:
            return Text()
        if standings.held:
            ending = " Press P to go on." if guest.teacher else ""
            return Text(f"The next round waits for the teacher.{ending}", palette.accent)
        if standings.awaited and guest.teacher:
            return Text(f"It waits for {names}. Press x to end it.", palette.accent)
        if not takes_part(guest, standings.sitting_out):
            return Text("You are not playing. Press z to join.", palette.muted)
        if standings.awaited:
            return Text(f"It waits for {names}, unless the teacher ends it.", palette.accent)
        return Text("Your games open by themselves, on any screen.", palette.muted)

    def _drawn(self, standings: Standings) -> Text:
        """Return the table: as few columns as hold everyone, and as many of the latest rounds as fit."""
        rows = standings.rows
        width, height = self.app.size
        free_lines = height - _OTHER_ROWS
        columns_needed = ceil(len(rows) / max(free_lines, 1))
        columns = min(columns_needed, max(width // (_NARROWEST_COLUMN + _GAP), 1))
        column_length = ceil(len(rows) / columns)
        column_width = (width - 3 + _GAP) // columns - _GAP

        tie_breaks = [_SHORT[name] for name in TIE_BREAKS[standings.format.system]]
        # The rank takes 3 cells, each score 6 and each round 4. A name is followed by room for its star.
        room = column_width - 3 - 6 * (1 + len(tie_breaks))
        longest_name = max(Text(row.name).cell_len for row in rows) + 2
        name_width = max(min(longest_name, room, _WIDEST_NAME), 8)
        played = len(rows[0].rounds)
        rounds_that_fit = max(room - name_width, 0) // 4
        rounds = range(max(played - rounds_that_fit, 0), played)

        heading = f" # {'Player':{name_width}}   Pts"
        heading += "".join(name.rjust(6) for name in tie_breaks)
        heading += "".join(f"R{round + 1}".rjust(4) for round in rounds)
        gap = " " * _GAP
        lines = [Text(gap.join([heading] * columns), self.arcade.look.palette.muted)]
        for line in range(column_length):
            lines.append(
                Text(gap).join(self._row(row, name_width, rounds) for row in rows[line::column_length])
            )
        double_spaced = 2 * column_length <= free_lines
        return Text("\n\n" if double_spaced else "\n").join(lines)

    def _row(self, row: Row, width: int, rounds: range) -> Text:
        palette = self.arcade.look.palette
        name = Text(row.name)
        if row.id == self.club.guest.id:
            name.style = f"bold {palette.accent}"
        elif row.rank <= 3:
            name.style = "bold"
        name.truncate(width - 2, overflow="ellipsis")
        if row.table:
            name += " *"
        name.truncate(width, pad=True)
        rest = "".join(f"{score:>6g}" for score in row.tie_breaks)
        rest += "".join(row.rounds[round].rjust(4) for round in rounds)
        text = Text.assemble(f"{row.rank:>2} ", name, (f"{row.points:>6g}", "bold"), (rest, palette.muted))
        text.stylize(Style(meta={"table": row.table}))
        return text

    def on_click(self, event: events.Click) -> None:
        if table := event.style.meta.get("table"):
            self.club.tell_server(Ask(table, Wish.JOIN))

    def _boards(self) -> list[Row]:
        """Return the rows of those who are playing, with this guest's first."""
        rows = self.club.standings.rows if self.club.standings else ()
        return sorted((row for row in rows if row.table), key=lambda row: row.id != self.club.guest.id)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        running = self.club.standings is not None and not self.club.standings.over
        allowed = {
            "watch": bool(self._boards()),
            "sit_out": running,
            "hold": running and self.club.guest.teacher,
            "correct": self.club.guest.teacher,
            "end": running and self.club.guest.teacher,
        }
        return allowed.get(action, True)

    def action_watch(self) -> None:
        self.club.tell_server(Ask(self._boards()[0].table, Wish.JOIN))

    def action_sit_out(self) -> None:
        self.club.tell_server(SitOut())

    def action_hold(self) -> None:
        if self.club.standings:
            self.club.tell_server(HoldTournament(not self.club.standings.held))

    def action_correct(self) -> None:
        self.app.push_screen(ResultsScreen())

    def action_copy(self) -> None:
        if self.club.standings:
            self.arcade.copy(self.club.standings.csv())

    def action_end(self) -> None:
        def end(agreed: bool | None) -> None:
            if agreed:
                self.club.tell_server(EndTournament())

        question = "End the tournament now? The games under way will not count."
        if self.club.standings and self.club.standings.awaited:
            names = in_brief(self.club.standings.awaited)
            question = f"End the tournament without waiting for {names}? The results so far will stand."
        self.app.push_screen(ConfirmScreen(question, "End it", "Play on"), end)
