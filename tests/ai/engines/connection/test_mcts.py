"""The kernels and the quick tactics against the plain rules."""

from concurrent.futures import ThreadPoolExecutor
from random import Random

import numpy as np
import pytest

from ai.core.slices import finish
from ai.engines.connection.mcts.actions import actions_of, move_of
from ai.engines.connection.mcts.board import FlatBoard
from ai.engines.connection.mcts.layout import (
    ACTION,
    BLOCK_SIZE,
    LANES,
    LOST,
    POINTS,
    PROOF,
    RAVE_POINTS,
    RAVE_VISITS,
    VISITS,
    WON,
)
from ai.engines.connection.mcts.tree import RaveTree
from ai.engines.connection.mcts.tuning import many_games, one_game
from ai.engines.connection.tactics import sound_move, winning_move
from games.bitsets import mask_of
from games.catalog import create
from games.connection.bridges import bridges_through
from games.game import Result, Side
from games.timeline import Timeline
from tests.ai.oracle import random_game, timeline_at

ONE_STONE = [
    create("hex", size="6x4"),
    create("y", size=7),
    create("havannah", size=4),
    create("havannah", size=6),
    create("pex", size=4),
    create("atoll", size=7),
]


def tree_of(game, rows, tuning=many_games):
    board = FlatBoard(game)
    return RaveTree(game, board, rows, tuning(board.size))


def wins(game, position, move):
    return game.play(position, move).result is Result.won_by(position.to_move)


@pytest.mark.parametrize("game", ONE_STONE, ids=repr)
def test_an_expansion_finds_the_wins_and_threats_of_the_rules(game):
    tree = tree_of(game, 1000)
    for seed in range(8):
        for position in random_game(game, seed).positions[-13:-1]:
            moves = list(game.moves(position))
            own = {move for move in moves if wins(game, position, move)}
            passed = position._replace(to_move=position.to_move.other)
            threats = {move for move in moves if wins(game, passed, move)}
            tree.root_at(timeline_at(game, position), seed)
            tree.search(0, 1)
            rows = {move_of(game, [row[ACTION]]): row for row in tree.children(0).tolist()}
            assert list(rows) == moves
            for move, row in rows.items():
                if not row[VISITS] and not any(it[VISITS] and it[PROOF] == LOST for it in rows.values()):
                    assert (row[PROOF] == WON) == (move in own)
                    assert (row[PROOF] == LOST) == (move not in own and bool(threats - {move}))
            assert winning_move(game, position) in (own or {None})


def simulate_once(game, position, seed, tuning=many_games):
    """The first colour's wins, and the stones of both colours in each lane."""
    tree = tree_of(game, 1000, tuning)
    tree.root_at(timeline_at(game, position), seed)
    tree.search(0, 1)
    (row,) = [row for row in tree.children(0).tolist() if row[VISITS]]
    words = tree.workspaces[0].lanes[:2, : len(game.graph.names)].tolist()
    lanes = [
        [mask_of(cell for cell, word in enumerate(held) if word >> lane & 1) for held in words]
        for lane in range(LANES)
    ]
    return LANES - row[POINTS] if position.to_move else row[POINTS], lanes


@pytest.mark.parametrize(
    ("key", "size"),
    [("hex", 11), ("hex", "7x4"), ("hex", "4x7"), ("y", 7), ("y", 8), ("pex", 4), ("atoll", 7), ("nex", 5)],
)
def test_every_lane_is_filled_and_scored_as_the_rules_score_it(key, size):
    game = create(key, size=size)
    for seed in range(6):
        position = random_game(game, seed).positions[seed % 3]
        points, lanes = simulate_once(game, position, seed)
        assert points == sum(game.wins(first, Side.FIRST) for first, _ in lanes)
        assert LANES - points == sum(game.wins(second, Side.SECOND) for _, second in lanes)
        assert len({first for first, _ in lanes}) > LANES // 2
        for first, second in lanes:
            assert first ^ second == game.graph.full
            assert not position.stones[0] & second and not position.stones[1] & first


def test_a_capped_search_plays_the_same_game_in_every_lane():
    game = create("hex", size=7)
    points, lanes = simulate_once(game, game.start(), 1, one_game)
    assert lanes == [lanes[0]] * LANES
    assert points == LANES * game.wins(lanes[0][0], Side.FIRST)


def test_a_playout_keeps_a_lone_bridge_more_often_than_chance_would():
    timeline = Timeline.of(create("hex", size=9), ["e4", "a1", "f5", "i9"])
    middle = mask_of(timeline.game.graph.index[name] for name in ("f4", "e5"))
    games = [lane for seed in range(8) for lane in simulate_once(timeline.game, timeline.position, seed)[1]]
    assert sum(bool(first & middle) for first, _ in games) > 0.85 * len(games)


