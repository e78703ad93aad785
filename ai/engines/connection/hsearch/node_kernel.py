"""Judging one position: who has won it by virtual connections, or else which moves are worth trying.

A proof's carrier is a set of empty cells such that the winner wins even if the loser is given all the others.
"""

from ai.engines.connection.hsearch.circuit_kernel import add_flow
from ai.engines.connection.hsearch.hsearch_kernel import connect
from ai.engines.connection.hsearch.inferior_cells_kernel import fill, narrowed
from ai.engines.connection.hsearch.layout import (
    ANY_MOVE,
    CELLS,
    NOBODY,
    POINTS,
    SOURCES,
    Circuit,
    Node,
    Terrain,
    Workspace,
)
from ai.engines.connection.hsearch.link_kernel import win_carrier
from ai.native.arrays import Records
from ai.native.bits_kernel import lowest
from ai.native.compiled import kernel

_RIVAL_WEIGHT = 0.4
"""How much the opponent's current counts in the order of moves, beside the mover's own."""
_PROOF_WORTH = 4
"""How much longer the table keeps a proof than an open position that took the same work."""


@kernel(inner=True)
def settle(terrains: Records[Terrain], node: Node, winner: int, move: int, carrier: int) -> None:
    """Record a proof about the filled position as one about the position itself."""
    played = 0 if move == ANY_MOVE else 1 << move
    carrier |= node.filled[winner] & ~node.stones[winner]
    node.carrier = played | narrowed(terrains, winner, node.stones[winner] | played, carrier & ~played)
    node.winner = winner
    node.move = move
    node.work *= _PROOF_WORTH


@kernel(inner=True)
def concede(terrains: Records[Terrain], node: Node) -> None:
    """Record a loss, once the only moves that remain are ones that a reply would kill."""
    mover = node.mover
    carrier = node.carrier
    cells = node.remaining & terrains[0].open_cells & ~(node.filled[0] | node.filled[1])
    if cells:
        fill(terrains, node.filled[0], node.filled[1], mover)
    # With no threat to confine the mover, the proof is about the whole board.
    carrier |= cells
    while cells:
        cell = lowest(cells)
        cells ^= 1 << cell
        if not terrains[mover].killers[cell] & carrier:
            carrier |= 1 << lowest(terrains[mover].killers[cell])
    settle(terrains, node, 1 - mover, ANY_MOVE, carrier)


@kernel(inner=True)
def _order(node: Node, circuit: Circuit) -> None:
    """List the moves worth trying in `node.order`, with the greatest current first."""
    moves = node.remaining & node.sound
    rank = 0
    while moves:
        best = lowest(moves)
        left = moves
        while left:
            cell = lowest(left)
            left ^= 1 << cell
            if circuit.flow[cell] > circuit.flow[best]:
                best = cell
        node.order[rank] = best
        moves ^= 1 << best
        rank += 1


@kernel(inner=True)
def judge(workspace: Workspace, node: Node) -> float:
    """Fill in a new row of the table. Returns the mover's current as a multiple of the opponent's."""
    terrains = workspace.terrains
    agendas = workspace.agendas
    circuit = workspace.circuits[0]
    links = workspace.links[: SOURCES * POINTS], workspace.links[SOURCES * POINTS :]
    mover = node.mover
    rival = 1 - node.mover
    node.filled[0], node.filled[1], winner = fill(terrains, node.stones[0], node.stones[1], mover)
    if winner != NOBODY:
        settle(terrains, node, winner, ANY_MOVE, 0)
        return 1.0
    empty = terrains[0].open_cells & ~(node.filled[0] | node.filled[1])
    for colour in (rival, mover):
        if connect(terrains[colour], links[colour], agendas[colour], empty, colour == mover):
            settle(terrains, node, colour, agendas[colour].key, win_carrier(agendas[colour]))
            return 1.0
    node.remaining = agendas[rival].must_play
    node.carrier = win_carrier(agendas[rival])
    # If any move wins, so does one that no reply kills.
    node.sound = 0
    for cell in range(CELLS):
        circuit.flow[cell] = 0
        if empty >> cell & 1 and not terrains[mover].killers[cell]:
            node.sound |= 1 << cell
    theirs = add_flow(terrains[rival], links[rival], agendas[rival], circuit, empty)
    for cell in range(CELLS):
        circuit.flow[cell] *= _RIVAL_WEIGHT
    mine = add_flow(terrains[mover], links[mover], agendas[mover], circuit, empty)
    _order(node, circuit)
    return mine / theirs
