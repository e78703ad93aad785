"""Points, tries, a due time, the newer kinds of question, the lasting ban, and what the teacher sees."""

import csv
import io

import pytest

from ai.core.question import Limits, Question, Want
from ai.study.calculator.evaluate import Calculate
from ai.study.review import Review
from ai.worker import Analyse, Choose
from games.catalog import create
from games.errors import GameError
from games.records.clock import Clock
from games.timeline import Timeline
from tests.ai.claims import outcome_class
from tests.ai.oracle import Oracle
from tests.support.arcade import arcade, guest_arcade
from tests.support.club import Room
from tui.cli import main
from tui.homework import questions
from tui.homework.file import HomeworkError, read_homework
from tui.homework.gradebook import marks_csv
from tui.homework.marks import Mark, Workbook
from tui.homework.markup import as_html, without_markup
from tui.homework.posing import Pose, checked
from tui.remote import messages as said
from tui.remote.guests import Guest, GuestBook
from tui.remote.messages import Access, Ask, Permit, SharedView, Wish
from tui.remote.server.class_work import check_marks_are_kept, students
from tui.remote.server.fair_play import refusal
from tui.remote.server.markbook import Markbook
from tui.remote.standings import Format, Standings
from tui.storage.home import Home

TEXT = """\
title = "Week 2"
due = "2099-01-15 16:00"
tries = 2

[[question]]
kind = "value"
expression = "{0|1} + {0|1} - 3"
text = "Add **all three**: $2^n \\\\oplus a_1$."
points = 3
help = false

[[question]]
kind = "compare"
expression = "^"
other = "*"
answer = "||"

[[question]]
kind = "class"
game = "hackenbush --trees bbr"
answer = "L"

[[question]]
kind = "written"
text = "Why is *2 + *2 equal to 0?"
answer = "Copy each move."
points = 4

[[question]]
kind = "find-move"
game = "nim --heaps 1,3"
"""
HOMEWORK = checked(read_homework(TEXT, "week2.toml"), "week2.toml")
VALUE, COMPARE, CLASS, WRITTEN, MOVE = HOMEWORK.exercises
NIM = Timeline.of(create("nim"))


def connected(room, name):
    guest = Guest(name, name, teacher=name == "teacher")
    book = GuestBook(room.folder)
    book.sign(guest)
    return guest_arcade(room.club, guest, Home(book.folder(name)), room.rules)


async def open_question(me, number):
    await me.sees("Copy my results")
    await me.press("home", *["down"] * (number - 1), "enter")


async def test_the_ban_holds_until_the_question_is_given_up_whatever_is_restarted(home):
    room = Room(home, homework=[HOMEWORK])
    async with connected(room, "ann") as me:
        await me.press("H")
        await open_question(me, 1)
        await me.sees("even if you leave and come back")
        await me.press("enter")
        await me.sees("Add all three: 2ⁿ ⊕ a₁.")
        await me.press("escape")
        await open_question(me, 2)
        await me.sees("Answer question 1 first")
        await me.press("escape", "equals_sign")
        await me.sees("The calculator is closed.")
    room.restart("ann/2")
    permit = room.latest("ann/2", Permit)
    tasks = Calculate("1"), Choose(NIM, "best"), Analyse(Question(NIM)), Pose(COMPARE), Pose(VALUE)
    assert [bool(refusal(permit, task)) for task in tasks] == [True, True, True, True, False]
    async with connected(room, "ann") as me:
        await me.press("H")
        await open_question(me, 1)
        await me.click_text("Give up")
        await me.sees("It earns nothing")
        await me.press("enter")
        await me.sees("The value is -2.")
        assert room.latest("ann/2", Permit).access is Access.ALL


async def test_the_due_time_ends_the_ban_and_takes_no_more_answers(home, monkeypatch):
    room = Room(home, "ann/2", homework=[HOMEWORK])
    async with connected(room, "ann") as me:
        await me.press("H")
        await me.sees("It is due at 16:00 on 2099-01-15.")
        await open_question(me, 1)
        await me.click_text("Open it")
        await me.sees("You have 2 tries.")
        monkeypatch.setattr(questions, "time", lambda: HOMEWORK.due.timestamp() + 1)
        await me.type_move("-2")
        await me.sees("takes no more answers")
        await me.press("escape")
        room.wait(0)
        assert room.latest("ann/2", Permit).access is Access.ALL
        assert Workbook(HOMEWORK, me.app.home.progress).marks() == {VALUE.id: Mark(opened=True)}


