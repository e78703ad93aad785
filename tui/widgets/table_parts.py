"""The widgets that show the words of a table's view. Each watches its own part."""

from collections.abc import Iterable, Mapping

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalGroup
from textual.reactive import var

from tui.table.actions import Act
from tui.table.view import Button, Messages, Remark, Title
from tui.text.controls import with_term_links
from tui.text.remarks import remarks_text
from tui.text.verdicts import last_move_mark, side_mark
from tui.widgets.bars import Buttons, Chip, Line, TitleBar
from tui.widgets.note import Note
from tui.widgets.styled import Styled


def chips_for(buttons: Iterable[Button], keys: Mapping[Act, str]) -> tuple[Chip, ...]:
    return tuple(Chip(keys[button.act], button.label) for button in buttons)


class TableTitle(TitleBar):
    title: var[Title | None] = var(None)

    def watch_title(self) -> None:
        if (title := self.title) is None:
            return
        status = Text(title.status, "bold")
        if title.turn_of is not None:
            status = side_mark(title.turn_of, title.turn_of.to_move, self.look) + " " + status
        self.heading = title.heading
        self.status = status

    def watch_look(self) -> None:
        self.watch_title()


class TableNotes(Note):
    notes: var[tuple[Remark, ...]] = var(())

    def watch_notes(self) -> None:
        notes = (note._replace(text=self.look.renamed(note.text)) for note in self.notes)
        self.text = with_term_links(remarks_text(notes, self.look, "\n\n"))

    def watch_look(self) -> None:
        self.watch_notes()


class MessageLines(VerticalGroup, Styled):
    """The news, and under it the prompt with its buttons."""

    messages: var[Messages | None] = var(None)

    def __init__(self, keys: Mapping[Act, str]) -> None:
        super().__init__()
        self._keys = keys
        self._news = Line(id="news")
        self._prompt = Line(id="prompt")
        self._buttons = Buttons()

    def compose(self) -> ComposeResult:
        yield self._news
        yield HorizontalGroup(self._prompt, self._buttons, id="message")

    def watch_messages(self) -> None:
        if (messages := self.messages) is None:
            return
        news = remarks_text(messages.news, self.look)
        if news and messages.last_move is not None:
            news = Text.assemble(last_move_mark(messages.last_move, self.look), " ", news)
        self._news.text = news
        # Where the board needs the row of the news, the news stands before the prompt.
        before_prompt = messages.news if self.screen.has_class("-tight") else ()
        self._prompt.text = remarks_text([*before_prompt, messages.prompt], self.look)
        chips = chips_for(messages.buttons, self._keys)
        if messages.pick_button:
            chips = (Chip("b", messages.pick_button),)
        self._buttons.chips = chips

    def watch_look(self) -> None:
        self.watch_messages()
