"""Work that a guest left behind because their folder could not be written, as on a full disk."""

import asyncio
import logging
from pathlib import Path
from uuid import uuid4

from games.errors import GameError
from tui.remote.messages import Unsaved
from tui.storage.home import Home
from tui.storage.progress_text import restore

log = logging.getLogger("combi-tui")


class Safekeeping:
    """Holds such work in memory, and writes it to the guest's folder once that is possible."""

    def __init__(self, most_games: int) -> None:
        self._most_games = most_games
        self._held: list[tuple[Path, Unsaved]] = []
        """The latest comes first, since progress that is already stored is not overwritten."""

    def keep(self, folder: Path, work: Unsaved) -> None:
        log.warning("%s cannot be written. What was not saved there is held, and tried again.", folder)
        self._held.insert(0, (folder, work))

    async def try_to_save(self) -> None:
        """Write what can be written. It uses a thread, since a locked file would hold up the guests."""
        for folder, work in list(self._held):
            if await asyncio.to_thread(self._save, folder, work):
                self._held.remove((folder, work))

    def close(self) -> None:
        """Try for the last time. Log what is left as text, which the host can import later."""
        for folder, work in self._held:
            if not_kept := self._home_with(folder, work).close():
                log.error("This belongs in the data folder %s. %s", folder, not_kept)
        self._held.clear()

    def _save(self, folder: Path, work: Unsaved) -> bool:
        """Return whether nothing is left to hold. A game for which a full library has no room is let go."""
        home = self._home_with(folder, work)
        home.library.flush()
        home.database.close()
        return not home.has_failed_writes

    def _home_with(self, folder: Path, work: Unsaved) -> Home:
        """Open the folder afresh, and give it whatever part of the work it still lacks."""
        home = Home(folder, most_games=self._most_games)
        # The guest's app, or an earlier try, may have stored a game. Its time of change identifies it.
        stored = {entry.updated for entry in home.library.entries()}
        home.library.take_over([(uuid4().hex, 1, *row) for row in work.games if row.updated not in stored])
        try:
            restore(home.progress, work.progress)
        except GameError:
            log.warning("The progress that was held for %s cannot be read.", folder)
        return home
