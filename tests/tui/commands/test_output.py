"""What the commands write, and what they leave alone."""

import io
import json
import sys

import pytest

from games.text import command_words
from tui.cli import main
from tui.commands.batch import run_batch
from tui.text.spreadsheet import as_csv

HOMEWORK = 'title = "Домашняя работа"\n[[question]]\nkind = "who-wins"\ngame = "nim --heaps 1,2,3"\n'
WRITERS = [
    "convert #5,c3 keep.sgf",
    "picture nim --out keep.svg",
    "homework work.toml --sheet keep.html",
    "match nim --first random --second random --games 1 --csv keep.csv",
]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "work.toml").write_text(HOMEWORK, encoding="utf-8")


@pytest.mark.parametrize("line", WRITERS)
def test_a_file_is_replaced_only_by_force(line, tmp_path, capsys):
    path = tmp_path / line.split()[-1]
    path.write_text("mine")
    assert main(line.split()) == 2
    output = capsys.readouterr()
    assert (output.out, path.read_text()) == ("", "mine")
    assert "Add --force" in output.err
    assert main([*line.split(), "--force"]) == 0
    assert path.read_bytes() not in (b"", b"mine")


@pytest.mark.parametrize("line", WRITERS)
def test_a_full_disk_leaves_the_old_file(line, tmp_path, monkeypatch):
    def full_disk(*arguments, **options):
        raise OSError(28, "No space left on device")

    path = tmp_path / line.split()[-1]
    path.write_text("mine")
    monkeypatch.setattr("tui.storage.folders.tempfile.mkstemp", full_disk)
    assert main([*line.split(), "--force"]) == 2
    assert path.read_text() == "mine"


def test_redirected_output_on_windows_is_utf_8_with_its_own_line_ends(monkeypatch):
    redirected = io.TextIOWrapper(io.BytesIO(), encoding="cp1252", newline="\r\n")
    monkeypatch.setattr(sys, "stdout", redirected)
    assert main(["homework", "work.toml"]) == 0
    print(as_csv([["Ольга", 1]]), end="", flush=True)
    written = redirected.buffer.getvalue().decode()
    assert written.startswith("Домашняя работа") and written.endswith("\nОльга,1\r\n")


def test_a_batch_passes_over_blank_lines(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"\xef\xbb\xbf\r\na\n\n \t\r\nb\n\n")))
    run_batch(lambda line: {"line": line})
    assert [json.loads(line)["line"] for line in capsys.readouterr().out.splitlines()] == ["a", "b"]


@pytest.mark.parametrize(
    ("line", "windows", "words"),
    [
        (r'"C:\My Tools\mohex" --config="C:\a b\c"', True, [r"C:\My Tools\mohex", r"--config=C:\a b\c"]),
        (r"C:\O'Neil\hex.exe --seed #1", True, [r"C:\O'Neil\hex.exe", "--seed", "#1"]),
        (r"""my\ hex --say '"hi"' --to="a b" """, False, ["my hex", "--say", '"hi"', "--to=a b"]),
    ],
)
def test_a_command_is_split_as_its_system_would(line, windows, words):
    assert command_words(line, windows=windows) == words
