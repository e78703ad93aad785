"""Who wins? Say it of one proved position after another, against the clock."""

import random
from math import ceil

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Vertical
from textual.timer import Timer

from ai.core.question import Limits, Question, Want
from ai.study.puzzles import puzzle_games
from ai.study.puzzles.quiz import MakeQuiz, Quiz
from ai.worker import Channel, EngineError
from games.catalog import game_class
from games.timeline import Timeline
from tui.drawing.scene import scene_of
from tui.screens.layouts import SplitPage
from tui.screens.page import RULES
from tui.table import asking
from tui.table.achievements import best_scores
from tui.table.sprint import LIVES, SECONDS, Sprint
from tui.text.figures import chance_bar
from tui.text.verdicts import colour_of, name_of
from tui.text.working import said
from tui.widgets.bars import Buttons, Chip, KeyBar, Line, TitleBar
from tui.widgets.board import Board
from tui.widgets.chooser import Chooser
from tui.widgets.note import Note

_ABOUT = (
    f"Say who wins each position with best play. You have {SECONDS} seconds, and {LIVES} misses end the run."
)
_HURRY_SECONDS = 15
_ANSWERS = (Chip("1", "The one to move"), Chip("2", "The other"))


class SprintScreen(SplitPage[None]):
    """Shows one position after another, and keeps the score and the time."""

    DEFAULT_CSS = """
    SprintScreen {
        Chooser, Line { margin-bottom: 1; }
        Line { display: none; }
        /* The answers stay under the pointer while the words above them change. */
        Note.-running { min-height: 7; }
    }
    """
    AUTO_FOCUS = "Chooser"
    BINDINGS = [
        Binding("enter", "start", "start", tooltip="Start a run", priority=True),
        Binding("enter", "go_on", "go on", tooltip="Go on to the next position", priority=True),
        Binding("1", "answer(True)", "the one to move", tooltip="The player to move wins"),
        Binding("2", "answer(False)", "the other", tooltip="The player who has just moved wins"),
        Binding("m", "miss", "play a miss", tooltip="Play a position that you missed, with its hint"),
        RULES,
    ]

    def __init__(self, key: str) -> None:
        super().__init__()
        games = {name: game_class(name).title for name in puzzle_games()}
        self._games = Chooser(games, key if key in games else next(iter(games)), id="game")
        self._title = TitleBar("Who wins?")
        self._board = Board()
        self._note = Note()
        self._buttons = Buttons()
        self._time_left = Line()
        self.sprint: Sprint | None = None
        self._ticker: Timer | None = None
        self._verdict = Text()
        self._is_explaining = False
        """Whether a missed position stays on the board with its reason, while the clock waits."""

    def compose(self) -> ComposeResult:
        yield self._title
        with Container(classes="split"):
            yield Vertical(self._games, self._time_left, self._note, self._buttons, classes="choices")
            yield self._board
        yield KeyBar()

    def on_mount(self) -> None:
        self.on_chooser_chosen()
        self.watch(self.app, "look", self._show, init=False)

    def on_chooser_chosen(self) -> None:
        self.workers.cancel_node(self)
        self.sprint = None
        self._verdict = Text()
        self._board.scene = scene_of(Timeline.of(game_class(self._games.value).first_preset()))
        self._show()

    @property
    def _under_way(self) -> bool:
        return self.sprint is not None and not self.sprint.over

    def action_start(self) -> None:
        self.sprint = Sprint(self._games.value, self.arcade.home.progress)
        self._verdict = Text()
        self._is_explaining = False
        self._ticker = self._ticker or self.set_interval(0.25, self._show)
        self._ask(self.sprint)
        self._show()

    @work(exclusive=True)
    async def _ask(self, sprint: Sprint) -> None:
        task = MakeQuiz(sprint.key, sprint.level, random.randrange(2**30))
        try:
            async for quiz in self.arcade.engine.stream(Channel.BACKGROUND, task):
                sprint.show(quiz)
                self._board.scene = scene_of(Timeline.of(quiz.game))
        except EngineError as error:
            self.sprint = None
            self._verdict = Text(f"The run has stopped. {error}", self.arcade.look.palette.bad)
        self._show()

    def action_answer(self, mover_wins: bool) -> None:
        if self.sprint is None or (right := self.sprint.answer(mover_wins)) is None:
            return
        if right:
            self._verdict = Text("Right!", f"bold {self.arcade.look.palette.good}")
            self.action_go_on()
        else:
            self._is_explaining = True
            self._explain(self.sprint.missed[-1])
            self._show()

    @work(exclusive=True)
    async def _explain(self, quiz: Quiz) -> None:
        look = self.arcade.look
        words = "No: the one to move wins." if quiz.mover_wins else "No: the one to move loses."
        self._verdict = missed = Text.assemble((words, f"bold {look.palette.bad}"))
        question = Question(Timeline.of(quiz.game), Want.HINT, Limits(seconds=1))
        async for analysis in asking.analyses(self.arcade.engine, Channel.HINT, question):
            if analysis.outcome and analysis.summary:
                reason = said(analysis.why or [analysis.summary], look)
                self._verdict = Text(" ").join([missed, *map(Text, analysis.advice), reason])
                self._show()

    def action_go_on(self) -> None:
        if self._is_explaining:
            self._is_explaining = False
            self._verdict = Text()
        if self.sprint is not None and not self.sprint.over:
            self._ask(self.sprint)
        self._show()

    def action_miss(self) -> None:
        if self.sprint is not None:
            # Each press goes on to the next miss, and round again.
            missed = self.sprint.missed.pop(0)
            self.sprint.missed.append(missed)
            self.arcade.play_from(Timeline.of(missed.game))

    def _question(self, sprint: Sprint) -> Text:
        if self._is_explaining:
            return Text("The clock waits.", self.arcade.look.palette.muted)
        if sprint.quiz is None:
            return Text("The next is being proved. The clock waits.", self.arcade.look.palette.muted)
        timeline = Timeline.of(sprint.quiz.game)
        look = self.arcade.look
        game = timeline.game
        mover = timeline.to_move
        turn = "" if game.impartial else f"{name_of(timeline, mover, look)} is to move. "
        question = Text.assemble((turn, f"bold {colour_of(timeline, mover, look)}"), ("Who wins?", "bold"))
        return Text.assemble(question, (f"\n{game.name}. {game.how_to_win}", look.palette.muted))

    def _draining(self, seconds: float) -> Text:
        """Return the bar of the time that is left."""
        look = self.arcade.look
        colour = look.palette.bad if seconds < _HURRY_SECONDS else look.palette.accent
        return chance_bar(seconds / SECONDS, self._note.size.width, (colour, look.palette.faint), look)

    def _show(self) -> None:
        self._note.text = Text("\n\n").join(filter(None, [*self._paragraphs(), self._verdict]))
        self._show_status()
        if self._ticker is not None and not self._under_way:
            self._ticker.stop()
            self._ticker = None
        chips = self._chips()
        if chips != self._buttons.chips:
            self._buttons.chips = chips
            self._games.display = not self._under_way
            self._time_left.display = self._under_way
            self._note.set_class(self._under_way, "-running")
            self.set_focus(None if self._under_way else self._games)
            self.refresh_bindings()

    def _show_status(self) -> None:
        sprint = self.sprint
        if sprint is None:
            self._title.status = Text("", "bold")
            return
        lives = LIVES - len(sprint.missed)
        seconds = ceil(sprint.seconds_left)
        self._title.status = Text(f"Score {sprint.score}  Lives {lives}  {seconds:>2} s", "bold")
        self._time_left.text = self._draining(sprint.seconds_left)

    def _paragraphs(self) -> list[Text]:
        """Return what is said before a run, during it or after it."""
        sprint = self.sprint
        if sprint is not None and not sprint.over:
            return [self._question(sprint)]
        key = self._games.value
        accent = self.arcade.look.palette.accent
        best_score = best_scores(self.arcade.home.progress).get(key, 0)
        best = f"Your best at {game_class(key).title} is {best_score}."
        if sprint is None:
            return [Text(_ABOUT), Text(best, accent)]
        why = "The run is over." if sprint.seconds_left else "Time is up."
        record = "That is a new best!" if sprint.score > sprint.best_before else best
        return [Text(f"{why} You scored {sprint.score}.", "bold"), Text(record, accent)]

    def _chips(self) -> tuple[Chip, ...]:
        if self.sprint is None:
            return (Chip("enter", "Start"),)
        if not self.sprint.over:
            return (Chip("enter", "Go on"),) if self._is_explaining else _ANSWERS
        if self.sprint.missed:
            return Chip("enter", "Again"), Chip("m", "Play a miss")
        return (Chip("enter", "Again"),)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        missed = not self._under_way and self.sprint is not None and bool(self.sprint.missed)
        allowed = {
            "start": not self._under_way,
            "go_on": self._under_way and self._is_explaining,
            "answer": self._under_way and not self._is_explaining,
            "miss": missed,
        }
        return allowed.get(action, True)

    def action_rules(self) -> None:
        self.arcade.show_rules(game_class(self._games.value))
