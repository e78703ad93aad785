"""The game value of a position in normal play. In Clobber x is Left."""

from functools import reduce
from operator import xor
from typing import Any

from ai.core.cache import SearchCache
from ai.core.slices import Work, wait_for_kernels
from ai.engines.clobber.regions import RegionValues, total_of
from ai.engines.tactix.groups import KERNELS, LARGEST_GROUP, GrundyValues, groups_of
from ai.values import Value, nimber
from games.errors import GameError
from games.game import AnyGame
from games.grid.clobber import Army, Clobber
from games.grid.tactix import TacTix
from games.heaps.coins import Coins
from games.heaps.nim import Nim


def position_value(game: AnyGame, position: Any, cache: SearchCache) -> Work[Value]:
    if not game.last_move_wins:
        raise GameError("Only a position in normal play has a value, and this one is in misère play.")
    match game:
        case Nim():
            return nimber(reduce(xor, position.heaps, 0))
        case Coins():
            return nimber(position.heaps[0] % (game.max_take + 1))
        case TacTix():
            return nimber((yield from _grundy_value(game, position.counters, cache)))
        case Clobber():
            return (yield from _clobber_value(game, position, cache))
    raise GameError(f"A position of {game.title} has no game value.")


def _grundy_value(game: TacTix, counters: int, cache: SearchCache) -> Work[int]:
    groups = groups_of(game, counters)
    if (largest := max(map(int.bit_count, groups), default=0)) > LARGEST_GROUP:
        raise GameError(
            f"A Tac-Tix group of {largest} counters is too large to value; the limit is {LARGEST_GROUP}."
        )
    yield from wait_for_kernels(KERNELS, cache)
    values, total = cache.recall(game, GrundyValues), 0
    for group in groups:
        total ^= yield from values.of(group)
    return total


def _clobber_value(game: Clobber, position: Army, cache: SearchCache) -> Work[Value]:
    regions, values = cache.recall(game, RegionValues), []
    for region in sorted(game.regions(position), key=int.bit_count, reverse=True):
        values.append((yield from regions.of(*regions.layout.armies(position, region))))
    return (yield from total_of(values))
