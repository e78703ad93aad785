"""Doing and collecting homework on the real screens."""

import sqlite3
from contextlib import asynccontextmanager, closing

import pytest

from tests.support.arcade import Player, arcade
from tests.support.club import Room
from tui.homework.file import load_homework, read_homework
from tui.homework.marks import Mark, Workbook
from tui.remote.guest.app import GuestArcade
from tui.remote.guests import Guest
from tui.remote.messages import Ask, Wish
from tui.remote.server.roster import Member
from tui.storage.home import Home

HOMEWORK = read_homework(
    """
    title = "[b]Week 1"
    question = [
        {kind = "who-wins", game = "nim --heaps 2,2", text = "[red]Look[/]"},
        {kind = "find-move", game = "nim", help = false},
        {kind = "value", game = "nim"},
        {kind = "win", game = "nim --heaps 1,2,2"},
        {kind = "find-move", game = "nim --heaps 10..99,100..200"},
    ]
    """,
    "week1.toml",
)


def marks(me):
    book = Workbook(HOMEWORK, me.app.home.progress)
    return [book.mark(it) for it in HOMEWORK.exercises]


async def test_every_kind_is_marked_and_a_student_can_stop_and_come_back():
    async with arcade(HOMEWORK) as me:
        await me.sees("[b]Week 1")
        await me.press("enter")
        await me.sees("[red]Look[/]")
        await me.click_text("The one to move")
        await me.sees("The player to move loses.")
        await me.press("enter")
        await me.sees("There is no help here.")
        await me.press("w", "h", "H", "e", "d", "f", "m")
        assert "Find a winning move." in me.text and "XOR" not in me.text
        await me.type_move("a-1")
        await me.sees("a-1 does not win")
        await me.type_move("a-2")
        await me.press("enter")
        await me.sees("(3 of 5)")
        await me.press("h")
        await me.sees("XOR")
        for answer, verdict in (("((", "olumn"), ("*", "not the value"), ("2", "Yes, that is")):
            await me.type_move(answer)
            await me.sees(verdict)
        await me.press("enter")
        await me.sees("(4 of 5)")
        await me.type_move("b-2")
        await me.my_turn()
        await me.press("n")
        await me.type_move("a-1")
        await me.my_turn()
        played = me.state.timeline.played
        await me.press("escape", "down", "enter")
        await me.sees("(5 of 5)")
        mine = me.state.timeline
    async with arcade(HOMEWORK) as me:
        await me.sees("2 of 5 solved")
        await me.press("enter")
        await me.sees("(4 of 5)")
        assert me.state.timeline.played == played
        while me.state.result is None:
            _, b, c = me.state.timeline.position.heaps
            await me.type_move(f"b-{b - c}" if b > c else f"c-{c - b}")
            await me.my_turn()
        await me.press("enter")
        await me.sees("(5 of 5)")
        assert me.state.timeline == mine
        assert marks(me) == [
            Mark(1, failed=True),
            Mark(1, 0, True, opened=True),
            Mark(1, 1, True, was_told=True),
            Mark(1, 0, True),
            Mark(),
        ]


async def test_a_position_from_the_editor_is_proved_before_it_joins_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with arcade() as me:
        await me.press("s", "f2", "H")
        await me.sees("It is proved")
        await me.press("down", *"Look", "enter")
        await me.sees("question 1 of homework.toml")
    [question] = load_homework("homework.toml").exercises
    assert (question.kind, question.text) == ("who-wins", "Look")


TO_WIN = read_homework('title = "t"\n[[question]]\nkind = "win"\ngame = "nim --heaps 1,2"', "win.toml")


@asynccontextmanager
async def in_a_lesson(folder):
    """Ann's app wired straight to a club, in which she has a second window and Bob is there too."""
    room = Room(folder, "ann/2", "bob", homework=[TO_WIN])
    app = GuestArcade(Guest("ann", "ann"), Home(folder / "guests" / "ann"), room.rules, None)
    app.services.pace = 0
    async with app.run_test(size=(80, 24), notifications=True) as pilot:
        member = Member(app.guest, lambda message: app.call_later(app.hear, message))
        app.tell_server = lambda message: room.club.hear(member, message)
        room.club.arrive(member)
        await pilot.pause()
        yield Player(pilot), room


async def test_a_game_that_is_paused_for_fair_play_resumes_and_costs_no_try(home):
    async with in_a_lesson(home) as (me, room):
        await me.press("H")
        await me.sees("0 of 1 solved")
        await me.press("enter")
        await me.sees("t (1 of 1)")
        shared = room.start("ann/2", "bob")
        await me.until(lambda: me.app.services.analysis_ban)
        await me.type_move("b-1")
        await me.sees("The game waits, and nothing is lost.")
        await me.click_text("Resume")
        await me.sees("The game waits, and nothing is lost.")
        room.say("bob", Ask(shared, Wish.RESIGN))
        await me.until(lambda: not me.app.services.analysis_ban)
        await me.click_text("Resume")
        await me.until(lambda: me.state.timeline.ply == 2)
        await me.type_move("a-1" if me.state.timeline.position.heaps[0] else "b-1")
        await me.sees("You win!")
        assert list(Workbook(TO_WIN, me.app.home.progress).marks().values()) == [Mark(solved=True)]


async def test_an_answer_that_meets_a_locked_library_is_saved_later_and_the_screen_says_so(home):
    async with arcade(HOMEWORK) as me:
        me.app.home.progress.mark("met", "nim")
        await me.press("enter")
        await me.sees("The other")
        with closing(sqlite3.connect(me.app.home.database.path, isolation_level=None)) as reader:
            reader.execute("BEGIN")
            reader.execute("SELECT * FROM progress").fetchall()
            await me.click_text("The other")
            await me.press("escape")
            await me.sees("Your latest work is not saved yet.")
        await me.sees("Your work is saved")
        stored = Home(home, read_only=True)
        assert list(Workbook(HOMEWORK, stored.progress).marks().values()) == [Mark(solved=True)]
        stored.database.close()


@pytest.mark.parametrize(
    ("kind", "hints", "answer", "earned"),
    [("find-move", 1, "a-2", 1), ("find-move", 2, "a-2", 0), ("value", 0, "2", 1), ("value", 1, "2", 0)],
)
async def test_an_answer_that_a_hint_gave_away_earns_no_points(kind, hints, answer, earned):
    homework = read_homework(f'title = "t"\n[[question]]\nkind = "{kind}"\ngame = "nim"', "t.toml")
    async with arcade(homework) as me:
        await me.press("enter")
        await me.sees("Hint")
        for _ in range(hints):
            is_warned = me.shows("costs this question's points")
            await me.press("h")
            await me.sees("proved")
        assert not hints or is_warned == (earned == 0)
        await me.type_move(answer)
        await me.sees("Yes,")
        [exercise] = homework.exercises
        mark = Workbook(homework, me.app.home.progress).mark(exercise)
        assert mark.solved and mark.points(exercise) == earned
