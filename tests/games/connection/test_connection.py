"""The geometry and the special rules of the connection games."""

from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.bitsets import bits, mask_of
from games.catalog import create
from games.errors import BadOptionError, IllegalMoveError
from games.game import Result, Side
from games.timeline import Timeline
from games.views import Piece

NO_DRAWS = st.one_of(
    st.builds(
        lambda columns, rows: create("hex", size=f"{columns}x{rows}"), st.integers(2, 12), st.integers(2, 12)
    ),
    st.builds(lambda size: create("y", size=size), st.integers(2, 13)),
    st.builds(lambda size: create("pex", size=size), st.integers(2, 9)),
    st.builds(lambda size: create("atoll", size=size), st.sampled_from([7, 11, 15])),
)


def play(key, moves, **options):
    return Timeline.of(create(key, **options), moves.split())


def pieces(timeline):
    return timeline.game.view(timeline.position).pieces


@given(NO_DRAWS, st.integers())
def test_a_full_board_has_exactly_one_winner(game, seed):
    rng = Random(seed)
    for _ in range(20):
        first = rng.getrandbits(len(game.graph.names))
        assert game.wins(first, Side.FIRST) != game.wins(game.graph.full ^ first, Side.SECOND)


def test_move_sequences_on_hex_3x3():
    game, counts = create("hex", size=3), []
    level = {game.start(): 1}
    for _ in range(9):
        following = {}
        for position, ways in level.items():
            for move in game.moves(position):
                after = game.play(position, move)
                following[after] = following.get(after, 0) + ways
        level = following
        counts.append(sum(level.values()))
    assert counts == [9, 72, 504, 3024, 15120, 54720, 146880, 207360, 120960]


def test_the_standard_boards():
    pex = create("pex").graph
    assert sum(map(len, pex.neighbours)) == 2 * 337
    assert [zone.bit_count() for zone in pex.zones] == [12] * 4
    assert [len(create("atoll", size=size).graph.names) for size in (7, 11, 15, 19)] == [38, 104, 202, 332]
    assert [zone.bit_count() for zone in create("havannah").graph.zones] == [1] * 6 + [4] * 6


def test_pex_rectangles_touch_exactly_where_cells_do():
    tiling = create("pex").layout
    for (one, a), (other, b) in combinations(tiling.tiles.items(), 2):
        across = min(a.x + a.width, b.x + b.width) - max(a.x, b.x)
        down = min(a.y + a.height, b.y + b.height) - max(a.y, b.y)
        touching = min(across, down) == 0 < max(across, down)
        assert touching == (other in tiling.neighbours[one])


@pytest.mark.parametrize(
    ("key", "opening", "after"),
    [
        ("hex", "b5", {"e2": Piece.SECOND}),
        ("y", "b5", {"b5": Piece.SECOND}),
        ("havannah", "b5", {"b5": Piece.SECOND}),
        ("atoll", "b5", {"j5": Piece.SECOND}),
        ("pex", "b5y", {"b5y": Piece.FIRST}),
        ("nex", "b5,a3", {"e2": Piece.SECOND, "c1": Piece.NEUTRAL}),
    ],
)
def test_swap(key, opening, after):
    timeline = play(key, f"{opening} swap", swap=True)
    assert (pieces(timeline), timeline.to_move) == (after, Side.FIRST)
    with pytest.raises(IllegalMoveError, match="Only move 2"):
        timeline.play("swap")


def test_after_a_pex_swap_the_second_player_wins_with_the_first_colour():
    game = create("pex", size=2, swap=True)
    path = game.graph.named(game.needs(game.start(), Side.FIRST).path)
    spare = [name for name in game.graph.names if name not in path]
    timeline = Timeline.of(game, [path[0], "swap"])
    for idle, stone in zip(spare, path[1:], strict=False):
        timeline = timeline.play(idle).play(stone)
    assert timeline.winner is Result.SECOND


def surrounds_a_cell(graph, stones):
    """A ring by its definition: some cell is cut off from the border by the other stones."""
    border = sum(graph.zones)
    inner = (1 << cell for cell in bits(graph.full & ~border))
    return any(not graph.flood(cell, graph.full & ~stones | cell) & border for cell in inner)


def test_havannah_rings_agree_with_their_definition():
    game, rng, rings = create("havannah", size=5), Random(1), 0
    inner = list(bits(game.graph.full & ~sum(game.graph.zones)))
    for _ in range(300):
        stones = mask_of(rng.sample(inner, rng.randint(12, 26)))
        rings += game.wins(stones, Side.FIRST)
        assert game.wins(stones, Side.FIRST) == surrounds_a_cell(game.graph, stones)
    assert 50 < rings < 250


@pytest.mark.parametrize(
    ("moves", "shape", "stones"),
    [
        ("c3 d4 d3 a1 e4 a2 e5 b4 d5 g7 b2 f7 c4", "ring", 6),
        ("a1 d4 b1 e5 c1 f6 d1", "bridge", 4),
        ("a2 g7 b2 f7 b1 e7 c2 g6 d2 e5 e2", "fork", 6),
    ],
)
def test_havannah_names_and_shows_its_shapes(moves, shape, stones):
    timeline = play("havannah", moves, size=4)
    assert shape in timeline.game.ending(timeline.position)
    assert len(timeline.game.view(timeline.position).chain) == stones


@pytest.mark.parametrize(("key", "size"), [("hex", 4), ("y", 5), ("havannah", 3), ("pex", 3), ("atoll", 7)])
def test_needs_and_threats_agree_with_trying_every_stone(key, size):
    game, rng = create(key, size=size), Random(2)
    for _ in range(8):
        timeline = Timeline.of(game)
        while timeline.winner is None:
            position, colour = timeline.position, timeline.to_move
            own, empty = position.stones[colour], list(bits(game.empty(position)))
            winning = [cell for cell in empty if game.wins(own | 1 << cell, colour)]
            assert game.threats(position, colour) == mask_of(winning)
            if need := game.needs(position, colour):
                assert game.wins(need.path, colour)
                assert (need.path & ~own).bit_count() == need.stones
                if need.stones == 3 and key != "havannah":
                    assert not any(game.wins(own | mask_of(pair), colour) for pair in combinations(empty, 2))
            timeline = timeline.play(game.random_move(position, rng))


def test_nex_conversion_in_any_order_and_the_last_resorts():
    timeline = play("nex", "c3,b4 d2,c2 *C3,c2,b4", size=5)
    assert timeline.moves[-1] == "*c3,b4,c2"
    assert pieces(timeline) == {"c3": Piece.NEUTRAL, "b4": Piece.FIRST, "c2": Piece.FIRST, "d2": Piece.SECOND}
    for board, only in [("xxo/o.o/nxx", "b2"), ("xxo/ono/oxx", "*b2")]:
        game = create("nex", board=board)
        assert list(game.moves(game.start())) == [only]


@pytest.mark.parametrize(
    ("key", "options", "cause"),
    [
        ("hex", {"size": "5x4", "swap": True}, "square"),
        ("hex", {"size": 20}, "2 to 19"),
        ("atoll", {"size": 9}, "7, 11, 15, 19"),
        ("y", {"board": ".../.../..."}, "3, 2, 1"),
        ("hex", {"board": "x./..", "swap": True}, "usual start"),
    ],
)
def test_bad_options(key, options, cause):
    with pytest.raises(BadOptionError, match=cause):
        create(key, **options)