async def test_a_pupil_answers_each_kind_and_the_teacher_sees_marks_and_replays_it(home):
    room = Room(home, homework=[HOMEWORK])
    async with connected(room, "ann") as me:
        await me.press("H")
        await open_question(me, 1)
        await me.click_text("Open it")
        await me.sees("It is worth 3 points.")
        await me.type_move("2")
        await me.sees("You have one try.")
        await me.type_move("-2")
        await me.sees("Yes, that is the value.")
        await me.press("enter")
        await me.click_text("G > H")
        await me.sees("The answer is G || H.")
        await me.press("enter")
        await me.click_text(" L ")
        await me.sees("Yes, that is right.")
        await me.press("enter")
        await me.sees("Why is *2 + *2 equal to 0?")
        await me.press(*"[b]Mirror", "escape")
        await open_question(me, 4)
        await me.sees("[b]Mirror")
        await me.press("f2", "enter")
        await open_question(me, 5)
        await me.sees("Find a winning move.")
        await me.type_move("b-1")
        await me.type_move("a-1")
        await me.sees("The one winning move is b-2.")
        await me.press("escape")
        await me.sees("4 of 10 points")
    async with connected(room, "teacher") as teacher:
        await teacher.press("f5", "A")
        await teacher.sees("wrong, 1 pupil: G > H")
        await teacher.sees("1 to mark")
        await teacher.press("right")
        await teacher.sees("ann: Week 2")
        await teacher.click_text("[b]Mirror")
        await teacher.sees("Your own answer: Copy each move.")
        await teacher.press("f2")
        await teacher.sees("Points for ann")
        await teacher.press("9", "enter")
        await teacher.sees("Give a whole number")
        await teacher.press("backspace", "3", "enter")
        await teacher.sees("3 of 4  marked")
        await teacher.press("end", "enter")
        await teacher.sees("The moves of Nim 1-3")
        await teacher.sees("a-1")
    room.restart()
    async with connected(room, "ann") as me:
        await me.press("H")
        await me.sees("7 of 10 points")
    [row] = csv.DictReader(io.StringIO(marks_csv([HOMEWORK], students(home, [HOMEWORK]))))
    assert list(row)[:7] == ["name", "guest", "solved", "out of", "q1", "q1 tries", "q1 help"]
    assert [row[column] for column in ("points", "most points", "q4 points", "q4", "q5")] == [
        "7",
        "10",
        "3",
        "marked",
        "wrong",
    ]


async def test_a_draft_that_is_never_handed_in_can_be_read_and_marked(home):
    room = Room(home, homework=[HOMEWORK])
    async with connected(room, "ann") as me:
        await me.press("H")
        await open_question(me, 4)
        await me.press(*"Mirror", "escape")
        await me.sees("draft")
    async with connected(room, "teacher") as teacher:
        await teacher.press("f5", "m")
        await teacher.sees("not handed in: Mirror")
        await teacher.press("f2", "2", "enter")
        await teacher.sees("2 of 4  marked")


async def test_an_edit_that_would_drop_marks_is_refused(home):
    async with connected(Room(home, homework=[HOMEWORK]), "ann") as me:
        await me.press("H")
        await open_question(me, 2)
        await me.click_text("G > H")
        await me.sees("The answer is G || H.")
    check_marks_are_kept(home, [read_homework(TEXT.replace("Why is", "Say why"), "unanswered")])
    changed = TEXT.replace('other = "*"', 'other = "*2"')
    check_marks_are_kept(home, [read_homework(changed.replace("Week 2", "Week 3"), "retitled")])
    with pytest.raises(GameError, match="Question 2 of Week 2 has marks"):
        check_marks_are_kept(home, [read_homework(changed, "changed")])


async def test_alone_a_question_without_help_just_opens():
    async with arcade(HOMEWORK) as me:
        await open_question(me, 1)
        await me.sees("The game is {0|1} + {0|1} - 3")


def test_an_app_cannot_award_itself_points(home):
    room = Room(home, "teacher", "ann", homework=[HOMEWORK])
    room.say("ann", said.HandIn(HOMEWORK.id, {WRITTEN.id: Mark(handed_in=True, awarded=4)}))
    [ann] = room.latest("teacher", said.DeskView).students
    assert ann.marks[HOMEWORK.id][WRITTEN.id].points(WRITTEN) == 0


def test_a_mark_from_an_earlier_release_is_read(home):
    progress = Home(home).progress
    progress.stand(f"homework/{HOMEWORK.id}", MOVE.id, "[2, 1, true, false]")
    assert Workbook(HOMEWORK, progress).mark(MOVE) == Mark(2, 1, solved=True)


def test_with_hints_off_the_server_itself_refuses_them(home):
    permit = Room(home, "ann", hints=False).latest("ann", Permit)
    hints = [Analyse(Question(NIM, want)) for want in Want if want is not Want.MOVE]
    assert all(refusal(permit, task) for task in [*hints, Review(NIM, Limits()), Calculate("1")])
    assert not any(refusal(permit, task) for task in (Choose(NIM, "best"), Pose(MOVE)))


