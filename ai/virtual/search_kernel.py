"""Proof-number search. All of its state is in the table, so it can stop after any position."""

from ai.compiled import kernel
from ai.virtual.layout import (
    BIAS,
    CARRIER,
    FILLED,
    MOVER,
    NOBODY,
    ORDER,
    REMAINING,
    SOUND,
    TO_LOSE,
    TO_WIN,
    WINNER,
    WORK,
    Reals,
    Words,
)
from ai.virtual.node_kernel import concede, judge, settle
from ai.virtual.table_kernel import claim, find

_ENDLESS = 1e300
# The guessed cost of a win by an untried move, and how costs rise with each place down the order.
_UNTRIED_COST, _UNTRIED_RISE, _TRIED_RISE = 0.4, 1.0, 0.2


@kernel("UniTuple(i8, 2)(i8[::1], i8)", allocates=False, inner=True)
def _after(node: Words, move: int) -> tuple[int, int]:
    if node[MOVER]:
        return node[FILLED], node[FILLED + 1] | 1 << move
    return node[FILLED] | 1 << move, node[FILLED + 1]


@kernel("i8(i8[:, :, ::1], i8[:, ::1], f8[:, ::1], i8)", allocates=False, inner=True)
def _review(terrains: Words, table: Words, costs: Reals, row: int) -> int:
    """Bring an open position up to date with its children. Returns the move to look at, or -1 if proved."""
    node = table[row]
    mover, best, place, rank = node[MOVER], -1, 0, 0
    to_win, to_lose = _ENDLESS, 0.0
    moves = node[REMAINING] & node[SOUND]
    while moves:
        move = node[ORDER + place // 8] >> place % 8 * 8 & 255
        place += 1
        if not moves >> move & 1:
            continue
        moves ^= 1 << move
        first, second = _after(node, move)
        child = find(table, first, second, 1 - mover)
        if child < 0:
            winning, losing = _UNTRIED_COST / costs[row, BIAS], costs[row, BIAS]
        elif table[child, WINNER] == NOBODY:
            winning, losing = costs[child, TO_LOSE], costs[child, TO_WIN]
        elif table[child, WINNER] == mover:
            settle(terrains, node, mover, move, table[child, CARRIER])
            return -1
        else:
            # The refutation also beats every other move outside its carrier.
            node[REMAINING] &= table[child, CARRIER]
            node[CARRIER] |= table[child, CARRIER]
            moves, best, place, rank = node[REMAINING] & node[SOUND], -1, 0, 0
            to_win, to_lose = _ENDLESS, 0.0
            continue
        winning *= 1 + (_UNTRIED_RISE if child < 0 else _TRIED_RISE) * rank
        to_lose += losing
        rank += 1
        if winning < to_win:
            best, to_win = move, winning
    if best < 0:
        concede(terrains, node)
    costs[row, TO_WIN], costs[row, TO_LOSE] = to_win, to_lose
    return best


@kernel(
    "i8(i8[:, :, ::1], i8[:, :, ::1], i8[:, :, ::1], f8[:, ::1], i8[::1],"
    " i8[:, ::1], f8[:, ::1], i8, i8, i8)",
    allocates=False,
)
def advance(
    terrains: Words,
    links: Words,
    agendas: Words,
    circuit: Reals,
    path: Words,
    table: Words,
    costs: Reals,
    first: int,
    second: int,
    mover: int,
) -> int:
    """Judge the one new position that promises most for a proof of this one. Returns this one's row.

    A full table can lose the position, and then the row is -1.
    """
    row, depth = find(table, first, second, mover), 0
    leaf_first, leaf_second, leaf_mover = first, second, mover
    while row >= 0 and table[row, WINNER] == NOBODY:
        move = _review(terrains, table, costs, row)
        if move >= 0:
            path[depth] = row
            depth += 1
            table[row, WORK] += 1
            leaf_first, leaf_second = _after(table[row], move)
            leaf_mover = 1 - leaf_mover
            row = find(table, leaf_first, leaf_second, leaf_mover)
    if row < 0:
        path[depth] = row = claim(table, leaf_first, leaf_second, leaf_mover)
        depth += 1
        costs[row, BIAS] = min(max(judge(terrains, links, agendas, circuit, table[row]), 0.1), 10.0)
    for step in range(depth - 1, -1, -1):
        if table[path[step], WINNER] == NOBODY:
            _review(terrains, table, costs, path[step])
    return find(table, first, second, mover)
