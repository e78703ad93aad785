"""The computer players: four levels and four classic strategies."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice
from random import Random
from time import perf_counter

from ai.analyse import Limits, Question, SearchCache, Want, settled
from ai.analysis import Analysis, Decision, Outcome
from ai.core.question import Level
from ai.core.slices import Work, last_result, sliced
from ai.engines.registry import analyser_of, generic_search
from games.errors import BadOptionError, IllegalMoveError
from games.game import AnyGame, Move
from games.text import quoted
from games.timeline import Timeline

__all__ = ["PLAYERS", "Decision", "Situation", "choose", "choosing"]
_MOST_OPENINGS = 500


@dataclass(frozen=True)
class Situation:
    """All that a player is given to decide with."""

    timeline: Timeline
    limits: Limits
    cache: SearchCache
    rng: Random

    def random_move(self) -> Move:
        return self.timeline.game.random_move(self.timeline.position, self.rng)


class Player(ABC):
    @abstractmethod
    def describe(self, game: AnyGame) -> str:
        """A sentence or two for the setup screen."""

    @abstractmethod
    def decide(self, at: Situation) -> Work[Decision]:
        """Choose a move, pausing between short slices of work."""


class RandomPlayer(Player):
    def describe(self, game: AnyGame) -> str:
        return "It plays any legal move, by chance."

    def decide(self, at: Situation) -> Work[Decision]:
        yield
        return Decision(at.random_move())


class Greedy(Player):
    def describe(self, game: AnyGame) -> str:
        return f"{game.greedy_means} It never looks ahead."

    def decide(self, at: Situation) -> Work[Decision]:
        yield
        return Decision(at.rng.choice(at.timeline.game.greediest(at.timeline.position)))


class Mirror(Player):
    def describe(self, game: AnyGame) -> str:
        return f"{game.mirror_means} When it cannot, it says so and plays at random."

    def decide(self, at: Situation) -> Work[Decision]:
        if reply := at.timeline.mirror_reply():
            return Decision(reply)
        if at.timeline.ply:
            return Decision(at.random_move(), "With no mirror reply, it chose at random.")
        if openings := (yield from sliced(self._own_images(at.timeline))):
            return Decision(at.rng.choice(openings), "That move is its own mirror image.")
        return Decision(at.random_move(), "With nothing to mirror, it chose at random.")

    def _own_images(self, timeline: Timeline) -> Work[list[Move]]:
        game, position = timeline.game, timeline.position
        found = []
        for move in islice(game.moves(position), _MOST_OPENINGS):
            if game.mirror(position, move, position) == move:
                found.append(move)
            yield
        return found


@dataclass(frozen=True)
class Searcher(Player):
    """A player that analyses the position, held back by as much as its level says."""

    summary: str
    level: Level | None = None
    attentive: bool = True
    """Whether it always sees a win in one, its own or its opponent's."""
    generic: bool = False
    """Whether it does without the game's closed form or table."""

    def describe(self, game: AnyGame) -> str:
        return self.summary

    def decide(self, at: Situation) -> Work[Decision]:
        game, position, level = at.timeline.game, at.timeline.position, self.level
        analyser = analyser_of(game)
        if self.attentive and (win := (yield from sliced(analyser.win_in_one(game, position)))):
            return Decision(win)
        analysis, question = Analysis(), Question(at.timeline, Want.MOVE, at.limits)
        if level is not None:
            effort = analyser.effort(game, level, slips=at.rng.random() < level.slip_chance)
            question = Question(
                at.timeline, Want.CASUAL_MOVE, replace(at.limits, simulations=effort), level=level
            )
        if question.limits.simulations != 0:
            analysis = yield from settled(question, at.cache, generic_search() if self.generic else None)
        if wins := [rating.move for rating in analysis.ratings if rating.outcome is Outcome.WIN]:
            return Decision(at.rng.choice(wins), examined=analysis.examined, outcome=analysis.outcome)
        move = analysis.best or at.random_move()
        if self.attentive:
            preferred = chain([move], (rating.move for rating in analysis.ratings[1:]))
            move = (yield from sliced(analyser.sound_move(game, position, preferred, at.rng))) or move
        return Decision(move, examined=analysis.examined, outcome=analysis.outcome)


PLAYERS: dict[str, Player] = {
    "easy": Searcher(
        "It often plays without thinking. A beginner can beat it.",
        Level(30, 2, slip_chance=0.7, temperature=2.5, candidates=1),
        attentive=False,
    ),
    "medium": Searcher(
        "It slips now and then, but always sees a win in one move.",
        Level(300, 8, slip_chance=0.3, temperature=1.4, candidates=1),
    ),
    "hard": Searcher(
        "It rarely slips, and punishes most mistakes.",
        Level(3000, 80, slip_chance=0.08, temperature=1.2, candidates=3),
    ),
    "best": Searcher("It never gives away a win that it can prove, and makes a lost game last."),
    "random": RandomPlayer(),
    "greedy": Greedy(),
    "mirror": Mirror(),
    "tree": Searcher(
        "It searches the tree of moves and knows no theory. It is perfect where it can see to the end.",
        generic=True,
    ),
}


def choose(
    player_name: str,
    timeline: Timeline,
    *,
    seconds: float = 2.0,
    seed: int | None = None,
    threads: int = 1,
    cache: SearchCache | None = None,
) -> Decision:
    limits = Limits(seconds, threads=threads, seed=seed)
    return last_result(choosing(player_name, timeline, limits, cache or SearchCache()))


def choosing(
    player_name: str, timeline: Timeline, limits: Limits, cache: SearchCache
) -> Iterator[Decision | None]:
    """Choose in short slices. The last one yields the decision."""
    if player_name not in PLAYERS:
        raise BadOptionError(
            f"There is no player {quoted(player_name)}. The players are {', '.join(PLAYERS)}."
        )
    if timeline.winner is not None:
        raise IllegalMoveError("The game is already over.")
    began = perf_counter()
    # One seed serves a whole game, so the ply is mixed in: otherwise a level would slip always or never.
    rng = Random(None if limits.seed is None else f"{limits.seed}/{timeline.ply}")
    decision = yield from PLAYERS[player_name].decide(Situation(timeline, limits, cache, rng))
    yield replace(decision, seconds=perf_counter() - began)
