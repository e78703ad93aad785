"""Random games that fill the board, 64 at once: bit n of every word belongs to the game in lane n.

`lanes[colour, place]` says in which games that colour holds the place. The games feed estimates only,
so they may bend the rules.
"""

import numpy as np

from ai.engines.connection.mcts.layout import CIRCUIT, DEGREE, EMPTY, LANES, NEIGHBOURS, NEUTRAL, WALL, WORK
from ai.native.arrays import Int8s, Int64Table, UInt16s, UInt16Table, UInt64s
from ai.native.compiled import kernel
from ai.native.rng_kernel import roll, toss_coins


@kernel(inner=True)
def spread(cells: Int8s, lanes: Int64Table) -> None:
    """Put one position in every lane. A wall counts for both colours."""
    for place in range(len(cells)):
        # Branch-free for speed, so that the loop runs on vectors: minus true is a word of all ones.
        lanes[0, place] = -((cells[place] == 0) | (cells[place] == WALL))
        lanes[1, place] = -((cells[place] == 1) | (cells[place] == WALL))


@kernel(inner=True)
def play_out(
    circuits: UInt16Table,
    cells: Int8s,
    lanes: Int64Table,
    order: UInt16s,
    last: int,
    one_game: bool,
    rng: UInt64s,
) -> None:
    """Give each free cell to either colour by chance, but answer every intrusion into a bridge."""
    first = lanes[0]
    second = lanes[1]
    size, width = circuits.shape
    # For one game, shifting a word of coins copies its sign bit into every lane.
    shift = LANES - 1 if one_game else 0
    # Shuffle the empty cells into `order`. The last stone goes at the end, to be answered first.
    count = 0
    for cell in range(size):
        if cells[cell] == EMPTY:
            slot = np.uint32(roll(rng, count + 1))
            order[count] = order[slot]
            order[slot] = cell
            count += 1
        elif cells[cell] == NEUTRAL:
            first[cell] = toss_coins(rng) >> shift
            second[cell] = ~first[cell]
    if last >= 0:
        order[count] = last
        count += 1
    # A lane is owing if one colour is a stone ahead in it, and `owed` is set where that is the second.
    owing = owed = 0
    for turn in range(count):
        cell = order[np.uint32(count - 1 - turn)]
        fresh = ~(first[cell] | second[cell])
        held = first[cell] | fresh & (toss_coins(rng) >> shift & ~owing | owed & owing)
        first[cell] = held
        second[cell] = ~held
        # Walk round the cell. Where the new stone lies between two of the other colour's that share a free
        # cell, it has intruded on a bridge, and that cell is the answer. Each lane answers once at most.
        unanswered = -1
        before = circuits[cell, 0]
        reply = circuits[cell, 1]
        anchored = first[before] & ~held | second[before] & held
        by_first = first[reply]
        by_second = second[reply]
        # A fixed range lets the compiler unroll the loop. Only Pex has cells with a seventh bridge.
        for step in range(2, CIRCUIT + 1):
            if step == CIRCUIT and width == CIRCUIT:
                break
            after = circuits[cell, step]
            after_first = first[after]
            after_second = second[after]
            bridged = anchored & (after_first & ~held | after_second & held)
            answered = bridged & unanswered & ~(by_first | by_second)
            first[reply] = by_first | answered & ~held
            second[reply] = by_second | answered & held
            unanswered ^= answered
            anchored = by_first & ~held | by_second & held
            reply = after
            by_first = after_first
            by_second = after_second
        ahead = unanswered if cell == last else unanswered & fresh
        owing ^= ahead
        owed = owed & ~ahead | ~held & ahead


@kernel(inner=True)
def won_by_majority(y_grid: UInt16Table, side: int, lanes: Int64Table) -> int:
    """Return the lanes that the first colour wins, on a full board of Y.

    Replacing every three touching cells by their majority gives a smaller board with the same winner.
    """
    rows, width = y_grid.shape
    for row in range(rows):
        for column in range(width):
            at = np.uint64(row * width + column)
            lanes[WORK, at] = lanes[WORK + 1, at] = lanes[0, y_grid[row, column]]
    for smaller in range(side - 1, 0, -1):
        source = lanes[WORK + (smaller & 1)]
        target = lanes[WORK + (~smaller & 1)]
        # Whole rows are reduced, even where they leave the triangle: one flat loop runs on vectors.
        for place in range(min(smaller, rows - 1) * width):
            here = source[place]
            right = source[place + 1]
            below = source[np.uint64(place + width)]
            target[place] = here & right | below & (here | right)
    won: int = lanes[WORK, 0]
    return won


@kernel(inner=True)
def won_by_flood(board: UInt16Table, size: int, lanes: Int64Table) -> int:
    """Return the lanes that the first colour wins, on a full board whose zones are in opposite pairs."""
    won = 0
    for source in range(size, len(board) - 1, 2):
        if not lanes[0, source]:
            break
        for place in range(len(board)):
            lanes[WORK, place] = -1 if place == source else 0
        news = -1
        while news & ~won:
            news = 0
            for step in range(2 * len(board)):
                # There and back, so that a chain is followed quickly whichever way it runs.
                place = min(step, 2 * len(board) - 1 - step)
                near = 0
                for column in range(board[place, DEGREE]):
                    near |= lanes[WORK, board[place, NEIGHBOURS + column]]
                reached = near & lanes[0, place] & ~lanes[WORK, place]
                lanes[WORK, place] |= reached
                news |= reached
            won |= lanes[WORK, source + 1]
    return won
