"""Game records: our own JSON, plain move lists, and other programs' files."""

from games.records.formats import SUFFIXES, formats_for, read_record, write_record
from games.records.record import Participant, Record, RecordError
from games.records.sizes import MAX_BYTES, MAX_DEPTH

__all__ = [
    "MAX_BYTES",
    "MAX_DEPTH",
    "SUFFIXES",
    "Participant",
    "Record",
    "RecordError",
    "formats_for",
    "read_record",
    "write_record",
]
