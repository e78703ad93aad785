"""Game records: our own JSON, plain move lists, and other programs' files."""

from games.records.formats import SUFFIXES, formats_for, read_record, write_record
from games.records.limits import MAX_BYTES, MAX_DEPTH
from games.records.record import Participant, Record, RecordError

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
