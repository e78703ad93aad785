"""A picture being drawn: its shapes, and where each place lies, so that marks can go on top."""

from cmath import phase, rect, tau
from collections.abc import Iterable

from games.game import Pick
from games.variations import CIRCLE, CROSS, SQUARE, TRIANGLE
from games.views import Piece
from tui.drawing.look import Look
from tui.drawing.palettes import ink_on
from tui.drawing.scene import Scene
from tui.drawing.signs import ROOM_SIGN, Role
from tui.pictures.shapes import INK, PAPER, Circle, Line, Point, Shape, Words

BOARD, COUNTER, GOLD = "#f4efe3", "#d9d2b6", "#f2c230"
STONE_RADIUS = 0.37
_TICK = ((-0.13, 0), (-0.03, 0.11), (0.14, -0.12))
_RING_RADIUS = 0.45
_MARK_RADIUS = 0.24


def _outline(corners: int, first_turn: float) -> list[complex]:
    return [rect(_MARK_RADIUS, tau * (first_turn + corner / corners)) for corner in range(corners + 1)]


_STROKES = {
    CIRCLE: [_outline(24, 0)],
    TRIANGLE: [_outline(3, -1 / 4)],
    SQUARE: [_outline(4, 1 / 8)],
    CROSS: [_outline(2, 1 / 8), _outline(2, 3 / 8)],
}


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
        annotations = dict(scene.annotations)
        for pick, (centre, under) in self.places.items():
            if pick in annotations:
                self._annotate(centre, annotations[pick], ink_on(under))
                continue
            sign = self._proof_sign(pick) or scene.move_number(pick)
            if sign:
                self.add(Words(centre, sign, fill=ink_on(under)))
            if move := scene.hints.signs.get(pick):
                colour = palette.good if move.role is Role.GOOD else palette.accent
                self.add(Circle(centre, 0.27, None, colour) if sign else Circle(centre, 0.27, colour, PAPER))
                if move.role is Role.GUESS and not sign:
                    self.add(Words(centre, str(move.rank), 0.35, ink_on(colour)))
                elif not sign:
                    self.add(Line([(centre[0] + dx, centre[1] + dy) for dx, dy in _TICK], PAPER, 0.07))
            elif pick in scene.last and under != BOARD and not sign:
                self.add(Circle(centre, 0.08, ink_on(under), None))

    def _annotate(self, centre: Point, sign: str, ink: str) -> None:
        """Draw a person's mark. Shapes are made of lines, since not every font has them."""
        if sign not in _STROKES:
            self.add(Words(centre, sign, fill=ink))
        for stroke in _STROKES.get(sign, ()):
            self.add(Line([(centre[0] + point.real, centre[1] + point.imag) for point in stroke], ink, 0.05))

    def ring(self, picks: Iterable[Pick]) -> None:
        """Draw a heavy ring round each of these places, which shows in grey too."""
        for centre in (complex(*self.places[pick][0]) for pick in picks if pick in self.places):
            points = (centre + rect(_RING_RADIUS, step * tau / 24) for step in range(25))
            self.add(Line([(point.real, point.imag) for point in points], INK, 0.08))

    def arrow(self, start: Pick, end: Pick) -> None:
        tail, head = (complex(*self.places[pick][0]) for pick in (start, end))
        barbs = [head + rect(0.3, phase(tail - head) + turn) for turn in (-0.5, 0.5)]
        strokes = [
            [(point.real, point.imag) for point in stroke]
            for stroke in ([tail, head], [barbs[0], head, barbs[1]])
        ]
        for colour, width in ((PAPER, 0.16), (INK, 0.07)):
            self.add(*(Line(stroke, colour, width) for stroke in strokes))

    def _proof_sign(self, pick: Pick) -> str:
        hints = self.scene.hints
        if hints.guarantee and pick in hints.guarantee.letters:
            return hints.guarantee.letters[pick]
        if hints.guarantee and pick in hints.guarantee.room:
            return ROOM_SIGN
        return hints.pairs.get(pick, "")
