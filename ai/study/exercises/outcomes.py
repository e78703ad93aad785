"""Exercises on who wins: find a move, say who wins, give the class, and mark the safe positions."""

from collections.abc import Sequence
from dataclasses import replace

from ai.analyse import Limits, Question, SearchCache, Want, settled
from ai.analysis import Analysis, Outcome, Rating, best_first, winning_moves
from ai.coach import coached
from ai.core.slices import Work
from ai.reasons import Reason, Wording
from ai.study.exercises.exercise import Ask, Choice, Exercise
from ai.study.review import finished_analysis
from games.game import Side
from games.timeline import Timeline

_LIMITS = Limits(seconds=2.0)
_CLASSES = {(True, False): "L", (False, True): "R", (True, True): "N", (False, False): "P"}
"""By whether Left wins when starting, and whether Right does."""

WHO = Wording("ask-who", "Who wins with best play?")
WHO_WITH_COLOUR = Wording("ask-who-colour", "{colour} is to move. Who wins with best play?")
CLASS = Wording("ask-class", "What is its outcome class?")
MARK = Wording("ask-mark", "Mark every safe one, and then check.")
WINS_BY = Wording("wins-by", "The player to move can win. {instruction}")
STARTING_WINS = Wording("starting-wins", "If {colour} starts, {colour} wins. {instruction}")
STARTING_LOSES = Wording("starting-loses", "If {colour} starts, {colour} loses.")
SO_CLASS = Wording("so-class", "So the class is {letter}.")
IS_SAFE = Wording("is-safe", "{name} is safe: no move from it leaves a safe position.")
LEADS_TO_SAFE = Wording("leads-to-safe", "{name} is unsafe: one move turns it into {left}, which is safe.")
WINS_AT_ONCE = Wording("is-won-at-once", "{name} is unsafe: one move wins at once.")


def solved(timeline: Timeline, cache: SearchCache, limits: Limits = _LIMITS) -> Work[Analysis | None]:
    """Return an analysis with every move proved and the coach's words, or None if that takes too long."""
    if timeline.winner is not None:
        return None
    analysis = yield from settled(Question(timeline, Want.PROOF_OF_EVERY_MOVE, limits), cache)
    if analysis.outcome is None:
        return None
    ratings = []
    for rating in analysis.ratings:
        # The search of Nex leaves most moves of a won position aside.
        if rating.outcome is None:
            after = timeline.play(rating.move)
            later = finished_analysis(after) or (
                yield from settled(Question(after, Want.PROOF, limits), cache)
            )
            if later.outcome is None:
                return None
            rating = Rating(rating.move, later.outcome.opposite)
        ratings.append(rating)
    return coached(timeline, replace(analysis, ratings=tuple(best_first(ratings))))


def winning_share(analysis: Analysis) -> float:
    return len(winning_moves(analysis.ratings)) / len(analysis.ratings)


def find_a_move(timeline: Timeline, cache: SearchCache) -> Work[Exercise | None]:
    """Return the position as an exercise, if at most half of its moves win, and the best not at once."""
    analysis = yield from solved(timeline, cache)
    if analysis is None or not 0 < winning_share(analysis) <= 0.5:
        return None
    if timeline.play(str(analysis.best)).winner is not None:
        return None
    return Exercise(timeline, solution=(*analysis.advice, *analysis.why))


def who_wins(timeline: Timeline, cache: SearchCache, *, wanted: Outcome) -> Work[Exercise | None]:
    """Return the exercise if the outcome is the wanted one, so that both answers are as likely."""
    analysis = yield from solved(timeline, cache)
    if analysis is None or analysis.outcome is not wanted or analysis.summary is None:
        return None
    is_won = wanted is Outcome.WIN
    why = (WINS_BY(instruction=analysis.advice[0]), *analysis.why) if is_won else (analysis.summary,)
    colour = timeline.game.colour(timeline.position, timeline.to_move)
    prompt = WHO() if timeline.game.impartial else WHO_WITH_COLOUR(colour=colour)
    choices = Choice("The one to move", is_won, why), Choice("The other", not is_won, why)
    return Exercise(timeline, (Ask(prompt, choices),))


def outcome_class(timeline: Timeline, cache: SearchCache, *, wanted: str) -> Work[Exercise | None]:
    """Return the exercise if the class is the wanted one, or if any will do."""
    game = timeline.game
    why: list[Reason] = []
    for side in Side:
        turn = Timeline(game, (), (game.with_mover(timeline.position, side),), 0)
        analysis = yield from solved(turn, cache)
        if analysis is None and turn.winner is None:
            return None
        if analysis is not None and analysis.outcome is Outcome.WIN:
            why.append(STARTING_WINS(colour=side, instruction=analysis.advice[0]))
        else:
            why.append(STARTING_LOSES(colour=side))
    letter = _CLASSES[why[0].wording is STARTING_WINS, why[1].wording is STARTING_WINS]
    if wanted not in ("", letter) or timeline.winner is not None:
        return None
    choices = tuple(Choice(other, other == letter, (*why, SO_CLASS(letter=letter))) for other in "LRNP")
    return Exercise(timeline, (Ask(CLASS(), choices),))


def safe_or_not(timeline: Timeline, cache: SearchCache) -> Work[Choice | None]:
    """Return a position of heaps as a choice, which is right if it is safe."""
    analysis = yield from solved(timeline, cache)
    if analysis is None or analysis.best is None:
        return None
    game = timeline.game
    name = game.written(timeline.position)
    if analysis.outcome is Outcome.LOSS:
        return Choice(name, True, (IS_SAFE(name=name),))
    after = timeline.play(analysis.best)
    why = (
        WINS_AT_ONCE(name=name)
        if after.winner
        else LEADS_TO_SAFE(name=name, left=game.written(after.position))
    )
    return Choice(name, False, (why,))


def marking(shown: Timeline, choices: Sequence[Choice]) -> Exercise:
    return Exercise(shown, (Ask(MARK(), tuple(choices), takes_many=True),))
