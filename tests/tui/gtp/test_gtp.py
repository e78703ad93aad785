import subprocess
import sys
import tempfile

import pytest

from ai.players import Decision
from games.catalog import GAMES
from games.timeline import Timeline
from tui.cli import main
from tui.gtp import engine


@pytest.fixture
def gtp(capsys, monkeypatch):
    def run(script, flags=""):
        data = script if isinstance(script, bytes) else script.replace("; ", "\n").encode()
        stdin = tempfile.TemporaryFile()  # noqa: SIM115
        stdin.write(data)
        stdin.seek(0)
        monkeypatch.setattr(sys, "stdin", stdin)
        assert main(["gtp", "--time", "0.01", "--seed", "1", *flags.split()]) == 0
        *replies, rest = capsys.readouterr().out.split("\n\n")
        assert rest == "" and all(reply[0] in "=?" for reply in replies)
        return replies

    return run


@pytest.fixture
def searches(monkeypatch):
    """What the engine asks of its player, who always takes the first legal move."""
    asked = []

    def choosing(player, timeline, limits, cache):
        asked.append((timeline, limits, cache))
        yield Decision(next(timeline.game.moves(timeline.position)))

    monkeypatch.setattr(engine, "choosing", choosing)
    return asked


def cells(reply):
    return "".join(sign for line in reply.splitlines()[1:-3] for sign in line if sign in "XO.")


def test_framing(gtp):
    script = b"\xef\xbb\xbf1 NAME\r\n\r\n# caf\xe9\n  2\tprotocol_version # why\n3\nquit\nname\n"
    assert gtp(script) == ["=1 combi-tui", "=2 2", "?3 unknown command", "= "]


def test_every_listed_command_is_known(gtp):
    names = gtp("list_commands")[0][2:].split()
    replies = gtp("; ".join(f"known_command {name}" for name in [*names, "fly"]))
    assert replies == ["= true"] * len(names) + ["= false"]


@pytest.mark.parametrize(
    "line",
    [
        *(b"fly", b"play", b"play red a1", b"play b z99", b"play b pass", b"play b a1 a2", b"play w swap"),
        *(b"boardsize 1", b"boardsize 5 x", b"undo", b"final_score", b"genmove", b"quit now"),
        *(b"time_left b nan 0", b"time_left b 5 x", b"play b \xff\xfe", "play b é1".encode()),
        pytest.param(b"name " * 100_000, id="huge"),
    ],
)
def test_a_bad_command_is_refused_and_the_engine_goes_on(line, gtp):
    refusal, name = gtp(b"7 " + line + b"\nname\n")
    assert refusal.startswith("?7 ") and "\n" not in refusal
    assert name == "= combi-tui"


def test_stones_in_any_order_on_an_oblong_board(gtp):
    replies = gtp(
        "boardsize 4 2; play W a1; play w B1; play white c1; play b a1; genmove w; final_score; genmove b; "
        "play b a2; undo; undo; showboard; clear_board; showboard"
    )
    assert replies[4].startswith("? illegal move")
    assert replies[5:9] == ["= d1", "= W+", "= resign", "= "]
    assert (cells(replies[-3]), cells(replies[-1])) == ("OOO.....", "........")


@pytest.mark.parametrize("key", ["hex", "y", "havannah"])
def test_a_whole_game_is_legal_and_scored(key, gtp):
    _, *replies, score = gtp("boardsize 3; " + "genmove b; genmove w; " * 10 + "final_score", key)
    moves = [reply[2:] for reply in replies if reply != "= resign"]
    winner = Timeline.of(GAMES[key](size=3), moves).winner
    assert score[2:] == {"first": "B+", "second": "W+", "draw": "0"}[winner]


@pytest.mark.parametrize("flags", ["", "--swap"])
@pytest.mark.parametrize(
    ("move", "board", "mover"),
    [
        ("swap-pieces", "...O.....", "Black"),
        ("swap", "...O.....", "Black"),
        ("swap-sides", ".X.......", "White"),
    ],
)
def test_swaps(move, board, mover, flags, gtp):
    script = f"boardsize 3; play b b1; play w {move}; showboard; play w {move}; undo; showboard"
    *_, swapped, again, _, undone = gtp(script, flags)
    assert cells(swapped) == board and swapped.endswith(f"{mover} is to move.")
    assert again.startswith("?")
    assert cells(undone) == ".X......."


