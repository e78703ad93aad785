"""A game's ladder, beside the board of the level in view."""

from rich.console import Group
from rich.padding import Padding
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Vertical
from textual.widgets import Label, OptionList

from games.game import AnyGame
from games.timeline import Timeline
from tui.drawing.banner import star_row
from tui.drawing.scene import scene_of
from tui.screens.game import GameScreen
from tui.screens.layouts import SplitPage
from tui.screens.page import RULES
from tui.table.achievements import stars
from tui.table.choices import Setup
from tui.table.ladder import LadderLevel
from tui.widgets.bars import Buttons, Chip, KeyBar, TitleBar
from tui.widgets.board import Board
from tui.widgets.rows import Rows

_ABOUT = (
    "Win a level without being shown a move, and you earn its star. The verdict, a nudge and undo are free. "
    "Wherever it is known who wins, you get that side. The first boards are small enough to beat best on."
)


class LadderScreen(SplitPage[None]):
    BINDINGS = [
        Binding("enter", "play", "play", tooltip="Play this level", priority=True),
        Binding("l", "lesson", "lesson", tooltip="Open the lesson on how to play this game well"),
        RULES,
    ]

    def __init__(self, game: type[AnyGame]) -> None:
        super().__init__()
        self._game = game
        self._list = Rows(compact=True)
        self._board = Board()

    def compose(self) -> ComposeResult:
        yield TitleBar(f"The ladder of {self._game.title}")
        with Container(classes="split"):
            yield Vertical(
                self._list,
                Label(_ABOUT, classes="about"),
                Buttons(Chip("l", "How to play it well"), loud=0),
                classes="choices",
            )
            yield self._board
        yield KeyBar()

    def on_mount(self) -> None:
        progress, look = self.arcade.home.progress, self.arcade.look
        for number, won in enumerate(stars(progress.done("rung"), self._game.key), 1):
            level = LadderLevel(self._game, number)
            against = (f", against {level.opponent}", look.palette.muted)
            title = Text.assemble(*star_row([won], look), f" {number} {level.game.name}", against)
            self._list.add_option(Group(title, Padding(Text(level.idea, look.palette.muted), (0, 0, 0, 4))))
        self._list.highlighted = LadderLevel.next_for(self._game, progress).number - 1

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self._board.scene = scene_of(Timeline.of(LadderLevel(self._game, event.option_index + 1).game))

    def action_play(self) -> None:
        self._list.action_select()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self.is_active:
            key = self._game.key
            stored = Setup.recalled(self._game, self.arcade.settings.setups.get(key)).stored()
            self.arcade.remember_setup(key, stored | {"ladder": True})
            self.app.switch_screen(
                GameScreen(LadderLevel(self._game, event.option_index + 1).table(self.arcade.home.progress))
            )

    def action_lesson(self) -> None:
        self.arcade.show_lesson("", self._game.key)

    def action_rules(self) -> None:
        self.arcade.show_rules(self._game)
