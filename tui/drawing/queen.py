"""Wythoff's board. It can have 65,000 squares, so only those that matter are visited."""

from dataclasses import dataclass
from itertools import product

from games.game import Pick
from games.heaps.wythoff import heaps_at
from games.views import QueenView, square_of
from tui.drawing.canvas import Canvas, Disc, Drawing, Point
from tui.drawing.look import Look
from tui.drawing.palettes import ink_on
from tui.drawing.pieces import LARGE, MEDIUM, SMALL, brackets
from tui.drawing.scene import Scene

_LARGE_SCALES = ((13, 6, LARGE), (11, 5, LARGE), (9, 4, MEDIUM))
_SCALES = ((7, 3, SMALL), (5, 2, ()), (4, 2, ()), (3, 1, ()), (2, 1, ()))
_MOST_OPEN_SQUARES = 2500
_CORNER = "0,0"
# By the steps across and up that a move of the queen is made of.
_TRAILS = {(1, 0): ("←", "<"), (0, 1): ("↓", "v"), (1, 1): ("↙", "/")}


def queen_drawings(view: QueenView, look: Look) -> list[Drawing]:
    scales = _LARGE_SCALES + _SCALES if look.tiled else _SCALES
    boards = (_QueenBoard(view, across, down, disc if look.tiled else ()) for across, down, disc in scales)
    return [Drawing(board.width, board.height, board.paint, board.down) for board in boards]


def safe_sign(look: Look) -> str:
    return "P" if look.ascii else "◆"


def corner_sign(look: Look) -> str:
    return "#" if look.ascii else "⚑"


