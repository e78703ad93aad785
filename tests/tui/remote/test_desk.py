"""The teacher's orders and fair play, as the server judges them."""

from dataclasses import replace
from typing import get_args

import pytest

from ai.core.question import Question
from ai.study.calculator.evaluate import Calculate
from ai.worker import Analyse, Choose
from games.catalog import create
from games.records.clock import Clock
from games.timeline import Timeline
from tests.support.club import Room
from tests.support.tables import table
from tui.homework.file import examples, read_homework
from tui.homework.marks import Mark
from tui.remote import messages as said
from tui.remote.messages import Access, Ask, DeskView, Lobby, Notice, Permit, SharedView, Wish
from tui.remote.server.fair_play import refusal
from tui.remote.standings import Format
from tui.table.state import Seat

NIM = Timeline.of(create("nim"))
ORDERS = [
    said.Announce("hello"),
    said.Show(NIM),
    said.AllowHints(False),
    said.Rename("bob", "x"),
    said.Remove("bob"),
    said.Follow("bob"),
    said.BeginTournament(Format(NIM.game, Clock.of("1+0"))),
    said.EndTournament(),
    said.HoldTournament(True),
    said.CorrectResult(0, 0, 0, 0.5),
    said.Inspect("x"),
    said.Award("bob", "x", "y", 1),
]


@pytest.fixture
def room(tmp_path):
    return Room(tmp_path, "teacher", "ann", "ann/2", "bob", "cy")


def access(room):
    return {name: it for name in room.members if (it := room.latest(name, Permit).access) is not Access.ALL}


def test_every_order_from_a_student_is_refused_and_changes_nothing(room):
    assert {type(it) for it in ORDERS} == set(get_args(said.Order))
    room.say("bob", said.Doing("Nim", table("nim").state))
    room.wait(0)
    before = {name: len(heard) for name, heard in room.heard.items()}
    for order in ORDERS:
        room.say("ann", order)
    news = {name: heard[before[name] :] for name, heard in room.heard.items() if heard[before[name] :]}
    assert news == {"ann": [Notice("Only a teacher may do that.")] * len(ORDERS)}
    assert room.latest("ann", DeskView) is None


def test_notices_and_positions_reach_everyone_and_wait_for_latecomers(room):
    room.say("teacher", said.Announce("[b]Stop\x1b[2J"))
    room.say("teacher", said.Show(NIM))
    assert room.latest("cy", said.Show).timeline == NIM
    room.arrive("di")
    assert room.latest("di", Lobby)[2:] == ("[b]Stop?[2J", said.Show(NIM))


def test_a_new_name_outlasts_a_restart_and_a_removal_can_be_undone(room):
    room.say("teacher", said.Rename("bob", "Robert"))
    room.say("teacher", said.Remove("ann"))
    assert ({*room.members}, room.latest("teacher", DeskView).removed) == ({"teacher", "bob", "cy"}, {"ann"})
    for guest in ("ann", "teacher"):
        room.say("teacher", said.Remove(guest))
    assert not room.club.roster.removed
    room.restart("bob")
    assert room.latest("bob", Lobby).people[0].name == "Robert"


def test_the_teacher_follows_a_student_from_board_to_board(room):
    room.say("bob", said.Doing("Nim"))
    room.say("teacher", said.Follow("bob"))
    assert room.latest("bob", Permit).followed
    room.say("bob", said.Doing("Nim", table("nim", second="best", moves="a-1").state))
    first = room.latest("teacher", SharedView)
    assert (first.state.seats[0].name, first.state.computer_to_move, first.side) == ("bob", False, None)
    room.say("bob", said.Doing("Hex", table("hex").state))
    room.say("teacher", Ask(first.table, Wish.LEAVE))
    assert room.latest("bob", Permit).followed
    room.say("teacher", Ask(room.latest("teacher", SharedView).table, Wish.LEAVE))
    assert not room.latest("bob", Permit).followed


def test_the_teacher_sees_marks_as_they_come_but_only_for_what_was_set(tmp_path):
    homework = read_homework(examples()["nim"], "nim")
    question = homework.exercises[0].id
    room = Room(tmp_path, "teacher", "bob", homework=[homework])
    room.say("bob", said.HandIn(homework.id, {question: Mark(2), "no such question": Mark(1)}))
    room.say("bob", said.HandIn("no such homework", {question: Mark(1)}))
    assert room.latest("teacher", DeskView).students == (("bob", "bob", {homework.id: {question: Mark(2)}}),)


