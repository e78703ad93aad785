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
    first, second = lanes[0], lanes[1]
    size, width = circuits.shape
    # Shifting copies the sign bit into every lane.
    shift = (LANES - 1) * one_game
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
        first[cell], second[cell] = held, ~held
        unanswered = -1
        before, reply = circuits[cell, 0], circuits[cell, 1]
        anchored = first[before] & ~held | second[before] & held
        by_first, by_second = first[reply], second[reply]
        # A fixed range lets the compiler unroll the loop. Only Pex has cells with a seventh bridge.
        for step in range(2, CIRCUIT + 1):
            if step == CIRCUIT and width == CIRCUIT:
                break
            after = circuits[cell, step]
            after_first, after_second = first[after], second[after]
            bridged = anchored & (after_first & ~held | after_second & held)
            answered = bridged & unanswered & ~(by_first | by_second)
            first[reply], second[reply] = by_first | answered & ~held, by_second | answered & held
            unanswered ^= answered
            anchored = by_first & ~held | by_second & held
            reply, by_first, by_second = after, after_first, after_second
        ahead = unanswered if cell == last else unanswered & fresh
        owing ^= ahead
        owed = owed & ~ahead | ~held & ahead


@kernel(inner=True)
def won_by_majority(y_grid: UInt16Table, side: int, lanes: Int64Table) -> int:
    """The first colour's lanes on a full board of Y.

    Replacing every three touching cells by their majority gives a smaller board with the same winner.
    """
    rows, width = y_grid.shape
    for row in range(rows):
        for column in range(width):
            at = np.uint64(row * width + column)
            lanes[WORK, at] = lanes[WORK + 1, at] = lanes[0, y_grid[row, column]]
    for smaller in range(side - 1, 0, -1):
        source, target = lanes[WORK + (smaller & 1)], lanes[WORK + (~smaller & 1)]
        # Whole rows are reduced, even where they leave the triangle: one flat loop runs on vectors.
        for place in range(min(smaller, rows - 1) * width):
            here, right, below = source[place], source[place + 1], source[np.uint64(place + width)]
            target[place] = here & right | below & (here | right)
    won: int = lanes[WORK, 0]
    return won


@kernel(inner=True)
def won_by_flood(board: UInt16Table, size: int, lanes: Int64Table) -> int:
    """The first colour's lanes on a full board whose zones come in opposite pairs."""
    won = 0
    for source in range(size, len(board) - 1, 2):
        if not lanes[0, source]:
            break
        for place in range(len(board)):
            lanes[WORK, place] = -(place == source)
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
