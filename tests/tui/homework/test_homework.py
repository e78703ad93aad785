"""Homework files, their proofs, and the page that is printed."""

import shlex
from functools import reduce
from html.parser import HTMLParser
from operator import xor

import pytest

from ai.core.cache import SearchCache
from ai.core.slices import finish
from games.catalog import GAMES, create
from games.errors import GameError
from games.flags import read_rules
from games.timeline import Timeline
from tui.cli import main
from tui.homework.file import add_question, examples, question_text, read_homework
from tui.homework.posing import JudgeValue, Pose, Verdict, checked
from tui.homework.questions import Exercise, Kind, as_words

GOOD = 'title = "Café"\n\n[[question]]\nkind = "who-wins"\ngame = "nim --heaps 1,2"\n'


def second(*lines):
    """Its heading is on line 7."""
    return "\n".join([GOOD, "[[question]]", *lines])


@pytest.mark.parametrize(
    "saved",
    [
        GOOD.encode("utf-8-sig"),
        GOOD.replace("\n", "\r\n").encode("utf-16"),
        GOOD.replace("\n", "\r").encode("cp1252"),
        GOOD.replace(" ", "\xa0").encode(),
        GOOD.replace('= "', "= “").replace('"', "”").encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(saved):
    ours, clean = read_homework(saved, "f"), read_homework(GOOD, "f")
    assert (ours.id, ours.title, ours.exercises) == (clean.id, "Café", clean.exercises)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (second("kind = win"), 8, "not TOML"),
        (second('kind = "win"'), 7, "'game' is missing"),
        (second('game = "nim"', 'kind = "guess"'), 9, "no kind"),
        (second('kind = "win"', 'game = "nim"', "hlep = true"), 10, "no key 'hlep'"),
        (second('kind = "win"', 'game = "nim"', 'help = "no"'), 10, "true or false"),
        (second('text = """', "[[question]]", '"""', 'kind = "win"', 'game = "chess"'), 12, "chess"),
        (second('kind = "win"', 'game = "nim"', 'moves = "a-9"'), 10, "only 3"),
        (second('kind = "win"', 'game = "hex --second gtp:sh"'), 9, "Unrecognized"),
        (second('kind = "win"', 'game = "nim --heaps 2,2"'), 7, "no winning move"),
        (second('kind = "find-move"', 'game = "nim --heaps 1"', 'moves = "a-1"'), 7, "already over"),
        (second('kind = "find-move"', 'game = "nim"', 'answer = "a-1"'), 7, "proved to be a-2"),
        (second('kind = "who-wins"', 'game = "nim"', 'answer = "other"'), 7, "proved to be mover"),
        (second('kind = "value"', 'game = "nim"', "answer = 3"), 7, "proved to be \\*2"),
        (second('kind = "value"', 'game = "nim --misere"'), 7, "Misère"),
        (second('kind = "who-wins"', 'game = "clobber --size 8x8"'), 7, "cannot be proved"),
        (second('kind = "win"', 'game = "nim --heaps 1..1,1"'), 7, "recipe gives no position"),
        (GOOD.replace("[[question]]", "[question]"), 3, "heading"),
        (GOOD.partition("\n")[2], 1, "'title' is missing"),
        (GOOD + "[[question]]\n" * 50, 1, "at most 50"),
    ],
)
def test_a_fault_is_named_with_its_line(text, line, cause):
    with pytest.raises(GameError, match=f"^w.toml, line {line}: .*{cause}"):
        checked(read_homework(text, "w.toml"), "w.toml", 0.2)


def test_marks_stay_with_a_question_that_is_reworded_or_moved():
    other = '[[question]]\nkind = "win"\ngame = "nim"\n'
    before = read_homework(GOOD + other, "f").exercises
    after = read_homework(GOOD.replace("\n\n", f"\n{other}text = 'new'\n"), "f").exercises
    assert [it.id for it in before] == [it.id for it in after][::-1]


def test_a_recipe_gives_students_their_own_positions_with_both_answers_and_true_ones():
    recipe, cache = Exercise(Kind.WHO_WINS, "nim --heaps 1..15,1..15,1..15"), SearchCache()
    posed = [finish(Pose(recipe, f"student {it}").posed(cache)) for it in range(30)]
    assert len({it.timeline.position for it in posed}) >= 28
    assert 8 <= sum(it.mover_wins for it in posed) <= 22
    assert all(it.mover_wins == bool(reduce(xor, it.timeline.position.heaps)) for it in posed)


@pytest.mark.parametrize(
    ("game", "value", "answer", "verdict"),
    [
        ("nim", "*2", "2", Verdict.RIGHT),
        ("nim", "*2", "*3", Verdict.WRONG),
        ("nim", "*2", "*3 + *4 + *5", Verdict.UNSIMPLIFIED),
        ("domineering", "*2", "2", Verdict.WRONG),
        ("domineering", "1*", "1 + *", Verdict.RIGHT),
        ("domineering", "+-1", "{1 | -1}", Verdict.RIGHT),
    ],
)
def test_a_value_is_judged_by_what_it_equals(game, value, answer, verdict):
    assert JudgeValue(create(game), value, answer).verdict() is verdict


def test_the_question_itself_is_no_answer():
    with pytest.raises(GameError, match="the value itself"):
        JudgeValue(create("nim"), "*2", "Nim (2)").verdict()


@pytest.mark.parametrize("kind", GAMES.values())
def test_every_preset_can_be_written_as_a_question(kind):
    for game in (kind(**it) for it in kind.presets.values()):
        assert read_rules(kind, shlex.split(as_words(game))[1:]) == game


def test_collecting_adds_to_a_file_and_spoils_no_other(tmp_path):
    question = question_text(Kind.WIN, Timeline.of(create("nim"), ["a-1"]), 'Say "é\\')
    for count in (1, 2):
        assert len(add_question(tmp_path / "w1.toml", question).exercises) == count
    assert read_homework((tmp_path / "w1.toml").read_bytes(), "f").exercises[1].text == 'Say "é\\'
    (tmp_path / "essay").write_text("My essay")
    with pytest.raises(GameError, match="line 1"):
        add_question(tmp_path / "essay", question)
    assert (tmp_path / "essay").read_text() == "My essay"


@pytest.mark.parametrize("name", examples())
def test_the_examples_are_proved_and_print_with_their_words_kept_as_text(name, tmp_path, capsys):
    assert main(["homework", "--example", name]) == 0
    text = (
        capsys.readouterr().out.replace('title = "', 'title = "<script>').replace('text = "', 'text = "<img>')
    )
    (tmp_path / "w.toml").write_text(text)
    pages = {}
    for flags in ((), ("--answers", "--copies", "2", "--force")):
        assert main(["homework", str(tmp_path / "w.toml"), "--sheet", str(tmp_path / "w.html"), *flags]) == 0
        pages[bool(flags)] = (tmp_path / "w.html").read_text()
    for with_key, page in pages.items():
        parser, tags = HTMLParser(), []
        parser.handle_starttag = lambda tag, attributes, tags=tags: tags.append(tag)
        parser.feed(page)
        assert tags.count("svg") == (24 if with_key else 6)
        assert not {"script", "img"} & {*tags}
        assert ("winning move is" in page or "The value is" in page) == with_key
