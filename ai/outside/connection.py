"""Commands to another program and its replies, without ever waiting long."""

import shutil
import subprocess
import sys
import weakref
from contextlib import suppress
from pathlib import Path
from queue import Empty, Full, Queue
from threading import Thread
from time import monotonic
from typing import NamedTuple

from ai.core.slices import Work
from ai.outside.names import Outside, OutsideError, words_of
from games.text import quoted

MOST_REPLY_BYTES = 200_000
_POLL_SECONDS = 0.002
_STOPPED = "stopped running"
_FLOODED = "flooded its output"


class Reply(NamedTuple):
    """An engine's answer to one command. It is `accepted` if it began with `=`, and not with `?`."""

    accepted: bool
    text: str


class GtpConnection:
    """A running engine. It is ended by `close`, or else when this object is collected."""

    def __init__(self, player: Outside) -> None:
        self._player = player
        words = words_of(player.command)
        if shutil.which(words[0]) is None:
            raise OutsideError(f"{player} cannot be started: there is no program {quoted(words[0])} to run.")
        keeper = subprocess.Popen(
            [sys.executable, "-I", "-S", Path(__file__).with_name("keeper.py"), *words],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        assert keeper.stdin
        self.keeper_pid = keeper.pid
        """The process whose child is the engine."""
        self._commands = keeper.stdin
        self._replies = Queue[Reply | str](maxsize=8)
        Thread(target=_listen, args=(keeper, self._replies), daemon=True).start()
        self.close = weakref.finalize(self, _hang_up, keeper)

    def ask(self, command: str, seconds: float) -> Work[Reply]:
        """Send a command and return its reply. Raises OutsideError if none comes within `seconds`."""
        with suppress(OSError):
            self._commands.write(f"{command}\n".encode())
            self._commands.flush()
        deadline = monotonic() + seconds
        while True:
            try:
                reply = self._replies.get(timeout=_POLL_SECONDS)
            except Empty:
                if monotonic() > deadline:
                    raise OutsideError(
                        f"{self._player} did not answer {quoted(command)} in {seconds:.0f} seconds."
                    ) from None
                yield
                continue
            if isinstance(reply, str):
                raise OutsideError(f"{self._player} {reply} when it was sent {quoted(command)}.")
            return reply


def _hang_up(keeper: "subprocess.Popen[bytes]") -> None:
    assert keeper.stdin
    with suppress(OSError):
        keeper.stdin.close()


def _listen(keeper: "subprocess.Popen[bytes]", replies: Queue[Reply | str]) -> None:
    """Pass on each reply, and at last what went wrong. Chatter between replies is passed over."""
    assert keeper.stdout
    lines: list[str] = []
    size = 0
    fault = _STOPPED
    while line := keeper.stdout.readline(MOST_REPLY_BYTES):
        size += len(line)
        text = line.decode(errors="replace").strip()
        if size >= MOST_REPLY_BYTES or replies.qsize() >= replies.maxsize - 1:
            fault = _FLOODED
            break
        if text and (lines or text[0] in "=?"):
            lines.append(text)
        elif lines:
            replies.put(Reply(lines[0][0] == "=", "\n".join(lines)[1:].strip()))
            lines = []
            size = 0
    if fault == _FLOODED:
        # Replies that nobody asked for must not be taken for answers.
        with suppress(Empty):
            while True:
                replies.get_nowait()
    with suppress(Full):
        replies.put_nowait(fault)
    keeper.stdout.close()
    keeper.wait()
