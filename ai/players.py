"""The computer players: four levels and four classic strategies."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice
from random import Random
from time import perf_counter

from ai.analyse import Limits, Question, SearchCache, Want, settled
from ai.analysis import Analysis, Decision, winning_moves
from ai.core.question import Level
from ai.core.slices import Work, last_result, sliced, start_loading, wait_for_kernels
from ai.engines.registry import analyser_of, generic_search
from games.errors import BadOptionError, IllegalMoveError
from games.game import AnyGame, Family, Move
from games.text import quoted
from games.timeline import Timeline

__all__ = ["PLAYERS", "Decision", "Situation", "choose", "choosing"]
_MOST_OPENINGS = 500
_STILL_COMPILING = "The engine is still getting ready, so a simpler search chose that move."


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
    """A way of choosing moves. `PLAYERS` holds one of each, by name."""

    @abstractmethod
    def describe(self, game: AnyGame) -> str:
        """A sentence or two for the setup screen."""

    @abstractmethod
    def decide(self, situation: Situation) -> Work[Decision]:
        """Choose a move, pausing between short slices of work."""


class RandomPlayer(Player):
    def describe(self, game: AnyGame) -> str:
        return "It plays any legal move, by chance."

    def decide(self, situation: Situation) -> Work[Decision]:
        yield
        return Decision(situation.random_move())


class Greedy(Player):
    """Plays the move that gains most at once."""

    def describe(self, game: AnyGame) -> str:
        return f"{game.greedy_means} It never looks ahead."

    def decide(self, situation: Situation) -> Work[Decision]:
        yield
        return Decision(situation.rng.choice(situation.timeline.game.greediest(situation.timeline.position)))


class Mirror(Player):
    """Copies the opponent's last move on the other side of the board."""

    def describe(self, game: AnyGame) -> str:
        return f"{game.mirror_means} When it cannot, it says so and plays at random."

    def decide(self, situation: Situation) -> Work[Decision]:
        if reply := situation.timeline.mirror_reply():
            return Decision(reply)
        if situation.timeline.ply:
            return Decision(situation.random_move(), "With no mirror reply, it chose at random.")
        if openings := (yield from sliced(self._own_images(situation.timeline))):
            return Decision(situation.rng.choice(openings), "That move is its own mirror image.")
        return Decision(situation.random_move(), "With nothing to mirror, it chose at random.")

    def _own_images(self, timeline: Timeline) -> Work[list[Move]]:
        """Return the moves that are their own mirror image, with which a mirror player can open."""
        game = timeline.game
        position = timeline.position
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

    def decide(self, situation: Situation) -> Work[Decision]:
        game = situation.timeline.game
        position = situation.timeline.position
        level = self.level
        analyser = analyser_of(game)
        is_cold = yield from self._must_do_without_kernels(situation)
        if self.attentive and (win := (yield from sliced(analyser.win_in_one(game, position)))):
            return Decision(win)
        analysis = Analysis()
        question = Question(situation.timeline, Want.MOVE, situation.limits)
        if level is not None:
            effort = (generic_search() if is_cold else analyser).effort(
                game, level, slips=situation.rng.random() < level.slip_chance
            )
            question = Question(
                situation.timeline,
                Want.CASUAL_MOVE,
                replace(situation.limits, simulations=effort),
                level=level,
            )
        if question.limits.simulations != 0:
            analysis = yield from settled(
                question, situation.cache, generic_search() if self.generic or is_cold else None
            )
        if wins := winning_moves(analysis.ratings):
            return Decision(situation.rng.choice(wins), examined=analysis.examined, outcome=analysis.outcome)
        move = analysis.best or situation.random_move()
        if self.attentive:
            preferred = chain([move], (rating.move for rating in analysis.ratings[1:]))
            move = (yield from sliced(analyser.sound_move(game, position, preferred, situation.rng))) or move
        remark = _STILL_COMPILING if is_cold and self.attentive else ""
        return Decision(move, remark, analysis.examined, outcome=analysis.outcome)

    def _must_do_without_kernels(self, situation: Situation) -> Work[bool]:
        """Whether to move by the generic search, rather than keep a person waiting for the compiler."""
        game = situation.timeline.game
        kernels = analyser_of(game).kernels
        if kernels is None or self.generic or situation.cache.patient:
            return False
        if not self.attentive:
            # The level that hardly thinks need not even wait for them to load.
            return not start_loading(kernels).done()
        if game.family is Family.CONNECTION:
            for _ in wait_for_kernels(kernels, situation.cache):
                from ai.native.compiled import compiling

                if compiling.is_set():
                    situation.cache.waiting = False
                    return True
                yield
        return False


PLAYERS: dict[str, Player] = {
    "easy": Searcher(
        "It often plays without thinking. A beginner can beat it.",
        Level(30, 2, slip_chance=0.7, temperature=2.5, candidates=1, looks_in_a_race=1),
        attentive=False,
    ),
    "medium": Searcher(
        "It slips now and then, but always sees a win in one move.",
        Level(300, 8, slip_chance=0.3, temperature=1.4, candidates=1, looks_in_a_race=4),
    ),
    "hard": Searcher(
        "It rarely slips, and punishes most mistakes.",
        Level(3000, 80, slip_chance=0.08, temperature=1.4, candidates=3, looks_in_a_race=40),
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
    """Return the move that a computer player makes in the timeline's position."""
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
    rng = Question(timeline, limits=limits).rng()
    decision = yield from PLAYERS[player_name].decide(Situation(timeline, limits, cache, rng))
    yield replace(decision, seconds=perf_counter() - began)
