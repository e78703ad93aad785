"""`combi-tui picture`: a position as SVG or TikZ."""

from pathlib import Path

from ai.analyse import Limits, analyse
from ai.study.calculator.evaluate import USUAL_SECONDS
from games.errors import BadOptionError
from tui.commands.common import (
    add_file_flag,
    add_moves_flag,
    add_search_flags,
    command_parser,
    parse_with_game,
    record_from,
)
from tui.commands.output import add_force_flag, check_output, save_output
from tui.drawing.look import Look
from tui.pictures.picture import WRITERS, picture
from tui.storage.settings import ORIENTATIONS, STONES

_FIGURES = {
    "values": "give each part's value, and the total",
    "mex": "add a table of the Grundy values, each as a mex",
    "thermograph": "add the thermograph of the position",
}


def run(words: list[str]) -> int:
    parser = command_parser("picture", "Draw a position for a slide or a paper.")
    add = parser.add_argument
    add("--out", type=Path, metavar="FILE", help="FILE.svg, or FILE.tex for TikZ")
    add_force_flag(parser)
    add("--marks", action="store_true", help="draw the hint's marks")
    add("--move", metavar="M", help="draw this move, without playing it")
    for name, summary in _FIGURES.items():
        add(f"--{name}", action="append_const", const=name, dest="figures", help=summary)
    add("--numbers", action="store_true", help="number the moves")
    add("--stones", choices=STONES, default=STONES[0], help="their colours")
    add("--orientation", choices=ORIENTATIONS, default=ORIENTATIONS[0], help="of a Hex or Nex board")
    add_file_flag(parser)
    add_moves_flag(parser)
    add_search_flags(parser)
    flags, game = parse_with_game(parser, words)
    if flags.out is None or flags.out.suffix.lower() not in WRITERS:
        raise BadOptionError("Give --out with a name that ends in .svg, or in .tex for TikZ.")
    check_output(flags.out, flags.force)
    record = record_from(flags, game)
    timeline = record.timeline
    move = None if flags.move is None else timeline.game.read_move(timeline.position, flags.move)
    limits = Limits(flags.time, threads=flags.threads, seed=flags.seed)
    analysis = analyse(record.timeline, limits) if flags.marks else None
    look = Look.of("light", flags.stones, flags.orientation)
    text = picture(
        record,
        flags.out.suffix.lower(),
        look,
        analysis,
        numbered=flags.numbers,
        annotations=record.tree.nodes[record.tree.node_of(timeline)].marks,
        move=move,
        figures=flags.figures or (),
        seconds=max(flags.time, USUAL_SECONDS),
    )
    save_output(text, flags.out, flags.force)
    return 0
