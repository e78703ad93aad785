"""What is said when a game is over."""

from typing import Literal, NamedTuple

from tui.table import sayings
from tui.table.state import TableState

_KIND_WORDS = ("Not this time.", "Well fought.", "Every loss teaches.")


class Ending(NamedTuple):
    mood: Literal["won", "lost", "even"]
    headline: str
    why: str
    reward: str = ""
    stars: tuple[bool, ...] = ()
    turning_point: str = ""


def ending_of(state: TableState, turning_point: str) -> Ending:
    winner, why = state.result.side if state.result else None, sayings.why_it_ended(state)
    if winner is not None and state.me is winner.other:
        headline = f"{_KIND_WORDS[state.number % len(_KIND_WORDS)]} {sayings.status(state)}"
        return Ending("lost", headline, why, turning_point=turning_point)
    mood: Literal["won", "even"] = "won" if winner is not None and state.me is winner else "even"
    return Ending(mood, sayings.status(state), why, turning_point=turning_point)
