"""A winning connection as a player can follow it: a chain of stones, and pairs of cells to answer in."""

from collections.abc import Iterator
from itertools import combinations, islice, product

from ai.core.slices import Work
from ai.engines.connection.hsearch.proof import Proof
from ai.engines.connection.hsearch.regions import around, zones_touched
from ai.figures import Connection
from games.bitsets import bits, mask_of
from games.connection.graph import Graph
from games.game import Side

_MOST_CELLS_TO_PAIR = 20
_MOST_STEPS = 1500


def connection(graph: Graph, stones: tuple[int, int], proof: Proof) -> Work[Connection]:
    """The connection as it stands after the winner's move, if it has one to make."""
    key = 0 if proof.move is None else 1 << proof.move
    own = stones[proof.winner] | key
    rest = proof.carrier & ~key
    pairs: list[int] = []
    network = _Network(graph, proof.winner, own, rest)
    while captured := network.captured_pairs():
        pairs += captured
        rest &= ~sum(captured)
        network = _Network(graph, proof.winner, own | sum(pairs), rest)
        yield
    if network.joined_already:
        rest = 0
    elif rest.bit_count() <= _MOST_CELLS_TO_PAIR:
        for pairing in islice(_pairings(network, (), []), _MOST_STEPS):
            if pairing:
                pairs = [*pairs, *pairing]
                rest = 0
                break
            yield
    return Connection(
        Side(proof.winner),
        None if proof.move is None else graph.names[proof.move],
        tuple(graph.named(_chain(graph, proof.winner, own, rest | sum(pairs)))),
        tuple((one, other) for one, other in map(graph.named, sorted(pairs, key=lambda pair: pair & -pair))),
        tuple(graph.named(rest)),
    )


def _chain(graph: Graph, colour: int, own: int, cells: int) -> int:
    """The stones that touch these cells, or join two zones."""
    near = 0
    chain = 0
    for cell in bits(cells):
        near |= graph.adjacent[cell]
    while own:
        group = graph.flood(own & -own, own)
        own ^= group
        if group & near or zones_touched(graph, colour, group).bit_count() > 1:
            chain |= group
    return chain


class _Network:
    """What each of some empty cells touches through one colour's stones. The opponent has all other cells."""

    def __init__(self, graph: Graph, colour: int, own: int, cells: int) -> None:
        self.cells = cells
        self._goals = [mask_of(goal) for goal in graph.goals[colour]]
        self._near = {cell: around(graph, colour, 1 << cell) & cells | 1 << cell for cell in bits(cells)}
        self._zones = {cell: zones_touched(graph, colour, 1 << cell) for cell in bits(cells)}
        self.joined_already = False
        for group in graph.groups(own, colour):
            reach = around(graph, colour, group) & cells
            zones = zones_touched(graph, colour, group)
            self.joined_already |= self._meets_goal(zones)
            for cell in bits(reach):
                self._near[cell] |= reach
                self._zones[cell] |= zones

    def _meets_goal(self, zones: int) -> bool:
        return any(not goal & ~zones for goal in self._goals)

    def connects(self, taken: int) -> bool:
        """Whether the colour meets its goal once it has taken these cells."""
        while taken:
            frontier = taken & -taken
            zones = 0
            while frontier:
                taken &= ~frontier
                near = 0
                for cell in bits(frontier):
                    near |= self._near[cell]
                    zones |= self._zones[cell]
                frontier = near & taken
            if self._meets_goal(zones):
                return True
        return False

    def captured_pairs(self) -> list[int]:
        """Pairs in which either cell is as good as both, as in a bridge."""
        free = 0 if self.joined_already else self.cells
        pairs = []
        for one in bits(free):
            for other in bits(free & self._near[one] & ~(1 << one)):
                if free >> one & 1 and self._replaces(one, other) and self._replaces(other, one):
                    pairs.append(1 << one | 1 << other)
                    free ^= pairs[-1]
        return pairs

    def _replaces(self, held: int, lost: int) -> bool:
        """Whether, with a stone on `held`, one on `lost` would join nothing more."""

        def with_held(cell: int) -> tuple[int, int]:
            through = held if self._near[held] >> cell & 1 else cell
            return self._near[cell] | self._near[through], self._zones[cell] | self._zones[through]

        near, zones = with_held(lost)
        if self._meets_goal(zones):
            return self._meets_goal(self._zones[held])
        others = near & ~(1 << held | 1 << lost)
        return all(
            not others & ~reach and not zones & ~touched for reach, touched in map(with_held, bits(others))
        )


def _pairings(network: _Network, pairs: tuple[int, ...], cuts: list[int]) -> Iterator[tuple[int, ...]]:
    """Ways to add pairs until one cell of each always connects. An empty one is only a pause.

    A cut is a set of cells with which the opponent would block, so each cut must hold a whole pair.
    """
    yield ()
    open_cuts = [cut for cut in cuts if all(pair & ~cut for pair in pairs)]
    if not open_cuts:
        for choice in product(*map(bits, pairs)):
            if not network.connects(taken := mask_of(choice)):
                break
            yield ()
        else:
            yield pairs
            return
        for cell in bits(network.cells & ~taken):
            if not network.connects(taken | 1 << cell):
                taken |= 1 << cell
        open_cuts = [network.cells & ~taken]
        cuts += open_cuts
    unpaired = min((cut & ~sum(pairs) for cut in open_cuts), key=int.bit_count)
    for one, other in combinations(bits(unpaired), 2):
        yield from _pairings(network, (*pairs, 1 << one | 1 << other), cuts)
