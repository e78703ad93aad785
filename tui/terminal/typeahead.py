"""An app in which keys that arrive together go where they would have gone if typed slowly.

Textual hands out all the keys of one read at once, before the first has moved the focus or opened a screen.
"""

import asyncio
from collections import deque
from contextlib import suppress

from textual import events
from textual.app import App
from textual.message_pump import MessagePump
from textual.widget import Widget

from tui.terminal.layouts import named_by_place

_PATIENCE_SECONDS = 2.0
"""Input goes on after this long, even if the screen has not come to rest."""
_LOOK_AGAIN_SECONDS = 0.02
_MOST_ROUNDS = 24


def takes_text(widget: Widget | None) -> bool:
    """Return whether a widget would take a letter as text, rather than as a shortcut."""
    return widget is not None and widget.check_consume_key("a", "a")


class TypeaheadApp(App[None], inherit_bindings=False):
    """Queues the input, and hands each event over once the one before has had its effect."""

    def __init__(self) -> None:
        super().__init__()
        self._typed_ahead: deque[events.Event] = deque()
        self._feeding: asyncio.Task[None] | None = None

    @property
    def has_input_in_hand(self) -> bool:
        """Whether some input has yet to be handled."""
        return self._feeding is not None and not self._feeding.done()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent) and not self.screen_stack:
            return  # The app is ending, and Textual would look for a screen to give it to.
        if not isinstance(event, events.InputEvent | events.Paste) or event.is_forwarded:
            await super().on_event(event)
            return
        latest = self._typed_ahead[-1] if self._typed_ahead else None
        if isinstance(event, events.MouseMove) and isinstance(latest, events.MouseMove):
            # Only the last of the pointer's moves matters.
            self._typed_ahead.pop()
        if isinstance(event, events.Key):
            event = named_by_place(event).set_sender(self)
        self._typed_ahead.append(event)
        self._start_feeding()

    def simulate_key(self, key: str) -> None:
        """Press the key that a click stands for, ahead of whatever was typed after the click."""
        event = events.Key(key, None).set_sender(self)
        if event.is_printable and takes_text(self.focused):
            # The field would take the button's letter as text.
            self.set_focus(None)
        self._typed_ahead.appendleft(event)
        self._start_feeding()

    def _start_feeding(self) -> None:
        if not self.has_input_in_hand:
            self._feeding = asyncio.create_task(self._feed())

    async def _feed(self) -> None:
        while self._typed_ahead and self.is_running and self.screen_stack:
            with suppress(TimeoutError):
                async with asyncio.timeout(_PATIENCE_SECONDS):
                    await self._hand_over_next()

    async def _hand_over_next(self) -> None:
        if not (self.screen.is_mounted and self.screen.size):
            await self.come_to_rest()
        event = self._typed_ahead.popleft()
        self.call_later(super().on_event, event)
        ahead = self._typed_ahead[0] if self._typed_ahead else None
        if isinstance(event, events.MouseMove | events.MouseDown) or self._is_text(event, ahead):
            return
        await self.come_to_rest()

    def _is_text(self, *keys: events.Event | None) -> bool:
        """Return whether all these keys would only be typed into the field that has the focus."""
        printable = all(isinstance(key, events.Key) and key.is_printable for key in keys)
        return printable and takes_text(self.focused)

    async def come_to_rest(self) -> None:
        """Wait until every message has been handled and the screen has been laid out."""
        for _ in range(_MOST_ROUNDS):
            if not self.screen_stack:
                return
            screen = self.screen
            await _caught_up(self, *screen.walk_children(with_self=True))
            pumps = (self, *screen.walk_children(with_self=True))
            if self.screen_stack[-1:] != [screen] or any(map(_is_busy, pumps)):
                continue
            if not screen._layout_required:
                return
            laid_out = asyncio.Event()
            if screen.call_after_refresh(laid_out.set):
                await laid_out.wait()


def _is_busy(pump: MessagePump) -> bool:
    """Return whether a widget is doing anything but waiting for its next message."""
    return bool(pump.message_queue_size or not pump._message_queue.ready_event._waiters)


async def _caught_up(*pumps: MessagePump) -> None:
    """Wait until each widget has handled the messages that it has now."""
    turns = []
    for pump in filter(_is_busy, pumps):
        turn = asyncio.Event()
        if pump.call_later(turn.set):
            turns.append((pump, turn))
    for pump, turn in turns:
        # A widget that is being removed may never get to it.
        while not turn.is_set() and pump.is_attached:
            with suppress(TimeoutError):
                async with asyncio.timeout(_LOOK_AGAIN_SECONDS):
                    await turn.wait()
