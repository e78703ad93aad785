"""What a lesson or a term of the glossary asserts of a position, checked against the solvers."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, cast

from ai.analyse import Limits, analyse
from ai.analysis import Analysis, Outcome, winning_moves
from ai.core.cache import SearchCache
from ai.study.calculator.answers import Comparison, Evaluation
from ai.study.calculator.evaluate import calculate, position_value
from ai.theory import show
from games.errors import GameError
from games.game import Move
from games.text import plain, quoted
from games.timeline import Timeline

_PATIENTLY = Limits(60, every_move=True)
_TOO_LARGE = "The position is too large for its claims to be proved in a minute."


def check_claims(timeline: Timeline, claims: Mapping[str, Any]) -> None:
    """Raise `GameError` for the first claim that is false, or that cannot be proved."""
    facts = _Facts(timeline)
    for name, claim in claims.items():
        if name not in _TRUTHS:
            raise GameError(f"There is no claim {quoted(name)}. They are {', '.join(_TRUTHS)}.")
        if name in ("winning", "among_winning", "losing"):
            if not isinstance(claim, list):
                raise GameError(f"The claim {name} is a list of moves, in square brackets.")
            claim = sorted(timeline.game.read_move(timeline.position, str(move)) for move in claim)
        truth = _TRUTHS[name](facts, claim)
        if truth != claim and name in ("among_winning", "losing"):
            wrong = [move for move in claim if move not in cast(list[Move], truth)]
            wins = _said(winning_moves(facts.analysis.ratings))
            raise GameError(f"It is wrong to list {_said(wrong)} in {name}. The winning moves are: {wins}.")
        if truth != claim:
            raise GameError(f"It claims that {name} is {_said(claim)}, but the solver finds {_said(truth)}.")


def _said(claim: object) -> str:
    return plain(", ".join(map(str, claim)) or "none" if isinstance(claim, list) else str(claim))


def _answer_to(expression: str) -> str | None:
    answer = calculate(expression)
    return answer.relation if isinstance(answer, Comparison) else getattr(answer, "value", None)


def _outcome(timeline: Timeline) -> Outcome:
    if timeline.winner is not None:
        raise GameError("The game is already over.")
    if (outcome := analyse(timeline, Limits(60)).outcome) is None:
        raise GameError(_TOO_LARGE)
    return outcome


class _Facts:
    """What the solvers find of a position. Each fact is worked out when it is first needed."""

    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self.legal = list(timeline.game.moves(timeline.position))

    @cached_property
    def analysis(self) -> Analysis:
        return analyse(self.timeline, _PATIENTLY)

    def outcome_of(self, move: Move | None) -> Outcome | None:
        if move is None:
            return None
        if (outcome := self.analysis.rating(move).outcome) is None:
            raise GameError(_TOO_LARGE)
        return outcome

    def those(self, moves: list[Move], outcome: Outcome) -> list[Move]:
        return sorted(move for move in moves if self.outcome_of(move) is outcome)

    @property
    def greedy(self) -> list[Move]:
        return self.timeline.game.greediest(self.timeline.position)

    @property
    def greedy_loses(self) -> bool:
        return bool(winning_moves(self.analysis.ratings)) and not self.those(self.greedy, Outcome.WIN)

    @cached_property
    def figures(self) -> Evaluation:
        value = position_value(self.timeline.game, self.timeline.position, SearchCache(), _PATIENTLY.seconds)
        answer = calculate(show(value) or "")
        assert isinstance(answer, Evaluation)
        return answer

    def value(self, claim: object) -> object:
        """Return the claim if it is any way to write the value, and otherwise the value."""
        return claim if _answer_to(str(claim)) == self.figures.value else self.figures.value


def _calculated(claim: object) -> object:
    if not isinstance(claim, dict):
        raise GameError('The claim calc is a table of expressions and answers, like { "1+1" = "2" }.')
    return {expression: _answer_to(expression) for expression in claim}


_TRUTHS: dict[str, Callable[[_Facts, Any], object]] = {
    "outcome": lambda facts, _: _outcome(facts.timeline),
    "winning": lambda facts, _: facts.those(facts.legal, Outcome.WIN),
    "among_winning": lambda facts, moves: facts.those(moves, Outcome.WIN),
    "losing": lambda facts, moves: facts.those(moves, Outcome.LOSS),
    "value": _Facts.value,
    "outcome_class": lambda facts, _: facts.figures.outcome,
    "start": lambda facts, _: _outcome(facts.timeline.at(0)),
    "greedy": lambda facts, _: facts.greedy,
    "greedy_loses": lambda facts, _: facts.greedy_loses,
    "mirror": lambda facts, _: facts.outcome_of(facts.timeline.mirror_reply()),
    "moves_count": lambda facts, _: len(facts.legal),
    "birthday": lambda facts, _: facts.figures.birthday,
    "stops": lambda facts, _: [facts.figures.left_stop, facts.figures.right_stop],
    "temperature": lambda facts, _: facts.figures.temperature,
    "weight": lambda facts, _: facts.figures.atomic_weight,
    "calc": lambda _, claim: _calculated(claim),
}
