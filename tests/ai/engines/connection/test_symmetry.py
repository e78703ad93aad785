"""The symmetries of the connection games' boards."""

from random import Random

import pytest

from ai.engines.connection.symmetry import symmetries
from games.catalog import create
from games.timeline import Timeline


@pytest.mark.parametrize(("key", "size", "count"), [("hex", 5, 2), ("y", 6, 6), ("havannah", 4, 12)])
def test_how_many_there_are(key, size, count):
    graph = create(key, size=size).graph
    found = symmetries(graph)
    assert len(set(found)) == count
    assert found[0] == tuple(range(len(graph.names)))


@pytest.mark.parametrize(("key", "size"), [("hex", 5), ("y", 6), ("havannah", 4), ("pex", 5), ("atoll", 7)])
def test_the_image_of_a_game_ends_on_the_same_move_with_the_same_winner(key, size):
    game = create(key, size=size)
    graph = game.graph
    rng = Random(1)
    for symmetry in symmetries(graph) * 10:
        played = Timeline.of(game)
        while played.winner is None:
            played = played.play(game.random_move(played.position, rng))
        images = [graph.names[symmetry[graph.cell(move)]] for move in played.played]
        assert Timeline.of(game, images).winner is played.winner
