"""Who plays whom next: the matching of greatest weight among players who have not met."""

from collections.abc import Iterable, Sequence
from itertools import chain, combinations

import networkx

from tui.remote.server.tournament import Pairing, Round, Tournament
from tui.remote.standings import System

_BYE = ""
_SECOND_BYE, _POINT_APART = 10**9, 1000


def next_round(tournament: Tournament, players: Sequence[str]) -> Round | None:
    """None if no two of these entrants can still meet."""
    met = {frozenset((it.first, it.second)) for round in tournament.rounds for it in round.pairings}
    points = {player: tournament.points(player) for player in players}
    leads = {player: _lead_in_starts(tournament, player) for player in players}
    seats = {player: seat for seat, player in enumerate(tournament.names)}

    def cost(one: str, other: str) -> int:
        if tournament.format.system is System.ROUND_ROBIN:
            return int(not _scheduled(seats, one, other, len(tournament.rounds)))
        if other == _BYE:
            return _SECOND_BYE * tournament.byes(one) + _POINT_APART * 1000 * int(2 * points[one])
        clash = max(leads[one] * leads[other], 0)
        return _POINT_APART * (int(2 * (points[one] - points[other])) ** 2 + 5 * (clash > 1)) + clash

    graph = networkx.Graph()
    for one, other in combinations([*players, *[_BYE] * (len(players) % 2)], 2):
        if frozenset((one, other)) not in met:
            graph.add_edge(one, other, weight=-cost(one, other))
    pairs = [pair for pair in _matching(tournament, graph) if _BYE not in pair]
    pairs.sort(key=lambda pair: (-sum(map(points.__getitem__, pair)), min(map(seats.__getitem__, pair))))
    pairings = [Pairing(*_in_order(tournament, leads, seats, *pair)) for pair in pairs]
    byes = [player for player in players if not any(player in pair for pair in pairs)]
    return Round(pairings, byes) if pairs else None


def _matching(tournament: Tournament, graph: networkx.Graph) -> set[tuple[str, str]]:
    """It looks a round ahead, or six players could be left to meet only as two triangles."""

    def best_without(pairs: Iterable[tuple[str, str]]) -> set[tuple[str, str]]:
        rest = networkx.restricted_view(graph, (), pairs)
        return set(networkx.max_weight_matching(rest, maxcardinality=True))

    best, format = best_without(()), tournament.format
    if format.system is not System.SWISS or len(tournament.rounds) + 1 == format.rounds:
        return best
    second_byes = [(player, _BYE) for player in graph if tournament.byes(player)]
    options = chain([best], (best_without([pair]) for pair in sorted(best)))
    return next(
        (it for it in options if len(it) == len(best_without([*it, *second_byes])) == len(best)), best
    )


def _lead_in_starts(tournament: Tournament, player: str) -> int:
    """How many more pairings the player has started than not."""
    return sum(1 if it.first == player else -1 for it in tournament.pairings(player))


def _in_order(
    tournament: Tournament, leads: dict[str, int], seats: dict[str, int], *pair: str
) -> tuple[str, str]:
    low, high = sorted(pair, key=seats.__getitem__)
    if tournament.format.system is System.SWISS and leads[low] != leads[high]:
        return (low, high) if leads[low] < leads[high] else (high, low)
    # Over a whole round robin, this gives each player half of their starts, to within one.
    return (low, high) if (seats[low] + seats[high]) % 2 else (high, low)


def _scheduled(seats: dict[str, int], one: str, other: str, round: int) -> bool:
    """By the circle method, which needs the fewest rounds when nobody is missing."""
    hub = len(seats) - 1 + len(seats) % 2
    low, high = sorted(seats.get(player, hub) for player in (one, other))
    return (low + (low if high == hub else high) - round) % hub == 0
