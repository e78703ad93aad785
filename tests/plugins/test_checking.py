"""A plug-in or a lesson that is at fault is told where and why, and costs only itself."""

import json
import subprocess
import sys

import pytest

from games.catalog import GAMES, create
from games.errors import GameError, PluginError
from games.plugin import Squares, guard, register
from games.plugin.checking import check
from games.records import Record
from games.timeline import Timeline
from tests.support.plugins import CRAM, EXAMPLES, SPLITS, TOADS, TRIANGLE, TWOS, install, load_unchecked
from tui.cli import main
from tui.lessons import lessons
from tui.lessons.proving import prove
from tui.lessons.reading import LessonError, own_lesson
from tui.plugins import admitting, load_plugins
from tui.storage.home import Home

YIELD = 'yield [square, other], board.changed({square: ".", other: "."})'
LESSON = """\
title = "Mirrors in Cram"
[[step]]
game = "cram --size 3x2"
task = "win"
text = "Take the middle, and then copy."
claims = { outcome = "win", among_winning = ["B2-b1"], value = "* + 0" }
"""
# The plug-in, what is changed in it, the start of the line that is blamed, and the cause.
FAULTS = [
    (CRAM, "for square in", "for square on", "for square on", "invalid syntax"),
    (CRAM, "from games.plugin", "from games.plug", "from games.plug", "ModuleNotFoundError"),
    (CRAM, "board.get(other)", "board[other]", "if board[other]", "use board.get(cell). The board was oooo/"),
    (CRAM, YIELD, "yield square", "yield square", "a list of 1 to 12 clicks"),
    (CRAM, "yield [square, other]", "yield [square]", "yield [square]", "Two moves have the clicks"),
    (CRAM, "yield [square, other]", "yield ['z9', other]", "yield ['z9'", "not on the board"),
    (CRAM, 'other: "."', 'other: "x"', "yield [square", "neither a dot nor one of the signs"),
    (CRAM, YIELD, "yield [square, other], board", "def moves", "repeats a position"),
    (CRAM, YIELD, "raise SystemExit(3)\n" + " " * 20 + YIELD, "raise SystemExit", "SystemExit: 3"),
    (CRAM, 'key = "cram"', 'key = "nim"', "key =", "belongs to Nim"),
    (CRAM, 'key = "cram"', 'key = "cool"', "key =", "The calculator uses that word"),
    (CRAM, 'title = "Cram"', "", "class Cram", "needs a line like title"),
    (CRAM, 'title = "Cram"', 'title = "\\x1b[2J"', "title =", "on one line"),
    (CRAM, '"neutral"', '"green"', "signs =", "one letter of its own"),
    (CRAM, '"oooo/oooo/oooo"', '"ooxo"', "start =", "rows of the signs . o"),
    (CRAM, '"oooo/oooo/oooo"', '"o"', "start =", "over before it has begun"),
    (CRAM, "def moves", "def turns", "class Cram", "needs a method moves"),
    (CRAM, "square, 1, 0", "square, 2, 0", "local =", "not local"),
    (CRAM, "square, 0, 1", "square, 0, 1 if side == 'red' else 0", "impartial =", "not impartial"),
    (TOADS, "    start =", "    symmetric = True\n    start =", "symmetric =", "not symmetric"),
    (TOADS, "    start =", "    local = True\n    start =", "local =", "not local"),
    (TOADS, "b1-c1 d1-b1", "b1-c1 a1-b1", "class Toads", "A diagram of the rules page"),
    (TWOS, "size % 3", "size % 4", "def verdict", "a full search disproves"),
    (TWOS, "counter(at, left + 1)", "counter(at, 0)", "yield [counter", "not on the board"),
    (TRIANGLE, "return colour", "return sign", "def winner", 'must return "blue", "red" or None'),
    (TRIANGLE, "def winner", "def winer", "how_to_win =", "which is missing"),
    (TRIANGLE, "symmetric", "symetric", "symetric", "a slip for symmetric"),
    (TRIANGLE, "neighbours(cell)", "neighbors(cell)", "near =", "nearest name is neighbours"),
    (TRIANGLE, "    how_to_win =", "    aim =", "def winner", "needs how_to_win"),
    (TRIANGLE, "own = set(", "board['c2']; own = set(", "board['c2']", "set fixed_size = True"),
]


