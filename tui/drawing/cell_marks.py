"""What one cell of a connection board shows, whichever way the board is drawn."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from games.game import Pick
from games.views import CellsView, Piece, Rim
from tui.drawing.canvas import Canvas, Point
from tui.drawing.look import Look
from tui.drawing.palettes import Palette, ink_on
from tui.drawing.scene import Scene
from tui.drawing.signs import CHOSEN, CURSOR, LAST_MOVE, REGION, ROOM_SIGN, chain_sign

RIM_SIGNS = "=:-+"
"""For each kind of `Rim`, where there are no colours."""


class Mark(NamedTuple):
    sign: str
    ink: str
    """The colour of the sign."""
    fill: str = ""
    """The colour of the cell, if it is not the board's."""
    around: str = ""
    is_stone: bool = False

    @property
    def label(self) -> str:
        return self.around[0] + self.sign + self.around[1] if self.around else self.sign


def rim_colour(rim: Rim, palette: Palette) -> str:
    return (*palette.sides, palette.faint, palette.accent)[rim]


def cell_marks(view: CellsView, scene: Scene, look: Look, names: Iterable[Pick]) -> dict[Pick, Mark]:
    """Return the marks of those cells that show anything. The cursor's is last, to be drawn on top."""
    marks = {name: mark for name in names if (mark := cell_mark(view, scene, look, name))}
    order = sorted(marks, key=lambda name: (name == scene.cursor, bool(marks[name].around)))
    return {name: marks[name] for name in order}


def cell_mark(view: CellsView, scene: Scene, look: Look, name: Pick) -> Mark | None:
    """Return what a cell shows, or None for an empty cell with nothing to say."""
    if scene.is_picked(name):
        mark: Mark | None = _being_picked(view, scene, look, name)
    elif name in view.pieces:
        mark = _stone(view, scene, look, name)
    else:
        mark = _empty(scene, look, name)
    if name != scene.cursor:
        return mark
    mark = mark or Mark(" " if look.tiled else look.stones[0], look.on_board.text)
    return mark._replace(sign=mark.sign[:1], around=CURSOR, ink=ink_on(mark.fill) if mark.fill else mark.ink)


def _solid(sign: str, colour: str, look: Look, around: str = "") -> Mark:
    """Return a sign on a filled cell, or a coloured sign where cells cannot be filled."""
    return Mark(sign, ink_on(colour), colour, around) if look.tiled else Mark(sign, colour, "", around)


def _empty(scene: Scene, look: Look, name: Pick) -> Mark | None:
    palette, guarantee = look.on_board, scene.hints.guarantee
    proof = ""
    if guarantee:
        proof = guarantee.letters.get(name) or (ROOM_SIGN if name in guarantee.room else "")
    if colour := scene.hint_colour(name, palette):
        # A proof is drawn whole, so the sign of a move stands beside its letter and never in its place.
        # A cell that a move fills without being clicked first gets its neutral stone.
        sign = proof + scene.hint_sign(name, look)
        return _solid(sign or look.stones[Piece.NEUTRAL], colour, look)
    in_region = name in scene.hints.region
    if not (proof or in_region):
        return None
    return Mark(
        proof or (look.stones[0] if look.needs_shapes else " "),
        palette.sides[guarantee.colour] if guarantee and proof else palette.accent,
        palette.region if in_region and look.tiled else "",
        REGION if in_region and look.needs_shapes else "",
    )


def _being_picked(view: CellsView, scene: Scene, look: Look, name: Pick) -> Mark:
    palette, is_chosen = look.on_board, name in scene.chosen
    around = CHOSEN if is_chosen or look.needs_shapes else ""
    if sign := scene.hint_sign(name, look):
        return _solid(sign, scene.hint_colour(name, palette) or palette.text, look, around)
    # A stone of one's own is picked only to be given up.
    if view.pieces.get(name) is Piece.of(scene.mover) or (view.neutral_next and not is_chosen):
        return _solid(look.stones[Piece.NEUTRAL], palette.faded_counter, look, around)
    return _solid(look.stones[Piece.of(scene.mover)], palette.faded_sides[scene.mover], look, around)


def _stone(view: CellsView, scene: Scene, look: Look, name: Pick) -> Mark:
    palette, piece, guarantee = look.on_board, view.pieces[name], scene.hints.guarantee
    bright = (*palette.sides, palette.counter)[piece - 1]
    faded = (*palette.faded_sides, palette.faded_counter)[piece - 1]
    colour = faded if view.chain and name not in view.chain else bright
    sign = scene.hint_sign(name, look) or scene.move_number(name)
    if not sign and (name in view.chain or (guarantee and name in guarantee.chain)):
        sign = chain_sign(look)
    around = LAST_MOVE if name in scene.last and not scene.numbered else ""
    if not around and name in scene.hints.region:
        around = REGION
    mark = _solid(sign or look.stones[piece], colour, look, around)
    if look.tiled and not (sign or around):
        # A quiet dot lets the stones of a group be counted.
        mark = mark._replace(ink=faded if colour == bright else bright)
    return mark._replace(is_stone=True)


def light_coordinates(canvas: Canvas, scene: Scene, labels: Iterable[tuple[str, Point]]) -> None:
    """Light the letter and the number of the cell under the pointer."""
    palette = canvas.look.palette
    wanted = re.findall(r"^[a-z]+|\d+", scene.pointed or "")
    for text, (x, y) in labels:
        if text in wanted:
            for column, letter in enumerate(text, x):
                canvas.put(column, y, (letter, palette.background, palette.accent, True))
