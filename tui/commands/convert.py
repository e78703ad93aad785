"""`combi-tui convert`: write a game record in another format."""

import sys

from games.records import MAX_BYTES, SUFFIXES, Record, RecordError, read_record, write_record
from games.records.formats import left_out
from tui.commands.common import add_number_flag, command_parser
from tui.commands.output import add_force_flag, save_output
from tui.commands.reading import named_record, tell, with_omissions_told
from tui.storage.files import format_of, typed_path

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
    add_force_flag(parser)
    add_number_flag(parser)
    flags = parser.parse_args(words)
    is_piped = flags.source == _STANDARD_STREAM
    record = _standard_input(flags.number) if is_piped else named_record(flags.source, flags.number)
    if flags.target == _STANDARD_STREAM:
        format = flags.to or "json"
        # As bytes, because the formats are UTF-8 whatever the locale is.
        sys.stdout.buffer.write(write_record(record, format).encode())
    else:
        target = typed_path(flags.target)
        format = flags.to or format_of(target)
        save_output(write_record(record, format), target, flags.force)
    tell(left_out(record, format))
    return 0


def _standard_input(number: int | None) -> Record:
    if sys.stdin is None:
        raise RecordError("Standard input is closed. Give the name of a file.")
    return with_omissions_told(read_record(sys.stdin.buffer.read(MAX_BYTES + 1), number))
