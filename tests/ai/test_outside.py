import shlex
import subprocess
import sys
import time
from random import Random

import pytest

from ai.core.slices import finish
from ai.outside import engine as outside
from ai.outside.names import Outside, OutsideError, player_for
from ai.outside.retelling import retold
from games.catalog import create
from games.timeline import Timeline
from tests.support.patience import PATIENCE
from tests.support.scripted_engine import command, still_running
from tui.cli import main

HEX = Timeline.of(create("hex", size=3), ["a2"])


def gone(log):
    deadline = time.monotonic() + PATIENCE
    while still_running(log) and time.monotonic() < deadline:
        time.sleep(0.02)
    return not still_running(log)


@pytest.mark.parametrize(
    ("deed", "message"),
    [
        ("hang", "did not answer 'genmove white'"),
        ("die", "stopped running"),
        ("flood", "flooded its output"),
        ("a2", "played 'a2', which is illegal"),
        ("\x1b[2J", r"played '\?\[2j'"),
    ],
)
def test_a_failure_is_named_leaves_no_process_and_can_be_tried_again(deed, message, tmp_path, monkeypatch):
    log = tmp_path / "log"
    engine = outside.OutsideEngine(Outside("x", command(log, "b2", deed, "c1")))
    assert finish(engine.decide(HEX, 0)).move == "b2"
    with monkeypatch.context() as patched, pytest.raises(OutsideError, match=message):
        if deed == "hang":
            finish(engine._tell(retold(HEX), may_swap=False))
            patched.setattr(outside, "PATIENCE_SECONDS", 0.2)
        finish(engine.decide(HEX, 0))
    assert gone(log)
    if deed != "hang":
        assert finish(engine.decide(HEX, 0)).move == "c1"
    engine.close()
    assert gone(log)


def test_an_engine_does_not_outlive_a_match_that_is_killed(tmp_path):
    log = tmp_path / "log"
    words = ["match", "hex", "--first", f"gtp:{command(log, 'hang')}", "--second", "random"]
    with subprocess.Popen([sys.executable, "-c", "import tui.cli; tui.cli.main()", *words]) as match:
        while not (log.exists() and "genmove" in log.read_text()):
            assert match.poll() is None
            time.sleep(0.02)
        match.kill()
    assert gone(log)


def test_no_shell_runs_the_command(tmp_path):
    engine = outside.OutsideEngine(Outside("x", f"true; touch {tmp_path}/ran"))
    with pytest.raises(OutsideError, match="there is no program 'true;'"):
        finish(engine.decide(HEX, 0))
    assert not (tmp_path / "ran").exists()


def test_names():
    engines = {"mohex": "/a/mohex"}
    assert player_for("gtp:mohex", engines).command == "/a/mohex"
    assert player_for("gtp:/a/mohex", engines) == "gtp:mohex"
    assert player_for("gtp:'/b c/mohex' --quiet", engines) == "gtp:mohex-2"


@pytest.mark.parametrize("key", ["hex", "y", "havannah"])
def test_a_swapped_game_is_told_as_plain_turns_with_the_same_winner(key):
    game, rng = create(key, size=4, swap=True), Random(1)
    timeline = Timeline.of(game, ["b1", "swap"])
    while timeline.winner is None:
        timeline = timeline.play(game.random_move(timeline.position, rng))
    seen = retold(timeline)
    told = Timeline.of(create(key, size=4), [cell for _, cell in seen.stones])
    assert [side for side, _ in seen.stones] == [told.mover(it) for it in range(told.ply)]
    assert told.winner.side is timeline.winner.side.other


def test_a_match_against_our_own_gtp_with_swaps(capsys, tmp_path):
    ours = shlex.join([sys.executable, "-c", "import tui.cli; tui.cli.main()", "gtp", "--time", "0.2"])
    flags = f"match hex --size 3 --swap --moves b2 --games 1 --first random --csv {tmp_path}/m.csv"
    assert main([*flags.split(), "--second", f"gtp:{ours}"]) == 0
    assert "gtp:python" in capsys.readouterr().out
    assert (tmp_path / "m.csv").read_text().splitlines()[1].split(",")[-1].startswith("b2 ")


def test_a_match_counts_a_resignation_and_keeps_its_games_after_a_failure(capsys, tmp_path):
    who = f"gtp:{command(tmp_path / 'log', 'resign', 'die')}"
    assert main(["match", "hex", "--first", who, "--second", "random", "--json"]) == 2
    out, err = capsys.readouterr()
    assert '"games": 1, "first": 0, "second": 1' in out and "stopped running" in err
