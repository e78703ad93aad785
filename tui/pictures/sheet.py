"""A picture being drawn: its shapes, and where each place lies, so that marks can go on top."""

from games.game import Pick
from games.views import Piece
from tui.drawing.look import Look
from tui.drawing.palettes import ink_on
from tui.drawing.scene import Scene
from tui.drawing.signs import ROOM_SIGN, Role
from tui.pictures.shapes import PAPER, Circle, Point, Shape, Words

BOARD, COUNTER, GOLD = "#f4efe3", "#d9d2b6", "#f2c230"
STONE_RADIUS = 0.37


def piece_colour(piece: Piece, look: Look) -> str:
    return (*look.on_board.sides, COUNTER)[piece - 1]


class Sheet:
    def __init__(self, scene: Scene, look: Look) -> None:
        self.scene = scene
        self.look = look
        self.shapes: list[Shape] = []
        self.places: dict[Pick, tuple[Point, str]] = {}
        """Each with the colour that a mark there would lie on."""

    def add(self, *shapes: Shape) -> None:
        self.shapes += shapes

    def colour(self, piece: Piece) -> str:
        return piece_colour(piece, self.look)

    def tint(self, pick: Pick) -> str:
        """Return the colour of a place: that of its part, where the board falls into several."""
        parts = self.scene.hints.parts
        for number, part in enumerate(parts if len(parts) > 1 else ()):
            if pick in part:
                return self.look.palette.tint(number)
        return BOARD

    def place(self, pick: Pick, centre: Point, fill: str | None = None) -> None:
        """Note where a place lies. If a colour is given, draw a piece of that colour there."""
        self.places[pick] = centre, fill or BOARD
        if fill:
            self.add(Circle(centre, STONE_RADIUS, fill))

    def add_marks(self) -> None:
        """Draw the letters of a proof, the numbers of moves and the marks of good moves over the pieces."""
        scene, palette = self.scene, self.look.palette
        for pick, (centre, under) in self.places.items():
            sign = self._proof_sign(pick) or scene.move_number(pick)
            if sign:
                self.add(Words(centre, sign, fill=ink_on(under)))
            if move := scene.hints.signs.get(pick):
                colour = palette.good if move.role is Role.GOOD else palette.accent
                self.add(Circle(centre, 0.27, None, colour) if sign else Circle(centre, 0.27, colour, PAPER))
                if move.role is Role.GUESS and not sign:
                    self.add(Words(centre, str(move.rank), 0.35, ink_on(colour)))
            elif pick in scene.last and under != BOARD and not sign:
                self.add(Circle(centre, 0.08, ink_on(under), None))

    def _proof_sign(self, pick: Pick) -> str:
        hints = self.scene.hints
        if hints.guarantee and pick in hints.guarantee.letters:
            return hints.guarantee.letters[pick]
        if hints.guarantee and pick in hints.guarantee.room:
            return ROOM_SIGN
        return hints.pairs.get(pick, "")
