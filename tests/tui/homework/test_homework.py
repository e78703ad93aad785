"""Homework files, their proofs, and the page that is printed."""

import shlex
from functools import reduce
from html.parser import HTMLParser
from operator import xor
from pathlib import Path

import pytest

from ai.core.cache import SearchCache
from ai.core.slices import finish
from ai.theory import show
from ai.theory.days import born_by
from games.catalog import GAMES, create
from games.errors import GameError
from games.flags import read_rules
from games.timeline import Timeline
from tui.cli import main
from tui.drawing.look import Look
from tui.homework.adding import add_question, question_text
from tui.homework.file import examples, load_homework, read_homework
from tui.homework.judging import JudgeValue, Verdict
from tui.homework.posing import Pose, checked
from tui.homework.questions import Exercise, Kind, as_words
from tui.homework.rules import what_a_move_is, who_plays_what
from tui.homework.sheet import key_of, sheet

GOOD = 'title = "Café"\n\n[[question]]\nkind = "who-wins"\ngame = "nim --heaps 1,2"\n'


def second(*lines):
    """Its heading is on line 7."""
    return "\n".join([GOOD, "[[question]]", *lines])


@pytest.mark.parametrize(
    "saved",
    [
        GOOD.encode("utf-8-sig"),
        GOOD.replace("\n", "\r\n").encode("utf-16"),
        GOOD.replace("\n", "\r\n").encode("cp1252"),
        GOOD.replace("\n", "\r").encode("mac_roman"),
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
        (second('kind = "who-wins"', 'game = "hackenbush --trees bbb"', 'answer = "N"'), 7, "proved to be L"),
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
        ("domineering", "{2|-1}", "{2|-1}", Verdict.RIGHT),
        ("domineering", "{2|-1}", "{1,2|-1}", Verdict.UNSIMPLIFIED),
        ("domineering", "{2|-1}", "{0,1,2|-1}", Verdict.UNSIMPLIFIED),
        ("domineering", "{2|-1}", "{2,2|-1}", Verdict.UNSIMPLIFIED),
        ("domineering", "{2|-1}", "{1+1|-1}", Verdict.UNSIMPLIFIED),
        ("domineering", "{2|-1}", "{1,2|-1}.CanonicalForm", Verdict.UNSIMPLIFIED),
        ("domineering", "{2|-1}", "1/2 +- 3/2", Verdict.RIGHT),
        ("domineering", "{{2|1}|0}", "{2|1||0}", Verdict.RIGHT),
        ("domineering", "{{2|1}|0}", "{0,2|1||0}", Verdict.UNSIMPLIFIED),
        ("domineering", "{0,*|-1}", "{*,0|-1}", Verdict.RIGHT),
        ("domineering", "+-1", "* +- 1*", Verdict.UNSIMPLIFIED),
        ("clobber", "^", "{^|*}", Verdict.WRONG),
        ("clobber", "*", "{^|v}", Verdict.UNSIMPLIFIED),
        ("clobber", "^*", "^ + *", Verdict.RIGHT),
        ("clobber", "^*", "{0,*|0}", Verdict.UNNAMED),
        ("clobber", "^^", "2*^", Verdict.RIGHT),
        ("clobber", "0", "{*|*}", Verdict.UNSIMPLIFIED),
        ("hackenbush", "1/2", "{0|1}", Verdict.UNNAMED),
        ("hackenbush", "1/2", "1-1/2", Verdict.UNSIMPLIFIED),
        ("nim", "*2", "*1+*3", Verdict.UNSIMPLIFIED),
    ],
)
def test_a_value_is_judged_by_what_it_equals(game, value, answer, verdict):
    assert JudgeValue(create(game), value, answer).verdict() is verdict


def test_the_answer_in_the_key_is_always_accepted():
    game = create("domineering")
    for text in map(show, born_by(3)):
        assert JudgeValue(game, text, text).verdict() is Verdict.RIGHT, text


@pytest.mark.parametrize("answer", ["Nim (2)", "octal(0.77;2)", "{nim(0),nim(1)|0,*}"])
def test_the_question_itself_is_no_answer(answer):
    with pytest.raises(GameError, match="the value itself"):
        JudgeValue(create("nim"), "*2", answer).verdict()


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


