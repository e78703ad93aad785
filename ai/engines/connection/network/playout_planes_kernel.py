"""The inputs for Hex and Y: what 512 random games that answer bridges can tell."""

import numpy as np

from ai.engines.connection.mcts.layout import CIRCUIT, EMPTY, WALL
from ai.engines.connection.network.layout import (
    FIRST_SPECIAL,
    LEAD,
    LEAN,
    ONE,
    TAPS,
    UNDECIDED,
    NetworkScratch,
    Shape,
)
from ai.native.arrays import Int8s, Int64Table, UInt16s, UInt16Table, UInt64s
from ai.native.compiled import kernel
from ai.native.rng_kernel import roll, toss_coins
from ai.native.vectors import WORDS, count_lanes, lanes_at, lanes_of, put_lanes, without, xorshift

GAMES = 64 * WORDS
ROWS_A_PLACE = 5
"""A place's lanes for each colour, and then those in which it is joined to each of up to three zones."""
_REACH = 2


@kernel(inner=True)
def _fill(circuits: UInt16Table, cells: Int8s, lanes: Int64Table, order: UInt16s, rng: UInt64s) -> None:
    """Fill the board at random in every lane, answering intrusions into bridges.

    This is `mcts.playouts_kernel.play_out` on wider lanes, and the comments there explain it.
    """
    for word in range(WORDS):
        lanes[0, word] = toss_coins(rng) | 1
    coins = lanes_at(lanes, 0)
    count = 0
    for place in range(len(cells)):
        for colour in range(2):
            held = (cells[place] == colour) | (cells[place] == WALL)
            put_lanes(lanes, place * ROWS_A_PLACE + colour, lanes_of(-1 if held else 0))
        if cells[place] == EMPTY:
            slot = np.uint32(roll(rng, count + 1))
            order[count] = order[slot]
            order[slot] = place
            count += 1
    owing = owed = lanes_of(0)
    everywhere = lanes_of(-1)
    for turn in range(count):
        cell = order[turn]
        coins = xorshift(coins)
        first = lanes_at(lanes, cell * ROWS_A_PLACE)
        fresh = everywhere ^ (first | lanes_at(lanes, cell * ROWS_A_PLACE + 1))
        held = first | fresh & (without(coins, owing) | owed & owing)
        put_lanes(lanes, cell * ROWS_A_PLACE, held)
        put_lanes(lanes, cell * ROWS_A_PLACE + 1, everywhere ^ held)
        unanswered = everywhere
        before = circuits[cell, 0] * ROWS_A_PLACE
        reply = circuits[cell, 1] * ROWS_A_PLACE
        anchored = without(lanes_at(lanes, before), held) | lanes_at(lanes, before + 1) & held
        by_first = lanes_at(lanes, reply)
        by_second = lanes_at(lanes, reply + 1)
        for step in range(2, CIRCUIT):
            after = circuits[cell, step] * ROWS_A_PLACE
            after_first = lanes_at(lanes, after)
            after_second = lanes_at(lanes, after + 1)
            bridged = anchored & (without(after_first, held) | after_second & held)
            answered = without(bridged & unanswered, by_first | by_second)
            put_lanes(lanes, reply, by_first | without(answered, held))
            put_lanes(lanes, reply + 1, by_second | answered & held)
            unanswered = unanswered ^ answered
            anchored = without(by_first, held) | by_second & held
            reply = after
            by_first = after_first
            by_second = after_second
        ahead = unanswered & fresh
        owing = owing ^ ahead
        owed = without(owed, ahead) | without(ahead, held)


@kernel(inner=True)
def _flood(shape: Shape, size: int, lanes: Int64Table) -> None:
    """Find the games in which each cell is joined to each zone of whoever holds it."""
    taps = shape.taps
    nowhere = lanes_of(0)
    for cell in range(size):
        for zone in range(3):
            seeds = nowhere
            for colour in range(2):
                touches = lanes_of(-(shape.edges[cell, colour] >> zone & 1))
                seeds = seeds | touches & lanes_at(lanes, cell * ROWS_A_PLACE + colour)
            put_lanes(lanes, cell * ROWS_A_PLACE + _REACH + zone, seeds)
    # Long chains are rare, and a few games that are cut short do no harm.
    for _ in range(size):
        news = nowhere
        for step in range(2 * size):
            cell = min(step, 2 * size - 1 - step)
            at = cell * ROWS_A_PLACE
            held = lanes_at(lanes, at)
            was = (
                lanes_at(lanes, at + _REACH),
                lanes_at(lanes, at + _REACH + 1),
                lanes_at(lanes, at + _REACH + 2),
            )
            one, two, three = was
            for tap in range(1, TAPS):
                near = taps[cell, tap] * ROWS_A_PLACE
                unlike = held ^ lanes_at(lanes, near)
                one = one | without(lanes_at(lanes, near + _REACH), unlike)
                two = two | without(lanes_at(lanes, near + _REACH + 1), unlike)
                if shape.zones_needed == 3:
                    three = three | without(lanes_at(lanes, near + _REACH + 2), unlike)
            put_lanes(lanes, at + _REACH, one)
            put_lanes(lanes, at + _REACH + 1, two)
            put_lanes(lanes, at + _REACH + 2, three)
            if step >= size:
                news = news | one ^ was[0] | two ^ was[1] | three ^ was[2]
        if count_lanes(news) < GAMES // 8:
            return


@kernel(inner=True)
def playout_planes(shape: Shape, size: int, mover: int, scratch: NetworkScratch) -> float:
    """Fill in the inputs that come from random games.

    Returns 1 or -1 if every game has the same winner, and otherwise UNDECIDED.
    """
    lanes = scratch.lanes
    planes = scratch.planes
    _fill(shape.circuits, scratch.cells, lanes, scratch.order, scratch.rng)
    _flood(shape, size, lanes)
    won = lost = lanes_of(0)
    for cell in range(size):
        at = cell * ROWS_A_PLACE
        chain = (
            lanes_at(lanes, at + _REACH) & lanes_at(lanes, at + _REACH + 1) & lanes_at(lanes, at + _REACH + 2)
        )
        won = won | chain & lanes_at(lanes, at + mover)
        lost = lost | without(chain, lanes_at(lanes, at + mover))
    wins = count_lanes(won)
    losses = count_lanes(lost)
    rate = (wins + 0.5) / (wins + losses + 1)
    spread = 4 * ONE / (GAMES * np.sqrt(rate * (1 - rate) + 0.01))
    for cell in range(size):
        at = cell * ROWS_A_PLACE
        own = lanes_at(lanes, at + mover)
        chain = lanes_of(-1)
        planes[cell, LEAD] = (2 * rate - 1) * ONE
        planes[cell, LEAN] = (count_lanes(own & won) - count_lanes(own) * wins / GAMES) * spread
        planes[cell, FIRST_SPECIAL] = (2 * count_lanes(own) - GAMES) * ONE // GAMES
        # Two inputs for each zone, one a colour, and a last two for being joined to all the zones.
        for zone in range(4):
            joined = lanes_at(lanes, at + _REACH + zone) if zone < 3 else chain
            chain = chain & joined
            mine = count_lanes(joined & own)
            planes[cell, FIRST_SPECIAL + 1 + 2 * zone] = mine * 2 * ONE // GAMES
            planes[cell, FIRST_SPECIAL + 2 + 2 * zone] = (count_lanes(joined) - mine) * 2 * ONE // GAMES
    if wins and not losses:
        return 1.0
    if losses and not wins:
        return -1.0
    return UNDECIDED
