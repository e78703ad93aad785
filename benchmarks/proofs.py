"""The CPU time that the analyser takes to prove a position whose answer is known."""

import json
import shlex
from dataclasses import dataclass
from pathlib import Path
from time import process_time

from ai.analyse import Limits, SearchCache, analyse, analysing
from ai.analysis import Analysis, Outcome
from ai.core.question import Question, Want
from benchmarks.machine import in_new_process, time_scale
from benchmarks.targets import Row, seconds_text, timed_row
from games.timeline import Timeline
from tui.commands.common import MAX_SECONDS, add_moves_flag, command_parser, parse_with_game, timeline_from

_PATIENCE = 2
"""A search is given up at this many times its target."""
_WARMING_SECONDS = 0.2


@dataclass(frozen=True)
class Case:
    """A position with its known answer, and the time in which it should be proved."""

    position: str
    """The game and its moves, as on the command line."""
    seconds: float
    """The target, on the reference machine."""
    outcome: str
    winning: list[str] | None = None
    every_move: bool = False

    @property
    def timeline(self) -> Timeline:
        return timeline_of(self.position)


def timeline_of(position: str) -> Timeline:
    parser = command_parser("", "")
    add_moves_flag(parser)
    return timeline_from(*parse_with_game(parser, shlex.split(position)))


def cases_in(name: str) -> list[Case]:
    lines = (Path(__file__).parent / "cases" / f"{name}.jsonl").read_text().splitlines()
    return [Case(**json.loads(line)) for line in lines]


def false_claims(case: Case, analysis: Analysis) -> list[str]:
    """Return, in words, whatever an analysis has proved that contradicts the known answer."""
    claims = [] if analysis.outcome in (None, case.outcome) else [f"the position is a {analysis.outcome}"]
    if case.winning is not None:
        for rating in analysis.ratings:
            if rating.outcome not in (None, Outcome.WIN if rating.move in case.winning else Outcome.LOSS):
                claims.append(f"{rating.move} is a {rating.outcome}")
    return claims


def is_proved(case: Case, analysis: Analysis) -> bool:
    if not (case.every_move and analysis.outcome):
        return analysis.outcome is not None
    timeline = case.timeline
    return all(analysis.rating(move).outcome for move in timeline.game.moves(timeline.position))


def proof_row(measure: str, case: Case, warm_up: str, *, any_win: bool = False) -> Row:
    """Time one proof in a new process. `warm_up` is a trivial position, analysed first to load kernels."""
    patience = _PATIENCE * case.seconds * time_scale()
    seconds, analysis = in_new_process(_prove, case, warm_up, patience, any_win)
    row = timed_row(measure, seconds, case.seconds)
    if claims := false_claims(case, analysis):
        return row._replace(figure=f"FALSE PROOF that {claims[0]}", met=False)
    if not is_proved(case, analysis):
        return row._replace(figure=f"not proved in {seconds_text(seconds)}", met=False)
    return row


def _prove(case: Case, warm_up: str, patience: float, any_win: bool) -> tuple[float, Analysis]:
    analyse(timeline_of(warm_up), Limits(_WARMING_SECONDS, every_move=True))
    limits = Limits(MAX_SECONDS, seed=1, every_move=not any_win)
    question = Question(case.timeline, Want.MOVE if any_win else Want.HINT, limits)
    analysis = Analysis()
    began = process_time()
    for analysis in filter(None, analysing(question, SearchCache())):
        if is_proved(case, analysis) or process_time() - began > patience:
            break
    return process_time() - began, analysis
