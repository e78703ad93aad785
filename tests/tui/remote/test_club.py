"""The server's judgement, whatever a guest's app sends it."""

import pytest

from games.catalog import create
from games.game import Side
from tests.support.ssh import new_key
from tui.remote.guests import new_guest
from tui.remote.house_rules import HouseRules
from tui.remote.messages import Ask, Lobby, Notice, Offer, Play, SharedView, Wish
from tui.remote.server.club import Club, Member
from tui.remote.server.door import Door, Login, Throttle


class Room:
    def __init__(self, folder):
        self.club, self.heard, self.members = Club(folder, HouseRules()), {}, {}
        for name in ("ann", "bob", "cy"):
            self.heard[name] = []
            self.members[name] = Member(new_guest(name), self.heard[name].append)
            self.club.arrive(self.members[name])
        self.say("ann", Offer(create("nim"), Side.FIRST))
        self.table = self.latest("bob", Lobby).listings[0].table
        for name in ("bob", "cy"):
            self.say(name, Ask(self.table, Wish.JOIN))

    def say(self, name, message):
        self.club.hear(self.members[name], message)

    def latest(self, name, kind):
        return [message for message in self.heard[name] if isinstance(message, kind)][-1]

    @property
    def moves(self):
        return self.latest("cy", SharedView).state.timeline.played


@pytest.mark.parametrize(
    ("name", "ply", "move", "cause"),
    [
        ("bob", 0, "a-1", "not your turn"),
        ("cy", 0, "a-1", "watching"),
        ("ann", 1, "a-1", "changed"),
        ("ann", 0, "a-9", "only 3"),
    ],
)
def test_a_wrong_move_is_refused(tmp_path, name, ply, move, cause):
    room = Room(tmp_path)
    room.say(name, Play(room.table, ply, move))
    assert cause in room.latest(name, Notice).text
    assert room.moves == ()


def test_a_take_back_needs_the_opponent(tmp_path):
    room = Room(tmp_path)
    room.say("ann", Play(room.table, 0, "a-1"))
    room.say("bob", Play(room.table, 1, "b-1"))
    for name in ("ann", "ann", "cy"):
        room.say(name, Ask(room.table, Wish.TAKE_BACK))
    assert room.moves == ("a-1", "b-1")
    room.say("bob", Ask(room.table, Wish.TAKE_BACK))
    assert room.moves == ()


def test_offers_are_limited(tmp_path):
    room = Room(tmp_path)
    for _ in range(9):
        room.say("cy", Offer(create("hex"), None))
    assert sum(listing.mine for listing in room.latest("cy", Lobby).listings) == 5


async def test_a_key_that_was_only_asked_about_is_not_the_guests():
    login = Login(Door(), 60)
    assert login.validate_public_key("ann", new_key())
    assert await login.validate_password("ann", "")
    assert login.key is None


async def test_each_wrong_try_makes_the_next_wait_longer(monkeypatch):
    waits = []

    async def sleep(seconds):
        waits.append(max(seconds, 0))

    monkeypatch.setattr("tui.remote.server.door.time.monotonic", lambda: 1000.0)
    monkeypatch.setattr("tui.remote.server.door.asyncio.sleep", sleep)
    throttle = Throttle()
    for _ in range(7):
        assert not await throttle.check("here", lambda: False)
    assert await throttle.check("elsewhere", lambda: True)
    assert waits == [0, 0.5, 1, 2, 4, 8, 8, 0]
