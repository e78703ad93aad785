"""`combi-tui convert`: write a game record in another format."""

import sys

from games.records import MAX_BYTES, SUFFIXES, Record, RecordError, read_record, write_record
from tui.commands.common import command_parser
from tui.commands.reading import named_record, with_omissions_told
from tui.storage.files import FileInTheWayError, save_record, typed_path

_STANDARD_STREAM = "-"


def run(words: list[str]) -> int:
    parser = command_parser("convert", "Write a game record in another format.")
    add = parser.add_argument
    add("source", metavar="IN", help="a record in any format, a HexWorld link, or - for standard input")
    add("target", metavar="OUT", help=f"a file ({', '.join(SUFFIXES.values())}), or - for standard output")
    add(
        "--to",
        type=str.lower,
        choices=list(SUFFIXES),
        metavar="FORMAT",
        help=f"{', '.join(SUFFIXES)} (default: by the suffix of OUT, and json for standard output)",
    )
    add("--force", action="store_true", help="replace OUT if it exists")
    flags = parser.parse_args(words)
    record = _standard_input() if flags.source == _STANDARD_STREAM else named_record(flags.source)
    if flags.target == _STANDARD_STREAM:
        # As bytes, because the formats are UTF-8 whatever the locale is.
        sys.stdout.buffer.write(write_record(record, flags.to or "json").encode())
        return 0
    try:
        save_record(record, typed_path(flags.target), flags.to, flags.force)
    except FileInTheWayError as error:
        raise RecordError(f"{error} Use --force to replace it.") from None
    return 0


def _standard_input() -> Record:
    if sys.stdin is None:
        raise RecordError("Standard input is closed. Give the name of a file.")
    return with_omissions_told(read_record(sys.stdin.buffer.read(MAX_BYTES + 1)))
