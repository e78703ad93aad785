"""A plug-in's game on squares or on hexagons."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import ClassVar

from games.connection.graph import Graph
from games.connection.lattice import beyond, lattice
from games.diagram_game import DiagramGame
from games.errors import BadOptionError
from games.game import Move, Pick, Picks, Side
from games.options import BoardSize, Diagram, Size
from games.plugin.adapter import BadMoveError, PluginGame, PluginPosition
from games.plugin.board import EMPTY, Board, Shape
from games.plugin.rules import Cells, Hexagons
from games.views import CellsView, GridView, Lattice, Piece, Rim

PIECES = {"blue": Piece.FIRST, "red": Piece.SECOND, "neutral": Piece.NEUTRAL}
SIDES = range(1, 27)
MOST_CELLS = 144
Rows = tuple[str, ...]


class SignDiagram(Diagram):
    """A board in a plug-in's own letters, which may be typed in either case."""

    def __init__(self, signs: str, example: str, *, by_default: bool) -> None:
        super().__init__("A position to start from, with a dot for an empty cell.", EMPTY + signs, example)
        self.default = self.read(example) if by_default else ()

    @property
    def packed_signs(self) -> str:
        return ""

    def parse(self, text: str) -> Rows:
        rows = super().parse(text.translate(str.maketrans(self.symbols.lower(), self.symbols)))
        if len(set(map(len, rows))) > 1:
            raise BadOptionError("Every row of the board must have the same length.")
        if rows and (max(size_of(rows)) not in SIDES or len("".join(rows)) > MOST_CELLS):
            raise BadOptionError(f"A board may have {MOST_CELLS} cells, and {SIDES[-1]} along a side.")
        return rows

    def to_code(self, text: str) -> str:
        return text.translate(str.maketrans(self.symbols + "/", self._digits + "."))

    def from_code(self, code: str) -> str:
        return code.translate(str.maketrans(self._digits + ".", self.symbols + "/"))

    @property
    def _digits(self) -> str:
        return "0123"[: len(self.symbols)]


def size_of(rows: Rows) -> Size:
    return Size(len(rows[0]), len(rows))