def test_a_followed_board_brings_no_control_characters_to_the_teacher(room):
    room.say("bob", said.Doing("Nim"))
    room.say("teacher", said.Follow("bob"))
    clear = "\x1b[2J"
    board = replace(table("nim").state, seats=(Seat(name=clear), Seat()), remark=clear, comment=clear)
    room.say("bob", said.Doing("Nim", board))
    shown = room.latest("teacher", SharedView).state
    assert shown.seats[0].name == shown.remark == shown.comment == "?[2J"


def test_a_game_without_hints_bars_every_connection_of_its_players_and_its_watchers(room):
    id = room.start()
    room.say("cy", Ask(id, Wish.JOIN))
    room.say("teacher", said.Follow("bob"))
    room.say("ann", Ask(id, Wish.LEAVE))
    assert access(room) == dict.fromkeys(room.members, Access.NOTHING)
    for name in ("ann", "bob"):
        room.say(name, Ask(id, Wish.HINTS))
    assert access(room) == {}
    room.say("teacher", said.AllowHints(False))
    assert set(access(room).values()) == {Access.NOTHING}
    room.say("bob", Ask(id, Wish.RESIGN))
    assert set(access(room).values()) == {Access.PLAY}


def test_an_opponent_who_has_gone_does_not_hold_the_ban(room):
    room.say("ann", Ask(room.start(), Wish.LEAVE))
    room.leave("bob")
    assert access(room) == {}


def test_a_question_without_help_leaves_one_connection_an_opponent_and_nothing_else(room):
    room.say("ann", said.Unaided(True))
    assert access(room) == {"ann": Access.HOMEWORK, "ann/2": Access.NOTHING}
    tasks = {"move": Choose(NIM, "best"), "hint": Analyse(Question(NIM)), "calculation": Calculate("*")}
    allowed = {
        (name, what)
        for name in ("ann", "ann/2")
        for what, task in tasks.items()
        if not refusal(room.latest(name, Permit), task)
    }
    assert allowed == {("ann", "move")}
    room.leave("ann")
    assert access(room) == {}


def test_a_challenge_reaches_the_lobby_of_a_guest_at_a_board(room):
    room.say("bob", said.Doing("Nim", at_board=True))
    room.say("cy", said.Offer(NIM.game, None, to="bob"))
    assert room.latest("bob", Lobby).listings[0].challenged


def test_a_tournament_game_is_the_first_reason_for_a_ban(room):
    room.start()
    room.say("teacher", said.BeginTournament(Format(NIM.game, Clock.of("1+0"))))
    room.say("cy", said.SitOut())
    room.wait(8)
    assert "tournament" in room.latest("ann", Permit).why


def test_all_that_is_set_at_the_desk_outlasts_a_restart(room):
    position = NIM.play("a-1")
    for order in (said.AllowHints(False), said.Remove("ann"), said.Announce("Тихо"), said.Show(position)):
        room.say("teacher", order)
    room.restart("teacher", "bob")
    desk = room.latest("teacher", DeskView)
    assert (desk.hints, desk.removed) == (False, {"ann"})
    assert [student.name for student in desk.students] == ["ann", "bob"]
    assert room.latest("bob", Permit).access is Access.PLAY
    assert room.latest("bob", Lobby)[2:] == ("Тихо", said.Show(position))
    for order in (said.AllowHints(True), said.Remove("ann"), said.Announce("")):
        room.say("teacher", order)
    room.restart("bob")
    assert (access(room), room.club.roster.removed, room.latest("bob", Lobby).notice) == ({}, {}, "")


def test_a_server_that_is_started_without_hints_has_none_and_does_not_remember_that(tmp_path):
    room = Room(tmp_path, "teacher", hints=False)
    room.say("teacher", said.Announce("hello"))
    assert Room(tmp_path, "teacher").latest("teacher", DeskView).hints
    room.say("teacher", said.AllowHints(True))
    room.restart("teacher")
    assert not room.latest("teacher", DeskView).hints


@pytest.mark.parametrize(
    "damage", ["", "[]", '{"version": 2}', '{"version": 1, "hints_off": 1, "removed": 3}']
)
def test_a_damaged_file_of_switches_does_not_stop_the_server(tmp_path, damage):
    (tmp_path / "desk.json").write_text(damage)
    assert Room(tmp_path, "teacher").latest("teacher", DeskView).hints


def test_the_teacher_hears_if_a_switch_cannot_be_saved(room, tmp_path):
    (tmp_path / "desk.json").mkdir()
    room.say("teacher", said.Remove("ann"))
    assert "only until a restart" in room.latest("teacher", Notice).text
    assert "ann" not in room.members
