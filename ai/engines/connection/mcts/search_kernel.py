"""The loop of the search: descend, expand, play out, and carry the result back."""

from ai.engines.connection.mcts.expand_kernel import list_picks, list_stones
from ai.engines.connection.mcts.layout import (
    ACTION,
    CELL_BITS,
    CELL_MASK,
    CHILDREN,
    DRAWN,
    FILLING,
    GIVING_UP,
    LANES,
    LOST,
    NEUTRAL,
    NEUTRALS,
    NO_ACTION,
    OPEN,
    PLACE,
    POINTS,
    PROMOTE,
    PROMOTE_SECOND,
    PROOF,
    RINGS,
    VISITS,
    WON,
    Geometry,
    Root,
    Workspace,
)
from ai.engines.connection.mcts.node_kernel import attention, refute_outside, select, settle
from ai.engines.connection.mcts.playouts_kernel import play_out, spread, won_by_flood, won_by_majority
from ai.engines.connection.mcts.rave_kernel import count_lanes, find_biases, share_result, start_block
from ai.engines.connection.mcts.ring_playouts_kernel import ring_playout
from ai.engines.connection.mcts.tuning import Tuning
from ai.native.arrays import Int8s, Int32Table, Int64s, UInt64s
from ai.native.compiled import kernel, publish
from ai.native.rng_kernel import roll

_HALF_THE_LANES = (1 << LANES // 2) - 1
_MID_MOVE = 1 << PLACE | 1 << PROMOTE | 1 << PROMOTE_SECOND


@kernel(inner=True)
def _demote_any(cells: Int8s, size: int, colour: int, rng: UInt64s) -> None:
    chosen = seen = 0
    for cell in range(size):
        if cells[cell] == colour:
            seen += 1
            if roll(rng, seen) == 0:
                chosen = cell
    cells[chosen] = NEUTRAL


@kernel()
def simulate(
    geometry: Geometry,
    tuning: Tuning,
    root: Root,
    own: Workspace,
    leads: bool,
    nodes: Int32Table,
    carriers: Int64s,
    used: int,
    wanted: int,
) -> tuple[int, int]:
    """Returns the rows in use and the simulations done, which are too few once every root move is proved.

    Threads share the tree without a lock. Only the one that leads adds nodes and writes proofs. The others
    add to the counts, where an update lost in a race harms nothing.
    """
    rules, board, circuits, y_grid, y_side, goals = geometry
    (start, mover, fair), (cells, scratches, lanes, order, rng) = root, own
    size, scratch = len(circuits), scratches[0]
    path, colours = scratch.path, scratch.path_colour
    for done in range(wanted):
        for place in range(len(start)):
            cells[place] = start[place]
        node = depth = 0
        colour, last, before_last, last_stone = mover, NO_ACTION, NO_ACTION, -1
        path[0], colours[0] = 0, 1 - mover
        while True:
            if not nodes[node, CHILDREN]:
                ripe = node == 0 or nodes[node, VISITS] >= tuning.ripe_visits
                if not (leads and ripe) or used + size >= len(nodes) or depth + 1 == len(path):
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
                find_biases(board, circuits, tuning, cells, scratch, colour, last_stone)
                start_block(nodes, used, end, scratch, tuning.prior_games * LANES)
                publish()
                nodes[node, CHILDREN], used = used, end
                if node and settle(nodes, carriers, node, colours[depth] == colour):
                    break
            node = select(nodes, node, tuning, fair and node == 0)
            if node < 0:
                return used, done
            depth += 1
            path[depth], colours[depth] = node, colour
            last, before_last = nodes[node, ACTION], last
            kind = last >> CELL_BITS
            if GIVING_UP >> kind & 1:
                cells[last & CELL_MASK] = NEUTRAL
            else:
                last_stone = last & CELL_MASK
                cells[last_stone] = colour
            if rules != NEUTRALS or not _MID_MOVE >> kind & 1:
                colour = 1 - colour

        proved = node > 0 and nodes[node, PROOF] != OPEN
        if proved or rules == RINGS:
            if proved:
                result = WON - nodes[node, PROOF] if colours[depth] else nodes[node, PROOF]
            else:
                result = ring_playout(board, goals, cells, scratch, colour, rng)
            spread(cells, lanes)
            won = _HALF_THE_LANES if result == DRAWN else -(result == WON)
        else:
            if last >> CELL_BITS == PROMOTE_SECOND:
                _demote_any(cells, size, colour, rng)
            spread(cells, lanes)
            play_out(circuits, cells, lanes, order, last_stone, tuning.one_game, rng)
            won = won_by_majority(y_grid, y_side, lanes) if y_side else won_by_flood(board, size, lanes)
        points = count_lanes(lanes, size, won, scratch)

        for level in range(depth, 0, -1):
            node, parent, colour = path[level], path[level - 1], colours[level]
            nodes[node, VISITS] += 1
            nodes[node, POINTS] += LANES - points if colour else points
            weight = attention(nodes[parent, VISITS], tuning)
            if weight:
                share_result(nodes, nodes[parent, CHILDREN], scratch, colour, weight)
            if proved and leads:
                # Carriers need a game in which connecting is all that counts: no race, and no neutrals.
                if rules == FILLING and nodes[node, PROOF] == LOST:
                    refute_outside(nodes, carriers, parent, carriers[node])
                proved = parent > 0 and settle(nodes, carriers, parent, colours[level - 1] == colour)
        nodes[0, VISITS] += 1
    return used, wanted
