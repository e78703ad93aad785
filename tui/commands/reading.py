"""Records that are named on the command line."""

import sys
from contextlib import suppress

from games.errors import BadOptionError
from games.game import AnyGame
from games.records import Record, read_record
from games.records.record import NoGameNamedError
from tui.storage.files import contents_of


def tell(*remarks: str) -> None:
    """Print each remark that is not empty on standard error."""
    for remark in filter(None, remarks):
        print(f"combi-tui: {remark}", file=sys.stderr)


def with_omissions_told(record: Record) -> Record:
    """Print what could not be read of a record, and return the record."""
    tell(*record.omissions)
    return record


def named_record(path_or_link: str, number: int | None = None, bare: AnyGame | None = None) -> Record:
    """Return the record in a file or a link. `bare` is the game of moves that name none."""
    data = contents_of(path_or_link)
    if bare is not None:
        with suppress(NoGameNamedError):
            read_record(data, number)
            raise BadOptionError("Give either a game or --file: this record names its own game.")
    return with_omissions_told(read_record(data, number, bare=bare))
