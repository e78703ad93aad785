"""Any program that speaks the Go Text Protocol, as a contestant."""

import shlex
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from itertools import dropwhile, takewhile

import psutil

from ai.study.match import Effort
from benchmarks.contestants import Contestant
from games.game import Move
from games.timeline import Timeline

RESIGN = "resign"


class RivalError(Exception):
    """The rival has crashed or refused a command. Its game is void."""


class GtpRival(Contestant):
    def __init__(self, command: str, settings: Sequence[str], *, white_first: bool) -> None:
        """`settings` are GTP commands, such as the one that sets its time."""
        super().__init__(0)
        self._command, self._settings = shlex.split(command), settings
        self._colours = ("white", "black") if white_first else ("black", "white")
        self._process: subprocess.Popen[str] | None = None
        self._told: int | None = None
        """How many moves of the game it knows."""

    def _ask(self, command: str) -> str:
        assert self._process and self._process.stdin and self._process.stdout
        with suppress(BrokenPipeError):
            print(command, file=self._process.stdin, flush=True)
        reply = "".join(takewhile(str.strip, dropwhile(str.isspace, self._process.stdout)))
        if not reply.startswith("="):
            raise RivalError(f"It answered {command!r} with {reply.strip()!r}.")
        return reply[1:].strip().lower()

    def move(self, timeline: Timeline) -> Move:
        if self._process is None:
            pipe = subprocess.PIPE
            self._process = subprocess.Popen(
                self._command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True
            )
        if self._told is None:
            for command in (
                f"boardsize {str(timeline.game.settings['size']).split('x')[0]}",
                *self._settings,
            ):
                self._ask(command)
        for ply in range(self._told or 0, timeline.ply):
            self._ask(f"play {self._colours[ply % 2]} {timeline.moves[ply]}")
        self._told, clock = timeline.ply + 1, psutil.Process(self._process.pid)
        began = sum(clock.cpu_times()[:2])
        move = self._ask(f"genmove {self._colours[timeline.ply % 2]}")
        self.effort += Effort(1, sum(clock.cpu_times()[:2]) - began, 0)
        return move

    def end_game(self, timeline: Timeline) -> None:
        self._told = None

    def close(self) -> None:
        if self._process is not None:
            self._process.kill()
            self._process.wait()
        self._process = self._told = None
