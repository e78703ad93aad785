"""What is said when a game is over: the result, once, and then how well it was played."""

from typing import Literal, NamedTuple

from ai.study.review import Judgement
from games.text import counted
from tui.table import sayings
from tui.table.report import Report
from tui.table.sayings import Saying
from tui.table.state import TableState

_KIND_WORDS = ("Not this time.", "Well fought.", "Every loss teaches.")
_MOST_MISTAKES_LISTED = 3
_SLIPPED = Saying("Move {ply}: you {deed}.", "Move {ply}: the computer {deed}.", "Move {ply}: {name} {deed}.")


class Finding(NamedTuple):
    """One line of the report."""

    kind: Literal["kept", "lost", "mistake", "note"]
    text: str
    ply: int | None = None
    """The number of moves after which the position stands that it speaks of."""


class Ending(NamedTuple):
    mood: Literal["won", "lost", "even"]
    headline: str
    why: str
    reward: str = ""
    stars: tuple[bool, ...] = ()
    findings: tuple[Finding, ...] = ()


def ending_of(state: TableState, report: Report | None) -> Ending:
    winner = state.result.side if state.result else None
    findings = tuple(_findings(state, report)) if report else ()
    ending = Ending("even", sayings.status(state), sayings.why_it_ended(state), findings=findings)
    if winner is None or state.me is None:
        return ending
    if winner is state.me:
        return ending._replace(mood="won")
    kind_words = _KIND_WORDS[state.number % len(_KIND_WORDS)]
    return ending._replace(mood="lost", headline=f"{kind_words} {ending.headline}")


def _findings(state: TableState, report: Report) -> list[Finding]:
    if not report.is_finished:
        return [Finding("note", "Looking through the moves...")]
    findings = []
    if report.kept:
        findings.append(
            Finding("kept", counted(len(report.kept), "One move kept the win.", "{n} moves kept the win."))
        )
    if report.mistakes:
        count = len(report.mistakes)
        findings.append(Finding("lost", counted(count, "One move let it go:", "{n} moves let it go:")))
        findings += [_mistake(state, mistake) for mistake in report.mistakes[-_MOST_MISTAKES_LISTED:]]
    if turned := _turning_point(state, report):
        findings.append(Finding("note", f"It turned at move {turned}.", turned - 1))
    if report.unproved:
        one, many = "One move was not proved either way.", "{n} moves were not proved either way."
        findings.append(Finding("note", counted(len(report.unproved), one, many)))
    elif not findings and state.timeline.ply:
        findings.append(Finding("note", "No move threw a win away."))
    return findings


def _mistake(state: TableState, mistake: Judgement) -> Finding:
    timeline, ply = state.timeline, mistake.ply
    words = _SLIPPED.about(state, timeline.mover(ply - 1), ply=ply, deed=sayings.deed(timeline, ply))
    return Finding("mistake", words, ply - 1)


def _turning_point(state: TableState, report: Report) -> int | None:
    """Return the number of the loser's last mistake, if all that came after it is proved."""
    if state.result is None or state.result.side is None or state.resigned is not None:
        return None
    loser = state.result.side.other
    plies = [mistake.ply for mistake in report.mistakes if state.timeline.mover(mistake.ply - 1) is loser]
    return max(plies) if plies and max(plies) > max(report.unproved, default=0) else None
