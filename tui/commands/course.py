"""`combi-tui course`: the whole course as one page to print."""

from pathlib import Path

from games.errors import BadOptionError
from tui.commands.common import bounded, command_parser
from tui.commands.output import add_force_flag, check_output, save_output
from tui.lessons.printing import course_page


def run(words: list[str]) -> int:
    parser = command_parser("course", "Write the course as one page to print, with the answers at the end.")
    parser.add_argument("--out", type=Path, metavar="FILE.html", help="the page to write")
    parser.add_argument("--seed", type=bounded(0, 2**30), default=0, metavar="N", help="draw other exercises")
    add_force_flag(parser)
    flags = parser.parse_args(words)
    if flags.out is None:
        raise BadOptionError("Give --out with the name of the page to write, like course.html.")
    check_output(flags.out, flags.force)
    save_output(course_page(flags.seed), flags.out, flags.force)
    return 0
