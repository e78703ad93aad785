"""However the app ends, the terminal is as it was and no process is left."""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import time

import pytest

from tui.storage.home import Home

termios = pytest.importorskip("termios")

from tests.support.processes import is_running  # noqa: E402
from tests.support.terminal import COMMAND, Terminal, modes_on  # noqa: E402

TWO_PEOPLE = ("--first", "human", "--second", "human")
THINKING = ("play", "sigma", "--heaps", "30,29,28,27", "--first", "tree", "--time", "600")
THINKING_IN_NUMBA = ("play", "tactix", "--size", "8", "--first", "best", "--time", "600")


def assert_restored(terminal):
    assert b"\x1b[?1049h" in terminal.output
    assert modes_on(terminal.output) == {7, 25}, "only wrapping and the cursor are on"
    assert termios.tcgetattr(terminal.slave) == terminal.modes_before
    assert b"Traceback" not in terminal.output


def thinking_engine(terminal):
    terminal.wait_for("thinking")
    terminal.wait_until(terminal.children)
    return terminal.children()[0]


@pytest.mark.parametrize("ending", ["q", "\x03", signal.SIGTERM, signal.SIGHUP, signal.SIGINT], ids=repr)
def test_every_way_out_restores_the_terminal(ending):
    with Terminal(*THINKING) as terminal:
        engine = thinking_engine(terminal)
        if isinstance(ending, str):
            terminal.send(ending)
        else:
            terminal.process.send_signal(ending)
        assert terminal.wait_for_exit() == (0 if isinstance(ending, str) else 128 + ending)
        assert_restored(terminal)
        assert not is_running(engine)


def test_bytes_that_are_not_utf8_are_ignored_and_so_is_an_offer_to_report_the_size():
    with Terminal(*THINKING_IN_NUMBA) as terminal:
        engine = thinking_engine(terminal)
        terminal.send(b"\xff\xfe\x1b[M \xc8\x90")
        terminal.settle()
        terminal.send("\x1b[?2048;2$y?")
        terminal.wait_for("How to play")
        assert not modes_on(terminal.output) & {1016, 2048}
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
        assert_restored(terminal)
        assert not is_running(engine)


@pytest.mark.parametrize(
    ("ending", "signals"),
    [(Terminal.hang_up, True), (Terminal.hang_up, False), (lambda terminal: terminal.process.kill(), True)],
    ids=["closed", "closed without a signal", "killed"],
)
def test_no_process_outlives_a_sudden_end(ending, signals):
    with Terminal(*THINKING, signals=signals) as terminal:
        engine = thinking_engine(terminal)
        ending(terminal)
        terminal.wait_until(lambda: terminal.process.poll() is not None and not is_running(engine))
        assert terminal.process.returncode != 0


def test_the_game_goes_on_when_the_engine_dies():
    with Terminal("play", "nim", "--second", "best") as terminal:
        terminal.wait_for("unsafe to leave (N)")
        os.kill(terminal.children()[0], signal.SIGKILL)
        terminal.send("/")
        terminal.wait_for("Type a move")
        terminal.send("c-5\r")
        terminal.wait_for("The computer took")
        assert "took 1 from b" in terminal.text


def test_the_menu_appears_without_the_search_or_its_libraries():
    heavy = {"numba", "numpy", "ai.analyse"}
    report = f"import sys; from tui.cli import main; main(); print('HEAVY', {heavy} & set(sys.modules))"
    with Terminal(command=[sys.executable, "-c", report]) as terminal:
        terminal.wait_for("Tac-Tix")
        terminal.send("q")
        terminal.wait_for_exit()
        assert b"HEAVY set()" in terminal.output


def test_ascii_mode_writes_nothing_else():
    with Terminal("play", "nim", "--ascii") as terminal:
        for key, text in [
            ("", "unsafe to leave (N)"),
            ("?", "How to play"),
            ("?", "unsafe to leave (N)"),
            ("m", "The moves of"),
        ]:
            terminal.send(key)
            terminal.wait_for(text)
        assert terminal.output.isascii()


def test_without_a_terminal_it_says_so():
    run = subprocess.run(COMMAND, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=60)
    assert run.returncode == 2
    assert "needs a terminal" in run.stderr


