"""What a lesson or a term of the glossary asserts, checked against the solvers."""

from ai.analyse import Limits, analyse
from ai.analysis import Outcome
from ai.study.calculator.evaluate import calculate
from tests.ai.oracle import value_of


def answer_to(expression):
    answer = calculate(expression)
    return getattr(answer, "relation", None) or answer.value


def check_claims(timeline, claims):
    """Assert each claim, and return the winning moves."""
    analysis = analyse(timeline, Limits(60, every_move=True))
    winning = {rating.move for rating in analysis.ratings if rating.outcome is Outcome.WIN}
    legal = set(timeline.game.moves(timeline.position))
    game, position = timeline.game, timeline.position

    def figures():
        return calculate(repr(value_of(game, position)))

    facts = {
        "outcome": lambda claim: analysis.outcome == claim,
        "winning": lambda claim: winning == set(claim),
        "among_winning": lambda claim: winning >= set(claim),
        "losing": lambda claim: winning.isdisjoint(claim) and set(claim) <= legal,
        "start": lambda claim: analyse(timeline.at(0), Limits(60)).outcome == claim,
        "greedy": lambda claim: timeline.game.greediest(timeline.position) == claim,
        "mirror": lambda claim: analysis.rating(timeline.mirror_reply()).outcome == claim,
        "value": lambda claim: repr(value_of(timeline.game, timeline.position)) == claim,
        "outcome_class": lambda claim: value_of(game, position).outcome == claim,
        "greedy_loses": lambda claim: winning and winning.isdisjoint(game.greediest(position)),
        "moves_count": lambda claim: len(legal) == claim,
        "birthday": lambda claim: value_of(game, position).birthday == claim,
        "stops": lambda claim: [figures().left_stop, figures().right_stop] == claim,
        "temperature": lambda claim: figures().temperature == claim,
        "weight": lambda claim: figures().atomic_weight == claim,
        "calc": lambda claim: {expression: answer_to(expression) for expression in claim} == claim,
    }
    for name, claim in claims.items():
        assert facts[name](claim), (name, analysis.outcome, winning)
    return winning
