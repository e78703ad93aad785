import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from ai.analyse import SearchCache, Want
from ai.engines.connection.network import search
from ai.engines.connection.network.board import NetworkBoard
from ai.engines.connection.network.forward_kernel import forward
from ai.engines.connection.network.layout import BLOCK, FIRST_SPECIAL, ONE, PLANES, UNDECIDED, USED
from ai.engines.connection.network.search_kernel import fill_planes
from ai.engines.connection.network.tree import NetworkTree
from ai.engines.connection.network.weights import DamagedWeightsError, packed, read_parameters
from ai.figures import HeatMap
from ai.players import choose
from ai.training import self_play
from ai.training.replay import Replay
from games.bitsets import bits
from games.catalog import create
from games.timeline import Timeline
from tests.ai.oracle import ask, random_game

ROOT = Path(__file__).parents[4]
LEARNED = [("hex", 7), ("hex", "9x5"), ("y", 8), ("havannah", 4)]


def weights(key):
    return search.shipped_weights(search.SHIPPED, key)


def test_the_kernels_give_what_the_trainer_gives():
    with np.load(ROOT / "tests/data/network-sample.npz") as sample:
        names = [name.removesuffix(" planes") for name in sample if name.endswith("planes")]
        assert len(names) == 6
        for name in names:
            key, size, mover = name.split()
            board = NetworkBoard(create(key, size=size))
            scratch = board.scratch(1)
            scratch.planes[: board.size, :PLANES] = sample[f"{name} planes"]
            value = forward(weights(key), board.shape[int(mover)], board.size, scratch)
            assert scratch.logits == pytest.approx(sample[f"{name} outputs"][:-1], abs=0.08)
            assert value == pytest.approx(sample[f"{name} outputs"][-1], abs=0.02)


def test_a_processor_without_wide_vectors_gets_the_same_sums(tmp_path):
    (tmp_path / "sums.py").write_text(
        "import numpy as np\n"
        "from ai.native.arrays import Int16s, Int32s\n"
        "from ai.native.compiled import kernel\n"
        "from ai.native.vectors import multiply_add, put_rectified, sums_at\n"
        "@kernel()\n"
        "def step(start: Int32s, weights: Int16s, inputs: Int16s, out: Int16s) -> None:\n"
        "    put_rectified(out, 0, multiply_add(sums_at(start, 0), weights, 0, inputs, 0), 3, 0)\n"
        "w, out = np.arange(-32, 32, dtype='i2') * 99, np.zeros(32, 'i2')\n"
        "step(np.full(32, 7, 'i4'), w, np.array([300, -5], 'i2'), out)\n"
        "assert (out == np.clip(7 + w.reshape(32, 2) @ np.array([300, -5]) >> 3, 0, 32767)).all()\n"
    )
    generic = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": "", "PYTHONPATH": str(ROOT)}
    assert (
        subprocess.run(
            [sys.executable, "-c", "import sums"], cwd=tmp_path, env=os.environ | generic
        ).returncode
        == 0
    )


@pytest.mark.parametrize(("key", "size"), LEARNED)
def test_the_inputs_know_the_rules(key, size):
    game = create(key, size=size)
    board = NetworkBoard(game)
    scratch = board.scratch(1)
    for seed in range(20):
        *_, last = positions = random_game(game, seed).positions
        for position in positions[-6:-1] if game.rings_win else [last]:
            scratch.cells[:], mover = board.flat.cells(position), position.to_move
            settled = fill_planes(board.shape, int(mover), scratch)
            if not game.rings_win:
                assert settled == -1
                chain = list(bits(game.chain(last)))
                assert (scratch.planes[chain, FIRST_SPECIAL + 8] == 2 * ONE).all()
                continue
            own, theirs = (game.threats(position, side).bit_count() for side in (mover, mover.other))
            assert settled == (1 if own else {0: UNDECIDED, 1: BLOCK}.get(theirs, -1))


def test_self_play_gives_batches_of_legal_moves():
    replay, rng = Replay(create("hex", size=7)), np.random.default_rng(1)
    games = list(filter(None, (self_play.play(replay.board, weights("hex"), rng) for _ in range(5))))
    _, legal, policies, values = replay.batch(games, 32, rng)
    assert (policies * legal).sum(1) == pytest.approx(1, abs=0.01)
    assert (abs(values) <= 1).all()


