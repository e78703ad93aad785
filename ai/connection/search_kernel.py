"""The loop of the search: descend, expand, play out, and carry the result back."""

from ai.compiled import kernel
from ai.connection.expand_kernel import list_picks, list_stones
from ai.connection.layout import (
    ACTION,
    BIAS,
    BLOCK_SIZE,
    CELL_BITS,
    CELL_MASK,
    CHILDREN,
    DEGREE,
    DEMOTE,
    DRAWN,
    FILLING,
    LOST,
    NEIGHBOURS,
    NEUTRAL,
    NEUTRALISE,
    NEUTRALS,
    NEW_PARENT,
    NO_ACTION,
    OPEN,
    PATH,
    PATH_COLOUR,
    PLACE,
    POINTS,
    PROMOTE,
    PROMOTE_SECOND,
    PROOF,
    RAVE_POINTS,
    RAVE_VISITS,
    RINGS,
    VISITS,
    WON,
    Cells,
    Dice,
    Nodes,
    Numbers,
    Table,
)
from ai.connection.node_kernel import refute_outside, select, settle
from ai.connection.playout_kernel import bridge_reply, fill_board, race, roll

_EXPLORATION = 0.02
_PRIOR_VISITS = 8
_CELLS_PER_VISIT = 12
"""A leaf waits one more visit for each so many cells, since its children take more room."""
# Early favour for a move, in hundredths of a win.
_BIAS_KEEPS_BRIDGE, _BIAS_NEAR_STONE = 15, 2


@kernel(
    "void(i2[:, ::1], i2[:, ::1], i1[::1], i8, i8, i4[:, ::1], i8, i8, u8[::1])", allocates=False, inner=True
)
def _start_block(
    board: Table,
    bridges: Table,
    cells: Cells,
    colour: int,
    last_cell: int,
    nodes: Nodes,
    header: int,
    end: int,
    dice: Dice,
) -> None:
    nodes[header, BLOCK_SIZE], nodes[header, NEW_PARENT] = end - header - 1, -1
    reply = bridge_reply(bridges, cells, last_cell, colour, dice) if last_cell >= 0 else -1
    for child in range(header + 1, end):
        nodes[child, CHILDREN] = nodes[child, VISITS] = nodes[child, POINTS] = 0
        nodes[child, RAVE_VISITS] = nodes[child, RAVE_POINTS] = _PRIOR_VISITS
        cell, kind = nodes[child, ACTION] & CELL_MASK, nodes[child, ACTION] >> CELL_BITS
        near_stone = False
        for column in range(NEIGHBOURS, NEIGHBOURS + board[cell, DEGREE]):
            near_stone |= board[cell, column] < len(bridges) and cells[board[cell, column]] < 2
        bias = _BIAS_KEEPS_BRIDGE * (cell == reply) + _BIAS_NEAR_STONE * near_stone
        nodes[child, BIAS] = -bias if kind in (NEUTRALISE, DEMOTE) else bias


@kernel("void(i4[:, ::1], i8, i1[::1], i8, i8)", allocates=False, inner=True)
def _share_result(nodes: Nodes, header: int, cells: Cells, colour: int, points: int) -> None:
    """RAVE: credit every child whose cell ended as that child would have left it."""
    for child in range(header + 1, header + 1 + nodes[header, BLOCK_SIZE]):
        kind = nodes[child, ACTION] >> CELL_BITS
        # Giving a cell up is judged by how the game goes when the opponent gets it.
        owner = colour ^ ((kind == NEUTRALISE) | (kind == DEMOTE))
        played = cells[nodes[child, ACTION] & CELL_MASK] == owner
        nodes[child, RAVE_VISITS] += played
        nodes[child, RAVE_POINTS] += played * points


@kernel("void(i1[::1], i8, i8, u8[::1])", allocates=False, inner=True)
def _demote_any(cells: Cells, size: int, colour: int, dice: Dice) -> None:
    chosen = seen = 0
    for cell in range(size):
        if cells[cell] == colour:
            seen += 1
            if roll(dice, seen) == 0:
                chosen = cell
    cells[chosen] = NEUTRAL