def test_pieces_cannot_be_swapped_on_an_oblong_board(gtp):
    replies = gtp("boardsize 3 4; play b a1; play w swap-pieces; play w swap-sides", "--swap")
    assert [reply[0] for reply in replies] == list("==?=")


def test_the_engine_swaps_only_by_the_swap_rule(gtp, searches):
    assert gtp("play b f6; genmove w", "--swap")[-1] == "= swap-pieces"
    assert gtp("play b f6; genmove w")[-1] == "= a1"


def test_resigning(gtp):
    replies = gtp("play b resign; final_score; genmove w; undo; final_score")
    assert replies == ["= ", "= W+", "= resign", "= ", "? cannot score"]


def test_moves_in_turn_continue_one_game_with_one_memory(gtp, searches):
    gtp("play w c3; play w c4; genmove b; play w d4; genmove b")
    (before, _, cache), (after, _, same_memory) = searches
    assert after.game == before.game and after.played == ("a1", "d4") and cache is same_memory


def test_time_left_limits_thinking(gtp, searches):
    gtp(
        "time_left b 10 0; genmove b; genmove w; time_left w 3 5; genmove w; clear_board; genmove b",
        "--time 9",
    )
    black, white, overtime, next_game = (limits.seconds for _, limits, _ in searches)
    assert 0 < black < overtime < 3 / 5
    assert white == next_game == 9


def test_showboard(gtp):
    lines = gtp("boardsize 3; play b c3; play w e5; showboard", "havannah")[-1].splitlines()
    assert lines[1:7] == [
        "     a b c",
        "  1 . . . d",
        " 2 . . . . e",
        "3 . . X . .",
        " 4 . . . .",
        "  5 . . O",
    ]


def test_analyze_commands(gtp):
    menu = gtp("hexgui-analyze_commands")[0][2:].splitlines()
    commands = "; ".join(entry.split("/")[2].replace("%m", "black") for entry in menu)
    setup = "boardsize 3; play b a1; play b a2; play w b1; play w b2"
    *_, chances, heat, line, path, picture = gtp(f"{setup}; {commands}", "--time 1")
    assert chances.startswith("= a3 W")
    assert heat.startswith("= a3 100")
    assert line == path == "= a3"
    assert cells(picture) == "XO.XO...."


def test_other_games_are_refused(capsys):
    assert main(["gtp", "nim"]) == 2
    assert "havannah" in capsys.readouterr().err


def test_each_reply_arrives_at_once_and_the_end_of_input_ends_it():
    command = [sys.executable, "-c", "import sys, tui.cli; sys.exit(tui.cli.main(['gtp']))"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, bufsize=0, **pipes) as process:
        process.stdin.write(b"name\n")
        assert process.stdout.readline() == b"= combi-tui\n"
        assert process.communicate(timeout=60) == (b"\n", b"")
    assert process.returncode == 0


@pytest.mark.parametrize(("colour", "board"), [("b", "X..O....."), ("w", "OX.......")])
def test_the_next_colour_tells_which_swap_was_meant(gtp, colour, board):
    *_, shown = gtp(f"boardsize 3; play b b1; play w swap-pieces; play {colour} a1; showboard")
    assert cells(shown) == board


def test_morats_scripts_move_white_first_and_ask_for_the_winner(gtp):
    script = (
        "time -g 0 -m 1 -i 0 -f 0; boardsize 2; play white a1; winner; play white a2; winner; final_score"
    )
    assert gtp(script, "--logfile-name unused")[3:] == ["= unknown", "= ", "= white", "= W+"]


def test_solving_and_the_commands_of_generic_tools(gtp):
    script = (
        "komi 6.5; time_settings 60 0 0; boardsize 3; dfpn-solve-state white; play b a1; dfpn-solve-state"
    )
    assert gtp(script) == ["= ", "= ", "= ", "= white", "= ", "= white"]


def test_time_settings_hold_for_every_game(gtp, searches):
    gtp("time_settings 0 1 1; clear_board; genmove b", "--time 9")
    assert searches[0][1].seconds == pytest.approx(0.8)
