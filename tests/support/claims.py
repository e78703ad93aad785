"""What a lesson or a term of the glossary asserts, checked against the solvers."""

from ai.analyse import Limits, analyse
from ai.analysis import Outcome
from tests.ai.oracle import value_of


def check_claims(timeline, claims):
    """Assert each claim, and return the winning moves."""
    analysis = analyse(timeline, Limits(60, every_move=True))
    winning = {rating.move for rating in analysis.ratings if rating.outcome is Outcome.WIN}
    legal = set(timeline.game.moves(timeline.position))
    facts = {
        "outcome": lambda claim: analysis.outcome == claim,
        "winning": lambda claim: winning == set(claim),
        "among_winning": lambda claim: winning >= set(claim),
        "losing": lambda claim: winning.isdisjoint(claim) and set(claim) <= legal,
        "start": lambda claim: analyse(timeline.at(0), Limits(60)).outcome == claim,
        "greedy": lambda claim: timeline.game.greediest(timeline.position) == claim,
        "mirror": lambda claim: analysis.rating(timeline.mirror_reply()).outcome == claim,
        "value": lambda claim: repr(value_of(timeline.game, timeline.position)) == claim,
    }
    assert all(facts[name](claim) for name, claim in claims.items()), (analysis.outcome, winning)
    return winning
