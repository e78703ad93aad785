"""Two lines above the board, the first time that a game is played."""

from rich.text import Text

from games.game import AnyGame
from tui.widgets.styled import Styled


class Primer(Styled):
    DEFAULT_CSS = "Primer { height: auto; max-height: 4; padding: 0 1; background: $surface; }"

    def __init__(self, game: AnyGame) -> None:
        super().__init__()
        self._lines = game.how_to_move or game.prompt(game.start(), ()), game.how_to_win

    def render(self) -> Text:
        return Text("\n".join(self._lines), self.look.palette.accent)
