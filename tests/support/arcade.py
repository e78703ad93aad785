"""Drives the real app through Textual's Pilot, with its real engine process."""

import asyncio
import time
from contextlib import asynccontextmanager, nullcontext, suppress
from unittest.mock import patch

from textual import events
from textual._compositor import Compositor
from textual.keys import _character_to_key, key_to_character

from tests.support.patience import PATIENCE
from tests.support.screen_text import text_of
from tests.support.tables import SHARED_ENGINE
from tui.app import Arcade
from tui.remote.guest.app import GuestArcade
from tui.remote.messages import Order, Request
from tui.remote.server.roster import Member
from tui.storage.folders import data_folder
from tui.storage.home import Home
from tui.table.services import HintMode
from tui.widgets.board import Board
from tui.widgets.cursor import neighbour


def _unread_frames_skipped():
    """Frames that nobody reads take a third of a test's time. Reading the screen still paints it."""
    return patch.object(Compositor, "render_update", lambda it, **options: it._dirty_regions.clear())


@asynccontextmanager
async def arcade(at=None, size=(80, 24), engine=SHARED_ENGINE, every_frame=False, **settings):
    home = Home(data_folder())
    if "hints" in settings:
        settings["hints"] = HintMode(settings["hints"])
    home.settings.override(**{"motion": False, **settings})
    app = Arcade(engine, home, at, pace=0)
    async with _running(app, size, every_frame) as me:
        yield me


@asynccontextmanager
async def guest_arcade(club, guest, home, rules, every_frame=False):
    """A guest's real app, wired straight to a club."""
    with patch("tui.remote.guest.app.Engine", return_value=SHARED_ENGINE):
        app = GuestArcade(guest, home, rules, None)
    app.has_lobby = True
    async with _running(app, (80, 24), every_frame) as me:
        member = Member(guest, lambda message: app.call_later(app.hear, message))
        app.tell_server = lambda message: isinstance(message, Request | Order) and club.hear(member, message)
        club.arrive(member)
        await me.pilot.pause()
        yield me
        club.depart(member)


@asynccontextmanager
async def _running(app, size, every_frame):
    with nullcontext() if every_frame else _unread_frames_skipped():
        async with app.run_test(size=size, notifications=True) as pilot:
            await pilot.pause()
            yield Player(pilot)


class Player:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    async def press(self, *keys):
        """All at once, as over a slow link."""
        for key in keys:
            name = _character_to_key(key) if len(key) == 1 else key
            await self.send(events.Key(name, key if len(key) == 1 else key_to_character(key)), wait=False)
        await self.rest()

    async def send(self, event, wait=True):
        event.set_sender(self.app)
        await self.app.on_event(event)
        if wait:
            await self.rest()

    async def rest(self):
        while self.app.has_input_in_hand and self.app.return_code is None:
            await asyncio.sleep(0.002)
        if self.app.return_code is None:
            await self._drain()

    async def _drain(self):
        """Let every widget handle its messages. One that is removed meanwhile never does, so ask again."""
        async with asyncio.timeout(PATIENCE):
            while self.app.return_code is None:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self.app.come_to_rest(), 2)
                    return

    @property
    def state(self):
        return self.app.screen.table.state

    @property
    def board(self):
        return self.app.screen.query(Board).first()

    @property
    def lines(self):
        return text_of(self.app.screen)

    @property
    def text(self):
        return "\n".join(self.lines)

    def shows(self, text):
        """Whether the words are on the screen, perhaps wrapped inside one widget."""
        lines = self.lines
        if text in "\n".join(lines):
            return True
        regions = (
            widget.region for widget in self.app.screen.query("EndingCard, HintPanel, Label, Note, Toast")
        )
        blocks = (
            " ".join(line[area.x : area.right] for line in lines[area.y : area.bottom]) for area in regions
        )
        return any(text in " ".join(block.split()) for block in blocks)

    async def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        pause = 0.02
        while not condition():
            assert time.monotonic() < deadline, f"waited in vain at:\n{self.text}"
            assert self.app.return_code is None, "the app has stopped"
            await asyncio.sleep(pause)
            # Each look paints the screen, which would take the time from whatever is awaited.
            pause = min(1.5 * pause, 0.2)

    async def sees(self, text):
        await self.until(lambda: self.shows(text))
        # New words can be read a moment before their widget has been given room for the rest.
        await self._drain()

    async def my_turn(self):
        await self.until(lambda: not self.state.computer_to_move)
        await self.pilot.pause()

    async def click_text(self, text):
        """Aims again if the words move while the pointer is on its way."""
        aim = None
        while True:
            await self.sees(text)
            y, line = next((y, line) for y, line in reversed(list(enumerate(self.lines))) if text in line)
            target = line.index(text) + len(text) // 2, y
            if target == aim:
                return await self._press_button(*aim)
            aim = target
            await self._point_at(*aim)

    async def click_at(self, x, y):
        # A real pointer arrives before it clicks, and what lies under it may change.
        await self._point_at(x, y)
        await self._press_button(x, y)

    async def _point_at(self, x, y):
        await self.send(events.MouseMove(None, x, y, 0, 0, 0, False, False, False, x, y))

    async def _press_button(self, x, y):
        for kind in (events.MouseDown, events.MouseUp):
            await self.send(kind(None, x, y, 0, 0, 1, False, False, False, x, y))

    def _at(self, pick):
        return self.board.region.offset + self.board.offset_of(pick)

    async def _mouse(self, kind, pick, button):
        x, y = self._at(pick)
        await self.send(kind(None, x, y, 0, 0, button, False, False, False, x, y))

    async def hover(self, pick):
        await self._mouse(events.MouseMove, pick, 0)

    async def drag(self, start, end):
        """The gesture ends early if its screen closes, as when a plug-in fails at the press."""
        screen = self.app.screen
        for kind, pick in ((events.MouseDown, start), (events.MouseMove, end), (events.MouseUp, end)):
            if self.app.screen is screen:
                await self._mouse(kind, pick, 1)

    async def click(self, *picks):
        for pick in picks:
            if pick in self.board.canvas.centres:
                await self.drag(pick, pick)
            else:
                await self.click_text(self.board.entry.step.buttons[pick])

    async def steer(self, *picks):
        """Reach each pick with the arrow keys, and press Enter on it."""
        arrows = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
        for pick in picks:
            centres = self.board.canvas.centres
            if pick not in centres:
                await self.press("b")
                continue
            if not self.board.cursor_shown or self.board.cursor not in centres:
                await self.press("left")
            routes, queue = {self.board.cursor: []}, [self.board.cursor]
            for here in queue:
                for key, step in arrows.items():
                    if (there := neighbour(centres, here, *step)) not in routes:
                        routes[there] = [*routes[here], key]
                        queue.append(there)
            await self.press(*routes[pick], "enter")

    async def type_move(self, text):
        await self.press("slash", *text, "enter")
