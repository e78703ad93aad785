"""Hackenbush on trees: cut an edge of your colour, and whatever loses its link to the ground goes too."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from string import digits
from typing import NamedTuple, Self

from games.bitsets import bits, mask_of
from games.errors import IllegalMoveError
from games.game import Family, Game, Level, Move, Pick, Picks, Side, all_best
from games.options import MoverChoice, Option
from games.views import Edge, Piece, TreesView, counter_name

MOST_EDGES = 60
_PIECES = {"b": Piece.FIRST, "r": Piece.SECOND, "g": Piece.NEUTRAL}
_SIGNS = {piece: sign for sign, piece in _PIECES.items()}
_GROUND = -1
"""The parent of an edge that stands on the ground."""
_BUD = "+"
"""What begins the name of a place where the editor can grow an edge."""
_TO_CODE = str.maketrans(",()", ".yz")


def read_trees(text: str) -> tuple[Edge, ...]:
    """Return the edges that text such as `bbr,g(b,rb)` describes, or raise `ValueError`.

    Edges are named by their tree's letter, and numbered in the order in which they are written.
    """
    if not re.fullmatch(r"(?:[brg]++(?:\(|\)*+(?:,|$)))++", text) or text[-1] in "(,":
        raise ValueError(text)
    edges: list[Edge] = []
    forks = [_GROUND]  # The edge before each bracket that is still open.
    parent = _GROUND
    tree = -1
    number = 0
    for sign in text:
        if sign == "(":
            forks.append(parent)
        elif sign == ")":
            if forks.pop() == _GROUND:
                raise ValueError(text)
        elif sign == ",":
            parent = forks[-1]
        else:
            if parent == _GROUND:
                tree += 1
                number = 0
            number += 1
            edges.append(Edge(counter_name(tree, number), parent, _PIECES[sign]))
            parent = len(edges) - 1
    if len(forks) > 1 or len(edges) > MOST_EDGES:
        raise ValueError(text)
    return tuple(edges)


def write_trees(edges: tuple[Edge, ...], base: int = _GROUND) -> str:
    """Return the text for all that stands on one edge, or on the ground."""
    branches = []
    for index in _standing_on(edges, base):
        above = write_trees(edges, index)
        if len(_standing_on(edges, index)) > 1:
            above = f"({above})"
        branches.append(_SIGNS[edges[index].piece] + above)
    return ",".join(branches)


def _standing_on(edges: tuple[Edge, ...], base: int) -> list[int]:
    return [index for index, edge in enumerate(edges) if edge.parent == base and edge.piece != Piece.EMPTY]


class Trees(Option[str]):
    """A starting position of Hackenbush, in the notation of `read_trees`."""

    sets_position = True
    accepts = (
        f"up to {MOST_EDGES} edges b, r and g, with branches in brackets and commas between, like bbr,g(b,rb)"
    )

    def parse(self, text: str) -> str:
        return write_trees(read_trees("".join(text.split())))

    def to_code(self, text: str) -> str:
        return text.translate(_TO_CODE)

    def from_code(self, code: str) -> str:
        return code.translate({coded: sign for sign, coded in _TO_CODE.items()})


class Standing(NamedTuple):
    """A position of Hackenbush: a bit for each edge that still stands."""

    edges: int
    to_move: Side = Side.FIRST


class Hackenbush(Game[Standing]):
    """Blue-red-green Hackenbush on trees. A move is the name of the edge to cut: `a2`."""

    key = "hackenbush"
    title = "Hackenbush"
    family = Family.GRID
    tagline = "Cut an edge, and watch it fall."
    picture = ("=|=   |", " |  ==|", "_|____|")
    presets = {
        "Garden": {},
        "Stalks": {"trees": "brb,rb,rbr,br"},
        "All green": {"trees": "gg(g,gg),ggg,g(g,g)"},
        "Forest": {"trees": "bb(rb,r(b,r)),r(bb,rb),g(br,gr),rbrb"},
    }
    how_to_win = "Make the last cut, and you win."
    ladder = (
        Level("Make the cut that costs you least.", trees="bbr,rb,rb"),
        Level("A green edge can be cut by either side.", trees="bbr,rb,g(b,r),r"),
        Level("Two halves make one whole move.", trees="br,br,r,g"),
        Level("A branch is worth the sum of its twigs.", trees="b(rb,r),r(b,br),gg(b,r)"),
        Level("Settle the green edges before you count.", trees="br(b,br),rb(r,br),g(gb,r),gg"),
    )
    term = "bbr,g(b,r)"
    greedy_means = "It fells as many of its opponent's edges as it can, for as few of its own."
    mirror_means = "It makes the same cut in a tree of the opposite colours."

    trees = Trees(
        "Trees",
        "Each from the ground up: b is the first side's, r the second's, and g is green.",
        "bbr,rb,g(b,r),r",
    )
    to_move = MoverChoice("Who moves first: Left, who cuts the b edges, is first.")

    @cached_property
    def edges(self) -> tuple[Edge, ...]:
        return read_trees(self.trees)

    @cached_property
    def _index(self) -> dict[Pick, int]:
        return {edge.name: index for index, edge in enumerate(self.edges)}

    @cached_property
    def _felled(self) -> list[int]:
        """For each edge, the edges that go when it is cut: itself and all above it."""
        felled = [1 << index for index in range(len(self.edges))]
        for index, edge in reversed(list(enumerate(self.edges))):
            if edge.parent != _GROUND:
                felled[edge.parent] |= felled[index]
        return felled

    def start(self) -> Standing:
        return Standing((1 << len(self.edges)) - 1, Side.labelled(self.to_move))

    def moves(self, position: Standing) -> Iterator[Move]:
        opposing = Piece.of(position.to_move.other)
        standing = (self.edges[index] for index in bits(position.edges))
        return (edge.name for edge in standing if edge.piece != opposing)

    def play(self, position: Standing, move: Move) -> Standing:
        return Standing(position.edges & ~self._felled[self._index[move]], position.to_move.other)

    def view(self, position: Standing, picks: Picks = ()) -> TreesView:
        edges = []
        for index, edge in enumerate(self.edges):
            stands = position.edges >> index & 1
            edges.append(edge if stands else edge._replace(piece=Piece.EMPTY))
        return TreesView(tuple(edges))

    def written(self, position: Standing) -> str:
        return write_trees(self.view(position).edges)

    def ending(self, position: Standing) -> str:
        return "The other side has no edge left to cut, and whoever cannot move loses."

    def parts(self, position: Standing) -> list[Standing]:
        trunks = (index for index in bits(position.edges) if self.edges[index].parent == _GROUND)
        return [position._replace(edges=position.edges & self._felled[trunk]) for trunk in trunks]

    def places(self, part: Standing) -> list[Pick]:
        return [self.edges[index].name for index in bits(part.edges)]

    def editing_view(self) -> TreesView:
        """Return the trees with a bud on each edge and on the ground."""
        buds = (Edge(_BUD + edge.name, index, Piece.EMPTY) for index, edge in enumerate(self.edges))
        return TreesView((*self.edges, *buds, Edge(_BUD, _GROUND, Piece.EMPTY)))

    def edited(self, pick: Pick) -> Self:
        """Return the game in which a bud has become an edge, or an edge has the next colour or has gone."""
        edges = []
        for edge in self.editing_view().edges:
            next_piece = Piece((edge.piece + 1) % len(Piece))
            edges.append(edge._replace(piece=next_piece) if edge.name == pick else edge)
        return self.changed(trees=write_trees(tuple(edges)) or "b")

    def judge(self, position: Standing, text: str) -> Move:
        if not re.fullmatch(r"[a-z]{1,2}[0-9]{1,2}", text):
            raise self.unreadable(position, text)
        if text not in self.moves(position):
            raise IllegalMoveError(self.refusal(position, (), text))
        return text

    def describe(self, position: Standing, move: Move) -> str:
        return f"Cut {move}."

    def in_words(self, position: Standing, move: Move) -> str:
        return f"cut {move}"

    def spelt_out(self, position: Standing, move: Move) -> str:
        return f"This would cut {move}."

    def prompt(self, position: Standing, picks: Picks) -> str:
        if any(self.edges[edge].piece is Piece.NEUTRAL for edge in bits(position.edges)):
            return "Click an edge of your colour, or a green one, to cut it."
        return "Click an edge of your colour to cut it."

    def vicinity(self, position: Standing, move: Move) -> list[Pick]:
        """Return the edges that can be cut in the move's own tree."""
        tree = move.rstrip(digits)
        return [edge for edge in self.moves(position) if edge.rstrip(digits) == tree]

    def refusal(self, position: Standing, picks: Picks, pick: Pick) -> str:
        if pick in self.places(position):
            return f"The edge {pick} is your opponent's."
        return f"There is no edge {pick}."

    def dragged(self, position: Standing, start: Pick, end: Pick) -> Picks:
        return (end,)

    def touched(self, position: Standing, move: Move) -> Iterable[Pick]:
        return self.places(position._replace(edges=position.edges & self._felled[self._index[move]]))

    def _edges_of(self, side: Side) -> int:
        return mask_of(index for index, edge in enumerate(self.edges) if edge.piece == Piece.of(side))

    def greediest(self, position: Standing) -> list[Move]:
        own = self._edges_of(position.to_move)
        other = self._edges_of(position.to_move.other)

        def lead(move: Move) -> int:
            left = self.play(position, move).edges
            return (left & own).bit_count() - (left & other).bit_count()

        return all_best(self.moves(position), lead)

    def mirror(self, before: Standing, move: Move, position: Standing) -> Move | None:
        cut = next(part for part in self.parts(before) if move in self.places(part))
        opposite = write_trees(self.view(cut).negated().edges)
        twin = next((part for part in self.parts(position) if self.written(part) == opposite), None)
        return None if twin is None else self.places(twin)[self.places(cut).index(move)]