@pytest.mark.parametrize("threads", [1, 2])
def test_a_small_tree_keeps_its_counts_through_pruning_and_moves(threads):
    from concurrent.futures import ThreadPoolExecutor

    game = create("hex", size=9)
    board, timeline = NetworkBoard(game), Timeline.of(game)
    tree = NetworkTree(board, weights("hex"), 3000)
    tree.seed(1, threads)
    with ThreadPoolExecutor(1) as pool:
        for _ in range(4):
            tree.root_at(board.flat.cells(timeline.position), int(timeline.to_move))
            kept = tree.children["visits"].sum()
            assert bool(kept) == bool(timeline.ply)
            done = sum(tree.search(0.005, 100, pool) for _ in range(10))
            edges = tree.edges[1 : tree.tree.shared[USED]]
            assert tree.children["visits"].sum() == kept + done
            assert (abs(edges["total"]) <= edges["visits"] + 0.01).all()
            best = tree.children["cell"][tree.children["visits"].argmax()]
            timeline = timeline.play(game.graph.names[best])


@pytest.mark.parametrize(
    "harm", [lambda data: data[:-1], lambda data: data[:999] + b"?!" + data[1001:], lambda data: b""]
)
def test_damaged_weights_are_reported_and_the_older_search_plays(harm, tmp_path, monkeypatch):
    (tmp_path / "hex.weights").write_bytes(harm((search.SHIPPED / "hex.weights").read_bytes()))
    with pytest.raises(DamagedWeightsError):
        read_parameters(tmp_path / "hex.weights")
    monkeypatch.setattr(search, "SHIPPED", tmp_path)
    analysis = ask(Timeline.of(create("hex")), Want.GLANCE, simulations=200)
    assert analysis.reasons[0].kind == "damaged-network"
    assert analysis.best and 0 < analysis.chance < 1


@pytest.mark.parametrize("key", ["hex", "y", "havannah"])
def test_shipped_weights_are_small_and_are_what_the_trainer_writes(key):
    path = search.SHIPPED / f"{key}.weights"
    assert packed(read_parameters(path)) == path.read_bytes()
    assert path.stat().st_size < 2_000_000


def test_a_lead_that_only_the_network_sees_is_never_a_proof():
    moves = ["f6", "a1", "f4", "k11", "f8", "a2", "e10", "k10", "g2", "a3"]
    analysis = ask(Timeline.of(create("hex"), moves), Want.ESTIMATE, simulations=3000)
    assert analysis.outcome is None
    assert 0.75 < analysis.chance < 1


def test_a_hint_has_a_line_and_a_heat_map():
    timeline = Timeline.of(create("hex"), ["f6"])
    analysis = ask(timeline, Want.ESTIMATE, simulations=15_000)
    [heat] = analysis.figures
    assert isinstance(heat, HeatMap) and heat.heats[0] == (analysis.best, 1)
    assert analysis.line[0] == analysis.best and len(analysis.line) > 2
    assert Timeline.of(timeline.game, ["f6", *analysis.line]).winner is None
    assert all(rating.chance for rating in analysis.ratings)


@pytest.mark.parametrize("level", ["easy", "medium", "hard", "best"])
def test_every_level_opens_and_swaps_soundly(level):
    def move(timeline, seed):
        # Each search ends by its count of simulations, long before its time is up.
        if level == "best":
            # That player's own search, without the solver, which only a proof or the clock would stop.
            return ask(timeline, Want.CASUAL_MOVE, simulations=10_000, seed=seed).best
        return choose(level, timeline, seconds=60, seed=seed).move

    start = Timeline.of(create("hex", size=7, swap=True))
    for seed in range(3):
        assert move(start.play("d4"), seed) == "swap"
        assert move(start.play("a1"), seed) != "swap"
        assert move(start, seed) not in ("d4", "c4", "e4", "a1", "g7")
        assert not set(move(Timeline.of(create("hex", size=9)), seed)) & set("ai19")


def test_while_the_network_compiles_an_impatient_job_plays_without_it(monkeypatch):
    monkeypatch.setattr(
        "ai.engines.connection.network.analyser.wait_for_kernels", lambda *_: iter([None] * 3)
    )
    monkeypatch.setattr("ai.native.compiled.compiling.is_set", lambda: True)
    lines = [
        ask(Timeline.of(create("hex")), Want.ESTIMATE, SearchCache(patient=patient), simulations=500).line
        for patient in (True, False)
    ]
    assert lines[0] and not lines[1]
