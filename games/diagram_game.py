"""Writing down and editing the positions of a game whose board is set up with a diagram."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Self

from games.errors import BadOptionError
from games.game import Game, P, Pick
from games.options import Diagram
from games.views import CellsView, GridView, Piece


class DiagramGame(Game[P]):
    """A game that may have a `Diagram` option, whose signs stand for the places in `diagram_places`."""

    def _diagram_option(self) -> Diagram:
        option = self.options[str(self.position_option())]
        assert isinstance(option, Diagram)
        return option

    def diagram_pieces(self, position: P) -> Mapping[Pick, Piece]:
        """Return what stands on each place that a diagram does not show as a dot."""
        view = self.view(position)
        assert isinstance(view, GridView | CellsView)
        return view.pieces

    def written(self, position: P) -> str:
        option = self._diagram_option()
        signs = {place: option.sign_of(piece) for place, piece in self.diagram_pieces(position).items()}
        return "/".join("".join(signs.get(place, ".") for place in row) for row in self.diagram_places)

    def edited(self, pick: Pick) -> Self:
        """Return the game in which the picked place has the next of the diagram's signs."""
        option = self._diagram_option()
        diagram = self.written(self.start())
        places_and_slashes = [place for row in self.diagram_places for place in (*row, "/")]
        at = places_and_slashes.index(pick)
        current = option.symbols.index(diagram[at])
        for sign in option.symbols[current + 1 :] + option.symbols[:current]:
            # Skip a piece that the rules refuse, such as one that would give both sides a win.
            with suppress(BadOptionError):
                return self.changed(**{option.name: diagram[:at] + sign + diagram[at + 1 :]})
        return self
