"""The solver of the connection games, against brute force."""

from itertools import islice

import pytest

from ai.core.slices import finish
from ai.engines.connection.hsearch import proof_cache
from ai.engines.connection.hsearch.pairs import connection
from ai.engines.connection.hsearch.proof_cache import ProofCache
from ai.engines.connection.hsearch.prover import Prover
from games.bitsets import bits
from games.catalog import create
from games.timeline import Timeline
from tests.ai.engines.connection.brute import Brute, scattered

BOARDS = [("hex", "4"), ("hex", "6"), ("hex", "5x3"), ("y", "5"), ("y", "7"), ("pex", "3"), ("atoll", "7")]


def proved(game, position, rows=1 << 10, cache=None):
    prover = Prover(game, position, cache or ProofCache(game), rows)
    finish(prover.settle())
    return prover


@pytest.mark.parametrize(("key", "size"), BOARDS)
def test_proofs_moves_and_drawings_agree_with_brute_force(key, size):
    game = create(key, size=size)
    brute = Brute(game)
    for seed in range(12):
        position = scattered(game, 10, seed)
        prover = proved(game, position)
        finish(prover.rate_moves())
        winning = brute.winning_moves(position)
        assert (prover.wins, prover.losses) == (winning, game.empty(position) ^ winning), position
        brute.check_proof(position, prover.proof)
        finish(prover.tighten())
        brute.check_drawing(position, finish(connection(game.graph, position.stones, prover.proof)))


@pytest.mark.parametrize(("key", "size"), BOARDS)
def test_what_is_proved_in_narrow_corridors_is_true_of_the_whole_board(key, size, monkeypatch):
    monkeypatch.setattr(proof_cache, "CELLS", 7)
    game = create(key, size=size)
    brute, cache, proofs = Brute(game), ProofCache(game), 0
    for seed in range(8):
        position = scattered(game, 10, seed)
        prover = Prover(game, position, cache, 1 << 10)
        list(islice(prover.settle(), 80))
        if prover.proof:
            list(islice(prover.rate_moves(), 80))
            brute.check_proof(position, prover.proof)
            proofs += 1
        winning = brute.winning_moves(position)
        assert not prover.wins & ~winning and not prover.losses & winning, position
    assert proofs >= 3


def test_a_kept_solver_is_right_after_moves_and_after_undo():
    game = create("hex", size=5)
    brute, cache = Brute(game), ProofCache(game)
    for seed in range(6):
        start = scattered(game, 10, seed)
        later = [game.play(start, move) for move in islice(game.moves(start), 3)]
        for position in (later[0], start, *later):
            brute.check_proof(position, proved(game, position, cache=cache).proof)


@pytest.mark.parametrize("rows", [64, 1 << 14])
def test_every_opening_of_five_by_five_even_when_the_table_overflows(rows):
    game = create("hex", size=5)
    prover = proved(game, game.start(), rows)
    finish(prover.rate_moves())
    assert " ".join(game.graph.named(prover.wins)) == "e1 b2 c2 d2 e2 b3 c3 d3 a4 b4 c4 d4 a5"
    assert prover.losses == game.graph.full ^ prover.wins


def test_the_last_of_sixty_four_cells_is_used_like_any_other():
    rows = ["o.......x"] + ["........x"] * 7 + ["o" * 8 + "."]
    game = create("hex", board="/".join(rows))
    assert game.empty(game.start()).bit_count() == 64
    proof = proved(game, game.start()).proof
    assert proof.move == game.graph.index["i9"]
    assert list(bits(proof.carrier)) == [proof.move]


def drawing_of(game, moves):
    position = Timeline.of(game, moves.split()).position
    prover = proved(game, position)
    finish(prover.tighten())
    return finish(connection(game.graph, position.stones, prover.proof))


def test_a_chain_of_bridges_across_the_largest_board_is_drawn_in_pairs():
    blue = [f"{chr(ord('n') - step)}{2 + 2 * step}" for step in range(9)]
    red = [f"s{row}" for row in range(1, 9)]
    moves = " ".join(move for both in zip(blue, [*red, ""], strict=True) for move in both)
    figure = drawing_of(create("hex", size=19), moves)
    assert (figure.colour, figure.move, figure.room) == (0, None, ())
    assert set(figure.chain) == set(blue)
    assert len(figure.pairs) == 10


def test_the_third_row_template_is_drawn_in_pairs():
    game = create("hex", size=5)
    figure = drawing_of(game, "c3")
    assert (figure.chain, len(figure.pairs), figure.room) == (("c3",), 8, ())
    Brute(game).check_drawing(game.play(game.start(), "c3"), figure)
