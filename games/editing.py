"""Changing a game's starting position one place at a time. A position is set up through the options."""

from contextlib import suppress
from dataclasses import replace

from games.connection.connection import ConnectionGame
from games.errors import BadOptionError
from games.game import AnyGame, Pick
from games.heaps.heaps import locate
from games.options import Diagram, HeapSizes
from games.views import GridView, HeapsView, Piece, View, square_name

_SPARE_PLACES = 3


def editable(game: AnyGame) -> bool:
    return bool({"board", "heaps", "coins"} & set(game.options))


def changed(game: AnyGame, **settings: object) -> AnyGame:
    """The swap rule is dropped, since it needs the usual start."""
    no_swap = {"swap": False} if "swap" in game.options else {}
    return type(game)(**{**game.settings, **no_swap, **settings})


def editing_view(game: AnyGame) -> View:
    """The start, with room to grow where it is made of heaps."""
    view = game.view(game.start())
    if not isinstance(view, HeapsView):
        return view
    option = game.options.get("heaps")
    heaps = view.heaps + (0,) * (isinstance(option, HeapSizes) and len(view.heaps) < option.most)
    return replace(view, heaps=heaps, room=(max(heaps) + _SPARE_PLACES,) * len(heaps), shows_taken=True)


def edited(game: AnyGame, pick: Pick) -> AnyGame:
    """A heap grows to the picked place or loses the picked counter; any other place takes its next piece."""
    view = game.view(game.start())
    if isinstance(view, HeapsView):
        heap, place = locate(pick)
        heaps = [*view.heaps, 0]
        heaps[heap] = place - 1 if place <= heaps[heap] else place
        return (
            changed(game, heaps=list(filter(None, heaps)))
            if "heaps" in game.options
            else changed(game, coins=heaps[0])
        )
    option = game.options["board"]
    assert isinstance(option, Diagram)
    if isinstance(game, ConnectionGame):
        rows = [[game.graph.names[cell] for cell in row] for row in game.rows]
    else:
        assert isinstance(view, GridView)
        columns, height = view.size
        rows = [[square_name(column, row) for column in range(columns)] for row in reversed(range(height))]
    neutral = "n" if "x" in option.symbols else "o"
    signs = {name: f".xo{neutral}"[view.pieces.get(name, Piece.EMPTY)] for row in rows for name in row}
    at = option.symbols.index(signs[pick])
    for signs[pick] in option.symbols[at + 1 :] + option.symbols[:at]:
        # Skip a piece that would give both sides a win.
        with suppress(BadOptionError):
            return changed(game, board="/".join("".join(map(signs.__getitem__, row)) for row in rows))
    return game
