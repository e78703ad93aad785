"""Turns what a terminal sends into Textual's events."""

import re
import time
from collections.abc import Callable, Iterator

from textual import constants, events
from textual._xterm_parser import XTermParser
from textual.message import Message

from games.records import MAX_BYTES
from tui.terminal.kitty_keys import REPORT, KeyReport

_PASTE_START = "\x1b[200~"
_PASTE_END = "\x1b[201~"
_ESCAPE = "\x1b"
_ESCAPE_KEY = "\x1b[27u"
_ESCAPE_THEN_KEY = re.compile(r"\x1b(?=[^\[O])")
# These three are how macOS moves and deletes by words.
_ESCAPE_THEN_KEY_IN_TEXT = re.compile(r"\x1b(?=[^\[Obf\x7f])")
_UNFINISHED_SEQUENCE = re.compile(r"\x1b(\[[0-9:;<?$]{0,65536})?\Z")
_SIZE_REPORTS = re.compile(r"\x1b\[(48;[0-9:;]*t|\?2048;[0-9]\$y)")
"""A terminal's own word on its size (mode 2048). The size is always the pseudo-terminal's."""


class InputParser(XTermParser):
    """Takes a paste in bulk, text of any length from an input method, and sequences that arrive in pieces.

    Escape before another key is two keys: the arcade has no use for Alt.
    """

    def __init__(self, in_text: Callable[[], bool], debug: bool = False) -> None:
        super().__init__(debug)
        self._in_text = in_text
        self._held = ""
        """An ending that the next read may complete."""
        self._last_read = 0.0
        self._pasted: list[str] | None = None
        self._room = 0

    def feed(self, data: str) -> Iterator[Message]:
        data = self._held + data
        self._held = ""
        self._last_read = time.monotonic()
        while data:
            marker = _PASTE_START if self._pasted is None else _PASTE_END
            text, found, data = data.partition(marker)
            if not found:
                text = self._hold_back_ending(text)
            if self._pasted is None:
                yield from self._keys(text, before_escape=bool(found or self._held))
                self._pasted = [] if found else None
                # One character past the limit is enough for the refusal.
                self._room = MAX_BYTES + 1
                continue
            self._pasted.append(text[: self._room])
            self._room -= len(self._pasted[-1])
            if found:
                yield events.Paste("".join(self._pasted).replace("\0", ""))
                self._pasted = None

    def tick(self) -> Iterator[Message]:
        """Give out an Escape that nothing has followed as the key itself."""
        yield from super().tick()
        has_waited = time.monotonic() - self._last_read >= constants.ESCAPE_DELAY
        if self._held == _ESCAPE and self._pasted is None and has_waited:
            self._held = ""
            yield from super().feed(_ESCAPE_KEY)

    def _hold_back_ending(self, text: str) -> str:
        """Return the text without any unfinished sequence, which waits for the next read."""
        unfinished = _UNFINISHED_SEQUENCE.search(text)
        self._held = unfinished[0] if unfinished else ""
        return text.removesuffix(self._held)

    def _keys(self, text: str, before_escape: bool) -> Iterator[Message]:
        """Yield the events in text outside a paste. `before_escape` says that a sequence follows."""
        escape = _ESCAPE_THEN_KEY_IN_TEXT if self._in_text() else _ESCAPE_THEN_KEY
        # An Enter that is typed during the launch arrives as a line feed.
        text = escape.sub(_ESCAPE_KEY, text.replace("\n", "\r"))
        if before_escape and text.endswith(_ESCAPE):
            text = text.removesuffix(_ESCAPE) + _ESCAPE_KEY
        text = _SIZE_REPORTS.sub("", text)
        start = 0
        for report in REPORT.finditer(text):
            yield from self._read_by_textual(text[start : report.start()])
            yield from self._reported_keys(KeyReport.parse(report[1]))
            start = report.end()
        yield from self._read_by_textual(text[start:])

    def _reported_keys(self, report: KeyReport) -> Iterator[Message]:
        if report.is_release:
            return
        if report.types_text:
            yield from report.typed_keys()
        elif report.key:
            yield from self._read_by_textual(report.short_form())

    def _read_by_textual(self, text: str) -> Iterator[Message]:
        # Textual takes an empty text for the end of all input.
        if text:
            yield from super().feed(text)
