"""Work that a guest left behind because their folder could not be written, as on a full disk."""

import logging
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

from games.errors import GameError
from tui.remote.messages import Unsaved
from tui.storage.home import Home
from tui.storage.library import Row
from tui.storage.progress_text import restore

log = logging.getLogger("combi-tui")


class _Parcel(NamedTuple):
    folder: Path
    games: list[Row]
    progress: str


class Safekeeping:
    """Holds such work in memory, and writes it to the guest's folder once that is possible."""

    def __init__(self, most_games: int) -> None:
        self._most_games = most_games
        self._parcels: list[_Parcel] = []

    def keep(self, folder: Path, work: Unsaved) -> None:
        log.warning("%s cannot be written. What was not saved there is held, and tried again.", folder)
        games: list[Row] = [(uuid4().hex, 1, *row) for row in work.games]
        self._parcels.insert(0, _Parcel(folder, games, work.progress))

    def try_to_save(self) -> None:
        """Write what can be written. The latest goes first, since what is stored is never overwritten."""
        self._parcels = [parcel for parcel in self._parcels if not self._save(parcel)]

    def close(self) -> None:
        """Try for the last time. Log what is left as text, which the host can import later."""
        for parcel in self._parcels:
            if not_kept := self._home_with(parcel).close():
                log.error("This belongs in the data folder %s. %s", parcel.folder, not_kept)
        self._parcels.clear()

    def _save(self, parcel: _Parcel) -> bool:
        home = self._home_with(parcel)
        home.library.flush()
        home.database.close()
        # A game for which a full library has no room is not held for ever.
        return not (home.has_unsaved and (home.database.cannot_write or home.database.is_locked))

    def _home_with(self, parcel: _Parcel) -> Home:
        """Open the folder afresh, so that progress which the guest has changed since is not overwritten."""
        home = Home(parcel.folder, most_games=self._most_games)
        home.library.take_over(parcel.games)
        try:
            restore(home.progress, parcel.progress)
        except GameError:
            log.warning("The progress that was held for %s cannot be read.", parcel.folder)
        return home
