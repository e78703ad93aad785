"""A question with its choices, which are clicked, or reached with the arrow keys."""

from dataclasses import dataclass

from rich.style import Style
from rich.text import Text
from textual import events
from textual.binding import Binding
from textual.message import Message
from textual.reactive import reactive

from tui.table.view import QuestionView
from tui.text.remarks import remarks_text
from tui.text.working import paragraphs
from tui.widgets.bars import Fitted


class Choices(Fitted, can_focus=True):
    DEFAULT_CSS = "Choices { height: auto; display: none; }"
    BINDINGS = [
        Binding("left,up", "move(-1)", show=False),
        Binding("right,down", "move(1)", show=False),
        Binding("space,enter", "choose", "choose", tooltip="Choose what the cursor is on"),
    ]

    question: reactive[QuestionView | None] = reactive(None, layout=True)
    _cursor: reactive[int] = reactive(0)

    @dataclass
    class Chosen(Message):
        label: str

    def watch_question(self, before: QuestionView | None, question: QuestionView | None) -> None:
        self.display = question is not None
        if question is not None and (before is None or before.prompt != question.prompt):
            self._cursor = 0
            self.focus(scroll_visible=False)

    def on_click(self, event: events.Click) -> None:
        if (index := event.style.meta.get("choice")) is not None:
            self._cursor = index
            self.action_choose()

    def on_key(self, event: events.Key) -> None:
        """Let a digit choose itself."""
        if self.question is not None and event.key.isdigit() and event.key in self.question.labels:
            event.stop()
            self._cursor = self.question.labels.index(event.key)
            self.action_choose()

    def action_move(self, by: int) -> None:
        if self.question is not None:
            self._cursor = (self._cursor + by) % len(self.question.labels)

    def action_choose(self) -> None:
        if self.question is not None:
            self.post_message(self.Chosen(self.question.labels[self._cursor]))

    def text_for(self, width: int) -> Text:
        if (question := self.question) is None:
            return Text()
        rows = [Text()]
        for index in range(len(question.labels)):
            choice = self._choice(question, index)
            if rows[-1] and len(rows[-1]) + len(choice) >= width:
                rows.append(Text())
            rows[-1] = Text(" ").join(filter(None, [rows[-1], choice]))
        prompt = Text(question.prompt.worded(self.look.colours), "bold")
        return paragraphs([Text("\n").join([prompt, *rows]), remarks_text([question.feedback], self.look)])

    def _choice(self, question: QuestionView, index: int) -> Text:
        palette, label = self.look.palette, question.labels[index]
        box = ""
        if question.takes_many:
            box = "[x]" if label in question.marked else "[ ]"
        style = Style.parse(f"on {palette.bar}")
        if label in question.marked:
            style = Style.parse(f"reverse {palette.accent}")
        style += Style(underline=index == self._cursor, bold=index == self._cursor, meta={"choice": index})
        return Text.assemble((f"{box} {self.look.with_arrows(label)} ", style))
