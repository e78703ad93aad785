"""The Learn menu: lessons, puzzles and the tools for a class."""

from collections.abc import Iterator
from textwrap import shorten

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Vertical
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from games.catalog import create
from games.timeline import Timeline
from tui.drawing.scene import scene_of
from tui.lessons import chapters, latest_lesson, lesson_about, lessons
from tui.lessons.checks import PASS_MARK, QUESTIONS
from tui.lessons.lesson import position_of, prose
from tui.screens.grundy import GrundyScreen
from tui.screens.lab import LabScreen
from tui.screens.layouts import SplitPage
from tui.screens.puzzles import PuzzlesScreen
from tui.widgets.bars import KeyBar, TitleBar
from tui.widgets.board import Board
from tui.widgets.note import Note
from tui.widgets.rows import Rows

_TOOLS = {
    "puzzles": ("Choose a puzzle", "One of any game, a classic, or one by its code.", "tactix"),
    "homework": ("Homework", "Questions that a teacher has set, each of them proved.", "subtraction"),
    "tables": ("Grundy tables", "The values of any subtraction or octal game, with their period.", "kayles"),
    "tree": ("Decision tree", "Every line of Nim 2-3. In any game, d opens its tree.", "nim"),
    "lab": ("Strategy lab", "Let the strategies play each other, and compare them.", "clobber"),
}
_FIRST_TOOL = next(iter(_TOOLS))
_CHECK = "check:"
_ABOUT_A_CHECK = f"{QUESTIONS} new questions, without hints. Get {PASS_MARK} right at the first try to pass."
_NEED_HINTS = ("tree", "tables")


class LearnScreen(SplitPage[None]):
    DEFAULT_CSS = (
        "LearnScreen { Note { padding: 1 2 0 2; max-height: 8; } &.-cramped Note { display: none; } }"
    )
    BINDINGS = [
        Binding("enter", "open", "open", tooltip="Open what the cursor is on", priority=True),
        Binding(
            "tab", "jump", "course or tools", tooltip="Go between your lesson and the tools", priority=True
        ),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._title = TitleBar("Learn")
        self._list = Rows(compact=True)
        self._about = Note()
        self._board = Board()

    def compose(self) -> ComposeResult:
        yield self._title
        with Container(classes="split"):
            yield Vertical(self._list, classes="choices")
            yield Vertical(self._about, self._board)
        yield KeyBar()

    def on_screen_resume(self) -> None:
        done = self.arcade.home.progress.done("lesson")
        finished = [lesson for lesson in lessons() if lesson.key in done]
        self._title.status = Text(f"{len(finished)} of {len(lessons())} lessons done")
        before = self._list.highlighted_option
        self._list.set_options([*self._course(), *self._tools()])
        waiting = self._waiting()
        key = before.id if before and before.id else latest_lesson(self.arcade.home.progress).key
        if key not in waiting and key not in _TOOLS:
            # Go on from what has just been finished, and not from the start.
            course = [option.id for option in self._list.options]
            key = next((later for later in waiting if course.index(later) > course.index(key)), _FIRST_TOOL)
        self._list.highlighted = self._list.get_option_index(key)

    def _waiting(self) -> list[str]:
        """Return the lessons and checks that are still to do, in order."""
        progress = self.arcade.home.progress
        done, passed = progress.done("lesson"), progress.done("check")
        waiting = []
        for chapter in chapters():
            waiting += [lesson.key for lesson in chapter.lessons if lesson.key not in done]
            if chapter.has_check and chapter.key not in passed:
                waiting.append(_CHECK + chapter.key)
        return waiting

    def _heading(self, words: str) -> Option:
        return Option(Text(words, f"bold {self.arcade.look.palette.sides[0]}"), disabled=True)

    def _course(self) -> Iterator[Option]:
        palette, progress = self.arcade.look.palette, self.arcade.home.progress
        waiting, steps = self._waiting(), progress.standings("step")
        for chapter in chapters():
            yield self._heading(f"{chapter.number:<2} {chapter.title}")
            for lesson in chapter.lessons:
                row = Text(f"   {lesson.title:32}")
                if lesson.key not in waiting:
                    row.append("done", palette.good)
                elif lesson.key in steps and (step := lesson.step_to_resume(progress)):
                    row.append(f"step {step + 1}", palette.accent)
                yield Option(row, lesson.key)
            if not chapter.has_check:
                continue
            row = Text.assemble((f"   {'Check yourself':32}", palette.muted))
            if _CHECK + chapter.key not in waiting:
                row.append("passed", palette.good)
            yield Option(row, _CHECK + chapter.key)

    def _tools(self) -> Iterator[Option]:
        yield self._heading("Tools")
        for key, (name, *_) in _TOOLS.items():
            yield Option(Text(f"   {name}"), key, disabled=key in _NEED_HINTS and not self.hints_allowed)

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        key = event.option_id or ""
        if key in _TOOLS:
            title, text, game = _TOOLS[key]
            timeline = Timeline.of(create(game))
        else:
            lesson = lesson_about(key.removeprefix(_CHECK))
            assert lesson is not None
            title, text = lesson.title, self.arcade.look.renamed(prose(lesson.steps[0], "text"))
            timeline = position_of(lesson.steps[0])
            if key.startswith(_CHECK):
                title, text = f"Check: {lesson.chapter}", _ABOUT_A_CHECK
        self._about.text = Text.assemble(
            (title, "bold"), "\n", (shorten(text, 130, placeholder=" ..."), self.arcade.look.palette.muted)
        )
        self._board.scene = scene_of(timeline)

    def action_open(self) -> None:
        self._list.action_select()

    def action_jump(self) -> None:
        here = self._list.highlighted_option
        is_at_tools = here is not None and here.id in _TOOLS
        key = next(iter(self._waiting()), lessons()[0].key) if is_at_tools else _FIRST_TOOL
        self._list.highlighted = self._list.option_count - 1
        self._list.highlighted = self._list.get_option_index(key)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        key = event.option_id or ""
        if not self.is_active:
            return
        if key in _TOOLS:
            self._open_tool(key)
        elif key.startswith(_CHECK):
            chapter = next(chapter for chapter in chapters() if _CHECK + chapter.key == key)
            self.arcade.challenge(chapter.check())
        else:
            self.arcade.show_lesson(key)

    def _open_tool(self, key: str) -> None:
        match key:
            case "puzzles":
                self.app.push_screen(PuzzlesScreen())
            case "homework":
                self.arcade.show_homework()
            case "tables":
                self.app.push_screen(GrundyScreen())
            case "lab":
                self.app.push_screen(LabScreen())
            case "tree":
                self.arcade.show_tree(Timeline.of(create("nim", heaps="2,3")), self.arcade.play_from)
