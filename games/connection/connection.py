"""What the connection games share: placing a stone, the swap rule, and winning by a connection."""

import re
from abc import abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import groupby
from typing import ClassVar, NamedTuple, Self

from games.bitsets import bits, mask_of
from games.connection.graph import Graph
from games.connection.paths import Need, shortest
from games.diagram_game import DiagramGame
from games.errors import BadOptionError, IllegalMoveError
from games.game import Family, Move, Pick, Picks, Result, Side, Step
from games.options import Diagram, MoverChoice, Switch
from games.views import CellsView, Lattice, Piece, Tiling

SWAP = "swap"
CELL = r"[a-z][0-9]{1,2}[yg]?"
NO_SWAP = -1
SWAP_NOW = 0
SWAP_NEXT = 1


class Stones(NamedTuple):
    """A position of a connection game. Each set of stones is a mask of the graph's cells."""

    stones: tuple[int, int] = (0, 0)
    """Each colour's stones. A side plays its own colour, unless Pex's swap has `traded` them."""
    to_move: Side = Side.FIRST
    neutral: int = 0
    swap_in: int = NO_SWAP
    """How many moves from now the swap is on offer."""
    traded: bool = False
    result: Result | None = None


class ConnectionGame(DiagramGame[Stones]):
    """A game won by joining parts of the board's rim. A subclass gives the `graph`, `layout` and `twin`."""

    decided_by_last_move = False
    family = Family.CONNECTION
    greedy_means = "It plays on its own shortest connection, blocking the opponent's if it can."
    goals: ClassVar[tuple[str, str]]
    """What each colour must join, in a few words."""

    zone_phrase: ClassVar[str] = "the {first}-{last} edge"
    """What a zone of the graph is called, by the cells at its ends or in its middle."""

    rings_win: ClassVar[bool] = False
    has_neutrals: ClassVar[bool] = False
    swap_is_mirrored: ClassVar[bool] = False
    """Whether the colours have different edges, so that a swap must mirror the stone."""
    is_y_in_disguise: ClassVar[bool] = False
    """Whether the board is Y's, or a corner of it with the same winner."""

    swap = Switch("Swap", "With this rule, the second player may take over the opening move.", False)
    board = Diagram(
        "A position to start from, row 1 first, with x and o for the sides.", "xo.", "x../.o./..."
    )
    to_move = MoverChoice("Who moves first in a position set up with a board.")

    def __init__(self, **settings: object) -> None:
        super().__init__(**settings)
        if self.board:
            self.size_from(self.board)
            if list(map(len, self.board)) != list(map(len, self.rows)):
                lengths = ", ".join(str(len(row)) for row in self.rows)
                raise BadOptionError(f"The rows of this {self.title} board must have the lengths {lengths}.")
            if all(self.wins(self._marked(sign), colour) for colour, sign in zip(Side, "xo", strict=True)):
                raise BadOptionError("Both sides have already won on that board.")
        if self.swap and (self.board or self.to_move != "first"):
            raise BadOptionError(
                "The swap rule needs the usual start: an empty board, with the first side to move."
            )

    # What each game defines

    @property
    @abstractmethod
    def graph(self) -> Graph:
        """The cells, which of them touch, and what each colour must join."""

    @property
    @abstractmethod
    def layout(self) -> Lattice | Tiling:
        """Where the cells are drawn."""

    @property
    def can_swap(self) -> bool:
        """Whether the swap rule can be used on this board."""
        return True

    @abstractmethod
    def twin(self, cell: int) -> int:
        """Return the cell's mirror image."""

    def size_from(self, diagram: Sequence[str]) -> None:
        """Let a starting diagram set the size."""
        vars(self)["size"] = self.options["size"].read(len(diagram))  # Its type differs from game to game.

    def swapped(self, position: Stones) -> Stones:
        """Return the position after a swap. By default the stones are mirrored, and change colour."""
        stone = self._mirrored(position.stones[Side.FIRST])
        return position._replace(stones=(0, stone), neutral=self._mirrored(position.neutral))

    def _mirrored(self, cells: int) -> int:
        return mask_of(map(self.twin, bits(cells)))

    def wins(self, stones: int, colour: Side, through_cell: int | None = None) -> bool:
        """Return whether these stones hold a winning group: if a cell is given, its group."""
        graph = self.graph
        groups: Iterable[int] = graph.groups(stones, colour)
        if through_cell is not None:
            groups = [graph.flood(1 << through_cell, stones, graph.links[colour])]
        return any(graph.goal_reached(group, colour) for group in groups)

    # The rules

    @property
    def name(self) -> str:
        size = self.settings["size"]
        return f"{self.title} {size} with swap" if self.swap else f"{self.title} {size}"

    @cached_property
    def rows(self) -> list[list[int]]:
        """The cells in the order of a diagram."""
        names = self.graph.names
        return [
            list(row) for _, row in groupby(range(len(names)), lambda cell: re.sub(r"\D", "", names[cell]))
        ]

    @property
    def diagram_places(self) -> list[list[Pick]]:
        return [[self.graph.names[cell] for cell in row] for row in self.rows]

    def changed(self, **settings: object) -> Self:
        """Return the game with some options changed, and without the swap rule unless it is given.

        That rule needs the usual start, which a change seldom keeps.
        """
        return super().changed(**{"swap": False, **settings})

    def _marked(self, sign: str) -> int:
        """Return the cells that have this sign in the starting diagram."""
        return mask_of(cell for cell, found in enumerate("".join(self.board)) if found == sign)

    def start(self) -> Stones:
        stones = (self._marked("x"), self._marked("o"))
        to_move = Side.labelled(self.to_move)
        position = Stones(stones, to_move, self._marked("n"), SWAP_NEXT if self.swap else NO_SWAP)
        winners = [Result.won_by(side) for side in Side if self.wins(stones[side], side)]
        return position._replace(result=winners[0] if winners else self._result_if_full(position))

    def colour(self, position: Stones, side: Side) -> Side:
        return side.other if position.traded else side

    def goal(self, position: Stones, side: Side) -> str:
        return self.goals[self.colour(position, side)]

    def empty(self, position: Stones) -> int:
        """Return the cells that have no stone."""
        return self.graph.full & ~(position.stones[0] | position.stones[1] | position.neutral)

    def _result_if_full(self, position: Stones) -> Result | None:
        """Return a draw if nothing is left to play, or else None."""
        return None if self.empty(position) or position.neutral else Result.DRAW

    def winner(self, position: Stones) -> Result | None:
        return position.result

    def moves(self, position: Stones) -> Iterator[Move]:
        if position.result is None:
            if position.swap_in == SWAP_NOW:
                yield SWAP
            yield from self.placements(position)

    def placements(self, position: Stones) -> Iterator[Move]:
        """Yield every legal move but the swap."""
        return iter(self.graph.named(self.empty(position)))

    def play(self, position: Stones, move: Move) -> Stones:
        if move == SWAP:
            return self.swapped(position)._replace(to_move=position.to_move.other, swap_in=NO_SWAP)
        colour = self.colour(position, position.to_move)
        own, neutral, won = self.place(position, colour, move)
        stones = (own, position.stones[1]) if colour == Side.FIRST else (position.stones[0], own)
        swap_in = max(position.swap_in - 1, NO_SWAP)
        after = Stones(stones, position.to_move.other, neutral, swap_in, position.traded)
        result = Result.won_by(position.to_move) if won else self._result_if_full(after)
        return after if result is None else after._replace(result=result)

    def place(self, position: Stones, colour: Side, move: Move) -> tuple[int, int, bool]:
        """Return the mover's stones and the neutrals after a move, and whether it wins."""
        cell = self.graph.index[move]
        own = position.stones[colour] | 1 << cell
        return own, position.neutral, self.wins(own, colour, cell)

    def conversion(self, demoted: str, one: str, other: str) -> Move:
        """Return the move that gives a stone up for two neutrals, in a game that has them."""
        first, second = sorted((one, other), key=lambda name: self.graph.coords[self.graph.index[name]])
        return f"*{demoted},{first},{second}"

    def canonical(self, position: Stones) -> Hashable:
        return position.stones, self.colour(position, position.to_move), position.neutral, position.swap_in

    # What a player would look for

    def needs(self, position: Stones, colour: Side) -> Need | None:
        """Return a colour's shortest connection, or None if it can no longer connect."""
        return _shortest(self.graph, colour, position.stones[colour], self.empty(position))

    def zone_name(self, zone: int) -> str:
        """Return a phrase for an edge, side, corner or island, which holds however the board is turned."""
        cells = self.graph.named(self.graph.zones[zone])
        if len(cells) == 1:
            return f"the corner {cells[0]}"
        return self.zone_phrase.format(first=cells[0], middle=cells[len(cells) // 2], last=cells[-1])

    def paths(self, position: Stones) -> tuple[frozenset[Pick], frozenset[Pick]]:
        needs = (self.needs(position, colour) for colour in Side)
        first, second = (frozenset(self.graph.named(need.path if need else 0)) for need in needs)
        return first, second

    def useful(self, position: Stones, colour: Side) -> int:
        """Return the empty cells that lie on any of a colour's shortest connections."""
        need = self.needs(position, colour)
        return need.useful if need else 0

    def threats(self, position: Stones, colour: Side) -> int:
        """Return the empty cells at which one stone of this colour would win."""
        need = self.needs(position, colour)
        return need.useful if need is not None and need.stones == 1 else 0

    def chain(self, position: Stones) -> int:
        """Return the stones that make the win, or 0 if nobody has won."""
        if position.result is None or position.result.side is None:
            return 0
        colour = self.colour(position, position.result.side)
        need = self.needs(position, colour)
        return need.path if need else 0

    def ending(self, position: Stones) -> str:
        return "The marked chain makes the connection."

    def greediest(self, position: Stones) -> list[Move]:
        colour = self.colour(position, position.to_move)
        mine = self.useful(position, colour)
        theirs = self.useful(position, colour.other)
        best = self.threats(position, colour) or mine & theirs or mine or theirs
        return self.graph.named(best or self.empty(position))

    def mirror(self, before: Stones, move: Move, position: Stones) -> Move | None:
        if move == SWAP:
            return None
        graph = self.graph
        image = re.sub(CELL, lambda name: graph.names[self.twin(graph.index[name[0]])], move)
        try:
            return self.read_move(position, image)
        except IllegalMoveError:
            return None

    # Text and picks

    def view(self, position: Stones, picks: Picks = ()) -> CellsView:
        masks = {
            Piece.FIRST: position.stones[0],
            Piece.SECOND: position.stones[1],
            Piece.NEUTRAL: position.neutral,
        }
        pieces = {name: piece for piece, mask in masks.items() for name in self.graph.named(mask)}
        return CellsView(self.layout, pieces, frozenset(self.graph.named(self.chain(position))))

    def judge(self, position: Stones, text: str) -> Move:
        if text != SWAP:
            return self.judge_placement(position, text)
        if position.swap_in != SWAP_NOW:
            raise IllegalMoveError(
                "Only move 2 can be a swap." if self.swap else "This game has no swap rule."
            )
        return SWAP

    def judge_placement(self, position: Stones, text: str) -> Move:
        """Return the legal move, other than a swap, that the text spells."""
        if not re.fullmatch(CELL, text):
            raise self.unreadable(position, text)
        self.vacant(position, text)
        return text

    def vacant(self, position: Stones, name: str) -> int:
        """Return the index of a named cell, or raise `IllegalMoveError` if it is not empty."""
        cell = self.graph.cell(name)
        if not self.empty(position) >> cell & 1:
            raise IllegalMoveError(f"There is already a stone on {name}.")
        return cell

    def describe(self, position: Stones, move: Move) -> str:
        return "Swap: take over the opening move." if move == SWAP else f"Play {move}."

    def in_words(self, position: Stones, move: Move) -> str:
        return "swapped" if move == SWAP else f"played {move}"

    def spelt_out(self, position: Stones, move: Move) -> str:
        return "This would take over the opening move." if move == SWAP else f"This would play {move}."

    def vicinity(self, position: Stones, move: Move) -> list[Pick]:
        """Return a hexagon of cells with the move on its rim: the centre would give it away."""
        if move == SWAP:
            return []
        graph = self.graph
        open_cells = self.empty(position)
        cell = graph.index[self.routes(position, move)[0][0]]
        hexagons = (graph.adjacent[centre] | 1 << centre for centre in graph.neighbours[cell])
        patches = ((hexagon & open_cells) | 1 << cell for hexagon in hexagons)
        return graph.named(max(patches, key=int.bit_count))

    def answer_places(self, position: Stones, move: Move, reply: Move) -> Iterable[Pick]:
        return self.touched(self.play(position, move), reply)

    def routes(self, position: Stones, move: Move) -> list[Picks]:
        return [(move,)]

    def step(self, position: Stones, picks: Picks) -> Step | Move:
        return picks[0] if picks else self.first_step(position, "Click an empty cell.", self.empty(position))

    def first_step(self, position: Stones, prompt: str, cells: int) -> Step:
        """Return the step that offers these cells, and the swap if it is on offer."""
        picks = frozenset(self.graph.named(cells))
        if position.swap_in == SWAP_NOW:
            return Step(
                "Click an empty cell, or swap to take over the opening move.", picks | {SWAP}, {SWAP: "Swap"}
            )
        return Step(prompt, picks)

    def refusal(self, position: Stones, picks: Picks, pick: Pick) -> str:
        return f"There is already a stone on {pick}."

    def dragged(self, position: Stones, start: Pick, end: Pick) -> Picks:
        return (end,)

    def touched(self, position: Stones, move: Move) -> Iterable[Pick]:
        if move == SWAP:
            return self.graph.named(self.graph.full & ~self.empty(self.swapped(position)))
        return re.findall(CELL, move)


# The board, the hints and the greedy player ask about the same position, and a search comes back to many.
_shortest = lru_cache(maxsize=1024)(shortest)
