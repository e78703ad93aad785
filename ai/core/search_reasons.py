"""What any search can say of its own findings."""

from dataclasses import replace

from ai.analysis import Analysis, Outcome
from ai.reasons import Reason, Wording

ALL_LOSE = Wording("all-lose", "Every move loses against best play.")
DRAWN = Wording("drawn", "A full search shows that neither side can force a win.")
EXACTLY = Wording("exactly", "Exactly {n} moves win.", "Exactly one move wins.")
AT_LEAST = Wording("at-least", "At least {n} moves win.", "At least one move wins.")
NOT_BEGUN = Wording("not-begun", "The search has not begun.")
SIMULATED = Wording(
    "simulated",
    "The estimate comes from {n:,} simulated games.",
    "The estimate comes from one simulated game.",
)
NOT_KNOWN = Wording(
    "not-known", "Nothing is proved yet, and an estimate would be no better than a toss of a coin."
)


def without_estimates(analysis: Analysis) -> Analysis:
    """Return the analysis with only its proofs, for a game in which estimates are no better than chance."""
    about_estimates = (SIMULATED.kind, NOT_BEGUN.kind)
    return replace(
        analysis,
        chance=None,
        ratings=tuple(
            rating if rating.chance is None else replace(rating, chance=None) for rating in analysis.ratings
        ),
        reasons=tuple(
            NOT_KNOWN() if reason.kind in about_estimates else reason for reason in analysis.reasons
        ),
        ranked=False,
    )


def search_reason(outcome: Outcome | None, wins: int, *, all_proved: bool, games: int = 0) -> Reason:
    """Return one sentence on what a search has found: how many moves win, or how far it has come."""
    if outcome is Outcome.WIN:
        return EXACTLY(n=wins) if all_proved else AT_LEAST(n=wins)
    if outcome is not None:
        return ALL_LOSE() if outcome is Outcome.LOSS else DRAWN()
    return SIMULATED(n=games) if games else NOT_BEGUN()
