import json
import shlex
from functools import cache

import pytest

from ai.analysis import Analysis, Stage
from ai.core.analyser import Analyser
from ai.core.question import Limits, Question, Want
from ai.study.solve import Solving
from games.catalog import create
from games.timeline import Timeline
from tests.ai.oracle import Oracle
from tui.cli import main


@pytest.fixture
def solve(capsys):
    def run(arguments, status=0):
        assert main(["solve", "--memory", "1", "--seed", "1", "--json", *shlex.split(arguments)]) == status
        return json.loads(capsys.readouterr().out)

    return run


def assert_true_of_every_move(answer, game):
    oracle, start = Oracle(game), game.start()
    assert answer["outcome"] == oracle.outcome(start)
    verdicts = {entry["move"]: entry["outcome"] for entry in answer["moves"]}
    assert verdicts == {move: oracle.outcome(game.play(start, move)).opposite for move in game.moves(start)}


@pytest.mark.parametrize(
    ("key", "size"),
    [("nim", ""), ("tactix", "3"), ("clobber", "3x3"), ("hex", "3"), ("y", "3"), ("nex", "2")],
)
def test_every_move_agrees_with_brute_force(solve, key, size):
    answer = solve(f"{key} --every-move" + (f" --size {size}" if size else ""))
    assert_true_of_every_move(answer, create(key, size=size) if size else create(key))


@pytest.mark.parametrize("misere", [True, False])
@pytest.mark.parametrize("board", ["o", "oo/o.", "ooo/ooo", "oooo/o.oo/oooo"])
def test_safe_positions_are_counted(solve, board, misere):
    game = create("tactix", board=board, misere=misere)
    full = game.start().counters

    @cache
    def safe(counters):
        left = (counters ^ take for take in game.takes.values() if not take & ~counters)
        return not any(map(safe, left)) if counters else not misere

    subsets = [counters for counters in range(full + 1) if not counters & ~full]
    answer = solve(f"tactix --board {board} {'--misere' if misere else '--no-misere'}")
    assert (answer["positions"], answer["safe_positions"]) == (len(subsets), sum(map(safe, subsets)))


def test_twin_groups_too_large_for_one_table_cancel(solve):
    twin = "oooooo/oooooo/oooooo"
    answer = solve(f"tactix --no-misere --board {twin}/....../{twin}")
    assert (answer["outcome"], answer["safe_positions"]) == ("loss", None)


def test_too_little_memory_is_refused(capsys, monkeypatch):
    monkeypatch.setattr("tui.commands.solve.free_bytes", lambda: 3 << 30)
    assert main(["solve", "tactix", "--size", "6"]) == 2
    assert "needs 8.4 GiB of memory, and 3.0 GiB is free. That is enough for 34" in capsys.readouterr().err


def test_memory_that_was_promised_but_is_not_there_is_refused(capsys, monkeypatch):
    monkeypatch.setattr("tui.commands.solve.free_bytes", lambda: None)
    assert main(["solve", "tactix", "--size", "8"]) == 2
    assert "refused the memory" in capsys.readouterr().err


def test_ctrl_c_prints_what_is_known_and_claims_no_proof(solve, monkeypatch):
    run = Solving.run

    def interrupted(solving):
        for progress in run(solving):
            if progress.examined:
                raise KeyboardInterrupt
            yield progress

    monkeypatch.setattr(Solving, "run", interrupted)
    answer = solve("tactix --size 6x5", status=130)
    assert (answer["outcome"], answer["safe_positions"], answer["interrupted"]) == (None, None, True)
    assert len(answer["moves"]) == 165
    assert not any(entry["outcome"] for entry in answer["moves"])


def test_running_out_of_time_is_a_failure(capsys):
    assert main(["solve", "havannah", "--time", "0.05", "--memory", "1"]) == 1
    printed = capsys.readouterr().out
    assert "Not proved" in printed
    assert "Solved" not in printed


def test_the_plain_solver_takes_over_from_an_analyser_that_gives_up(solve, monkeypatch):
    class Quitter(Analyser):
        def work(self):
            yield

        def report(self):
            return Analysis()

    monkeypatch.setattr("ai.study.solve.analyser_of", lambda game: Quitter)
    assert_true_of_every_move(solve("hex --size 2 --every-move"), create("hex", size=2))


def test_progress_goes_on_while_kernels_compile(monkeypatch):
    monkeypatch.setattr("ai.core.analyser.wait_for_kernels", lambda module, cache: [None] * 3)
    solving = Solving(Question(Timeline.of(create("tactix", size="2")), Want.PROOF, Limits(60)), None)
    assert [progress.stage for progress in solving.run()].count(Stage.PREPARING) == 3


def test_a_finished_game_has_a_winner_and_no_outcome(solve):
    answer = solve("tactix --board o --moves a1")
    assert (answer["winner"], answer["outcome"], answer["moves"]) == ("second", None, [])
