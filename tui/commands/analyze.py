"""`combi-tui analyze`: who wins a position and why, as text or as JSON."""

import argparse
import json
import shlex
from functools import partial
from typing import NoReturn

from ai.analyse import Limits, SearchCache, analyse
from ai.analysis import Analysis, Outcome, OutcomeClass, Rating
from games.errors import GameError
from games.flags import Parser
from games.game import AnyGame, Result, Side
from games.text import counted
from games.timeline import Timeline
from tui.commands.batch import run_batch
from tui.commands.common import (
    add_file_flag,
    add_moves_flag,
    add_search_flags,
    bounded,
    command_parser,
    parse_with_game,
    record_from,
)

_MOST_MOVES = 1_000_000
_MOVES_SHOWN = 10
_LINE_SHOWN = 40
_VERDICTS = {
    Outcome.WIN: "The {mover} player is winning, and is to move. Proved: {safety}.",
    Outcome.LOSS: "The {other} player is winning, and the {mover} is to move. Proved: {safety}.",
    Outcome.DRAW: "The {mover} player is to move, and best play ends in a draw.",
}
_ALWAYS_WINS = {
    "L": "The class is L: the first player, Left, wins whoever moves.",
    "R": "The class is R: the second player, Right, wins whoever moves.",
}
_MOVE_VERDICTS = {Outcome.WIN: "wins", Outcome.LOSS: "loses", Outcome.DRAW: "draws"}


class _BatchParser(Parser):
    def print_help(self, file: object = None) -> NoReturn:
        raise GameError("A batch line cannot ask for --help. Run: combi-tui analyze --help")


def run(words: list[str]) -> int:
    parser = command_parser("analyze", "Say who wins a position, and why.")
    flags, game = _parse(parser, words)
    if flags.batch:
        if set(words) - {"--batch", "--json"}:
            raise GameError("With --batch, give the game and its options on each line of standard input.")
        run_batch(partial(_answer_line, SearchCache()))
        return 0
    timeline = record_from(flags, game).timeline
    analysis = _analyse(timeline, flags, SearchCache())
    if flags.json:
        print(json.dumps(as_json(timeline, analysis, flags.top)))
    else:
        print_text(timeline, analysis, flags.top)
    return 0


def _parse(parser: Parser, words: list[str]) -> tuple[argparse.Namespace, AnyGame | None]:
    add_file_flag(parser)
    add_moves_flag(parser)
    add_search_flags(parser)
    add_report_flags(parser)
    parser.add_argument(
        "--batch", action="store_true", help="read the arguments of one call from each line, and print JSON"
    )
    return parse_with_game(parser, words)


def add_report_flags(parser: Parser) -> None:
    """Add the flags that choose how an analysis is printed."""
    parser.add_argument(
        "--top",
        type=bounded(1, _MOST_MOVES),
        metavar="N",
        help=f"list only the best N moves (default: {_MOVES_SHOWN}, or all with --json)",
    )
    parser.add_argument("--json", action="store_true", help="print one line of JSON")


def _analyse(timeline: Timeline, flags: argparse.Namespace, cache: SearchCache) -> Analysis:
    return analyse(
        timeline, Limits(flags.time, threads=flags.threads, seed=flags.seed, every_move=True), cache
    )


def _answer_line(cache: SearchCache, line: str) -> dict[str, object]:
    """Return the JSON for one line of a batch."""
    try:
        words = shlex.split(line)
    except ValueError:
        raise GameError("The line has an unclosed quote, or ends in a backslash.") from None
    flags, game = _parse(_BatchParser(), words)
    if flags.batch:
        raise GameError("A batch line cannot itself use --batch.")
    timeline = record_from(flags, game).timeline
    # What earlier lines left in memory would change a seeded search.
    if flags.seed is not None:
        cache = SearchCache()
    return as_json(timeline, _analyse(timeline, flags, cache), flags.top)