@pytest.mark.parametrize(
    "text", [CRAM, TOADS, SPLITS, TRIANGLE, TWOS], ids=lambda text: text.split("class ")[1][:4]
)
def test_a_sound_plugin_passes(home, text):
    [game] = load_unchecked(*install(home, mine=text))
    check(game)
    assert GAMES[game.key] is game


@pytest.mark.parametrize(("text", "old", "new", "blamed", "cause"), FAULTS, ids=[it[-1] for it in FAULTS])
def test_a_fault_is_told_with_its_line(home, text, old, new, blamed, cause):
    text = text.replace(old, new)
    with pytest.raises(PluginError) as refusal:
        check(*load_unchecked(*install(home, mine=text)))
    line = next(at for at, line in enumerate(text.splitlines(), 1) if line.strip().startswith(blamed))
    assert str(refusal.value).startswith(f"mine.py, line {line}: " if blamed else "mine.py")
    assert cause in str(refusal.value)


def test_a_loop_is_stopped_once_and_for_all(home):
    endless = (
        "while True:\n            try: side += ''\n            except Exception: pass\n        for square in"
    )
    load_unchecked(*install(home, mine=CRAM.replace("for square in", endless)))
    with pytest.raises(PluginError, match=r"mine.py, line \d+: It was still running") as first:
        Timeline.of(create("cram"), ["a1-b1"])
    with pytest.raises(PluginError) as second:
        Timeline.of(create("cram", size="2x2"), ["a1-b1"])
    assert str(first.value).partition("mine.py")[2] == str(second.value).partition("mine.py")[2]
    assert not guard._running


def test_a_class_that_fails_to_register_leaves_the_catalog_as_it_was(examples):
    class Still(Squares):
        """Nothing changes."""

        key, title, signs, start = "cram", "Still", {"o": "neutral"}, "oo"

        def moves(self, board, side):
            yield ["a1"], board

    with pytest.raises(PluginError, match="repeats a position"):
        register(Still)
    assert GAMES["cram"].title == "Cram"


@pytest.mark.parametrize("key", EXAMPLES)
def test_an_example_is_printed_and_passes(key, tmp_path, capsys):
    assert main(["plugin", "--example", key]) == 0
    (tmp_path / "mine.py").write_bytes(
        b"\xef\xbb\xbf" + capsys.readouterr().out.replace("\n", "\r\n").encode()
    )
    assert main(["plugin", str(tmp_path / "mine.py")]) == 0
    assert "mine.py passes" in capsys.readouterr().out


def test_those_that_fail_cost_only_themselves_and_are_not_checked_again(home, monkeypatch, capsys):
    noisy = f"print('Hello')\n{TOADS}"
    install(home, a="import os; os._exit(9)", b="input()", c=noisy, d=TOADS, e="x = 1", _helper="1 / 0")
    assert main(["calc", "toads(T.F)", "--json"]) == 0
    printed = capsys.readouterr()
    assert json.loads(printed.out)["value"] == "*"
    for words in (
        "a.py: It stopped Python",
        "b.py, line 1: EOFError",
        "d.py, line 28",
        "e.py: It has no subclass",
    ):
        assert words in printed.err
    monkeypatch.setattr(admitting, "fault_of", None)
    assert len(load_plugins()) == 4


def test_a_check_that_never_ends_is_given_up(home, monkeypatch):
    monkeypatch.setitem(admitting._SECONDS, "file", 1)
    install(home, a="import time; time.sleep(1000)")
    assert "Its check had not ended" in load_plugins()[0]


def test_a_mended_file_is_checked_again(home):
    install(home, cram=CRAM.replace("board.get(other)", "board[other]"))
    assert load_plugins() and "cram" not in GAMES
    install(home, cram=CRAM)
    assert not load_plugins() and "cram" in GAMES