def test_a_race_is_won_by_a_side_that_has_won_or_has_two_threats():
    game = create("havannah", size=5)
    for seed in range(60):
        position = random_game(game, seed).positions[seed % 8]
        points, lanes = simulate_once(game, position, seed, one_game)
        end = position._replace(stones=tuple(lanes[0]))
        if points == LANES // 2:
            assert not game.empty(end)
        else:
            winner = Side.FIRST if points else Side.SECOND
            assert game.wins(end.stones[winner], winner) or game.threats(end, winner).bit_count() > 1


def test_a_further_thread_adds_to_the_counts_and_to_nothing_else():
    game = create("hex", size=5)
    tree = tree_of(game, 100_000)
    tree.root_at(Timeline.of(game), 1, threads=2)
    tree.search(60, 2000)
    before = tree.nodes[: tree.used].copy()
    assert tree._simulate(tree.workspaces[1], 2000, leads=False) == (len(before), 2000)
    assert tree.children(0)[:, VISITS].sum() == 4000
    header = 1
    while header < len(before):
        block = slice(header + 1, header + 1 + before[header, BLOCK_SIZE])
        assert np.array_equal(tree.nodes[block, :VISITS], before[block, :VISITS])
        header = block.stop


def test_counts_are_halved_before_they_overflow(monkeypatch):
    monkeypatch.setattr("ai.engines.connection.mcts.tree._MOST_VISITS", 500)
    game = create("hex", size=7)
    tree = tree_of(game, 100_000)
    tree.root_at(Timeline.of(game), 1)
    assert tree.search(60, 5000) == 5000
    children = tree.children(0)
    assert 0 < tree.nodes[0, VISITS] <= 500
    assert np.all(children[:, POINTS] <= LANES * children[:, VISITS])
    assert np.all((children[:, RAVE_POINTS] > 0) & (children[:, RAVE_POINTS] <= children[:, RAVE_VISITS]))


def test_every_move_of_nex_is_a_series_of_actions():
    game = create("nex", size=3)
    for seed in range(10):
        for position in random_game(game, seed).positions:
            for move in game.moves(position):
                assert {move_of(game, actions) for actions in actions_of(game, move)} == {move}


@pytest.mark.parametrize(("size", "games"), [(2, 20), (3, 60), (4, 12)])
def test_the_tactics_of_nex_agree_with_trying_every_move(size, games):
    game = create("nex", size=size)

    def allows_win(position, move):
        after = game.play(position, move)
        return any(wins(game, after, reply) for reply in game.moves(after))

    for seed in range(games):
        for position in random_game(game, seed).positions[-5:-1]:
            moves = list(game.moves(position))
            winning = {move for move in moves if wins(game, position, move)}
            assert winning_move(game, position) in (winning or {None})
            if not winning:
                move = finish(sound_move(game, position, [Random(seed).choice(moves)]))
                if move is None:
                    assert all(allows_win(position, move) for move in moves)
                else:
                    assert move in moves
                    assert not allows_win(position, move)


def test_bridges_come_from_the_graph():
    graph = create("hex", size=5).graph
    assert len(bridges_through(graph)[graph.index["c3"]]) == 6
    to_edge = [bridge for bridge in bridges_through(graph)[graph.index["c1"]] if bridge.far_end >= 25]
    assert {(graph.names[it.stone], graph.names[it.reply]) for it in to_edge} == {("b2", "b1"), ("c2", "d1")}
    for key in ("pex", "atoll"):
        assert any(bridges_through(create(key).graph).values())


@pytest.mark.parametrize("key", ["hex", "havannah", "nex"])
def test_a_small_tree_searches_on_within_its_bounds(key):
    game = create(key, size=5)
    tree = tree_of(game, 2000)
    tree.root_at(Timeline.of(game), 1)
    assert tree.search(60, 10_000) == 10_000 == tree.children(0)[:, VISITS].sum()
    assert tree.used <= 2000


@pytest.mark.parametrize("threads", [1, 3])
def test_proofs_survive_the_pruning_of_a_small_tree(threads):
    game = create("hex", size=4)
    tree = tree_of(game, 3000)
    tree.root_at(Timeline.of(game), 1, threads)
    with ThreadPoolExecutor(threads) as pool:
        tree.search(60, pool=pool)
    proofs = {game.graph.names[row[ACTION]]: row[PROOF] for row in tree.children(0)}
    assert proofs == {name: WON if name in {"d1", "c2", "b3", "a4"} else LOST for name in game.graph.names}


@pytest.mark.parametrize("key", ["hex", "nex"])
def test_the_tree_is_kept_along_a_game_and_dropped_on_leaving_it(key):
    game = create(key, size=6)
    tree, timeline = tree_of(game, 200_000), Timeline.of(game)
    tree.root_at(timeline, 1)
    tree.search(60, 10_000)
    node, actions = 0, []
    for _ in range(2 if key == "nex" else 1):
        node = tree.first_child(node) + int(tree.children(node)[:, VISITS].argmax())
        actions.append(int(tree.nodes[node, ACTION]))
    below = tree.children(node)[:, VISITS].tolist()
    tree.root_at(timeline.play(move_of(game, actions)), 1)
    assert tree.children(0)[:, VISITS].tolist() == below != []
    tree.root_at(timeline, 1)
    assert tree.used == 1