@dataclass(frozen=True)
class _QueenBoard:
    """The board at one scale, with so many columns and rows to a square."""

    view: QueenView
    across: int
    down: int
    disc: Disc

    @property
    def _margin(self) -> int:
        return len(str(self.view.size.rows - 1)) + 1

    @property
    def width(self) -> int:
        return self._margin + self.view.size.columns * self.across + 1

    @property
    def height(self) -> int:
        return self.view.size.rows * self.down + (2 if self.down % 2 == 0 else 1)

    def _centre(self, column: int, row: int) -> Point:
        x = self._margin + column * self.across + self.across // 2
        return x, (self.view.size.rows - 1 - row) * self.down + self.down // 2

    def paint(self, canvas: Canvas, scene: Scene) -> None:
        self._paint_plate(canvas)
        self._paint_numbers(canvas)
        for square in self._squares_to_pick():
            canvas.place(square_of(square), self._centre(*square), self.across, self.down)
        if canvas.look.tiled and not self.view.open:
            self._paint_reach(canvas, scene)
        columns, rows = self.view.size
        for pick, (sign, colour) in self._signs(canvas.look, scene).items():
            column, row = heaps_at(pick)
            if column < columns and row < rows:
                canvas.sign(self._centre(column, row), sign, colour, brackets(canvas, scene, pick))
        self._paint_pieces(canvas, scene)

    def _paint_plate(self, canvas: Canvas) -> None:
        look, palette = canvas.look, canvas.look.palette
        columns, rows = self.view.size
        paper = palette.board[1] if look.tiled else palette.background
        blank = [(" ", palette.faint, paper, False)] * (self.across * columns + 1)
        dotted = list(blank)
        dotted[self.across // 2 : -1 : self.across] = [
            (look.stones[0], palette.faint, paper, False)
        ] * columns
        for y, line in enumerate(canvas.rows[:-1]):
            has_dots = y % self.down == self.down // 2 and y < rows * self.down
            line[self._margin :] = dotted if has_dots else blank

    def _paint_numbers(self, canvas: Canvas) -> None:
        """Number the rows and the columns. The queen's two stand out."""
        palette = canvas.look.palette
        columns, rows = self.view.size
        for row in range(rows):
            colour = palette.accent if row == self.view.queen[1] else palette.muted
            canvas.text(0, self._centre(0, row)[1], str(row).rjust(self._margin - 1), colour)
        for column in range(0, columns, 1 if self.across > len(str(columns - 1)) else 2):
            colour = palette.accent if column == self.view.queen[0] else palette.muted
            canvas.sign((self._centre(column, 0)[0], canvas.height - 1), str(column), colour, bold=False)

    def _reach(self) -> list[Point]:
        """Return the squares that the queen can move to."""
        column, row = self.view.queen
        left = [(x, row) for x in range(column)]
        below = [(column, y) for y in range(row)]
        return left + below + [(column - step, row - step) for step in range(1, min(column, row) + 1)]

    def _squares_to_pick(self) -> list[Point]:
        columns, rows = self.view.size
        if not self.view.open:
            return [*self._reach(), self.view.queen]
        if columns * rows <= _MOST_OPEN_SQUARES:
            return list(product(range(columns), range(rows)))
        return [*self._reach(), (columns - 1, rows - 1), self.view.queen]

    def _paint_reach(self, canvas: Canvas, scene: Scene) -> None:
        """Draw the squares that she can move to as squares, where they are large enough."""
        palette = canvas.look.palette
        for square in self._reach():
            centre = self._centre(*square)
            if square_of(square) in scene.hints.region:
                canvas.block(centre, self.across, self.down, palette.region)
            elif self.down > 1:
                canvas.block(centre, min(self.across - 2, 5), 1, palette.cell)

    def _signs(self, look: Look, scene: Scene) -> dict[Pick, tuple[str, str]]:
        """Return the sign and the colour of each square that has one. Later entries replace earlier ones."""
        palette = look.palette
        signs: dict[Pick, tuple[str, str]] = {}
        if not self.view.open:
            signs |= dict.fromkeys(map(square_of, self._reach()), ("+" if look.ascii else "•", palette.muted))
        for pick in scene.preview:
            signs |= self._trail(pick, look, palette.sides[scene.mover])
        for move in scene.hints.moves[-1:]:
            for pick in move.effect:
                signs |= self._trail(pick, look, scene.hint_colour(pick, palette) or palette.text)
        signs |= dict.fromkeys(scene.hints.safe, (safe_sign(look), palette.coin[0]))
        signs[_CORNER] = corner_sign(look), palette.coin[0]
        if scene.cursor:
            signs.setdefault(scene.cursor, (look.stones[0], palette.text))
        return signs

    def _trail(self, target: Pick, look: Look, colour: str) -> dict[Pick, tuple[str, str]]:
        """Return an arrow for each square that the queen would pass on her way to the target."""
        (column, row), (to_column, to_row) = self.view.queen, heaps_at(target)
        distance = max(column - to_column, row - to_row)
        if distance <= 0:
            return {}
        dx, dy = (column - to_column) // distance, (row - to_row) // distance
        usual, in_ascii = _TRAILS.get((dx, dy), ("·", "."))
        passed = ((column - dx * step, row - dy * step) for step in range(1, distance))
        return dict.fromkeys(map(square_of, passed), (in_ascii if look.ascii else usual, colour))

    def _paint_pieces(self, canvas: Canvas, scene: Scene) -> None:
        """Paint the queen, and her likeness on each square that is pointed at or marked."""
        look, palette = canvas.look, canvas.look.palette
        likeness = "q" if look.ascii else "♕"
        pieces = dict.fromkeys(scene.preview, (likeness, palette.faded_sides[scene.mover]))
        for pick in scene.hints.signs:
            pieces[pick] = scene.hint_sign(pick, look), scene.hint_colour(pick, palette) or palette.text
        colour = palette.sides[scene.mover.other] if scene.last else palette.counter
        pieces[square_of(self.view.queen)] = "Q" if look.ascii else "♛", colour
        for pick, (sign, colour) in pieces.items():
            centre = self._centre(*heaps_at(pick))
            if self.disc:
                canvas.disc(centre, self.disc, colour)
            elif look.tiled:
                canvas.block(centre, 3, 1, colour)
            canvas.sign(centre, sign, ink_on(colour) if look.tiled else colour, scene.brackets(pick, look))
