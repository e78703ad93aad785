"""Plain minimax, sharing nothing with the engine: not even a game's canonical keys."""

from functools import cache
from random import Random

from ai.analyse import Limits, Question, Want, settled
from ai.analysis import Outcome
from ai.core.cache import SearchCache
from ai.engines.registry import valuer_of
from games.timeline import Timeline

OUTCOMES = {1: Outcome.WIN, 0: Outcome.DRAW, -1: Outcome.LOSS}


def timeline_at(game, position):
    return Timeline(game, (), (position,), 0)


def finish(work):
    """Run paused work to its result."""
    while True:
        try:
            next(work)
        except StopIteration as finished:
            return finished.value


def value_of(game, position, cache=None):
    return finish((cache or SearchCache()).recall(game, valuer_of(game)).of(position))


def ask(timeline, want=Want.HINT, cache=None, picks=(), method=None, **limits):
    question = Question(timeline, want, Limits(**{"seconds": 60, "seed": 1} | limits), picks)
    return finish(settled(question, cache or SearchCache(), method))


def random_game(game, seed, *, lasting=False):
    """A whole game by chance. In a lasting one, the players try not to end it."""
    rng, timeline = Random(seed), Timeline.of(game)
    while timeline.winner is None:
        for _ in range(20 if lasting else 1):
            after = timeline.play(game.random_move(timeline.position, rng))
            if after.winner is None:
                break
        timeline = after
    return timeline


def positions_of(game):
    """Every unfinished position that can be reached."""
    found = [game.start()]
    seen = set(found)
    for position in found:
        for move in game.moves(position):
            if (after := game.play(position, move)) not in seen:
                seen.add(after)
                found.append(after)
    return [position for position in found if game.winner(position) is None]


class Oracle:
    def __init__(self, game):
        self.game = game
        self.score = cache(self._score)

    def _score(self, position, side):
        if (result := self.game.winner(position)) is not None:
            return 0 if result.side is None else 1 if result.side == side else -1
        sign, best = 1 if position.to_move == side else -1, -1
        for move in self.game.moves(position):
            best = max(best, sign * self.score(self.game.play(position, move), side))
            if best == 1:
                break
        return sign * best

    def outcome(self, position):
        return OUTCOMES[self.score(position, position.to_move)]

    def verdicts(self, position):
        game, mover = self.game, position.to_move
        return {move: OUTCOMES[self.score(game.play(position, move), mover)] for move in game.moves(position)}

    def check(self, position, analysis):
        """The analysis must rate every move once, and rightly."""
        verdicts = self.verdicts(position)
        assert analysis.outcome is self.outcome(position) is verdicts[analysis.best], position
        assert sorted((it.move, it.outcome) for it in analysis.ratings) == sorted(verdicts.items()), position
        assert analysis.chance is None
        assert 1 <= len(analysis.reasons) <= 4
