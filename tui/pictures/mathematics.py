"""The theory of a position, drawn: the values of its parts, a table of mexes, and a thermograph."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

from ai.core.cache import SearchCache
from ai.study.calculator.evaluate import position_value
from ai.theory import Value, show
from ai.theory.thermograph import thermograph
from games.errors import GameError
from games.options import HeapSizes
from games.text import letters
from games.timeline import Timeline
from games.views import HeapsView, SumView
from tui.drawing.look import Look
from tui.pictures.shapes import FAINT, INK, PAPER, Line, Point, Shape, Words, box_of, rectangle
from tui.pictures.sheet import Sheet

_LONGEST_VALUE = 60
_MOST_ROWS = 40
_ROW = 0.62
_PLOT_WIDTH, _PLOT_HEIGHT = 5.0, 3.5


def value_text(value: Value, look: Look) -> str:
    return look.with_arrows(show(value, _LONGEST_VALUE) or "a long value")


class Mathematics:
    """Works out what the drawings need. Each raises `GameError` for a position that has no such thing."""

    def __init__(self, timeline: Timeline, sheet: Sheet, seconds: float) -> None:
        self._game = timeline.game
        self._position = timeline.position
        self._sheet = sheet
        self._look = sheet.look
        self._seconds = seconds
        self._cache = SearchCache()
        self.total = self._value(timeline.position)
        self._parts = self._game.parts(self._position)

    def _value(self, position: Any) -> Value:
        return position_value(self._game, position, self._cache, self._seconds)

    @cached_property
    def _named_parts(self) -> dict[str, Any]:
        """The parts by name. Unless the board names them, each gets a letter, which is written on it."""
        if isinstance(self._sheet.scene.view, SumView):
            return {self._game.places(part)[0]: part for part in self._parts}
        named = {letters(at).upper(): part for at, part in enumerate(self._parts)}
        for letter, part in named.items() if len(named) > 1 else ():
            for place in filter(self._sheet.places.__contains__, self._game.places(part)):
                (x, y), _ = self._sheet.places[place]
                corner = x - 0.33, y - 0.35
                self._sheet.add(
                    rectangle(corner, 0.26 * len(letter), 0.26, PAPER, None), Words(corner, letter, 0.26)
                )
        return named

    def values(self) -> list[Shape]:
        """Return a table of each part's value, and their total."""
        parts = self._named_parts if len(self._parts) > 1 else {}
        rows = [(letter, value_text(self._value(part), self._look)) for letter, part in parts.items()]
        return _table([("Part", "Value"), *rows, ("Total", value_text(self.total, self._look))])

    def mexes(self) -> list[Shape]:
        """Return a table of the Grundy values that can be reached, from each size of heap or each part."""
        if not self._game.impartial:
            raise GameError(f"{self._game.title} is not impartial, so it has no mex table. Try --values.")
        heaps = self._single_heaps()
        rows = [("Heap" if heaps else "Part", "Values that a move can leave", "Mex")]
        for name, position in (heaps or self._named_parts).items():
            afters = (self._game.play(position, move) for move in self._game.moves(position))
            reached = sorted({self._grundy(after) for after in afters})
            rows.append((name, ", ".join(map(str, reached)) or "none", str(self._grundy(position))))
        return _table(rows)

    def _grundy(self, position: Any) -> int:
        nimber = self._value(position).compact
        assert nimber is not None
        return nimber.star

    def _single_heaps(self) -> dict[str, Any]:
        """Return a lone heap of each size up to the largest here, if the parts are small heaps."""
        game = self._game
        option = game.options.get(game.position_option() or "")
        if not (isinstance(option, HeapSizes) and isinstance(game.view(self._position), HeapsView)):
            return {}
        sizes = [[size for size in option.read(game.written(part)) if size] for part in self._parts]
        if not sizes or any(len(part) != 1 for part in sizes) or max(sizes)[0] > _MOST_ROWS:
            return {}
        heaps = range(option.sizes[0], max(sizes)[0] + 1)
        return {str(size): game.changed(**{option.name: size}).start() for size in heaps}


def _table(rows: Sequence[Sequence[str]]) -> list[Shape]:
    """Return rows of words in columns, with a rule under the first."""
    shapes: list[Shape] = []
    left = 0.0
    for column in zip(*rows, strict=True):
        box = box_of([Words((0, 0), text, 0.36) for text in column])
        width = box.right - box.left + 0.5
        shapes += [Words((left + width / 2, _ROW * row), text, 0.36) for row, text in enumerate(column)]
        left += width
    return [*shapes, Line([(0, _ROW / 2), (left, _ROW / 2)], FAINT, 0.03)]


def thermograph_shapes(value: Value) -> list[Shape]:
    """Return a thermograph. As in the books, values grow towards the left and temperature upwards."""
    graph = thermograph(value)
    left_stop, right_stop = Fraction(value.left_stop), Fraction(value.right_stop)
    peak = max(graph.temperature, Fraction(0))
    across = _PLOT_WIDTH / float(left_stop - right_stop or 1)
    up = min(across, _PLOT_HEIGHT / float(peak or 1))

    def point(temperature: Fraction, amount: Fraction) -> Point:
        return float(graph.mean - amount) * across, -float(temperature) * up

    left, right, top = point(peak, left_stop)[0], point(peak, right_stop)[0], point(peak, graph.mean)[1]
    shapes: list[Shape] = [Line([(left - 0.8, 0), (right + 0.8, 0)], FAINT, 0.03)]
    for wall in (graph.left, graph.right):
        shapes.append(Line([*(point(*corner) for corner in wall), (0, top - 1)], INK, 0.06))
    shapes.append(Line([(-0.15, top - 0.75), (0, top - 1), (0.15, top - 0.75)], INK, 0.06))
    shapes += [
        Words((point(peak, stop)[0], 0.4), str(stop), 0.36) for stop in sorted({left_stop, right_stop})
    ]
    caption = f"Mean {graph.mean}, temperature {graph.temperature}"
    return [*shapes, Words(((left + right) / 2, 1.05), caption, 0.36)]
