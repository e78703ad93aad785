"""Every guest's results and solved puzzles, as CSV for the host."""

import csv
from typing import TextIO

from tui.remote.guests import GuestBook
from tui.storage.home import Home
from tui.text.spreadsheet import inert

COLUMNS = ("name", "guest", "kind", "what", "opponent", "won", "lost", "drawn")


def write_results(book: GuestBook, file: TextIO) -> None:
    writer = csv.writer(file)
    writer.writerow(COLUMNS)
    for guest in book.everyone():
        home = Home(book.folder(guest.id))
        rows: list[tuple[object, ...]] = [("game", *tally) for tally in home.library.tallies()]
        rows += [(kind, name) for kind in ("puzzle", "lesson") for name in home.progress.done(kind)]
        home.database.close()
        for row in rows or [("visit",)]:
            cells = (guest.name, guest.id, *row, *[""] * len(COLUMNS))[: len(COLUMNS)]
            writer.writerow(inert(str(cell)) for cell in cells)
