"""The server's judgement, whatever a guest's app sends it."""

import json

import pytest

pytest.importorskip("termios")

from games.catalog import create
from games.game import Side
from games.records.clock import Clock
from games.records.record import Defeat
from tests.support.club import Room
from tests.support.ssh import new_key
from tui.remote.messages import Ask, Doing, Lobby, Notice, Offer, Play, SharedView, Wish
from tui.remote.server.authentication import Authentication, Login, Throttle
from tui.storage.home import Home


@pytest.fixture
def room(tmp_path):
    return Room(tmp_path, "ann", "bob", "cy")


def watched(room, **terms):
    table = room.start(**terms)
    room.say("cy", Ask(table, Wish.JOIN))
    return table


def state(room, name="cy"):
    return room.latest(name, SharedView).state


@pytest.mark.parametrize(
    ("name", "ply", "move", "cause"),
    [
        ("bob", 0, "a-1", "not your turn"),
        ("cy", 0, "a-1", "watching"),
        ("ann", 1, "a-1", "changed"),
        ("ann", 0, "a-9", "only 3"),
    ],
)
def test_a_wrong_move_is_refused(room, name, ply, move, cause):
    room.say(name, Play(watched(room), ply, move))
    assert cause in room.latest(name, Notice).text
    assert state(room).timeline.played == ()


def test_a_take_back_needs_the_opponent(room):
    table = watched(room)
    room.move("ann", "a-1")
    room.move("bob", "b-1")
    for name in ("ann", "ann", "cy"):
        room.say(name, Ask(table, Wish.TAKE_BACK))
    assert state(room).timeline.played == ("a-1", "b-1")
    room.say("bob", Ask(table, Wish.TAKE_BACK))
    assert state(room).timeline.played == ()


def test_offers_are_limited(room):
    for _ in range(9):
        room.say("cy", Offer(create("hex"), None))
    assert sum(listing.mine for listing in room.latest("cy", Lobby).listings) == 5


def test_the_server_keeps_the_clock_and_a_loss_on_time_goes_to_both_libraries(room):
    watched(room, clock=Clock.of("1+2"))
    room.wait(500)
    room.move("ann", "a-1")
    room.wait(10)
    room.move("bob", "b-1")
    assert state(room).clock.left == (60, 52)
    room.leave("ann")
    assert room.latest("bob", SharedView).absent == {Side.FIRST}
    room.wait(59)
    assert state(room).result is None
    room.wait(1)
    assert (state(room).resigned, state(room).defeat) == (Side.FIRST, Defeat.TIME)
    for name, status in (("ann", "lost"), ("bob", "won")):
        library = Home(room.folder / "guests" / name).library
        [entry] = library.entries()
        assert (entry.status, library.load(entry.id)[0].clock.left) == (status, (0, 52))


def test_a_move_that_comes_after_the_flag_and_before_the_tick_loses(room):
    watched(room, clock=Clock.of("1+0"))
    room.move("ann", "a-1")
    room.time += 61
    room.move("bob", "b-1")
    assert (state(room).resigned, state(room).timeline.played) == (Side.SECOND, ("a-1",))


def test_nobody_loses_time_while_the_server_is_down(room):
    table = room.start(clock=Clock.of("1+0"))
    room.move("ann", "a-1")
    room.time += 10_000
    room.restart("cy")
    room.wait(10_000)
    room.arrive("ann", "bob")
    room.say("ann", Ask(table, Wish.JOIN))
    room.wait(50)
    assert state(room, "ann").clock_at(room.time).left == (60, 60)
    room.say("bob", Ask(table, Wish.JOIN))
    room.wait(5)
    assert state(room, "ann").clock_at(room.time).left == (60, 55)


def test_a_player_who_stays_away_after_a_restart_cannot_hold_the_clock_for_ever(room):
    table = room.start(clock=Clock.of("1+0"))
    room.move("ann", "a-1")
    room.restart("ann")
    room.say("ann", Ask(table, Wish.JOIN))
    room.wait(60)
    room.wait(60)
    assert state(room, "ann").resigned is Side.SECOND


