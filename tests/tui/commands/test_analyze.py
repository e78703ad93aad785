import io
import json
import shlex
import subprocess
import sys

import pytest

from tui.cli import main


@pytest.fixture
def analyze(capsys):
    def run(arguments):
        assert main(["analyze", *shlex.split(arguments)]) == 0
        return capsys.readouterr().out

    return run


@pytest.fixture
def batch(analyze, monkeypatch):
    def run(data):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        return [json.loads(line) for line in analyze("--batch").splitlines()]

    return run


def test_json(analyze):
    answer = json.loads(analyze("nim --json --top 2"))
    assert "Take 2 from heap a." in answer.pop("explanation")
    assert answer.pop("line")[0] == "a-2"
    assert answer.pop("why").startswith("Take 2 from heap a. It balances the heaps")
    assert answer == {
        "summary": "The heaps are out of balance, and one move can balance them.",
        "game": "nim",
        "ply": 0,
        "to_move": "first",
        "winner": None,
        "outcome": "win",
        "chance": None,
        "class": "N",
        "best": "a-2",
        "moves": [
            {"move": "a-2", "outcome": "win", "chance": None, "reply": None},
            {"move": "a-1", "outcome": "loss", "chance": None, "reply": "a-1"},
        ],
    }


@pytest.mark.parametrize(
    ("arguments", "letter", "words"),
    [
        ("nim --heaps 2,2", "P", "Proved: safe (P)."),
        ("tactix --board oo.o", "N", "Proved: unsafe (N)."),
        ("hackenbush --trees bbb", "L", "Proved: unsafe. The class is L"),
        ("hackenbush --trees bb,r --to-move second", "L", "Proved: safe. The class is L"),
        ("sum --of=-1/2", "R", "Proved: safe. The class is R"),
        ("domineering --size 2", "N", "Proved: unsafe (N)."),
        ("clobber --board xo.xo", "P", "Proved: safe (P)."),
        ("hex --size 3", None, "Proved: unsafe."),
    ],
)
def test_a_letter_is_given_only_for_the_class_of_the_textbooks(analyze, arguments, letter, words):
    assert json.loads(analyze(f"{arguments} --time 30 --json"))["class"] == letter
    assert words in " ".join(analyze(f"{arguments} --time 30").split())


def test_a_finished_game(analyze):
    answer = json.loads(analyze("coins --coins 3 --moves '2 1' --json"))
    assert (answer["winner"], answer["ply"], answer["moves"]) == ("first", 2, [])
    assert answer["to_move"] is answer["best"] is answer["outcome"] is None


def test_no_time_lists_the_moves_and_proves_nothing(analyze):
    answer = json.loads(analyze("tactix --time 0 --json"))
    assert (len(answer["moves"]), answer["outcome"]) == (64, None)


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("nim", "a-2 wins"),
        ("nim --top 11", "There is one more move."),
        ("coins", "The second player is winning"),
        ("sigma --heaps 8,6,4", "It is 0."),
        ("tactix --size 7 --time 0.05", "not known"),
        ("nim --heaps 1 --moves a-1", "the first player has won"),
    ],
)
def test_text(analyze, arguments, expected):
    assert expected in " ".join(analyze(arguments).split())


@pytest.mark.parametrize(
    "arguments",
    ["", "chess", "nim --heaps x", "nim --moves a-9", "nim --top 0", "nim --time -1", "nim --batch"],
)
def test_bad_input_gets_one_line(arguments, capsys):
    assert main(["analyze", *arguments.split()]) == 2
    output = capsys.readouterr()
    assert (output.out, output.err.count("\n")) == ("", 1)


@pytest.mark.parametrize(
    "line",
    [b"--help", b"nim -h", b"nim --moves 'a-1", b"nim \xff", b"nim --batch", b"x" * 300_000, b"nim \x00"],
    ids=lambda line: repr(line[:20]),
)
def test_a_bad_batch_line_gets_one_error_and_the_rest_go_on(batch, line):
    error, answer = batch(line + b"\nnim\n")
    assert list(error) == ["error"]
    assert answer["best"] == "a-2"


def test_a_batch_may_come_from_windows(batch):
    assert [answer["game"] for answer in batch(b"\xef\xbb\xbfnim\r\ncoins\r\nsigma")] == [
        "nim",
        "coins",
        "sigma",
    ]


@pytest.mark.parametrize("arguments", [["--batch"], ["nim"]])
def test_a_closed_pipe_ends_quietly(arguments):
    command = [sys.executable, "-c", "import sys, tui.cli; sys.exit(tui.cli.main())", "analyze", *arguments]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, **pipes) as process:
        process.stdout.close()
        process.stdin.write(b"nim\n")
        process.stdin.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)
