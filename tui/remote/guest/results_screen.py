"""A tournament's results, game by game, for the teacher to correct."""

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Label
from textual.widgets.option_list import Option

from tui.remote.guest.club_page import ClubPage, refill
from tui.remote.messages import CorrectResult
from tui.widgets.bars import Buttons, Chip, KeyBar, TitleBar
from tui.widgets.rows import Rows

_SCORES = {1.0: "1-0", 0.5: "draw", 0.0: "0-1"}
_ABOUT = "Choose a game, and say how it should count. Rounds that are already paired stay as they are."


class ResultsScreen(ClubPage[None]):
    DEFAULT_CSS = (
        "ResultsScreen { & > Label, & > Buttons, & > Rows { margin: 1 1 0 1; } Label { width: 100%; } }"
    )
    AUTO_FOCUS = "Rows"
    BINDINGS = [
        Binding("1", "score(1.0)", "1-0", tooltip="The one who is named first has won"),
        Binding("2", "score(0.0)", "0-1", tooltip="The one who is named second has won"),
        Binding("3", "score(0.5)", "draw", tooltip="It counts as a draw"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._list = Rows(compact=True)

    def compose(self) -> ComposeResult:
        yield from (TitleBar("Correct a result"), Label(_ABOUT), self._list)
        yield Buttons(Chip("1", "1-0"), Chip("2", "0-1"), Chip("3", "Draw"), loud=0)
        yield KeyBar()

    def show_news(self) -> None:
        rows = [
            Option(
                Text(f"Round {game.round + 1}  {_SCORES[game.score]:5} {game.first} - {game.second}"),
                f"{game.round} {game.board} {game.number}",
            )
            for game in (self.club.standings.games if self.club.standings else ())
        ]
        refill(self._list, rows, "No game has ended yet.")

    def action_score(self, score: float) -> None:
        if (option := self._list.highlighted_option) and option.id:
            round, board, number = map(int, option.id.split())
            self.club.tell_server(CorrectResult(round, board, number, score))
