"""`combi-tui calc`: the value of a game, or how two games compare."""

import json
from dataclasses import asdict

from ai.calculator.answers import Answer, Comparison, Evaluation, Generation
from ai.calculator.evaluate import calculate
from ai.memory import Memory
from games.errors import GameError
from tui.commands.batch import run_batch
from tui.commands.common import command_parser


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
    # An expression may begin with a minus, which argparse would take for a flag.
    is_flag = [
        word == "-h" or (word.startswith("--") and word[2:3].isalpha() and word[2] != "v") for word in words
    ]
    flags = parser.parse_args([word for word, flag in zip(words, is_flag, strict=True) if flag])
    expression = " ".join(
        word for word, flag in zip(words, is_flag, strict=True) if not flag and word != "--"
    )
    if flags.batch == bool(expression):
        raise GameError("Give either an expression, like '^ + *', or --batch.")
    if flags.batch:
        memory = Memory()
        run_batch(lambda line: _as_json(calculate(line, memory)))
    elif flags.json:
        print(json.dumps(_as_json(calculate(expression))))
    else:
        from tui.answer_text import answer_text
        from tui.commands.output import print_styled
        from tui.look import PLAIN_LOOK

        print_styled(answer_text(calculate(expression), PLAIN_LOOK, 78))
    return 0


def _as_json(answer: Answer) -> dict[str, object]:
    match answer:
        case Comparison():
            return {"relation": answer.relation}
        case Generation():
            return {"count": len(answer.games), "games": answer.games}
        case Evaluation():
            return {name: value for name, value in asdict(answer).items() if name not in ("moves", "tree")}