class CellGame(PluginGame, DiagramGame[PluginPosition]):
    """A plug-in's game on cells. `register` gives it a `board`, and a `size` if every cell starts alike."""

    rules: ClassVar[Cells]
    size = BoardSize(Size(1, 1), SIDES, MOST_CELLS)
    board = SignDiagram("o", "o", by_default=False)

    def __init__(self, **settings: object) -> None:
        super().__init__(**settings)
        usual = self.options["board"].read(self.rules.start)
        if self.board or "size" not in self.options:
            self.board = self.board or usual
            self.size = size_of(self.board)
        if self.rules.fixed_size and self.size != size_of(usual):
            raise BadOptionError(f"{self.title} is played on a board of {size_of(usual)} only.")
        self._first_signs = "".join(self.board) or usual[0][0] * (self.size.columns * self.size.rows)
        self._is_hexagonal = isinstance(self.rules, Hexagons)
        self._signs = frozenset(self.rules.signs) | {EMPTY}

    @cached_property
    def shape(self) -> Shape:
        return Shape(self.size, hexagonal=self._is_hexagonal)

    @property
    def name(self) -> str:
        return f"{self.title} {self.size}"

    def start(self) -> PluginPosition:
        return PluginPosition(self._first_signs, Side.labelled(self.to_move))

    def to_rules(self, board: str) -> Board:
        return Board(self.shape, board)

    def from_rules(self, board: object) -> str:
        if not isinstance(board, Board) or board.shape is not self.shape:
            raise BadMoveError("A move must end with a board that board.changed has made.")
        if len(board) != len(self.shape.names) or not self._signs.issuperset(board.signs):
            raise BadMoveError("A move puts something on a cell that is neither a dot nor one of the signs.")
        return board.signs

    def has_place(self, board: str, place: str) -> bool:
        return place in self.shape.index

    def pieces_of(self, board: str) -> Iterator[str]:
        return self.shape.groups(board)

    # The board on the screen and in writing

    def view(self, position: PluginPosition, picks: Picks = ()) -> GridView | CellsView:
        cells = zip(self.shape.names, position.board, strict=True)
        pieces = {cell: PIECES[self.rules.signs[sign]] for cell, sign in cells if sign != EMPTY}
        if self._is_hexagonal:
            return CellsView(self._lattice, pieces)
        return GridView(self.size, pieces, shows_takers=set(self.rules.signs.values()) == {"neutral"})

    @cached_property
    def _lattice(self) -> Lattice:
        graph = Graph(self.shape.at, (), ((), ()), conducting=False)
        return lattice(graph, dict.fromkeys(beyond(graph), Rim.SIDE))

    @property
    def diagram_places(self) -> list[list[Pick]]:
        return list(map(list, self.shape.rows(self.shape.names)))

    def written(self, position: PluginPosition) -> str:
        return repr(self.to_rules(position.board))

    def places(self, part: PluginPosition) -> list[Pick]:
        in_play = set(super().places(part))
        return [cell for cell, sign in self.to_rules(part.board).items() if sign != EMPTY or cell in in_play]

    # Moves

    def touched(self, position: PluginPosition, move: Move) -> list[Pick]:
        cells = zip(self.shape.names, position.board, self.play(position, move).board, strict=True)
        return list(dict.fromkeys([*move.split("-"), *(cell for cell, old, new in cells if old != new)]))

    def routes(self, position: PluginPosition, move: Move) -> Sequence[Picks]:
        """Let two cells that a move treats alike be clicked in either order."""
        clicks = tuple(move.split("-"))
        boards, _, starts = self._legal_moves(position)
        backwards = "-".join(clicks[::-1])
        if len(clicks) != 2 or clicks[1] in boards or backwards in boards or {move, backwards} & starts:
            return super().routes(position, move)
        one, other = (self.shape.index[cell] for cell in clicks)
        are_alike = all(board[one] == board[other] for board in (position.board, boards[move]))
        return [clicks, clicks[::-1]] if are_alike else [clicks]

    def mirror(self, before: PluginPosition, move: Move, position: PluginPosition) -> Move | None:
        opposite = tuple(self.shape.names[-1 - self.shape.index[cell]] for cell in move.split("-"))
        if "-".join(opposite) in self._legal_moves(position).boards:
            return "-".join(opposite)
        return next((move for move in self.moves(position) if opposite in self.routes(position, move)), None)

    # What the rules claim

    def canonical(self, position: PluginPosition) -> Hashable:
        rules = self.rules
        shape = _least_image(
            position.board, self.size.columns, rules.local, rules.symmetric, self._is_hexagonal
        )
        return shape, self._turn(position)

    def equivalent_boards(self, position: PluginPosition) -> Mapping[str, str]:
        rows = tuple(self.written(position).split("/"))
        alike = dict.fromkeys(_images(rows, self._is_hexagonal), "symmetric") if self.rules.symmetric else {}
        if self.rules.local:
            alike[_cropped(rows)] = "local"
        return {"/".join(image): claim for image, claim in alike.items() if image != rows}


@lru_cache(maxsize=2**15)
def _least_image(signs: str, columns: int, local: bool, symmetric: bool, hexagonal: bool) -> Rows:
    rows = tuple(signs[at : at + columns] for at in range(0, len(signs), columns))
    if local:
        rows = _cropped(rows)
    return min(_images(rows, hexagonal)) if symmetric else rows


def _cropped(rows: Rows) -> Rows:
    """Return the smallest rectangle that holds every piece."""
    used = [at for at, row in enumerate(rows) if row.strip(EMPTY)]
    if not used:
        return (EMPTY,)
    left = min(len(row) - len(row.lstrip(EMPTY)) for row in rows)
    right = max(len(row.rstrip(EMPTY)) for row in rows)
    return tuple(row[left:right] for row in rows[used[0] : used[-1] + 1])


def _images(rows: Rows, hexagonal: bool) -> list[Rows]:
    """Return a board and its half turn, and on squares its two mirror images too."""
    mirrored = tuple(row[::-1] for row in rows)
    return [rows, mirrored[::-1]] if hexagonal else [rows, mirrored[::-1], mirrored, rows[::-1]]
