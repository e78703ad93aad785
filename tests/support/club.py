"""A club with scripted guests, no network, and a time that the test moves on."""

from games.catalog import create
from games.game import Side
from tui.remote.guests import Guest
from tui.remote.house_rules import HouseRules
from tui.remote.messages import Ask, Lobby, Offer, Play, SharedView, Wish
from tui.remote.server.club import Club
from tui.remote.server.roster import Member


class Room:
    """A guest's id is their name, and a second connection of ann is `ann/2`."""

    def __init__(self, folder, *names, homework=(), **rules):
        self.folder, self.rules, self.homework, self.time = folder, HouseRules(**rules), homework, 0.0
        self.restart(*names)

    def restart(self, *names):
        """Nothing is closed first, as when the server is killed."""
        self.club = Club(self.folder, self.rules, self.homework, lambda: self.time)
        self.heard, self.members = {}, {}
        self.arrive(*names)

    def arrive(self, *names, called=None):
        for name in names:
            id = name.partition("/")[0]
            guest = self.club.roster.named(Guest(id, called or id, teacher=id == "teacher"))
            self.heard[name] = []
            self.members[name] = Member(guest, self.heard[name].append, lambda name=name: self.leave(name))
            self.club.arrive(self.members[name])

    def leave(self, name):
        self.club.depart(self.members.pop(name))

    def say(self, name, message):
        self.club.hear(self.members[name], message)

    def wait(self, seconds):
        self.club.tick()
        self.time += seconds
        self.club.tick()

    def latest(self, name, kind):
        return next((it for it in reversed(self.heard[name]) if isinstance(it, kind)), None)

    def start(self, first="ann", second="bob", clock=None, game=None):
        self.say(first, Offer(game or create("nim"), Side.FIRST, clock))
        table = self.latest(second, Lobby).listings[0].table
        self.say(second, Ask(table, Wish.JOIN))
        return table

    def move(self, name, move):
        view = self.latest(name, SharedView)
        self.say(name, Play(view.table, view.state.timeline.ply, move))
