"""Lines and dots finer than a character, in Braille."""

from rich.text import Text

from tui.drawing.look import Look

_BRAILLE = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))


class Plot:
    """Dots are counted from the top left, two across and four down in a character."""

    def __init__(self, width: int, height: int, look: Look) -> None:
        self._look = look
        self._cells = [[(0, "")] * width for _ in range(height)]

    def dot(self, x: int, y: int, colour: str) -> None:
        row = self._cells[y // 4]
        column = min(x // 2, len(row) - 1)
        row[column] = row[column][0] | _BRAILLE[y % 4][x % 2], colour

    def line(self, start: tuple[int, int], end: tuple[int, int], colour: str) -> None:
        across, down = end[0] - start[0], end[1] - start[1]
        ticks = max(abs(across), abs(down), 1)
        for tick in range(ticks + 1):
            self.dot(start[0] + round(across * tick / ticks), start[1] + round(down * tick / ticks), colour)

    def rows(self) -> list[Text]:
        return [Text.assemble(*((self._sign(dots), colour) for dots, colour in row)) for row in self._cells]

    def _sign(self, dots: int) -> str:
        if not dots:
            return " "
        if not self._look.ascii:
            return chr(0x2800 + dots)
        upper, lower = dots & 0x09, dots & 0xC0
        if upper:
            return "|" if lower else "'"
        return "." if lower else "-"
