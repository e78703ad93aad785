"""`combi-tui grundy`: the Grundy sequence of a subtraction or octal game."""

import json

from ai.core.cache import SearchCache
from ai.core.slices import last_result
from ai.study.grundy_table import MOST_VALUES, USUAL_LENGTH, GrundyTable, Tabulate
from games.errors import BadOptionError
from games.heaps.kayles import Kayles
from games.heaps.subtraction import Subtraction
from tui.commands.common import bounded, command_parser, parse_with_game

_WIDTH = 78
_PLOT_ROWS = 6


def run(words: list[str]) -> int:
    parser = command_parser("grundy", "List the Grundy values of a subtraction or octal game.")
    add = parser.add_argument
    add(
        "--up-to",
        type=bounded(0, MOST_VALUES),
        default=USUAL_LENGTH,
        metavar="N",
        help="the largest heap (default %(default)s)",
    )
    add("--json", action="store_true", help="print one line of JSON")
    flags, game = parse_with_game(parser, words, (Subtraction.key, Kayles.key))
    if not isinstance(game, Subtraction | Kayles):
        raise BadOptionError("Name subtraction with its --takes, or kayles with its --code.")
    if game.misere:
        raise BadOptionError("Grundy values are for normal play, so leave out --misere.")
    table = last_result(Tabulate(game, flags.up_to).run(SearchCache()))
    if flags.json:
        length, start = table.period or (None, None)
        print(json.dumps({"values": table.values, "period": length, "from": start}))
    else:
        _print(table)
    return 0


def _print(table: GrundyTable) -> None:
    from rich.text import Text

    from tui.commands.output import print_styled
    from tui.drawing.look import PLAIN_LOOK
    from tui.text.grundy import period_words, plot_lines, row_length, rule_of

    values = table.values
    margin = len(str(len(table.values) - 1))
    column = len(str(max(values))) + 1
    length = row_length(table.period, (_WIDTH - margin - 1) // column)
    rows = (
        Text(f"{start:{margin}}:" + "".join(f"{value:{column}}" for value in values[start : start + length]))
        for start in range(0, len(values), length)
    )
    heading = Text(f"The Grundy values of {rule_of(table.game)}", "bold")
    plot = plot_lines(values, PLAIN_LOOK, _WIDTH, _PLOT_ROWS)
    print_styled(heading, *rows, Text(), *plot, Text(period_words(table.period), "bold"), wrap=False)
