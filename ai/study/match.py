"""Matches and round robins between computer players, and what their results say."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from itertools import permutations
from math import sqrt
from random import Random
from statistics import NormalDist
from time import perf_counter

from ai.analyse import Limits, SearchCache
from ai.core.slices import Work
from ai.outside.engine import RESIGN, OutsideEngine
from ai.outside.names import Outside
from ai.players import Decision, choosing
from games.game import Move, Result, Side
from games.timeline import Timeline

_SEEDS = 1_000_000_000
_Z_95 = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Effort:
    """What some moves cost the player who chose them."""

    moves: int = 0
    seconds: float = 0
    examined: int = 0

    def __add__(self, other: "Effort") -> "Effort":
        return Effort(self.moves + other.moves, self.seconds + other.seconds, self.examined + other.examined)

    @property
    def seconds_a_move(self) -> float:
        return self.seconds / max(self.moves, 1)

    @property
    def examined_a_move(self) -> float:
        return self.examined / max(self.moves, 1)


@dataclass(frozen=True)
class PlayedGame:
    """One finished game of a match."""

    number: int
    winner: Result
    moves: tuple[Move, ...]
    """All the moves from the game's start, including the match's opening."""
    efforts: tuple[Effort, Effort]
    """What each side's moves cost."""


@dataclass(frozen=True)
class Match:
    """A task that plays games between two players, each of whom keeps one side throughout."""

    opening: Timeline
    players: tuple[str, str]
    games: int
    limits: Limits

    def run(self, cache: SearchCache) -> Iterator[PlayedGame | None]:
        """Play in short slices, and yield each game as it ends. `cache` only hears of waits for kernels."""
        seeds = Random(self.limits.seed)
        for number in range(1, self.games + 1):
            seed = None if self.limits.seed is None else seeds.randrange(_SEEDS)
            game = yield from self._play(number, replace(self.limits, seed=seed), cache)
            yield game

    def _play(self, number: int, limits: Limits, shared: SearchCache) -> Work[PlayedGame]:
        # Fresh for each player and game: nobody profits from another's search, and games are independent.
        caches = (SearchCache(patient=shared.patient), SearchCache(patient=shared.patient))
        efforts = [Effort(), Effort()]
        timeline = self.opening
        with ExitStack() as stack:
            outside = [
                stack.enter_context(closing(OutsideEngine(player))) if isinstance(player, Outside) else None
                for player in self.players
            ]
            while (winner := timeline.winner) is None:
                side = timeline.to_move
                if engine := outside[side]:
                    decision = yield from engine.decide(timeline, limits.seconds)
                else:
                    slices = choosing(self.players[side], timeline, limits, caches[side])
                    decision = yield from _timed(slices, caches[side], shared)
                efforts[side] += Effort(1, decision.seconds, decision.examined)
                if decision.move == RESIGN:
                    winner = Result.won_by(side.other)
                    break
                timeline = timeline.play(decision.move)
        return PlayedGame(number, winner, timeline.played, (efforts[0], efforts[1]))


def _timed(slices: Iterator[Decision | None], own: SearchCache, shared: SearchCache) -> Work[Decision]:
    """The decision, charged for its own slices only: not for other jobs', nor for the compiler's."""
    seconds = 0.0
    while True:
        # The slice after a wait holds the end of that wait.
        waited = own.waiting
        own.waiting = False
        began = perf_counter()
        decision = next(slices)
        if not (waited or own.waiting):
            seconds += perf_counter() - began
        if decision is not None:
            return replace(decision, seconds=seconds)
        shared.waiting = own.waiting
        yield


@dataclass(frozen=True)
class RoundRobin:
    """A task in which each player meets each other from both sides. A lone player meets itself."""

    opening: Timeline
    players: tuple[str, ...]
    games_a_pairing: int
    limits: Limits
    already_played: int = 0
    """How many games to skip, when an interrupted round robin goes on."""

    @property
    def schedule(self) -> list[tuple[str, str]]:
        """Who moves first and second in each game. It goes by rounds, so that stopping early is fair."""
        pairings = list(permutations(self.players, 2)) or [(player, player) for player in self.players]
        return pairings * self.games_a_pairing

    def run(self, cache: SearchCache) -> Iterator[PlayedGame | None]:
        seeds = Random(self.limits.seed)
        for number, pairing in enumerate(self.schedule, 1):
            seed = None if self.limits.seed is None else seeds.randrange(_SEEDS)
            if number > self.already_played:
                for game in Match(self.opening, pairing, 1, replace(self.limits, seed=seed)).run(cache):
                    yield None if game is None else replace(game, number=number)


@dataclass(frozen=True)
class Standing:
    """How one side has done."""

    games: int
    wins: int
    effort: Effort

    @classmethod
    def of(cls, side: Side, played: Sequence[PlayedGame]) -> "Standing":
        wins = sum(1 for game in played if game.winner.side is side)
        return cls(len(played), wins, sum((game.efforts[side] for game in played), Effort()))

    @property
    def interval(self) -> tuple[float, float]:
        return wilson_interval(self.wins, self.games)


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """The 95% confidence interval for the chance of a win. It stays honest at no wins and at no losses."""
    if not games:
        return 0.0, 1.0
    weight = games + _Z_95**2
    centre = (wins + _Z_95**2 / 2) / weight
    reach = _Z_95 * sqrt(wins * (games - wins) / games + _Z_95**2 / 4) / weight
    return max(0.0, centre - reach), min(1.0, centre + reach)
