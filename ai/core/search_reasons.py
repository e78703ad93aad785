"""What any search can say of its own findings."""

from ai.core.analysis import Outcome
from ai.core.reasons import Reason, Wording

ALL_ANSWERED = Wording("all-answered", "Every move has a winning answer.")
DRAWN = Wording("drawn", "A full search shows that neither side can force a win.")
EXACTLY = Wording("exactly", "Exactly {n} moves win.", "Exactly one move wins.")
AT_LEAST = Wording("at-least", "At least {n} moves win.", "At least one move wins.")
NOT_BEGUN = Wording("not-begun", "The search has not begun.")
SIMULATED = Wording(
    "simulated",
    "The estimate comes from {n:,} simulated games.",
    "The estimate comes from one simulated game.",
)


def search_reason(outcome: Outcome | None, wins: int, *, all_proved: bool, games: int = 0) -> Reason:
    if outcome is Outcome.WIN:
        return (EXACTLY if all_proved else AT_LEAST)(n=wins)
    if outcome is not None:
        return ALL_ANSWERED() if outcome is Outcome.LOSS else DRAWN()
    return SIMULATED(n=games) if games else NOT_BEGUN()
