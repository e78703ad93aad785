"""The strategy lab: round robins between computer players, with their results and their cost."""

from dataclasses import replace

from rich.console import Group
from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, HorizontalGroup, Vertical, VerticalScroll
from textual.widgets import Static

from ai.worker import Channel, EngineError
from games.timeline import Timeline
from tui.screens.history import HistoryScreen
from tui.screens.page import RULES, Page
from tui.table.state import Seat, TableState, named
from tui.table.table import Table
from tui.text.lab import Run, costs_table, game_label, game_row, results_table
from tui.widgets.bars import Buttons, Chip, KeyBar, Line, TitleBar
from tui.widgets.lab_form import LabForm
from tui.widgets.rows import Rows

_BAR_WIDTH = 16
_REDRAW_SECONDS = 0.25


class LabScreen(Page[None]):
    """The lab's form and its results: both at once on a tall terminal, and in turn on a short one."""

    DEFAULT_CSS = """
    LabScreen {
        #results { display: none; padding: 0 1; }
        HorizontalGroup > Line { width: 1fr; }
        #report { height: 1fr; margin-top: 1; }
        #tables:focus { background: $surface; }
        #list { height: 6; }
        #list Line { text-style: bold; }
        #list OptionList { background: $surface; }
        &.results LabForm { display: none; }
        &.results #results, &.-tall.tried #results { display: block; }
        &.-tall.tried LabForm { display: block; height: auto; max-height: 45%; margin-bottom: 1; }
        &.-wide #report { layout: horizontal; }
        &.-wide #list { width: 36; height: 1fr; }
    }
    """
    AUTO_FOCUS = "#game"
    BINDINGS = [
        Binding("enter", "run", "run", tooltip="Play the round robin", priority=True),
        Binding("enter", "replay", "replay", tooltip="Step through the selected game", priority=True),
        Binding("m", "games", "games", tooltip="Go to the games that were played, and to their moves"),
        Binding("tab", "app.focus_next", "next part", tooltip="Go to the next part of the screen"),
        RULES,
    ]

    def __init__(self) -> None:
        super().__init__()
        self.runs: list[Run] = []
        self.under_way = False
        self._form = LabForm([*self.arcade.services.outside.values()])
        self._progress = Line()
        self._buttons = Buttons()
        self._tables = Static(markup=False)
        self._games = Rows(markup=False, compact=True)
        self._failure = ""
        self._displaced = False
        """Whether a replay has taken the engine's channel from the run."""

    def compose(self) -> ComposeResult:
        yield TitleBar("Strategy lab")
        yield self._form
        with Vertical(id="results"):
            yield HorizontalGroup(self._progress, self._buttons)
            with Container(id="report"):
                yield VerticalScroll(self._tables, id="tables")
                with Vertical(id="list"):
                    heading = Line()
                    heading.text = Text("Games to replay, first mover first")
                    yield heading
                    yield self._games
        yield KeyBar()

    def on_mount(self) -> None:
        self.watch(self.app, "look", self._show)
        self.set_interval(_REDRAW_SECONDS, self._catch_up)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        in_results = self.focused is not None and self._form not in self.focused.ancestors
        return {"run": not in_results, "replay": in_results, "games": bool(self.runs)}.get(action, True)

    def action_run(self) -> None:
        if (robin := self._form.round_robin()) is None:
            self.app.bell()
            return
        self.runs.append(Run(robin))
        self.under_way = True
        self._failure = ""
        self._games.clear_options()
        self._open_results()
        self._play(self.runs[-1])

    def _open_results(self) -> None:
        self.add_class("results", "tried")
        self._games.focus()
        self._show()

    @work(exclusive=True)
    async def _play(self, run: Run) -> None:
        try:
            rest = replace(run.robin, already_played=len(run.played))
            async for game in self.arcade.engine.stream(Channel.BACKGROUND, rest):
                run.played.append(game)
        except EngineError as error:
            self._failure = str(error)
        self.under_way = False
        self._show()

    def _catch_up(self) -> None:
        """Show any new games. Quick strategies end hundreds a second, too many to draw each."""
        if self.runs and len(self.runs[-1].played) > self._games.option_count:
            self._show()

    def _show(self) -> None:
        if not self.runs:
            return
        run = self.runs[-1]
        palette = self.arcade.look.palette
        schedule = run.robin.schedule
        fresh = run.played[self._games.option_count :]
        self._games.add_options(game_row(schedule[game.number - 1], game) for game in fresh)
        if run.played and self._games.highlighted is None:
            self._games.highlighted = 0
        self._progress.text = self._progress_text(run)
        self._buttons.chips = (Chip("escape", "Cancel" if self.under_way else "Back"),)
        self._tables.update(Group(results_table(run, palette), Text(), costs_table(self.runs, palette)))

    def _progress_text(self, run: Run) -> Text:
        look = self.arcade.look
        done = len(run.played)
        total = len(run.robin.schedule)
        if self._failure:
            return Text(f"The run stopped. {self._failure}", look.palette.bad)
        full, empty = "#." if look.ascii else "█░"
        bar = (full * (_BAR_WIDTH * done // total)).ljust(_BAR_WIDTH, empty)
        if self.under_way:
            state = "Playing"
        elif done == total:
            state = "Finished"
        else:
            state = "Cancelled"
        label = game_label(run.robin.opening.game)
        return Text.assemble(
            (bar, look.palette.accent), f" {state}: {done:,} of {total:,} games. ", (label, "bold")
        )

    def action_back(self) -> None:
        if self.under_way:
            self.workers.cancel_node(self)
            self.under_way = False
            self._show()
        elif self.has_class("results") and not self.has_class("-tall"):
            self.remove_class("results")
            self._form.query_one("#game").focus()
        else:
            super().action_back()

    def action_games(self) -> None:
        if self.focused is self._games:
            self.action_replay()
        else:
            self._open_results()

    def on_option_list_option_selected(self) -> None:
        self.action_replay()

    def action_replay(self) -> None:
        if not self.is_active or (index := self._games.highlighted) is None:
            return
        run = self.runs[-1]
        first, second = run.robin.schedule[index]
        timeline = Timeline.of(run.robin.opening.game, run.played[index].moves)
        # The history needs the background channel, so the run waits until this screen is back.
        self.workers.cancel_node(self)
        self._displaced = True
        state = TableState(timeline.at(0), named((Seat(first), Seat(second))))
        self.app.push_screen(HistoryScreen(state), self._play_on)

    def _play_on(self, timeline: Timeline | None) -> None:
        """Seat the player on the side to move, against the strategy that had the other."""
        if timeline is not None and (index := self._games.highlighted) is not None:
            pairing = self.runs[-1].robin.schedule[index]
            first, second = (
                Seat() if side == timeline.to_move else Seat(strategy)
                for side, strategy in enumerate(pairing)
            )
            self.arcade.sit_at(Table(TableState(timeline.cut(), named((first, second)))))

    def on_screen_resume(self) -> None:
        if self._displaced and self.is_active:
            self._displaced = False
            if self.under_way:
                self._play(self.runs[-1])

    def action_rules(self) -> None:
        self.arcade.show_rules(type(self._form.game))
