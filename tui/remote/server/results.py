"""Every guest's results and solved puzzles, as CSV for the host."""

from tui.remote.guests import GuestBook
from tui.remote.server.store import reading
from tui.text.spreadsheet import as_csv

COLUMNS = ("name", "guest", "kind", "what", "opponent", "won", "lost", "drawn")


def results_csv(book: GuestBook) -> str:
    table: list[tuple[object, ...]] = [COLUMNS]
    for guest in book.everyone():
        with reading(book.folder(guest.id)) as home:
            rows: list[tuple[object, ...]] = [("game", *tally) for tally in home.library.tallies()]
            rows += [(kind, name) for kind in ("puzzle", "lesson") for name in home.progress.done(kind)]
        for row in rows or [("visit",)]:
            cells = (guest.name, guest.id, *row)
            table.append(cells + ("",) * (len(COLUMNS) - len(cells)))
    return as_csv(table)
