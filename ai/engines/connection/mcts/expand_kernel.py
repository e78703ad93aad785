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

_NO_PICK = -1


@kernel(inner=True)
def carrier_bit(cell: int) -> int:
    """Return a cell's bit in a carrier: the set of empty cells on which a proof depends.

    Cells of a large board share bits. That only widens a carrier, which is safe.
    """
    return 1 << (cell & 63)


@kernel(inner=True)
def _refute_all_but_blocks(
    nodes: Int32Table, carriers: Int64s, first: int, end: int, threat: int, second_threat: int
) -> None:
    """Mark as lost each open child that leaves the opponent a win in one. -1 stands for no second threat."""
    for child in range(first, end):
        unblocked = second_threat if nodes[child, ACTION] == threat else threat
        if unblocked >= 0 and nodes[child, PROOF] == OPEN:
            nodes[child, PROOF] = LOST
            carriers[child] = carrier_bit(unblocked)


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
            for player in range(2):
                if rings and scratch.friends[player, cell] and win_at(board, goals, scratch, cell, player):
                    winners |= 1 << player
            nodes[end, PROOF] = WON if winners >> colour & 1 else OPEN
            carriers[end] = 0
            end += 1
            if winners >> (1 - colour) & 1:
                second_threat = threat
                threat = cell
    if threat >= 0:
        _refute_all_but_blocks(nodes, carriers, first, end, threat, second_threat)
    return end


@kernel(inner=True)
def _kinds_of_pick(cells: Int8s, size: int, colour: int, last: int) -> tuple[int, int, int]:
    """Return the kind of pick that Nex allows next on an empty cell, on a neutral one and on an own stone."""
    last_kind = last >> CELL_BITS
    if last_kind == PLACE:
        return NEUTRALISE, _NO_PICK, _NO_PICK
    if last_kind == PROMOTE:
        return _NO_PICK, PROMOTE_SECOND, _NO_PICK
    if last_kind == PROMOTE_SECOND:
        return _NO_PICK, _NO_PICK, DEMOTE
    empties = neutrals = own = 0
    for cell in range(size):
        if cells[cell] == EMPTY:
            empties += 1
        elif cells[cell] == NEUTRAL:
            neutrals += 1
        elif cells[cell] == colour:
            own += 1
    on_empty = PLACE if empties >= 2 else _NO_PICK
    on_neutral = PROMOTE if neutrals >= 2 and own > 0 else _NO_PICK
    if on_empty != _NO_PICK or on_neutral != _NO_PICK:
        return on_empty, on_neutral, _NO_PICK
    if empties:
        return PLACE_ALONE, _NO_PICK, _NO_PICK
    return _NO_PICK, PROMOTE_ALONE, _NO_PICK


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
    on_empty, on_neutral, on_own = _kinds_of_pick(cells, size, colour, last)
    joined = find_wins(board, goals, cells, scratch) >> colour & 1
    end = first
    for cell in range(size):
        kind = _NO_PICK
        if cells[cell] == EMPTY:
            kind = on_empty
        elif cells[cell] == NEUTRAL:
            kind = on_neutral
        elif cells[cell] == colour:
            kind = on_own
        if kind == _NO_PICK or (kind == DEMOTE and cell in (last & CELL_MASK, before_last & CELL_MASK)):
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
