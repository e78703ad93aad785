"""The computer players: four levels and four classic strategies."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice
from random import Random
from time import perf_counter

from ai.analyse import Limits, SearchCache, analysing
from ai.core.analysis import Analysis, Outcome
from ai.core.slices import Work, last_result, sliced
from ai.engines.generic.tactics import first_sound, win_in_one
from games.connection.connection import ConnectionGame
from games.errors import BadOptionError, IllegalMoveError
from games.game import AnyGame, Move
from games.text import quoted
from games.timeline import Timeline

_MOST_OPENINGS = 500
_HASTE = 4


@dataclass(frozen=True)
class Decision:
    move: Move
    remark: str = ""
    examined: int = 0
    seconds: float = 0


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
    def decide(self, turn: Situation) -> Work[Decision]:
        """Choose a move, pausing between short slices of work."""


class RandomPlayer(Player):
    def describe(self, game: AnyGame) -> str:
        return "It plays any legal move, by chance."

    def decide(self, turn: Situation) -> Work[Decision]:
        yield
        return Decision(turn.random_move())


class Greedy(Player):
    def describe(self, game: AnyGame) -> str:
        return f"{game.greedy_means} It never looks ahead."

    def decide(self, turn: Situation) -> Work[Decision]:
        yield
        return Decision(turn.rng.choice(turn.timeline.game.greediest(turn.timeline.position)))


class Mirror(Player):
    def describe(self, game: AnyGame) -> str:
        return f"{game.mirror_means} When it cannot, it says so and plays at random."

    def decide(self, turn: Situation) -> Work[Decision]:
        if reply := turn.timeline.mirror_reply():
            return Decision(reply)
        if turn.timeline.ply:
            return Decision(turn.random_move(), "With no mirror reply, it chose at random.")
        if openings := (yield from sliced(self._own_images(turn.timeline))):
            return Decision(turn.rng.choice(openings), "That move is its own mirror image.")
        return Decision(turn.random_move(), "With nothing to mirror, it chose at random.")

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
    simulations: int | None = None
    slip_chance: float = 0
    """How often it plays at random instead."""
    simulations_per_cell: int | None = None
    """Its effort in a connection game, where a slip is a hasty search: a random move would be absurd."""
    attentive: bool = True
    """Whether it always sees a win in one, its own or its opponent's."""
    generic: bool = False
    """Whether it does without the game's closed form or table."""

    def describe(self, game: AnyGame) -> str:
        return self.summary

    def decide(self, turn: Situation) -> Work[Decision]:
        game, position = turn.timeline.game, turn.timeline.position
        if self.attentive and (win := (yield from sliced(win_in_one(game, position)))):
            return Decision(win)
        analysis = Analysis()
        if (simulations := self._effort(game, slips=turn.rng.random() < self.slip_chance)) != 0:
            limits = replace(turn.limits, simulations=simulations, any_win=True)
            for report in analysing(turn.timeline, limits, turn.cache, generic=self.generic):
                analysis = report or analysis
                yield
        if wins := [rating.move for rating in analysis.ratings if rating.outcome is Outcome.WIN]:
            return Decision(turn.rng.choice(wins), examined=analysis.examined)
        move = analysis.best or turn.random_move()
        if self.attentive:
            preferred = chain([move], (rating.move for rating in analysis.ratings[1:]))
            move = (yield from sliced(first_sound(game, position, preferred, turn.rng))) or move
        return Decision(move, examined=analysis.examined)

    def _effort(self, game: AnyGame, *, slips: bool) -> int | None:
        """How many games to simulate for this move. None is no limit."""
        if self.simulations_per_cell and isinstance(game, ConnectionGame):
            return max(1, self.simulations_per_cell * len(game.graph.names) // (_HASTE if slips else 1))
        return 0 if slips else self.simulations


PLAYERS: dict[str, Player] = {
    "easy": Searcher(
        "It often plays without thinking. A beginner can beat it.",
        simulations=30,
        slip_chance=0.7,
        simulations_per_cell=2,
        attentive=False,
    ),
    "medium": Searcher(
        "It slips now and then, but always sees a win in one move.",
        simulations=300,
        slip_chance=0.3,
        simulations_per_cell=8,
    ),
    "hard": Searcher(
        "It rarely slips, and punishes most mistakes.",
        simulations=3000,
        slip_chance=0.08,
        simulations_per_cell=80,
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
