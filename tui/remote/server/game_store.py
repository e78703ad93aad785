"""The games between guests, and where they are kept."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from games.errors import GameError
from games.game import AnyGame, Side
from games.records.clock import Clock
from games.timeline import Timeline
from tui.remote.guests import GuestBook
from tui.remote.server.shared_game import SharedGame
from tui.remote.server.store import restored, store
from tui.storage.home import Home
from tui.table.records import record_of
from tui.table.referee import Referee
from tui.table.state import Seat, TableState

log = logging.getLogger("combi-tui")
Scorer = Callable[[str, SharedGame], bool]
"""Counts a finished game in its tournament, and says whether that is safely stored."""
_SECONDS_BETWEEN_TRIES = 30


class GameStore:
    """The games between guests, by the ids of their tables. Each is stored after every change."""

    def __init__(self, folder: Path, now: Callable[[], float]) -> None:
        self._folder = folder / "tables"
        self._book = GuestBook(folder)
        self.now = now
        self.games: dict[str, SharedGame] = {}
        """A finished game stays while anyone looks at it."""
        for path in sorted(self._folder.glob("*.json")):
            if game := restored(path, partial(SharedGame.restored, now=now)):
                self.games[path.stem] = game
        self._unkept: dict[str, SharedGame] = {}
        """The games that could not be stored, and will be tried again."""
        self._next_try = 0.0

    def check_is_on(self, id: str) -> None:
        if id not in self.games:
            raise GameError("That game is no longer on.")

    def __getitem__(self, id: str) -> SharedGame:
        self.check_is_on(id)
        return self.games[id]

    def unfinished(self, guest: str) -> dict[str, SharedGame]:
        return {id: game for id, game in self.games.items() if guest in game.guests and not game.over}

    def begin(
        self,
        id: str,
        guests: tuple[str, str],
        names: tuple[str, str],
        game: AnyGame,
        clock: Clock | None,
        event: str = "",
    ) -> None:
        """Set up a new game at the table `id`. The first of `guests` has the first side."""
        seats = Seat(name=names[Side.FIRST]), Seat(name=names[Side.SECOND])
        state = TableState(Timeline.of(game), seats, clock=clock and clock.wound())
        self.games[id] = SharedGame(guests, Referee(state, now=self.now), event=event)

    def keep(self, id: str, score: Scorer) -> None:
        """Store a game, which must happen before anyone is shown it.

        Its file stays until it is over and its result is in the tournament and in both libraries.
        """
        self._keep(id, self.games[id], score)

    def keep_again(self, score: Scorer) -> None:
        """Try again to store the game that has waited longest, if it is due. Each try may wait for a lock."""
        if self._unkept and self.now() >= self._next_try:
            id = next(iter(self._unkept))
            self._keep(id, self._unkept[id], score)

    def _keep(self, id: str, game: SharedGame, score: Scorer) -> None:
        path = self._folder / f"{id}.json"
        self._unkept.pop(id, None)
        is_kept = store(path, game.stored())
        if game.over:
            is_scored = score(id, game)
            in_libraries = [self._add_to_library(id, game, side) for side in Side]
            is_kept = is_scored and all(in_libraries)
        if not is_kept:
            self._unkept[id] = game
            self._next_try = self.now() + _SECONDS_BETWEEN_TRIES
        elif game.over:
            with suppress(OSError):
                path.unlink()

    def _add_to_library(self, id: str, game: SharedGame, side: Side) -> bool:
        home = Home(self._book.folder(game.guests[side]))
        kept = home.library.keep_shared(id, record_of(game.referee.state), side)
        home.database.close()
        for notice in home.notices:
            log.warning("%s", notice)
        return kept
