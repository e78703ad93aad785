"""Game records: our own JSON, plain move lists, and other programs' files."""

from importlib import import_module
from typing import TYPE_CHECKING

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

if TYPE_CHECKING:
    from games.records.formats import SUFFIXES, formats_for, read_record, write_record
else:

    def __getattr__(name: str) -> object:
        """The arcade starts sooner without the readers and writers."""
        if name not in __all__:
            raise AttributeError(name)
        return getattr(import_module(f"{__name__}.formats"), name)