def as_json(timeline: Timeline, analysis: Analysis, top: int | None) -> dict[str, object]:
    """Return the fields that `--json` prints, with the `top` best moves or else all."""
    return {
        "game": timeline.game.key,
        "ply": timeline.ply,
        "to_move": None if timeline.winner else timeline.to_move.label,
        "winner": timeline.winner,
        **_judgement(analysis),
        "class": analysis.outcome_class,
        "summary": analysis.summary or _verdict(timeline, analysis),
        "best": analysis.best,
        "why": " ".join((*analysis.advice, *analysis.why)) if analysis.why else None,
        "moves": [
            {"move": rating.move, **_judgement(rating), "reply": rating.reply}
            for rating in analysis.ratings[:top]
        ],
        "line": analysis.line,
        "explanation": [*analysis.reasons, *analysis.advice, *analysis.why],
    }


def _judgement(judged: Analysis | Rating) -> dict[str, object]:
    return {"outcome": judged.outcome, "chance": None if judged.chance is None else round(judged.chance, 4)}


def _verdict(timeline: Timeline, analysis: Analysis) -> str:
    """Return the sentence on who wins."""
    if timeline.winner is Result.DRAW:
        return "The game is over, and it is a draw."
    if timeline.winner:
        return f"The game is over, and the {timeline.winner} player has won."
    mover = timeline.to_move
    if analysis.outcome:
        return _proved_verdict(mover, analysis.outcome, analysis.outcome_class)
    if analysis.chance is None:
        return f"The {mover.label} player is to move. Who wins is not known."
    return f"Not proved: the {mover.label} player is to move, with a chance of {_about(analysis.chance)}."


def _proved_verdict(mover: Side, outcome: Outcome, outcome_class: OutcomeClass | None) -> str:
    from tui.text.verdicts import safety

    verdict = _VERDICTS[outcome].format(
        mover=mover.label, other=mover.other.label, safety=safety(outcome, outcome_class)
    )
    if outcome_class in _ALWAYS_WINS:
        return f"{verdict} {_ALWAYS_WINS[outcome_class]}"
    return verdict


def _about(chance: float) -> str:
    # An estimate must never read like a proof.
    return f"about {min(max(chance, 0.01), 0.99):.0%}"


def _move_verdict(rating: Rating) -> str:
    if rating.reply:
        return f"loses to {rating.reply}"
    if rating.outcome:
        return _MOVE_VERDICTS[rating.outcome]
    return "not rated" if rating.chance is None else _about(rating.chance)


def print_text(timeline: Timeline, analysis: Analysis, top: int | None) -> None:
    """Print an analysis for a person, with the `top` best moves."""
    from rich.text import Text

    from tui.commands.output import print_styled
    from tui.text.figures import draw_figure

    after = counted(timeline.ply, ", after one move", ", after {n} moves") if timeline.ply else ""
    lines = [Text(timeline.game.name + after, "bold"), Text(_verdict(timeline, analysis), "bold")]
    if analysis.summary:
        lines.append(Text(" ".join((analysis.summary, *analysis.advice, *analysis.why))))
    for figure in analysis.shown_figures(with_moves=True):
        if drawn := draw_figure(figure, beside_board=False):
            lines += [Text(), drawn]
    if explanation := " ".join(analysis.reasons):
        lines += [Text(), Text(explanation)]
    if line := analysis.line:
        heading = "Best play" if analysis.outcome else "Expected play"
        more = " ..." if len(line) > _LINE_SHOWN else ""
        lines += [Text(), Text(f"{heading}: {' '.join(line[:_LINE_SHOWN])}{more}")]
    if shown := analysis.ratings[: top or _MOVES_SHOWN]:
        width = max(len(rating.move) for rating in shown)
        lines.append(Text())
        for rating in shown:
            style = "bold green" if rating.outcome is Outcome.WIN else ""
            lines.append(Text(f"  {rating.move:{width}}  {_move_verdict(rating)}", style))
    if hidden := len(analysis.ratings) - len(shown):
        more = counted(hidden, "There is one more move.", "There are {n} more moves.")
        lines.append(Text(f"{more} Use --top to list more.", "dim"))
    print_styled(*lines)
