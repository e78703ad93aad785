"""Proof-number search. All of its state is in the table, so it can stop after any position."""

from ai.engines.connection.hsearch.layout import NOBODY, Node, Terrain, Workspace
from ai.engines.connection.hsearch.node_kernel import concede, judge, settle
from ai.engines.connection.hsearch.table_kernel import claim, find
from ai.native.arrays import Records
from ai.native.compiled import kernel

_ENDLESS = 1e300
# The guessed cost of a win by an untried move, and how costs rise with each place down the order.
_UNTRIED_COST = 0.4
_UNTRIED_RISE = 1.0
_TRIED_RISE = 0.2


@kernel(inner=True)
def _after(node: Node, move: int) -> tuple[int, int]:
    """Return both colours' stones after a move from the filled position."""
    if node.mover:
        return node.filled[0], node.filled[1] | 1 << move
    return node.filled[0] | 1 << move, node.filled[1]


@kernel(inner=True)
def _review(terrains: Records[Terrain], table: Records[Node], row: int) -> int:
    """Bring an open position up to date with its children. Returns the move to look at, or -1 if proved."""
    node = table[row]
    mover = node.mover
    best = -1
    place = 0
    rank = 0
    to_win = _ENDLESS
    to_lose = 0.0
    moves = node.remaining & node.sound
    while moves:
        move = int(node.order[place])
        place += 1
        if not moves >> move & 1:
            continue
        moves ^= 1 << move
        first, second = _after(node, move)
        child = find(table, first, second, 1 - mover)
        if child < 0:
            winning = _UNTRIED_COST / node.bias
            losing = node.bias
        elif table[child].winner == NOBODY:
            winning = table[child].to_lose
            losing = table[child].to_win
        elif table[child].winner == mover:
            settle(terrains, node, mover, move, table[child].carrier)
            return -1
        else:
            # The refutation also beats every other move outside its carrier.
            node.remaining &= table[child].carrier
            node.carrier |= table[child].carrier
            moves = node.remaining & node.sound
            best = -1
            place = 0
            rank = 0
            to_win = _ENDLESS
            to_lose = 0.0
            continue
        winning *= 1 + (_UNTRIED_RISE if child < 0 else _TRIED_RISE) * rank
        to_lose += losing
        rank += 1
        if winning < to_win:
            best = move
            to_win = winning
    if best < 0:
        concede(terrains, node)
    node.to_win = to_win
    node.to_lose = to_lose
    return best


@kernel()
def advance(workspace: Workspace, table: Records[Node], first: int, second: int, mover: int) -> int:
    """Judge the one new position that promises most for a proof of this one. Returns this one's row.

    A full table can lose the position, and then the row is -1.
    """
    terrains = workspace.terrains
    path = workspace.path
    row = find(table, first, second, mover)
    depth = 0
    leaf_first = first
    leaf_second = second
    leaf_mover = mover
    while row >= 0 and table[row].winner == NOBODY:
        move = _review(terrains, table, row)
        if move >= 0:
            path[depth] = row
            depth += 1
            table[row].work += 1
            leaf_first, leaf_second = _after(table[row], move)
            leaf_mover = 1 - leaf_mover
            row = find(table, leaf_first, leaf_second, leaf_mover)
    if row < 0:
        path[depth] = row = claim(table, leaf_first, leaf_second, leaf_mover)
        depth += 1
        table[row].bias = min(max(judge(workspace, table[row]), 0.1), 10.0)
    for step in range(depth - 1, -1, -1):
        if table[path[step]].winner == NOBODY:
            _review(terrains, table, path[step])
    return find(table, first, second, mover)
