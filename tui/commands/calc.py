"""`combi-tui calc`: the value of a game, or how two games compare."""

import json
import re
from dataclasses import asdict
from itertools import pairwise

from ai.core.cache import SearchCache
from ai.study.calculator.answers import Answer, Comparison, Evaluation, Generation, OptionLists
from ai.study.calculator.evaluate import USUAL_SECONDS, calculation
from games.errors import GameError
from tui.commands.batch import run_batch
from tui.commands.common import command_parser, seconds_flag


def run(words: list[str]) -> int:
    parser = command_parser(
        "calc", "Work out a game's value, like '^ + *', or compare two, like 'nim(1) ? 0'."
    )
    parser.add_argument(
        "expression", nargs="*", metavar="EXPRESSION", help="see docs/calculator.md for the notation"
    )
    parser.add_argument("--json", action="store_true", help="print one line of JSON")
    parser.add_argument(
        "--batch", action="store_true", help="read one expression from each line, and print JSON"
    )
    parser.add_argument(
        "--time",
        type=seconds_flag,
        default=USUAL_SECONDS,
        metavar="S",
        help=f"give up on an expression after this many seconds (default {USUAL_SECONDS:g})",
    )
    flag_words, expression = _flags_and_expression(words)
    flags = parser.parse_args(flag_words)
    cache = SearchCache()
    names: dict[str, str] = {}

    def answer(line: str) -> Answer:
        done = calculation(line, names, cache, flags.time)
        names.update(done.names)
        return done.answer

    if flags.batch == bool(expression):
        raise GameError("Give either an expression, like '^ + *', or --batch.")
    if flags.batch:
        run_batch(lambda line: _as_json(answer(line)))
    elif flags.json:
        print(json.dumps(_as_json(answer(expression))))
    else:
        from tui.commands.output import print_styled
        from tui.drawing.look import PLAIN_LOOK
        from tui.text.answers import answer_text

        print_styled(answer_text(answer(expression), PLAIN_LOOK, 78))
    return 0


def _flags_and_expression(words: list[str]) -> tuple[list[str], str]:
    """Part the flags from the expression, whose leading minus argparse would take for a flag."""
    flag_words = []
    terms = []
    for before, word in pairwise(["", *words]):
        # No flag begins with v, which is the value down.
        if word == "-h" or before == "--time" or re.match("--[a-uw-zA-Z]", word):
            flag_words.append(word)
        elif word != "--":
            terms.append(word)
    return flag_words, " ".join(terms)


def _as_json(answer: Answer) -> dict[str, object]:
    match answer:
        case Comparison():
            return {"relation": answer.relation} | ({} if answer.holds is None else {"holds": answer.holds})
        case OptionLists():
            return dict(answer.sides)
        case Generation():
            return {"count": len(answer.games), "games": answer.games}
        case Evaluation():
            figures = {
                name: value
                for name, value in asdict(answer).items()
                if name not in ("moves", "tree", "walls", "steps")
            }
            return figures | {"class": answer.outcome}
