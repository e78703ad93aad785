"""Make the position in view a question of a homework file."""

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import Label

from ai.worker import Channel, EngineError
from games.errors import GameError
from games.timeline import Timeline
from tui.homework.adding import add_question, question_text
from tui.homework.file import LONGEST_TEXT
from tui.homework.posing import Pose
from tui.homework.questions import Exercise, Kind
from tui.screens.layouts import FormPage
from tui.storage.files import typed_path
from tui.widgets.bars import Buttons, Chip, KeyBar, TitleBar
from tui.widgets.chooser import Chooser
from tui.widgets.forms import NEXT_LINE, PREVIOUS_LINE, Feedback, Field
from tui.widgets.text_field import TextField

_KINDS = {
    Kind.WHO_WINS: "who wins",
    Kind.FIND_MOVE: "find a move",
    Kind.WIN: "win it",
    Kind.VALUE: "the value",
    Kind.CLASS: "the class",
}


class CollectScreen(FormPage[None]):
    """Proves a question about one position, and adds it to a file or copies it."""

    AUTO_FOCUS = "Chooser"
    IS_ANALYSIS = True
    BINDINGS = [
        Binding("enter", "add", "add", tooltip="Add the question to the file", priority=True),
        Binding("y", "copy", "copy", tooltip="Copy the question to the clipboard"),
        NEXT_LINE,
        PREVIOUS_LINE,
    ]

    def __init__(self, timeline: Timeline) -> None:
        super().__init__()
        self._timeline = timeline
        self._fault: GameError | None = None
        """Why the question cannot be added just now."""
        self._kind = Chooser({kind.value: label for kind, label in _KINDS.items()}, Kind.WHO_WINS, id="kind")
        self._words = TextField(placeholder="what the pupil reads first", longest=LONGEST_TEXT)
        last_file = self.arcade.home.progress.standings("homework").get("file", "homework.toml")
        self._path = TextField(last_file, longest=4000)
        self._feedback = Feedback()
        self._preview = Label(markup=False)

    def compose(self) -> ComposeResult:
        yield TitleBar(f"Set {self._timeline.game.name} as homework")
        yield Field("Question", self._kind)
        yield Field("Your words", self._words)
        if self.arcade.USES_FILES:
            yield Field("File", self._path)
            yield Buttons(Chip("enter", "Add to the file"), Chip("y", "Copy it"))
        else:
            yield Buttons(Chip("y", "Copy it"))
        yield self._feedback
        yield VerticalScroll(self._preview, can_focus=False)
        yield KeyBar()

    @property
    def _question(self) -> str:
        return question_text(Kind(self._kind.value), self._timeline, self._words.value)

    def on_mount(self) -> None:
        self.on_chooser_chosen()

    def on_input_changed(self) -> None:
        self._preview.update(self._question)

    def on_chooser_chosen(self) -> None:
        self.on_input_changed()
        self._fault = GameError("It is still being proved.")
        self._feedback.say("Proving it...")
        self._prove(Exercise(Kind(self._kind.value), ""))

    @work(exclusive=True)
    async def _prove(self, exercise: Exercise) -> None:
        try:
            async for posed in self.arcade.engine.stream(Channel.HINT, Pose(exercise, given=self._timeline)):
                self._fault = posed if isinstance(posed, GameError) else None
        except EngineError as error:
            self._fault = GameError(str(error))
        self._feedback.say(self._fault or "It is proved, and can be set.")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "add" or self.arcade.USES_FILES

    def action_copy(self) -> None:
        self.arcade.copy(self._question)

    def action_add(self) -> None:
        if self._fault is not None:
            self._feedback.say(self._fault)
            return
        path = typed_path(self._path.value).absolute()
        try:
            homework = add_question(path, self._question)
        except GameError as error:
            self._feedback.say(error)
            return
        self.arcade.home.progress.stand("homework", "file", str(path))
        self.notify(f"That is question {len(homework.exercises)} of {path.name}.", markup=False)
        self.action_back()
