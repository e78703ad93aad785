"""The players in a benchmark: ours, OpenSpiel's and any that speaks GTP. Each is charged for its CPU time."""

import re
from abc import ABC, abstractmethod
from random import Random
from time import process_time
from typing import Any

import psutil

from ai.analyse import SearchCache
from ai.analysis import Outcome
from ai.core.slices import finish
from ai.outside.engine import OutsideEngine
from ai.outside.names import Outside
from ai.players import choose
from ai.study.match import Effort
from games.game import Move, Result
from games.timeline import Timeline

_SEEDS = 1_000_000_000
_UCT_CONSTANT = 2.0
_MEMORY_MB = 1000
_FIRST_GUESS_RATE = 10_000.0
_FEWEST_SIMULATIONS = 10
_RESULTS = {1: Result.FIRST, 0: Result.DRAW, -1: Result.SECOND}


def _their_spelling(move: Move) -> str:
    """OpenSpiel writes Clobber's a1xa2 as a1a2."""
    return re.sub(r"(?<=[0-9])x", "", move)


class Contestant(ABC):
    """A player that keeps count of its own `effort`."""

    def __init__(self, seed: int) -> None:
        self.effort = Effort()
        self.proved: Outcome | None = None
        """What it proved of the position in which it last moved."""
        self._seeds = Random(seed)

    def _next_seed(self) -> int:
        return self._seeds.randrange(_SEEDS)

    @abstractmethod
    def move(self, timeline: Timeline) -> Move:
        """Choose a move, and add its cost to `effort`."""

    def end_game(self, timeline: Timeline) -> None:  # noqa: B027
        """Hear how a game ended, and carry nothing of it over to the next."""

    def _allowance(self, rival: "Contestant", usual: float) -> float:
        """The rival's mean time a move, adjusted by up to half to make up for past misses."""
        mean = rival.effort.seconds_a_move or usual
        owed = mean * self.effort.moves - self.effort.seconds
        return mean + min(max(owed, -mean / 2), mean / 2)


class Ours(Contestant):
    """One of our computer players, run in this process."""

    def __init__(self, player: str, seconds: float, seed: int, threads: int = 1) -> None:
        super().__init__(seed)
        self.seconds = seconds
        self.matching: Contestant | None = None
        """A rival whose CPU time, as really used, sets ours."""
        self._player = player
        self._threads = threads
        self._cache = SearchCache()

    def move(self, timeline: Timeline) -> Move:
        began = process_time()
        seconds = self._allowance(self.matching, self.seconds) if self.matching else self.seconds
        decision = choose(
            self._player,
            timeline,
            seconds=seconds,
            seed=self._next_seed(),
            threads=self._threads,
            cache=self._cache,
        )
        self.effort += Effort(1, process_time() - began, decision.examined)
        self.proved = decision.outcome
        return decision.move

    def end_game(self, timeline: Timeline) -> None:
        self._cache = SearchCache()


class Beginner(Contestant):
    """A model of someone new to a connection game, who sees each side's shortest way and nothing else."""

    def move(self, timeline: Timeline) -> Move:
        game, position = timeline.game, timeline.position
        self.effort += Effort(1, 0)
        moves = list(game.moves(position))
        if wins := [move for move in moves if game.play(position, move).result]:
            return wins[0]
        paths = game.paths(position)
        assert paths is not None
        colour = game.colour(position, position.to_move)
        mine, theirs = ([move for move in moves if move in paths[side]] for side in (colour, colour.other))
        crossings = [move for move in mine if move in theirs]
        more_urgent = theirs if 0 < len(theirs) < len(mine) else mine
        return self._seeds.choice(crossings or more_urgent or moves)


class OverGtp(Contestant):
    """Another program, such as MoHex or an earlier release of ours. Its failures raise OutsideError."""

    def __init__(self, command: str, seconds: float) -> None:
        super().__init__(seed=0)
        self._engine = OutsideEngine(Outside("rival", command))
        self._seconds = seconds

    def move(self, timeline: Timeline) -> Move:
        if self._engine.keeper_pid is None:
            # A move that is not charged starts the program, and lets it load whatever it needs.
            finish(self._engine.decide(timeline, self._seconds))
        began = self._cpu_seconds()
        decision = finish(self._engine.decide(timeline, self._seconds))
        self.effort += Effort(1, self._cpu_seconds() - began)
        return decision.move

    def _cpu_seconds(self) -> float:
        processes = psutil.Process(self._engine.keeper_pid).children(recursive=True)
        times = [process.cpu_times() for process in processes]
        return float(sum(used.user + used.system for used in times))

    def close(self) -> None:
        self._engine.close()


class OpenSpielMcts(Contestant):
    """OpenSpiel's C++ bot, which counts simulations: it gets as many as fit in its rival's CPU time."""

    def __init__(self, game_name: str, rival: Ours, seed: int) -> None:
        import pyspiel

        super().__init__(seed)
        self._spiel = pyspiel
        self._game = pyspiel.load_game(game_name)
        self._rival = rival
        self._rates: dict[int, float] = {}
        """Simulations a CPU second, as last measured at each ply. Playouts shorten as the board fills."""

    def move(self, timeline: Timeline) -> Move:
        state = self._state(timeline)
        nearest = min(self._rates, key=lambda ply: abs(ply - timeline.ply), default=None)
        rate = _FIRST_GUESS_RATE if nearest is None else self._rates[nearest]
        simulations = max(
            round(rate * self._allowance(self._rival, self._rival.seconds)), _FEWEST_SIMULATIONS
        )
        action, effort = self._search(state, simulations)
        self.effort += effort
        if effort.seconds > 0:
            self._rates[timeline.ply] = effort.examined / effort.seconds
        spelt = state.action_to_string(action)
        return next(move for move in timeline.game.moves(timeline.position) if _their_spelling(move) == spelt)

    def opening_effort(self, seconds: float) -> Effort:
        """Return the effort of a search of the starting position that lasts about this long."""
        start = self._game.new_initial_state()
        _, trial = self._search(start, round(_FIRST_GUESS_RATE * seconds / 4))
        return self._search(start, round(trial.examined / trial.seconds * seconds))[1]

    def end_game(self, timeline: Timeline) -> None:
        """Stop unless OpenSpiel scores a finished game as we do: the bot must have played the same game."""
        state = self._state(timeline)
        if not state.is_terminal() or _RESULTS[state.returns()[0]] is not timeline.winner:
            raise RuntimeError(f"OpenSpiel disagrees on the result of: {' '.join(timeline.played)}")

    def _state(self, timeline: Timeline) -> Any:
        state = self._game.new_initial_state()
        for move in timeline.played:
            state.apply_action(state.string_to_action(_their_spelling(move)))
        return state

    def _search(self, state: Any, simulations: int) -> tuple[int, Effort]:
        seed = self._next_seed()
        rollouts = self._spiel.RandomRolloutEvaluator(1, seed)
        solve = True
        verbose = False
        bot = self._spiel.MCTSBot(
            self._game, rollouts, _UCT_CONSTANT, simulations, _MEMORY_MB, solve, seed, verbose
        )
        began = process_time()
        root = bot.mcts_search(state)
        return root.best_child().action, Effort(1, process_time() - began, root.explore_count)
