"""`combi-tui review`: the moves of a game that threw away a win."""

import json
from dataclasses import asdict

from ai.analyse import Limits, SearchCache
from ai.analysis import Analysis
from ai.study.review import Judgement, Review, explain, judge
from games.text import counted
from games.timeline import Timeline
from tui.commands.common import add_number_flag, add_search_flags, command_parser
from tui.commands.reading import named_record


def run(words: list[str]) -> int:
    parser = command_parser("review", "Find the mistakes in a game.")
    parser.add_argument("record", metavar="RECORD", help="a game file, or a link")
    parser.add_argument("--json", action="store_true", help="print one line of JSON")
    add_number_flag(parser)
    add_search_flags(parser)
    flags = parser.parse_args(words)
    timeline = named_record(flags.record, flags.number).timeline
    review = Review(timeline, Limits(flags.time, threads=flags.threads, seed=flags.seed))
    analyses = dict(filter(None, review.run(SearchCache())))
    judgements = [judge(timeline, analyses, ply) for ply in range(1, len(timeline.positions))]
    if flags.json:
        print(json.dumps({"moves": list(map(asdict, judgements))}))
    else:
        _print(timeline, analyses, judgements)
    return 0


def _print(timeline: Timeline, analyses: dict[int, Analysis], judgements: list[Judgement]) -> None:
    from rich.text import Text

    from tui.commands.output import Printer
    from tui.text.working import before_mistake

    printer = Printer()
    printer.print(Text(timeline.game.name, "bold"))
    for judgement in judgements:
        line = Text(f"{judgement.ply:>3}. {timeline.mover(judgement.ply - 1).label:6} {judgement.move}")
        if not judgement.mistake:
            printer.print(line)
            continue
        printer.print(
            line.append("  mistake (proved)" if judgement.proved else "  mistake (estimate)", "bold red")
        )
        earlier = analyses[judgement.ply - 1]
        explanation = Text(str(explain(timeline, judgement, earlier)))
        printer.print(*filter(None, (explanation, before_mistake(earlier))), indent=5)
    found = sum(judgement.mistake for judgement in judgements)
    unproved = sum(not judgement.proved for judgement in judgements)
    printer.print(Text(counted(found, "One mistake was found.", "{n} mistakes were found.")))
    if unproved:
        printer.print(Text(counted(unproved, "One verdict is not proved.", "{n} verdicts are not proved.")))
