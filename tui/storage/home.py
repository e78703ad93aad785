"""Everything that is kept for one player."""

from pathlib import Path

from tui.storage.database import Database
from tui.storage.library import Library
from tui.storage.progress import Progress
from tui.storage.settings import SettingsFile


class Home:
    def __init__(
        self, folder: Path, *, ascii_by_default: bool = False, most_games: int | None = None
    ) -> None:
        self.settings = SettingsFile(folder, ascii_by_default=ascii_by_default)
        self.notices = self.settings.notices
        """Things to tell the player. Whoever tells them removes them."""
        self.database = Database(folder / "games.sqlite3", self.notices)
        self.library = Library(self.database, most_games)
        self.progress = Progress(self.database)
