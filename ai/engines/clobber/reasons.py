"""What a Clobber analysis says in words."""

from ai.core.analysis import Outcome
from games.text import counted

_MEANINGS = {
    "L": "is positive, so Blue wins whoever moves.",
    "R": "is negative, so Red wins whoever moves.",
    "N": "is confused with 0, so whoever moves wins.",
    "P": "is 0, so whoever moves loses.",
}


def sum_reasons(regions: int, outcome_class: str | None) -> tuple[str, ...]:
    apart = (f"The {regions} regions never meet again, so their values add up.",) if regions > 1 else ()
    if outcome_class is None:
        return apart
    return (*apart, f"The {'sum' if apart else 'value'} {_MEANINGS[outcome_class]}")


def search_reason(outcome: Outcome | None, wins: int, *, all_proved: bool, games: int) -> str:
    if outcome is Outcome.LOSS:
        return "Every move has a winning answer."
    if outcome is Outcome.WIN and all_proved:
        return counted(wins, "Exactly one move wins.", "Exactly {n} moves win.")
    if outcome is Outcome.WIN:
        return counted(wins, "At least one move wins.", "At least {n} moves win.")
    if not games:
        return "The search has not begun."
    return counted(
        games, "The estimate comes from one simulated game.", "The estimate comes from {n} simulated games."
    )