def package_in(folder):
    (folder / "pond-1.dist-info").mkdir(parents=True)
    (folder / "pond-1.dist-info/METADATA").write_text("Name: pond\nVersion: 1\n")
    (folder / "pond-1.dist-info/entry_points.txt").write_text(
        "[combi_tui.games]\ntoads = pond:ToadsAndFrogs\n"
    )
    (folder / "pond.py").write_text(TOADS)


def test_a_package_with_an_entry_point_is_found(tmp_path, monkeypatch):
    package_in(tmp_path / "site")
    monkeypatch.syspath_prepend(tmp_path / "site")
    assert load_plugins() == []
    assert create("toads").title == "Toads and Frogs"


def test_nothing_is_loaded_from_the_working_folder_and_no_launch_pays_for_plugins(tmp_path):
    package_in(tmp_path)
    install(tmp_path, cram=CRAM)
    script = (
        "import sys; from tui.cli import main; main(['--help']);"
        "print({'games.plugin', 'importlib.metadata', 'pond'} & set(sys.modules))"
    )
    printed = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True
    ).stdout
    assert printed.endswith("set()\n") and "toads" not in printed and "cram" not in printed


def test_saved_games_wait_while_their_plugin_is_away(home, examples):
    library = Home(home).library
    timeline = Timeline.of(create("cram"), ["a1-b1"])
    slot = library.save(Record(timeline))
    cram = GAMES.pop("cram")
    assert library.to_continue() is None
    with pytest.raises(GameError, match="no game 'cram', and no plug-in"):
        library.load(slot.id)
    GAMES["cram"] = cram
    assert library.load(library.to_continue().id)[0].timeline == timeline


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (
            '"win", among',
            '"loss", among',
            "Step 1: It claims that outcome is loss, but the solver finds win.",
        ),
        ('["B2-b1"]', '["a1-b1"]', "wrong to list a1-b1 in among_winning. The winning moves are: "),
        ('["B2-b1"]', '["a1-c1"]', "cannot be played here"),
        ('"* + 0"', '"*2"', "value is *2, but the solver finds *."),
        ("title =", 'plays = "crab"\ntitle =', "there is no such game"),
        ("value =", "worth =", "no claim 'worth'"),
        ("cram --size 3x2", "crab", "no game 'crab'"),
        ("cram --size 3x2", "cram --board 'oo", "Step 1: No closing quotation"),
        ('task = "win"', 'task = "fly"', "Step 1 has the task 'fly'"),
        ('task = "win"', "task = 3", "needs text in quotes for its task"),
        ("text =", "words =", "has a field 'words'"),
        ("title =", "title", "line 1"),
        ("[[step]]", "[step]", "needs tables for its step"),
    ],
)
def test_a_false_lesson_is_refused(examples, old, new, cause):
    with pytest.raises(LessonError) as refusal:
        prove(own_lesson("a.toml", LESSON.replace(old, new)))
    assert cause in str(refusal.value)


def test_a_task_in_a_lost_position_is_refused(examples):
    with pytest.raises(LessonError, match="outcome is win, but the solver finds loss"):
        prove(own_lesson("a.toml", LESSON.replace("3x2", "2x2").partition("claims")[0]))


def test_only_true_lessons_join_the_course(home):
    brings = CRAM.replace(
        "    start =", f"    lessons = [{LESSON.replace('Mirrors', 'Copies')!r}]\n    start ="
    )
    paths = install(home, cram=brings, true_toml=LESSON, false_toml=LESSON.replace('"* + 0"', '"0"'))
    paths[1].write_text(LESSON, encoding="utf-16")
    [complaint] = load_plugins(with_lessons=True)
    assert complaint.startswith("A lesson was left out. false.toml: Step 1: It claims")
    assert [lesson.title for lesson in lessons()[-2:]] == ["Copies in Cram", "Mirrors in Cram"]
