"""How to play a game."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import Label, Markdown

from games.game import AnyGame
from games.pages import PageDiagram, rules_page
from tui.drawing.scene import scene_of
from tui.glossary import mentions
from tui.screens.page import Page
from tui.widgets.bars import KeyBar, TitleBar
from tui.widgets.board import Board

_TERM_LINK = "term:"


def _with_term_links(markdown: str) -> str:
    """Return a page's text with the first mention of each term as a link, unless that is inside code."""
    for key, (start, end) in sorted(mentions(markdown).items(), key=lambda item: item[1], reverse=True):
        if markdown.count("`", 0, start) % 2 == 0:
            markdown = f"{markdown[:start]}[{markdown[start:end]}]({_TERM_LINK}{key}){markdown[end:]}"
    return markdown


class RulesScreen(Page[None]):
    """A game's rules page, with its diagrams drawn as boards."""

    DEFAULT_CSS = """
    RulesScreen {
        VerticalScroll { align-horizontal: center; }
        VerticalScroll > * { width: 100%; max-width: 100; }
        Markdown { padding: 0 2; }
        MarkdownH2 { margin: 1 0 0 0; text-style: bold; }
        DiagramBoard { height: 15; }
        &.-tall DiagramBoard { height: 18; }
        .caption { color: $text-muted; text-align: center; padding: 0 2; }
    }
    """
    BINDINGS = [
        Binding("space", "turn_page", "read on", tooltip="Scroll down a page; the arrow keys scroll too"),
        Binding("question_mark,f1", "back", show=False),
    ]

    def __init__(self, game: type[AnyGame]) -> None:
        super().__init__()
        self._game = game

    def compose(self) -> ComposeResult:
        yield TitleBar(f"The rules of {self._game.title}")
        with VerticalScroll():
            for part in rules_page(self._game):
                if isinstance(part, PageDiagram):
                    yield DiagramBoard(scene_of(part.timeline))
                    yield Label(self.arcade.look.renamed(part.caption), classes="caption", markup=False)
                else:
                    yield Markdown(_with_term_links(self.arcade.look.renamed(part)), open_links=False)
        yield KeyBar()

    def on_markdown_link_clicked(self, event: Markdown.LinkClicked) -> None:
        if event.href.startswith(_TERM_LINK) and self.is_active:
            self.arcade.show_glossary(event.href.removeprefix(_TERM_LINK))

    def action_turn_page(self) -> None:
        self.query_one(VerticalScroll).scroll_page_down(animate=False)


class DiagramBoard(Board):
    """A board that shrinks to the height of its drawing."""

    def on_resize(self) -> None:
        if (fitting := self.fitting()) and self.outer_size.width > 40:
            self.styles.height = fitting[0].height
