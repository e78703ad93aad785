"""The kernels and the quick tactics against the plain rules."""

from random import Random

import numpy as np
import pytest

from ai.connection.actions import actions_of, move_of
from ai.connection.board import Board
from ai.connection.board_kernel import connects
from ai.connection.bridges import bridges_through
from ai.connection.layout import ACTION, LOST, PROOF, SCRATCH_ROWS, VISITS, WON
from ai.connection.tactics import sound_move, winning_move
from ai.connection.tree import Tree
from games.catalog import create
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


def wins(game, position, move):
    return game.play(position, move).result is Result.won_by(position.to_move)


def finished(work):
    try:
        while True:
            next(work)
    except StopIteration as end:
        return end.value


@pytest.mark.parametrize("game", ONE_STONE, ids=repr)
def test_an_expansion_finds_the_wins_and_threats_of_the_rules(game):
    tree = Tree(game, Board(game), 1000)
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


@pytest.mark.parametrize(
    "game", [it for it in ONE_STONE if it.key != "havannah"] + [create("nex", size=5)], ids=repr
)
def test_a_connection_is_seen_when_the_rules_see_one(game):
    board = Board(game)
    scratch = np.zeros((SCRATCH_ROWS, 3 * len(board.places)), np.int32)
    for seed in range(20):
        for position in random_game(game, seed).positions:
            for side in Side:
                seen = connects(board.places, board.goals, board.cells(position), scratch, int(side))
                assert seen == (position.result is Result.won_by(side))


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
                move = finished(sound_move(game, position, [Random(seed).choice(moves)]))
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
    tree = Tree(game, Board(game), 2000)
    tree.root_at(Timeline.of(game), 1)
    assert tree.search(60, 10_000) == 10_000 == tree.children(0)[:, VISITS].sum()
    assert tree.used <= 2000


def test_proofs_survive_the_pruning_of_a_small_tree():
    game = create("hex", size=4)
    tree = Tree(game, Board(game), 3000)
    tree.root_at(Timeline.of(game), 1)
    tree.search(60, 1_000_000)
    proofs = {game.graph.names[row[ACTION]]: row[PROOF] for row in tree.children(0)}
    assert proofs == {name: WON if name in {"d1", "c2", "b3", "a4"} else LOST for name in game.graph.names}


@pytest.mark.parametrize("key", ["hex", "nex"])
def test_the_tree_is_kept_along_a_game_and_dropped_on_leaving_it(key):
    game = create(key, size=6)
    tree, timeline = Tree(game, Board(game), 200_000), Timeline.of(game)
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
