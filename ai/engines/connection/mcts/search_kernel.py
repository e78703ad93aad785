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
    Scratch,
    Workspace,
)
from ai.engines.connection.mcts.node_kernel import attention, refute_outside, select, settle
from ai.engines.connection.mcts.playouts_kernel import play_out, spread, won_by_flood, won_by_majority
from ai.engines.connection.mcts.rave_kernel import count_lanes, find_biases, share_result, start_block
from ai.engines.connection.mcts.ring_playouts_kernel import ring_playout
from ai.engines.connection.mcts.tuning import Tuning
from ai.native.arrays import Int8s, Int32Table, Int64s, UInt64s
from ai.native.compiled import inlined, kernel, publish
from ai.native.rng_kernel import roll

_HALF_THE_LANES = (1 << LANES // 2) - 1
_ALL_LANES = -1
_MID_MOVE = 1 << PLACE | 1 << PROMOTE | 1 << PROMOTE_SECOND
"""A bit for each kind of pick after which, in Nex, the same player picks again."""
_ALL_PROVED = -1
"""In place of a depth, when no move is left to search."""


@kernel(inner=True)
def _demote_any(cells: Int8s, size: int, colour: int, rng: UInt64s) -> None:
    """Make one of the colour's stones neutral, chosen at random, to finish a move of Nex."""
    chosen = seen = 0
    for cell in range(size):
        if cells[cell] == colour:
            seen += 1
            if roll(rng, seen) == 0:
                chosen = cell
    cells[chosen] = NEUTRAL


@inlined
def _list_actions(
    geometry: Geometry,
    own: Workspace,
    colour: int,
    last: int,
    before_last: int,
    nodes: Int32Table,
    carriers: Int64s,
    first: int,
) -> int:
    """Write a child for each action in the position of `own.cells`, and return the row after the last."""
    board = geometry.places
    scratch = own.scratch[0]
    if geometry.rules == NEUTRALS:
        size = len(geometry.circuits)
        return list_picks(
            board, geometry.goals, own.cells, scratch, size, colour, last, before_last, nodes, first
        )
    rings = geometry.rules == RINGS
    return list_stones(board, geometry.goals, own.cells, scratch, colour, rings, nodes, carriers, first)


@inlined
def _descend(
    geometry: Geometry,
    tuning: Tuning,
    root: Root,
    own: Workspace,
    leads: bool,
    nodes: Int32Table,
    carriers: Int64s,
    used: int,
) -> tuple[int, int, int, int]:
    """Walk from the root to a leaf, and give children to each node on the way that is ripe for them.

    The actions are played on `own.cells`, and the way is noted in the scratch's `path`. Returns the leaf's
    depth, the colour to move there, the cell of the latest stone (or -1), and the rows now in use.
    """
    cells = own.cells
    scratch = own.scratch[0]
    size = len(geometry.circuits)
    node = depth = 0
    colour = root.mover
    last = before_last = NO_ACTION
    last_stone = -1
    scratch.path[0] = 0
    scratch.path_colour[0] = 1 - colour
    while True:
        if not nodes[node, CHILDREN]:
            is_ripe = node == 0 or nodes[node, VISITS] >= tuning.ripe_visits
            has_room = used + size < len(nodes) and depth + 1 < len(scratch.path)
            if not (leads and is_ripe and has_room):
                break
            end = _list_actions(geometry, own, colour, last, before_last, nodes, carriers, used + 1)
            if end == used + 1:
                nodes[node, PROOF] = DRAWN
                break
            find_biases(geometry.places, geometry.circuits, tuning, cells, scratch, colour, last_stone)
            start_block(nodes, used, end, scratch, tuning.prior_games * LANES)
            publish()
            nodes[node, CHILDREN] = used
            used = end
            if node > 0 and settle(nodes, carriers, node, scratch.path_colour[depth] == colour):
                break
        node = select(nodes, node, tuning, root.fair and node == 0)
        if node < 0:
            return _ALL_PROVED, colour, last_stone, used
        depth += 1
        scratch.path[depth] = node
        scratch.path_colour[depth] = colour
        before_last = last
        last = nodes[node, ACTION]
        kind = last >> CELL_BITS
        if GIVING_UP >> kind & 1:
            cells[last & CELL_MASK] = NEUTRAL
        else:
            last_stone = last & CELL_MASK
            cells[last_stone] = colour
        if geometry.rules != NEUTRALS or not _MID_MOVE >> kind & 1:
            colour = 1 - colour
    return depth, colour, last_stone, used


@kernel(inner=True)
def _lanes_for(result: int) -> int:
    """Return the lanes that the first colour wins, when every lane has this one result for it."""
    if result == DRAWN:
        return _HALF_THE_LANES
    return _ALL_LANES if result == WON else 0


@inlined
def _play_from_leaf(
    geometry: Geometry,
    tuning: Tuning,
    own: Workspace,
    nodes: Int32Table,
    depth: int,
    colour: int,
    last_stone: int,
) -> int:
    """Finish the game in every lane of `own.lanes`, and return the lanes that the first colour wins."""
    cells = own.cells
    scratch = own.scratch[0]
    size = len(geometry.circuits)
    leaf = scratch.path[depth]
    if depth > 0 and nodes[leaf, PROOF] != OPEN:
        spread(cells, own.lanes)
        proof = nodes[leaf, PROOF]
        return _lanes_for(proof if scratch.path_colour[depth] == 0 else WON - proof)
    if geometry.rules == RINGS:
        result = ring_playout(geometry.places, geometry.goals, cells, scratch, colour, own.rng)
        spread(cells, own.lanes)
        return _lanes_for(result)
    if depth > 0 and nodes[leaf, ACTION] >> CELL_BITS == PROMOTE_SECOND:
        _demote_any(cells, size, colour, own.rng)
    spread(cells, own.lanes)
    play_out(geometry.circuits, cells, own.lanes, own.order, last_stone, tuning.one_game, own.rng)
    if geometry.y_side:
        return won_by_majority(geometry.y_grid, geometry.y_side, own.lanes)
    return won_by_flood(geometry.places, size, own.lanes)


@inlined
def _pass_points_up(nodes: Int32Table, scratch: Scratch, depth: int, points: int, tuning: Tuning) -> None:
    """Count a visit at each node of the path. `points` are the games that the first colour won."""
    for level in range(depth, 0, -1):
        node = scratch.path[level]
        parent = scratch.path[level - 1]
        colour = scratch.path_colour[level]
        nodes[node, VISITS] += 1
        nodes[node, POINTS] += points if colour == 0 else LANES - points
        weight = attention(nodes[parent, VISITS], tuning)
        if weight:
            share_result(nodes, nodes[parent, CHILDREN], scratch, colour, weight)
    nodes[0, VISITS] += 1


@inlined
def _pass_proof_up(nodes: Int32Table, carriers: Int64s, scratch: Scratch, depth: int, rules: int) -> None:
    """From a proved leaf, prove each node above it for as long as its children settle it."""
    for level in range(depth, 0, -1):
        node = scratch.path[level]
        parent = scratch.path[level - 1]
        # Carriers need a game in which connecting is all that counts: no race, and no neutrals.
        if rules == FILLING and nodes[node, PROOF] == LOST:
            refute_outside(nodes, carriers, parent, carriers[node])
        same_player = scratch.path_colour[level - 1] == scratch.path_colour[level]
        if parent == 0 or not settle(nodes, carriers, parent, same_player):
            return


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
    """Run `wanted` simulations, and return the rows in use and how many were run.

    They are fewer once every move of the root is proved.

    Threads share the tree without a lock. Only the one that leads adds nodes and writes proofs. The others
    add to the counts, where an update lost in a race harms nothing.
    """
    scratch = own.scratch[0]
    for done in range(wanted):
        for place in range(len(root.cells)):
            own.cells[place] = root.cells[place]
        depth, colour, last_stone, used = _descend(geometry, tuning, root, own, leads, nodes, carriers, used)
        if depth == _ALL_PROVED:
            return used, done
        won = _play_from_leaf(geometry, tuning, own, nodes, depth, colour, last_stone)
        points = count_lanes(own.lanes, len(geometry.circuits), won, scratch)
        _pass_points_up(nodes, scratch, depth, points, tuning)
        if leads and depth > 0 and nodes[scratch.path[depth], PROOF] != OPEN:
            _pass_proof_up(nodes, carriers, scratch, depth, geometry.rules)
    return used, wanted