@pytest.mark.parametrize(
    "game",
    [
        "hex --size 2",
        "hex --board x../.../...",
        "nim --heaps 1,1 --misere",
        "domineering --size 2x3",
        "y --size 3",
    ],
)
def test_a_class_agrees_with_minimax(game):
    homework = checked(read_homework(f'title = "t"\n[[question]]\nkind = "class"\ngame = "{game}"', "t"), "t")
    [posed] = homework.proved.values()
    timeline = posed.timeline
    assert posed.analysis.outcome_class == outcome_class(Oracle(timeline.game), timeline.position)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"2099-01-15 16:00"', '"Friday"', "line 2: 'due' must be a time like"),
        ("tries = 2", "tries = 0", "line 3: 'tries' must be from 1 to 50"),
        ("points = 3", "points = 101", "line 9: 'points' must be from 0 to 100"),
        ('other = "*"', "", "'other' is missing"),
        ('other = "*"', 'other = "{1|"', "line 15: Column"),
        ('answer = "||"', 'answer = ">"', "It is proved to be G || H"),
        ('answer = "L"', 'answer = "P"', "It is proved to be L"),
        ('kind = "value"', 'kind = "win"', "An expression goes with"),
        ('text = "Why is *2 + *2 equal to 0?"', "", "'text' is missing"),
    ],
)
def test_a_fault_in_the_file_is_named(old, new, cause):
    with pytest.raises(HomeworkError) as error:
        checked(read_homework(TEXT.replace(old, new), "t"), "t")
    assert cause in str(error.value)


@pytest.mark.parametrize("due", ["2099-01-15", '"2099-01-15"', "2099-01-15T23:59:59", '"2099-01-15 23:59"'])
def test_a_due_day_lasts_to_its_end(due):
    assert read_homework(TEXT.replace('"2099-01-15 16:00"', due), "t").due_in_words == "23:59 on 2099-01-15"


@pytest.mark.parametrize(
    "text", ["*2 + *3 = *", "{*|*} and {0,*|^*}", "2*G*H", "*n + *m", "$5 or $6", "a_1 b_2", "^* v*"]
)
def test_stars_that_are_notation_stay(text):
    assert without_markup(text) == text


def test_emphasis_and_mathematics_are_shown_and_markup_is_not():
    text = r"*Why* is **<G>**, or **G**, $\frac{1}{2^k} \le G^L + \uparrow$?"
    assert as_html(text) == "<i>Why</i> is **&lt;G&gt;**, or <b>G</b>, 1/2ᵏ ≤ Gᴸ + ↑?"


def test_the_sheet_and_its_key_can_be_two_files(tmp_path):
    source, sheet, key = (tmp_path / name for name in ("a.toml", "sheet.html", "key.html"))
    source.write_text(TEXT)
    assert main(["homework", str(source), "--sheet", str(sheet), "--key", str(key)]) == 0
    sheet, key = sheet.read_text(), key.read_text()
    assert "<b>all three</b>" in sheet and "(3 points)" in sheet and "The value is" not in sheet
    assert "The value is -2." in key and "Copy each move." in key and "Name:" not in key


async def test_a_tournament_is_held_between_rounds_and_a_result_corrected(home):
    room = Room(home, "ann", "bob", "cy", "di")
    async with connected(room, "teacher") as teacher:
        teacher.app.tell_server(said.BeginTournament(Format(NIM.game, Clock.of("9+0"), games=1)))
        room.wait(10)
        await teacher.sees("2 boards in play")
        await teacher.press("P")
        for name in room.members:
            room.say(name, Ask(room.latest(name, SharedView).table, Wish.RESIGN))
        room.wait(100)
        await teacher.sees("Held by the teacher")
        await teacher.press("f2")
        await teacher.sees("Round 1")
        await teacher.press("3")
        await teacher.sees("Round 1  draw")
    room.restart("ann", "bob", "cy", "di", "teacher")
    room.wait(100)
    standings = room.latest("ann", Standings)
    assert [row.points for row in standings.rows] == [1, 0.5, 0.5, 0] and standings.held
    room.say("teacher", said.HoldTournament(False))
    room.wait(100)
    assert room.latest("teacher", Standings).status.startswith("Round 2")


def test_points_for_a_draft_do_not_stay_on_the_answer_that_is_handed_in(home):
    homework = read_homework('title = "t"\n[[question]]\nkind = "written"\ntext = "Why?"\npoints = 3', "t")
    question, markbook = homework.exercises[0].id, Markbook(home, [homework])

    def points_after(mark):
        markbook.take("bob", said.HandIn(homework.id, {question: mark}))
        return markbook.marks_of("bob")[homework.id][question].awarded

    points_after(Mark(drafted=True))
    markbook.award(said.Award("bob", homework.id, question, 1))
    assert points_after(Mark(drafted=True)) == 1
    assert points_after(Mark(drafted=True, handed_in=True)) is None
    markbook.award(said.Award("bob", homework.id, question, 2))
    assert points_after(Mark(drafted=True, handed_in=True)) == 2
