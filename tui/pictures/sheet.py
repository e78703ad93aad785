"""A picture being drawn: its shapes, and where each place lies, so that marks can go on top."""

from games.game import Pick
from games.views import Piece
from tui.drawing.look import Look
from tui.drawing.palettes import ink_on
from tui.drawing.proof_signs import ROOM_SIGN
from tui.drawing.scene import Scene
from tui.pictures.shapes import Circle, Point, Shape, Words

BOARD, COUNTER, GOLD = "#f4efe3", "#d9d2b6", "#f2c230"
STONE_RADIUS = 0.37


def piece_colour(piece: Piece, look: Look) -> str:
    return (*look.on_board.sides, COUNTER)[piece - 1]


class Sheet:
    def __init__(self, scene: Scene, look: Look) -> None:
        self.scene, self.look = scene, look
        self.shapes: list[Shape] = []
        self.places: dict[Pick, tuple[Point, str]] = {}
        """Each with the colour that a mark there would lie on."""

    def add(self, *shapes: Shape) -> None:
        self.shapes += shapes

    def colour(self, piece: Piece) -> str:
        return piece_colour(piece, self.look)

    def tint(self, pick: Pick, usual: str = BOARD) -> str:
        palette, hints = self.look.palette, self.scene.hints
        if pick in hints.heats:
            return palette.heats[hints.heats[pick]]
        parts = enumerate(hints.parts if len(hints.parts) > 1 else ())
        return next((palette.tint(number) for number, part in parts if pick in part), usual)

    def place(self, pick: Pick, centre: Point, fill: str | None = None) -> None:
        """With a colour, a piece stands there."""
        self.places[pick] = centre, fill or BOARD
        if fill:
            self.add(Circle(centre, STONE_RADIUS, fill))

    def add_marks(self) -> None:
        scene, hints, palette = self.scene, self.scene.hints, self.look.palette
        for pick, (centre, under) in self.places.items():
            proof = hints.guarantee and (
                hints.guarantee.letters.get(pick) or ROOM_SIGN * (pick in hints.guarantee.room)
            )
            number = str(scene.trail[pick][0]) if scene.numbered and pick in scene.trail else ""
            if sign := proof or hints.images.get(pick) or number:
                self.add(Words(centre, sign, fill=ink_on(under)))
            if hint := scene.hint_sign(pick):
                colour = palette.good if hint == "*" else palette.accent
                self.add(Circle(centre, 0.27, None if sign else colour, colour if sign else "#ffffff"))
                self.add(*[Words(centre, hint, 0.35, ink_on(colour))] * (hint != "*" and not sign))
            elif pick in scene.last and under != BOARD and not sign:
                self.add(Circle(centre, 0.08, ink_on(under), None))
