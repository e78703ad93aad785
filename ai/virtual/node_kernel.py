"""Judging one position: who has won it by virtual connections, or else which moves are worth trying.

A proof's carrier is a set of empty cells such that the winner wins even if the loser is given all the others.
"""

from ai.compiled import kernel
from ai.virtual.circuit_kernel import FLOW, add_flow
from ai.virtual.hsearch_kernel import connect
from ai.virtual.layout import (
    ANY_MOVE,
    CARRIER,
    CELLS,
    FACTS,
    FILLED,
    KEY,
    KILLERS,
    MOVE,
    MOVER,
    MUST_PLAY,
    NOBODY,
    OPEN_CELLS,
    ORDER,
    REMAINING,
    SOUND,
    STATE,
    STONES,
    WINNER,
    WORK,
    Reals,
    Words,
)
from ai.virtual.link_kernel import win_carrier
from ai.virtual.terrain_kernel import fill, narrowed
from ai.virtual.words_kernel import lowest

_RIVAL_WEIGHT = 0.4
"""How much the opponent's current counts in the order of moves, beside the mover's own."""
_PROOF_WORTH = 4
"""How much longer the table keeps a proof than an open position that took the same work."""


@kernel("void(i8[:, :, ::1], i8[::1], i8, i8, i8)", allocates=False, inner=True)
def settle(terrains: Words, node: Words, winner: int, move: int, carrier: int) -> None:
    """Record a proof about the filled position as one about the position itself."""
    played = 0 if move == ANY_MOVE else 1 << move
    carrier |= node[FILLED + winner] & ~node[STONES + winner]
    node[CARRIER] = played | narrowed(terrains, winner, node[STONES + winner] | played, carrier & ~played)
    node[WINNER], node[MOVE] = winner, move
    node[WORK] *= _PROOF_WORTH


@kernel("void(i8[:, :, ::1], i8[::1])", allocates=False, inner=True)
def concede(terrains: Words, node: Words) -> None:
    """Record a loss, once the only moves that remain are ones that a reply would kill."""
    mover, carrier = node[MOVER], node[CARRIER]
    cells = node[REMAINING] & terrains[0, FACTS, OPEN_CELLS] & ~(node[FILLED] | node[FILLED + 1])
    if cells:
        fill(terrains, node[FILLED], node[FILLED + 1], mover)
    # With no threat to confine the mover, the proof is about the whole board.
    carrier |= cells
    while cells:
        cell = lowest(cells)
        cells ^= 1 << cell
        if not terrains[mover, KILLERS, cell] & carrier:
            carrier |= 1 << lowest(terrains[mover, KILLERS, cell])
    settle(terrains, node, 1 - mover, ANY_MOVE, carrier)


@kernel("void(i8[::1], f8[:, ::1])", allocates=False, inner=True)
def _order(node: Words, circuit: Reals) -> None:
    """List the moves by current, eight to a word."""
    moves, rank = node[REMAINING] & node[SOUND], 0
    for word in range(CELLS // 8):
        node[ORDER + word] = 0
    while moves:
        best, left = lowest(moves), moves
        while left:
            cell = lowest(left)
            left ^= 1 << cell
            if circuit[FLOW, cell] > circuit[FLOW, best]:
                best = cell
        node[ORDER + rank // 8] |= best << rank % 8 * 8
        moves ^= 1 << best
        rank += 1


@kernel("f8(i8[:, :, ::1], i8[:, :, ::1], i8[:, :, ::1], f8[:, ::1], i8[::1])", allocates=False, inner=True)
def judge(terrains: Words, links: Words, agendas: Words, circuit: Reals, node: Words) -> float:
    """Fill in a new row of the table. Returns the mover's current as a multiple of the opponent's."""
    mover, rival = node[MOVER], 1 - node[MOVER]
    node[FILLED], node[FILLED + 1], winner = fill(terrains, node[STONES], node[STONES + 1], mover)
    if winner != NOBODY:
        settle(terrains, node, winner, ANY_MOVE, 0)
        return 1.0
    empty = terrains[0, FACTS, OPEN_CELLS] & ~(node[FILLED] | node[FILLED + 1])
    for colour in (rival, mover):
        if connect(terrains[colour], links[colour], agendas[colour], empty, colour == mover):
            settle(terrains, node, colour, agendas[colour, STATE, KEY], win_carrier(agendas[colour]))
            return 1.0
    node[REMAINING], node[CARRIER] = agendas[rival, STATE, MUST_PLAY], win_carrier(agendas[rival])
    # If any move wins, so does one that no reply kills.
    node[SOUND] = 0
    for cell in range(CELLS):
        circuit[FLOW, cell] = 0
        if empty >> cell & 1 and not terrains[mover, KILLERS, cell]:
            node[SOUND] |= 1 << cell
    theirs = add_flow(terrains[rival], links[rival], agendas[rival], circuit, empty)
    for cell in range(CELLS):
        circuit[FLOW, cell] *= _RIVAL_WEIGHT
    mine = add_flow(terrains[mover], links[mover], agendas[mover], circuit, empty)
    _order(node, circuit)
    return mine / theirs