@kernel(
    "UniTuple(i8, 2)(i2[:, ::1], i2[:, ::1], i1[:, ::1], i8, i1[::1], i8, b1,"
    " i4[:, ::1], i8[::1], i8, i1[::1], i4[:, ::1], u8[::1], i8)",
    allocates=False,
)
def simulate(
    board: Table,
    bridges: Table,
    goals: Cells,
    rules: int,
    start: Cells,
    mover: int,
    fair: bool,
    nodes: Nodes,
    carriers: Numbers,
    used: int,
    cells: Cells,
    scratch: Nodes,
    dice: Dice,
    wanted: int,
) -> tuple[int, int]:
    """Returns the rows in use and the games simulated, which are too few once every root move is proved."""
    size = len(bridges)
    path, colours = scratch[PATH], scratch[PATH_COLOUR]
    for done in range(wanted):
        for place in range(len(start)):
            cells[place] = start[place]
        node = depth = 0
        colour, last, before_last, last_stone = mover, NO_ACTION, NO_ACTION, -1
        path[0], colours[0] = 0, 1 - mover
        while True:
            if not nodes[node, CHILDREN]:
                ripe = node == 0 or nodes[node, VISITS] > size // _CELLS_PER_VISIT - 2
                if not ripe or used + size >= len(nodes) or depth + 1 == len(path):
                    break
                if rules == NEUTRALS:
                    end = list_picks(
                        board, goals, cells, scratch, size, colour, last, before_last, nodes, used + 1
                    )
                else:
                    end = list_stones(
                        board, goals, cells, scratch, colour, rules == RINGS, nodes, carriers, used + 1
                    )
                if end == used + 1:
                    nodes[node, PROOF] = DRAWN
                    break
                _start_block(board, bridges, cells, colour, last_stone, nodes, used, end, dice)
                nodes[node, CHILDREN], used = used, end
                if node and settle(nodes, carriers, node, colours[depth] == colour):
                    break
            node = select(nodes, node, _EXPLORATION, fair and node == 0)
            if node < 0:
                return used, done
            depth += 1
            path[depth], colours[depth] = node, colour
            last, before_last = nodes[node, ACTION], last
            kind = last >> CELL_BITS
            if kind in (NEUTRALISE, DEMOTE):
                cells[last & CELL_MASK] = NEUTRAL
            else:
                last_stone = last & CELL_MASK
                cells[last_stone] = colour
            if rules != NEUTRALS or kind not in (PLACE, PROMOTE, PROMOTE_SECOND):
                colour = 1 - colour

        proved = node > 0 and nodes[node, PROOF] != OPEN
        if proved:
            points = WON - nodes[node, PROOF] if colours[depth] else nodes[node, PROOF]
        elif rules == RINGS:
            points = race(board, goals, cells, scratch, colour, dice)
        else:
            if last >> CELL_BITS == PROMOTE_SECOND:
                _demote_any(cells, size, colour, dice)
            points = fill_board(board, bridges, goals, cells, scratch, 1 - colours[depth], last_stone, dice)

        for level in range(depth, 0, -1):
            node, parent, colour = path[level], path[level - 1], colours[level]
            earned = WON - points if colour else points
            nodes[node, VISITS] += 1
            nodes[node, POINTS] += earned
            _share_result(nodes, nodes[parent, CHILDREN], cells, colour, earned)
            if proved:
                # Carriers need a game in which connecting is all that counts: no race, and no neutrals.
                if rules == FILLING and nodes[node, PROOF] == LOST:
                    refute_outside(nodes, carriers, parent, carriers[node])
                proved = parent > 0 and settle(nodes, carriers, parent, colours[level - 1] == colour)
        nodes[0, VISITS] += 1
    return used, wanted