CYRILLIC = Path(__file__).with_name("homework-1251.toml")
RUSSIAN = CYRILLIC.read_bytes().decode("cp1251")


def test_a_file_in_an_older_encoding_is_read_rightly():
    homework = load_homework(str(CYRILLIC))
    assert (homework.title, homework.exercises[0].text) == ("Домашняя работа", "Кто выигрывает?")


@pytest.mark.parametrize("words", ["Найдите выигрышный ход", "Très bien, 李雷 ↑ 🙂"])
@pytest.mark.parametrize(
    "saved",
    [
        CYRILLIC.read_bytes(),
        RUSSIAN.replace("\n", "\r\n").encode("cp1251"),
        RUSSIAN.encode("utf-8-sig"),
        RUSSIAN.replace("\n", "\r\n").encode("utf-16"),
        (RUSSIAN + "# a\u200bnote, with no end of line  ").encode(),
        GOOD.replace("é", "e").encode(),
    ],
)
def test_adding_a_question_keeps_every_byte_of_the_teachers_file(tmp_path, saved, words):
    path = tmp_path / "week.toml"
    path.write_bytes(saved)
    add_question(path, question_text(Kind.WIN, Timeline.of(create("nim")), words))
    assert path.read_bytes().startswith(saved)
    before, after = read_homework(saved, "f"), load_homework(str(path))
    assert (after.title, after.exercises[0]) == (before.title, before.exercises[0])
    assert after.exercises[1].text == words


def test_an_added_question_has_the_files_encoding_and_line_ends(tmp_path):
    path = tmp_path / "week.toml"
    path.write_bytes(RUSSIAN.replace("\n", "\r\n").encode("cp1251"))
    add_question(path, question_text(Kind.WIN, Timeline.of(create("nim")), "Ваш ход"))
    assert path.read_bytes().decode("cp1251").endswith('\r\ntext = "Ваш ход"\r\n')


def test_a_file_that_would_not_read_back_is_left_alone(tmp_path):
    path = tmp_path / "week.toml"
    path.write_bytes(saved := RUSSIAN.encode() + b"\0\0")
    with pytest.raises(GameError, match="as UTF-8"):
        add_question(path, question_text(Kind.WIN, Timeline.of(create("nim")), ""))
    assert path.read_bytes() == saved


def posed_alone(kind, game):
    homework = checked(
        read_homework(f'title = "t"\n[[question]]\nkind = "{kind}"\ngame = "{game}"', "f"), "f"
    )
    [posed] = homework.proved.values()
    return homework, posed


@pytest.mark.parametrize(
    ("game", "letter"),
    [
        ("hackenbush --trees bbb", "L"),
        ("hackenbush --trees rb", "R"),
        ("domineering --size 2x2", "N"),
        ("nim --heaps 2,2", "P"),
    ],
)
def test_the_key_gives_the_textbooks_class(game, letter):
    homework, posed = posed_alone("who-wins", game)
    sentences, _ = key_of(homework.exercises[0], posed)
    assert sentences[0].endswith(f"The outcome class is {letter}.")


@pytest.mark.parametrize(
    ("game", "words"),
    [
        ("domineering --size 2x2", "Blue lays upright dominoes, and Red lays flat dominoes."),
        ("sum --of='nim(1) - domineering(o/o)'", "In p2, Red lays upright dominoes, and Blue lays flat"),
        ("hackenbush --trees bg", "Blue cuts Blue edges, Red cuts Red ones, and either may cut green."),
        ("subtraction --takes 2,5", "from one heap: 2,5."),
    ],
)
def test_a_printed_question_says_who_plays_what(game, words):
    homework, posed = posed_alone("who-wins", game)
    assert words in sheet(homework, [[posed]], answers=False)


@pytest.mark.parametrize("kind", GAMES.values())
def test_every_game_has_words_for_paper(kind):
    for game in (kind(**preset) for preset in kind.presets.values()):
        roles = who_plays_what(Timeline.of(game), Look.of(stones="black-white"))
        assert ("Black" in roles and "White" in roles) != game.impartial
        assert roles or what_a_move_is(game)
