"""The exact rules: the actions of a position, and which of them win or lose at once."""

from ai.engines.connection.mcts.board_kernel import find_wins
from ai.engines.connection.mcts.layout import (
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
    Scratch,
)
from ai.engines.connection.mcts.ring_playouts_kernel import find_friends, win_at
from ai.native.arrays import Int8s, Int8Table, Int32Table, Int64s, UInt16Table
from ai.native.compiled import kernel


@kernel(inner=True)
def carrier_bit(cell: int) -> int:
    """Cells of a large board share bits. That only widens a carrier, which is safe."""
    return 1 << (cell & 63)


@kernel(inner=True)
def list_stones(
    board: UInt16Table,
    goals: Int8Table,
    cells: Int8s,
    scratch: Scratch,
    colour: int,
    rings: bool,
    nodes: Int32Table,
    carriers: Int64s,
    first: int,
) -> int:
    """Write a child for each empty cell, and return the row after the last."""
    find_wins(board, goals, cells, scratch)
    if rings:
        find_friends(board, cells, scratch)
    threat = second_threat = -1
    end = first
    for cell in range(len(cells)):
        if cells[cell] == EMPTY:
            nodes[end, ACTION] = cell
            winners = scratch.winners[cell]
            for player in range(2 * rings):
                if scratch.friends[player, cell] and win_at(board, goals, scratch, cell, player):
                    winners |= 1 << player
            nodes[end, PROOF] = WON if winners >> colour & 1 else OPEN
            carriers[end] = 0
            end += 1
            if winners >> (1 - colour) & 1:
                threat, second_threat = cell, threat
    for child in range(first, end if threat >= 0 else first):
        unblocked = second_threat if nodes[child, ACTION] == threat else threat
        if unblocked >= 0 and nodes[child, PROOF] == OPEN:
            nodes[child, PROOF] = LOST
            carriers[child] = carrier_bit(unblocked)
    return end


@kernel(inner=True)
def list_picks(
    board: UInt16Table,
    goals: Int8Table,
    cells: Int8s,
    scratch: Scratch,
    size: int,
    colour: int,
    last: int,
    before_last: int,
    nodes: Int32Table,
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
    joined = find_wins(board, goals, cells, scratch) >> colour & 1
    end = first
    for cell in range(size):
        held = cells[cell]
        kind = (
            on_empty if held == EMPTY else on_neutral if held == NEUTRAL else on_own if held == colour else -1
        )
        if kind < 0 or (kind == DEMOTE and cell in (last & CELL_MASK, before_last & CELL_MASK)):
            continue
        wins = 0
        if kind == NEUTRALISE:
            wins = joined
        elif kind == DEMOTE and joined:
            cells[cell] = NEUTRAL
            wins = find_wins(board, goals, cells, scratch) >> colour & 1
            cells[cell] = colour
        elif kind in (PLACE, PLACE_ALONE, PROMOTE_ALONE):
            wins = scratch.winners[cell] >> colour & 1
        nodes[end, ACTION] = kind << CELL_BITS | cell
        nodes[end, PROOF] = WON if wins else OPEN
        end += 1
    return end