def test_a_challenge_is_for_one_guest_who_is_told_and_may_decline(room):
    room.say("ann", Offer(create("nim"), None, Clock.of("5+3"), "bob"))
    assert "ann challenges you to Nim 3-4-5, 5+3" in room.latest("bob", Notice).text
    [listing] = room.latest("bob", Lobby).listings
    assert room.latest("cy", Lobby).listings == ()
    for wish in (Wish.WITHDRAW, Wish.JOIN):
        room.say("cy", Ask(listing.table, wish))
    assert "someone else" in room.latest("cy", Notice).text
    room.say("bob", Ask(listing.table, Wish.WITHDRAW))
    assert "declined" in room.latest("ann", Notice).text
    assert room.latest("ann", Lobby).listings == ()


def test_a_rematch_needs_both_changes_the_sides_and_keeps_the_score_and_the_watchers(room):
    table = watched(room, clock=Clock.of("1+0"))
    room.move("ann", "a-1")
    room.wait(9)
    room.say("bob", Ask(table, Wish.RESIGN))
    for name in ("cy", "bob"):
        room.say(name, Ask(table, Wish.REMATCH))
    assert room.latest("ann", SharedView)[:1] == (table,)
    assert room.latest("ann", SharedView).wants_rematch is Side.SECOND
    room.say("ann", Ask(table, Wish.REMATCH))
    for name in room.members:
        new = state(room, name)
        assert [(it.name, it.wins) for it in new.seats] == [("bob", 0), ("ann", 1)]
        assert (new.result, new.clock.left) == (None, (60, 60))


def test_a_guest_away_from_the_board_hears_of_their_turn(room):
    table = room.start()
    room.say("bob", Ask(table, Wish.LEAVE))
    room.move("ann", "a-1")
    assert "your move against ann" in room.latest("bob", Notice).text


def test_the_lobby_says_who_plays_what_and_tells_namesakes_apart(room):
    room.arrive("ann-1234", called="Ann")
    room.arrive("copycat", called="Ann #1234")
    room.say("bob", Doing("Hex 7x7"))
    room.wait(0)
    people = room.latest("cy", Lobby).people
    assert len({it.name.casefold() for it in people}) == 5
    assert {("Ann #1234", ""), ("bob", "Hex 7x7")} <= {it[1:] for it in people}


def test_a_game_stored_by_the_first_release_goes_on(room):
    record = '{"format": "combi-tui", "version": 1, "game": "nim", "moves": ["a-1"]}'
    (room.folder / "tables").mkdir()
    stored = json.dumps({"version": 1, "guests": ["ann", "bob"], "record": record})
    (room.folder / "tables" / "old.json").write_text(stored)
    room.restart("bob")
    room.say("bob", Ask("old", Wish.JOIN))
    room.move("bob", "b-1")
    assert state(room, "bob").timeline.played == ("a-1", "b-1")


async def test_a_key_that_was_only_asked_about_is_not_the_guests():
    login = Login(Authentication(), 60)
    assert login.validate_public_key("ann", new_key())
    assert await login.validate_password("ann", "")
    assert login.key is None


async def test_each_wrong_try_makes_the_next_wait_longer(monkeypatch):
    waits = []

    async def sleep(seconds):
        waits.append(max(seconds, 0))

    monkeypatch.setattr("tui.remote.server.authentication.time.monotonic", lambda: 1000.0)
    monkeypatch.setattr("tui.remote.server.authentication.asyncio.sleep", sleep)
    throttle = Throttle()
    for _ in range(7):
        assert not await throttle.check("here", lambda: False)
    assert await throttle.check("elsewhere", lambda: True)
    assert waits == [0, 0.5, 1, 2, 4, 8, 8, 0]
