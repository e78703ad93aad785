"""The challenge after this one, which the engine prepares while this one is being solved."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

from ai.worker import Channel, EngineError
from tui.table.challenge import Challenge, Upcoming
from tui.table.context import TableContext

_SECONDS_BETWEEN_TRIES = 3


class NextChallenge:
    def __init__(self, following: Callable[[], Challenge | Upcoming], context: TableContext) -> None:
        self._following = following
        self._context = context
        self._build: Callable[[], Challenge] | None = None
        self.is_preparing = False
        self.has_failed = False
        if isinstance(upcoming := following(), Upcoming):
            self.is_preparing = True
            context.tasks.start("next", self._prepare(upcoming))

    async def _prepare(self, upcoming: Upcoming) -> None:
        results: list[Any] = []
        try:
            # A screen on top may take the channel over for a while.
            while not results:
                engine = self._context.services.engine
                results = [result async for result in engine.stream(Channel.AHEAD, upcoming.task)]
                if not results:
                    await asyncio.sleep(_SECONDS_BETWEEN_TRIES)
            self._build = partial(upcoming.build, results[-1])
        except EngineError as error:
            self.has_failed = True
            self._context.notices.append(f"What comes next could not be prepared. {error}")
        self.is_preparing = False
        self._context.changed()

    def challenge(self) -> Challenge | None:
        """Return the next challenge, or None if it could not be prepared."""
        if self._build is not None:
            return self._build()
        following = None if self.has_failed else self._following()
        return following if isinstance(following, Challenge) else None
