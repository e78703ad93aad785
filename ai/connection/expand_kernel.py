"""The exact rules: the actions of a position, and which of them win or lose at once."""

from ai.compiled import kernel
from ai.connection.board_kernel import connects, find_groups, win_at
from ai.connection.layout import (
    ACTION,
    CELL_BITS,
    CELL_MASK,
    DEMOTE,
    EMPTY,
    LOST,
    NEUTRAL,
    NEUTRALISE,
    OPEN,
    PLACE,
    PLACE_ALONE,
    PROMOTE,
    PROMOTE_ALONE,
    PROMOTE_SECOND,
    PROOF,
    WON,
    Cells,
    Nodes,
    Numbers,
    Table,
)


@kernel("i8(i8)", allocates=False, inner=True)
def carrier_bit(cell: int) -> int:
    """Cells of a large board share bits. That only widens a carrier, which is safe."""
    return 1 << (cell & 63)


@kernel(
    "i8(i2[:, ::1], i1[:, ::1], i1[::1], i4[:, ::1], i8, b1, i4[:, ::1], i8[::1], i8)",
    allocates=False,
    inner=True,
)
def list_stones(
    board: Table,
    goals: Cells,
    cells: Cells,
    scratch: Nodes,
    colour: int,
    rings: bool,
    nodes: Nodes,
    carriers: Numbers,
    first: int,
) -> int:
    """Write a child for each empty cell, and return the row after the last."""
    find_groups(board, cells, scratch)
    threat = second_threat = -1
    end = first
    for cell in range(len(cells)):
        if cells[cell] == EMPTY:
            nodes[end, ACTION] = cell
            nodes[end, PROOF] = WON if win_at(board, goals, cells, scratch, cell, colour, rings) else OPEN
            carriers[end] = 0
            end += 1
            if win_at(board, goals, cells, scratch, cell, 1 - colour, rings):
                threat, second_threat = cell, threat
    for child in range(first, end):
        unblocked = second_threat if nodes[child, ACTION] == threat else threat
        if unblocked >= 0 and nodes[child, PROOF] == OPEN:
            nodes[child, PROOF] = LOST
            carriers[child] = carrier_bit(unblocked)
    return end


@kernel(
    "i8(i2[:, ::1], i1[:, ::1], i1[::1], i4[:, ::1], i8, i8, i8, i8, i4[:, ::1], i8)",
    allocates=False,
    inner=True,
)
def list_picks(
    board: Table,
    goals: Cells,
    cells: Cells,
    scratch: Nodes,
    size: int,
    colour: int,
    last: int,
    before_last: int,
    nodes: Nodes,
    first: int,
) -> int:
    """Write a child for each pick of Nex that may follow the last two, and return the row after the last."""
    empties = neutrals = own = 0
    for cell in range(size):
        empties += cells[cell] == EMPTY
        neutrals += cells[cell] == NEUTRAL
        own += cells[cell] == colour
    on_empty = on_neutral = on_own = -1
    last_kind = last >> CELL_BITS
    if last_kind == PLACE:
        on_empty = NEUTRALISE
    elif last_kind == PROMOTE:
        on_neutral = PROMOTE_SECOND
    elif last_kind == PROMOTE_SECOND:
        on_own = DEMOTE
    elif empties >= 2 or (neutrals >= 2 and own):
        on_empty = PLACE if empties >= 2 else -1
        on_neutral = PROMOTE if neutrals >= 2 and own else -1
    elif empties:
        on_empty = PLACE_ALONE
    else:
        on_neutral = PROMOTE_ALONE
    joined = connects(board, goals, cells, scratch, colour)
    find_groups(board, cells, scratch)
    end = first
    for cell in range(size):
        held = cells[cell]
        kind = (
            on_empty if held == EMPTY else on_neutral if held == NEUTRAL else on_own if held == colour else -1
        )
        if kind < 0 or (kind == DEMOTE and cell in (last & CELL_MASK, before_last & CELL_MASK)):
            continue
        wins = False
        if kind == NEUTRALISE:
            wins = joined
        elif kind == DEMOTE and joined:
            cells[cell] = NEUTRAL
            wins = connects(board, goals, cells, scratch, colour)
            cells[cell] = colour
        elif kind in (PLACE, PLACE_ALONE, PROMOTE_ALONE):
            wins = win_at(board, goals, cells, scratch, cell, colour, False) > 0
        nodes[end, ACTION] = kind << CELL_BITS | cell
        nodes[end, PROOF] = WON if wins else OPEN
        end += 1
    return end