@pytest.mark.parametrize("delay", [0.02, 0.2])
def test_every_move_that_was_shown_survives_a_kill(home, delay):
    with Terminal("play", "nim", "--heaps", "255", *TWO_PEOPLE, "--hints", "off") as terminal:
        terminal.wait_for("to move")
        terminal.send(b"\x1b[D")
        terminal.wait_for("would take ")
        terminal.send(b"\x1b[B" * 20 + b"\x1b[C" * 20)
        terminal.settle()
        terminal.send(b"\r\x1b[D" * 12)
        terminal.wait_for(" from a.")
        deadline = time.monotonic() + delay
        terminal.wait_until(lambda: time.monotonic() > deadline)
        terminal.process.kill()
        terminal.wait_for_exit()
        shown = [int(left) for left in re.findall(r"\ba (\d+) ", terminal.text)]
    library = Home(home).library
    record, _ = library.load(library.to_continue().id)
    assert record.timeline.position.heaps[0] <= min(shown) < 255


def test_unchanged_text_is_not_sent_again_and_a_covered_menu_is_built_when_uncovered():
    with Terminal("play", "hex", "--first", "human", "--second", "human", "--hints", "off") as terminal:
        terminal.wait_for("Hints are hidden")
        terminal.settle()
        assert terminal.output.count(b"Rules") == 1
        terminal.send("\r")
        terminal.wait_for("would play f6.")
        terminal.send("\r")
        # The whole frames of the launch may come as late as the first move.
        terminal.wait_for("played f6.")
        terminal.send("\x1b[C")
        terminal.wait_for("would play g6.")
        terminal.settle()
        terminal.output = b""
        terminal.send("\r")
        terminal.wait_for("played g6.")
        terminal.settle()
        assert b"Hex 11x11" not in terminal.output
        assert len(terminal.output) < 1500
        terminal.send("\x1b")
        terminal.wait_for("Havannah")


@pytest.mark.skipif(not shutil.which("bash"), reason="needs a shell with job control")
def test_ctrl_z_restores_the_terminal_and_fg_repaints():
    # A launcher stands between the shell and the app, as uv does.
    launcher = shlex.join([sys.executable, "-c", "import sys, subprocess; subprocess.run(sys.argv[1:])"])
    shell = ["bash", "--norc", "--noediting", "-i"]
    with Terminal(command=shell, PS1="ready>", HISTFILE=os.devnull) as terminal:
        terminal.wait_for("ready>")
        terminal.send(f"{launcher} {shlex.join(COMMAND)} play nim {shlex.join(TWO_PEOPLE)}\n")
        terminal.wait_for("Player 1 to move")
        terminal.send("\x1a")
        terminal.wait_for("Stopped")
        assert_restored(terminal)
        terminal.screen.reset()
        terminal.send("fg\n")
        terminal.wait_for("k More")
        terminal.send("/a-1\r")
        terminal.wait_for("Player 2 to move")
        terminal.send("q")
        terminal.wait_until(lambda: not terminal.children())
        assert terminal.output.count(b"\x1b[?1049h") == 2


def test_ctrl_z_goes_on_where_no_shell_could_bring_the_app_back():
    with Terminal("play", "nim", *TWO_PEOPLE) as terminal:
        terminal.wait_for("Player 1 to move")
        terminal.send("\x1a")
        terminal.wait_until(lambda: terminal.output.count(b"\x1b[?1049h") == 2)
        terminal.wait_until(lambda: b"More" in terminal.output.rpartition(b"\x1b[?1049h")[2])
        terminal.send("/a-1\r")
        terminal.wait_for("Player 2 to move")


def test_over_ssh_a_typed_move_on_large_stones_costs_few_bytes():
    with Terminal(
        "play", "clobber", *TWO_PEOPLE, "--hints", "off", size=(200, 60), SSH_CONNECTION="x"
    ) as terminal:
        terminal.wait_for("k More")
        terminal.settle()
        terminal.output = b""
        terminal.send("/a6xa5\r")
        terminal.wait_for("took a5 with a6")
        terminal.settle()
        assert len(terminal.output) < 8000


def test_a_move_that_is_typed_during_the_launch_is_played():
    with Terminal("play", "nim", *TWO_PEOPLE, "--hints", "off") as terminal:
        terminal.send("/c-3\r")
        terminal.wait_for("took 3 from c")
