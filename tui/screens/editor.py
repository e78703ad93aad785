"""Set a position up by picking places, with its analysis alongside."""

from dataclasses import dataclass, replace

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, HorizontalGroup, VerticalScroll
from textual.message import Message
from textual.reactive import var

from ai.core.question import Limits, Question
from ai.study.puzzles import Puzzle
from ai.worker import Channel
from games.errors import GameError
from games.game import AnyGame, Pick, Side
from games.records import Record
from games.timeline import Timeline
from games.views import HeapsView
from tui.drawing.hint_marks import hint_marks
from tui.drawing.scene import Scene
from tui.screens.page import ANALYSE, EXPLAIN, RULES, TREE, Page
from tui.table.asking import analyses
from tui.table.hint import Hint
from tui.table.services import HintMode
from tui.table.state import Seat, TableState
from tui.table.view import ALL_MOVES
from tui.text.verdicts import side_mark
from tui.widgets.bars import Buttons, Chip, KeyBar, Line, TitleBar
from tui.widgets.hint_panel import HintPanel
from tui.widgets.pick_board import PickBoard
from tui.widgets.side_panel import SidePanel


class EditBoard(PickBoard):
    """A board on which every pick is reported at once."""

    @dataclass
    class Picked(Message):
        """A place was picked."""

        pick: Pick

    def picked(self, pick: Pick) -> None:
        self.post_message(self.Picked(pick))


class EditorScreen(Page[AnyGame]):
    """The editor. It returns the game with its new start, after Escape too, so that no change is lost."""

    AUTO_FOCUS = "EditBoard"
    BINDINGS = [
        Binding("S", "switch", "who moves", tooltip="Give the move to the other side"),
        Binding("u", "undo", "undo", tooltip="Take the last change back"),
        Binding("y", "copy", "copy code", tooltip="Copy this position's puzzle code"),
        Binding("H", "collect", "homework", tooltip="Add this position to a homework file"),
        ANALYSE,
        EXPLAIN,
        TREE,
        RULES,
    ]

    scene: var[Scene | None] = var(None)
    hint: var[Hint | None] = var(None)

    def __init__(self, game: AnyGame) -> None:
        super().__init__()
        self._games = [game]
        """The game after each change, for undo. The last is the current one."""
        self._title = TitleBar()
        self._code = Line(id="news")
        self._prompt = Line(id="prompt")

    def compose(self) -> ComposeResult:
        yield self._title
        with Horizontal(id="table"):
            yield EditBoard().data_bind(EditorScreen.scene)
            with SidePanel(Timeline.of(self._games[0]), rows_elsewhere=4):
                yield VerticalScroll(HintPanel().data_bind(EditorScreen.hint), can_focus=False)
        yield self._code
        yield HorizontalGroup(self._prompt, Buttons(Chip("escape", "Done")), id="message")
        yield KeyBar()

    def on_screen_resume(self) -> None:
        self._show()

    @property
    def _puzzle_code(self) -> str:
        """The code of the position as a puzzle, or "" if the game is over there."""
        game = self._games[-1]
        return Puzzle(game).code if game.winner(game.start()) is None else ""

    def _show(self) -> None:
        game = self._games[-1]
        look = self.arcade.look
        timeline = Timeline.of(game)
        self.scene = scene = Scene(game.editing_view())
        self._title.heading = f"Set up {game.name}"
        self._title.status = side_mark(timeline, timeline.to_move, look) + " to move"
        code = self._puzzle_code
        self._code.text = Text(f"Puzzle code: {code}" if code else "", look.palette.muted)
        heaps = isinstance(scene.view, HeapsView)
        self._prompt.text = Text(
            "Pick a place to fill or empty a heap up to it." if heaps else "Pick a place to change it."
        )
        self.refresh_bindings()
        if self.hints_allowed:
            view = timeline.game.view(timeline.position)
            first, second = (Seat(name=look.side_name(view, side)) for side in Side)
            self._analyse(TableState(timeline, (first, second)), scene)
        else:
            self.workers.cancel_node(self)
            self.hint = None

    @work(exclusive=True)
    async def _analyse(self, state: TableState, scene: Scene) -> None:
        self.hint = Hint(state, None, HintMode.FULL)
        async for analysis in analyses(
            self.arcade.engine, Channel.HINT, Question(state.timeline, limits=Limits(5.0))
        ):
            self.hint = Hint(state, analysis, HintMode.FULL)
            # Heaps are edited on a board with spare places, which the marks of play do not fit.
            if not isinstance(scene.view, HeapsView):
                marks = hint_marks(state.timeline, (), analysis, ALL_MOVES)
                self.scene = replace(scene, hints=marks)

    def on_edit_board_picked(self, event: EditBoard.Picked) -> None:
        try:
            self._games.append(self._games[-1].edited(event.pick))
        except GameError as error:
            self._code.text = Text(str(error), f"bold {self.arcade.look.palette.bad}")
        else:
            self._show()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        allowed = {
            "switch": "to_move" in self._games[-1].options,
            "undo": len(self._games) > 1,
            "copy": bool(self._puzzle_code),
            "explain": self.hints_allowed,
            "collect": self.hints_allowed,
            "tree": self.hints_allowed,
            "analyse": self.hints_allowed,
        }
        return allowed.get(action, True)

    def action_switch(self) -> None:
        game = self._games[-1]
        self._games.append(game.changed(to_move=game.start().to_move.other.label))
        self._show()

    def action_undo(self) -> None:
        self._games.pop()
        self._show()

    def action_copy(self) -> None:
        self.arcade.copy(self._puzzle_code)

    def in_view(self) -> Timeline:
        return Timeline.of(self._games[-1])

    def action_collect(self) -> None:
        from tui.screens.collect import CollectScreen

        self.app.push_screen(CollectScreen(self.in_view()))

    def action_analyse(self) -> None:
        self.arcade.show_analysis_board(Record(self.in_view()))

    def action_tree(self) -> None:
        self.arcade.show_tree(Timeline.of(self._games[-1]), self.arcade.play_from)

    def action_rules(self) -> None:
        self.arcade.show_rules(type(self._games[-1]))

    def action_back(self) -> None:
        if self.is_active:
            self.dismiss(self._games[-1])
