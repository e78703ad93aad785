"""Choose a game to offer in the lobby, to anyone or to one guest."""

from games.game import AnyGame, Side
from tui.remote.guest.game_form_page import GameFormPage
from tui.remote.messages import Offer
from tui.widgets.chooser import Chooser
from tui.widgets.clock_chooser import ClockChooser
from tui.widgets.forms import Field

_STARTERS = {"random": "at random", "me": "me", "other": "my opponent"}


class OfferScreen(GameFormPage):
    """The form for an offer. `to` is the id of the guest to suggest as the opponent."""

    def __init__(self, to: str = "") -> None:
        super().__init__("Offer a game", "Offer it")
        others = {
            person.id: person.name for person in self.club.lobby.people if person.id != self.club.guest.id
        }
        self._opponent = Chooser({"": "anyone"} | others, to, id="opponent", folded=True)
        self._starter = Chooser(_STARTERS, "random", id="starter")
        self._clock = ClockChooser()

    def fields(self) -> list[Field]:
        return [
            Field("Who starts", self._starter),
            Field("Clock", self._clock),
            Field("Opponent", self._opponent),
        ]

    def confirmed(self, game: AnyGame) -> None:
        starter: Side = game.start().to_move
        side = {"me": starter, "other": starter.other}.get(self._starter.value)
        self.club.tell_server(Offer(game, side, self._clock.clock, self._opponent.value))
