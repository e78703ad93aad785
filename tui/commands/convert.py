"""`combi-tui convert`: write a game record in another format."""

import sys

from games.records import MAX_BYTES, SUFFIXES, Record, RecordError, read_record, write_record
from games.records.formats import left_out
from tui.commands.common import add_number_flag, command_parser
from tui.commands.reading import named_record, tell, with_omissions_told
from tui.storage.files import FileInTheWayError, format_of, save_record, typed_path

_STANDARD_STREAM = "-"


def run(words: list[str]) -> int:
    parser = command_parser("convert", "Write a game record in another format.")
    add = parser.add_argument
    add("source", metavar="IN", help="a record in any format, a link, or - for standard input")
    add("target", metavar="OUT", help=f"a file ({', '.join(SUFFIXES.values())}), or - for standard output")
    add(
        "--to",
        type=str.lower,
        choices=list(SUFFIXES),
        metavar="FORMAT",
        help=f"{', '.join(SUFFIXES)} (default: by the suffix of OUT, and json for standard output)",
    )
    add("--force", action="store_true", help="replace OUT if it exists")
    add_number_flag(parser)
    flags = parser.parse_args(words)
    is_piped = flags.source == _STANDARD_STREAM
    record = _standard_input(flags.number) if is_piped else named_record(flags.source, flags.number)
    if flags.target == _STANDARD_STREAM:
        format = flags.to or "json"
        # As bytes, because the formats are UTF-8 whatever the locale is.
        sys.stdout.buffer.write(write_record(record, format).encode())
    else:
        format = flags.to or format_of(typed_path(flags.target))
        try:
            save_record(record, typed_path(flags.target), format, flags.force)
        except FileInTheWayError as error:
            raise RecordError(f"{error} Use --force to replace it.") from None
    tell(left_out(record, format))
    return 0


def _standard_input(number: int | None) -> Record:
    if sys.stdin is None:
        raise RecordError("Standard input is closed. Give the name of a file.")
    return with_omissions_told(read_record(sys.stdin.buffer.read(MAX_BYTES + 1), number))
