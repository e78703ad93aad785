"""Changing a game's starting position one place at a time. A position is set up through the options."""

from contextlib import suppress
from dataclasses import replace

from games.errors import BadOptionError
from games.game import AnyGame, Pick
from games.heaps.heaps import locate
from games.options import Diagram, HeapSizes
from games.views import HeapsView, View

_SPARE_PLACES = 3


def editing_view(game: AnyGame) -> View:
    """The start, with room to grow where it is made of heaps."""
    view = game.editing_view() or game.view(game.start())
    if not isinstance(view, HeapsView):
        return view
    option = game.options.get("heaps")
    heaps = view.heaps + (0,) * (isinstance(option, HeapSizes) and len(view.heaps) < option.most)
    return replace(view, heaps=heaps, room=(max(heaps) + _SPARE_PLACES,) * len(heaps), shows_taken=True)


def edited(game: AnyGame, pick: Pick) -> AnyGame:
    """A heap grows to the picked place or loses the picked counter; any other place takes its next piece."""
    if own := game.edited(pick):
        return own
    view, option = game.view(game.start()), game.options[str(game.position_option())]
    if isinstance(view, HeapsView):
        heap, place = locate(pick)
        heaps = [*view.heaps, 0]
        heaps[heap] = place - 1 if place <= heaps[heap] else place
        return game.changed(**{option.name: list(filter(None, heaps)) or 0})
    assert isinstance(option, Diagram)
    diagram = game.written(game.start())
    at = [name for row in game.diagram_places for name in (*row, "/")].index(pick)
    now = option.symbols.index(diagram[at])
    for sign in option.symbols[now + 1 :] + option.symbols[:now]:
        # Skip a piece that would give both sides a win.
        with suppress(BadOptionError):
            return game.changed(**{option.name: diagram[:at] + sign + diagram[at + 1 :]})
    return game
