"""Records that are named on the command line."""

import sys

from games.records import Record
from tui.storage.files import load_record


def with_omissions_told(record: Record) -> Record:
    for omission in record.omissions:
        print(f"combi-tui: {omission}", file=sys.stderr)
    return record


def named_record(path_or_link: str) -> Record:
    return with_omissions_told(load_record(path_or_link))
