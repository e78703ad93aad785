"""What one cell of a connection board shows, whichever way the board is drawn."""

from typing import NamedTuple

from games.game import Pick, Side
from games.views import CellsView, Piece, Rim, Tiling
from tui.drawing.look import Look
from tui.drawing.palettes import Palette
from tui.drawing.proof_signs import ROOM_SIGN, chain_sign
from tui.drawing.scene import Scene

RIM_SIGNS = "=:-+"


class Mark(NamedTuple):
    sign: str
    colour: str
    around: str = ""
    solid: bool = False
    """Whether it is a stone, which a tiled board fills with the colour."""


def rim_colour(rim: Rim, palette: Palette) -> str:
    return (*palette.sides, palette.faint, palette.accent)[rim]


def cell_mark(view: CellsView, scene: Scene, look: Look, name: Pick) -> Mark | None:
    """None for an empty cell with nothing to say."""
    cursor = "[]" if name == scene.cursor else ""
    piece = view.pieces.get(name)
    if name in scene.chosen or name in scene.preview:
        return _being_picked(view, scene, look, name, cursor)
    if piece is not None:
        return _stone(view, scene, look, name, piece, cursor)
    palette, guarantee = look.on_board, scene.hints.guarantee
    hint = scene.hint_sign(name)
    if name in scene.hints.reply:
        return Mark(hint, scene.hint_colour(name, palette), cursor, solid=True)
    # A proof is drawn whole, so the mark of a move stands beside its sign and never in its place.
    if guarantee and (sign := guarantee.letters.get(name) or ROOM_SIGN * (name in guarantee.room)):
        return Mark(
            sign if cursor else sign + (hint or "?" * (name in scene.hints.named)),
            palette.sides[guarantee.colour],
            cursor,
        )
    if hint:
        return Mark(
            hint, palette.text if name in scene.hints.heats else scene.hint_colour(name, palette), cursor
        )
    if name in scene.hints.named:
        return Mark("?" if look.ascii else "◇", palette.accent, cursor)
    if on_path := [side for side in Side if name in scene.hints.paths[side]]:
        if len(on_path) == 2:
            return Mark("#", palette.text, cursor)
        return Mark(
            "xo"[on_path[0]] if look.ascii else look.stones[1 + on_path[0]], palette.sides[on_path[0]], cursor
        )
    if name in scene.hints.heats and not look.tiled:
        return Mark("-=%"[scene.hints.heats[name]], palette.accent, cursor)
    if isinstance(view.layout, Tiling) and name in view.layout.neighbours.get(scene.pointed or "", ()):
        return Mark("+", palette.text, cursor)
    return Mark(" " if look.tiled else look.stones[0], palette.text, cursor) if cursor else None


def _being_picked(view: CellsView, scene: Scene, look: Look, name: Pick, cursor: str) -> Mark:
    palette, chosen = look.on_board, name in scene.chosen
    around = cursor or ("<>" if chosen or not look.tiled else "")
    # A stone of one's own is picked only to be given up.
    if view.pieces.get(name) == Piece.FIRST + scene.mover or (view.neutral_next and not chosen):
        return Mark(look.stones[Piece.NEUTRAL], palette.faded_counter, around, solid=True)
    return Mark(look.stones[Piece.FIRST + scene.mover], palette.faded_sides[scene.mover], around, solid=True)


def _stone(view: CellsView, scene: Scene, look: Look, name: Pick, piece: Piece, cursor: str) -> Mark:
    palette = look.on_board
    faded = bool(view.chain) and name not in view.chain
    if piece is Piece.NEUTRAL:
        colour = palette.faded_counter if faded else palette.counter
    else:
        colour = (palette.faded_sides if faded else palette.sides)[piece - 1]
    sign = scene.hint_sign(name) or look.stones[piece]
    if name in view.chain or (scene.hints.guarantee and name in scene.hints.guarantee.chain):
        sign = chain_sign(look)
    if scene.numbered and name in scene.trail and not cursor:
        return Mark(str(scene.trail[name][0]), colour, solid=True)
    return Mark(
        sign,
        colour,
        cursor or ("()" if name in scene.last else "{}" * (name in scene.hints.named)),
        solid=True,
    )
