"""Who plays whom next: the matching of greatest weight among players who may meet."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, combinations

import networkx

from tui.remote.server.sides import SidesPlayed
from tui.remote.server.tournament import Pairing, Round, Tournament
from tui.remote.standings import System

Pair = tuple[str, str]
_BYE = ""
# The costs of what a Swiss avoids, worst first.
_SECOND_BYE = 10**9
_BYE_FOR_A_HALF_POINT = 10**6
_UNFAIR_SIDE = 5000
_HALF_POINT_APART = 1000
_UNWANTED_SIDE = 1


def open_pairs(tournament: Tournament, players: Sequence[str]) -> list[Pair]:
    """The pairs that have not met, and can do so without anyone having one side three times running."""
    met = {
        frozenset((pairing.first, pairing.second))
        for round in tournament.rounds
        for pairing in round.pairings
    }
    pairs = [pair for pair in combinations(players, 2) if frozenset(pair) not in met]
    if not _sides_matter(tournament):
        return pairs
    required = {player: _sides_of(tournament, player).required for player in players}
    return [(one, other) for one, other in pairs if required[one] is None or required[one] != required[other]]


def next_round(tournament: Tournament, players: Sequence[str]) -> Round | None:
    """The next round among these entrants, or None if no two of them can meet.

    A Swiss looks a round ahead, or six players could be left to meet only as two triangles.
    """
    rounds = _rounds_to_choose_from(tournament, players)
    best = next(rounds)
    if not best.pairings:
        return None
    if tournament.format.system is not System.SWISS or len(tournament.rounds) + 1 == tournament.format.rounds:
        return best
    for round in chain([best], rounds):
        if len(round.pairings) == len(best.pairings) and _leaves_a_full_round(tournament, players, round):
            return round
    return best


def _sides_matter(tournament: Tournament) -> bool:
    """Whether the pairing must even out first moves.

    It need not in a round robin, whose order is fixed, nor where each pairing plays from both sides.
    """
    return tournament.format.system is System.SWISS and tournament.format.games == 1


def _sides_of(tournament: Tournament, player: str) -> SidesPlayed:
    return SidesPlayed.of(player, list(tournament.pairings(player)))


def _rounds_to_choose_from(tournament: Tournament, players: Sequence[str]) -> Iterator[Round]:
    """The best round, and then the best without each of its pairs in turn."""
    graph = _weighted_pairs(tournament, players)
    best = _best_matching(graph)
    yield _as_round(tournament, players, best)
    for pair in best:
        others = networkx.restricted_view(graph, (), [pair])
        yield _as_round(tournament, players, _best_matching(others))


def _best_matching(graph: networkx.Graph) -> list[Pair]:
    return sorted(networkx.max_weight_matching(graph, maxcardinality=True))


def _leaves_a_full_round(tournament: Tournament, players: Sequence[str], round: Round) -> bool:
    """Whether everyone could be paired again after this round, with no second bye."""
    after = replace(tournament, rounds=[*tournament.rounds, round])
    graph = networkx.Graph(open_pairs(after, players))
    if len(players) % 2:
        graph.add_edges_from((player, _BYE) for player in players if not after.byes(player))
    return 2 * len(_best_matching(graph)) >= len(players)


def _weighted_pairs(tournament: Tournament, players: Sequence[str]) -> networkx.Graph:
    """Return the graph of players who may meet. The less a pair is wanted, the lower its weight."""
    half_points = {player: int(2 * tournament.points(player)) for player in players}
    sides = {player: _sides_of(tournament, player) for player in players}
    seats = _seats(tournament)

    def cost(one: str, other: str) -> int:
        if tournament.format.system is System.ROUND_ROBIN:
            return 0 if _scheduled(seats, one, other, len(tournament.rounds)) else 1
        if other == _BYE:
            return _SECOND_BYE * tournament.byes(one) + _BYE_FOR_A_HALF_POINT * half_points[one]
        apart = _HALF_POINT_APART * (half_points[one] - half_points[other]) ** 2
        if _sides_matter(tournament):
            return apart + _cost_in_sides(sides[one], sides[other])
        return apart

    pairs = open_pairs(tournament, players)
    if len(players) % 2:
        pairs += [(player, _BYE) for player in players]
    graph = networkx.Graph()
    graph.add_weighted_edges_from((one, other, -cost(one, other)) for one, other in pairs)
    return graph


def _cost_in_sides(one: SidesPlayed, other: SidesPlayed) -> int:
    if one.preferred is None or one.preferred != other.preferred:
        return 0
    return _UNFAIR_SIDE if one.is_urgent and other.is_urgent else _UNWANTED_SIDE


def _seats(tournament: Tournament) -> dict[str, int]:
    """Number the entrants in the order in which they entered."""
    return {player: seat for seat, player in enumerate(tournament.names)}


def _as_round(tournament: Tournament, players: Sequence[str], matching: list[Pair]) -> Round:
    """Turn a matching into a round. The leaders get the first board, and anyone left over a bye."""
    seats = _seats(tournament)
    pairs = [pair for pair in matching if _BYE not in pair]
    pairs.sort(key=lambda pair: (-sum(map(tournament.points, pair)), min(seats[player] for player in pair)))
    byes = [player for player in players if not any(player in pair for pair in pairs)]
    return Round([_in_order(tournament, seats, pair) for pair in pairs], byes)


def _in_order(tournament: Tournament, seats: dict[str, int], pair: Pair) -> Pairing:
    """Decide which of two players moves first."""
    low, high = sorted(pair, key=seats.__getitem__)
    claims = {player: _sides_of(tournament, player).claim_to_start for player in pair}
    if tournament.format.system is System.SWISS and claims[low] != claims[high]:
        low_starts = claims[low] > claims[high]
    else:
        # Over a whole round robin, this gives each player half of their starts, to within one.
        low_starts = (seats[low] + seats[high]) % 2 == 1
    return Pairing(low, high) if low_starts else Pairing(high, low)


def _scheduled(seats: dict[str, int], one: str, other: str, round: int) -> bool:
    """Whether the circle method has these two meet in this round. It needs the fewest rounds."""
    # One seat stays put while the others go round it. With an odd number of players, that is the bye's.
    hub = len(seats) - 1 + len(seats) % 2
    low, high = sorted(seats.get(player, hub) for player in (one, other))
    if high == hub:
        return (2 * low - round) % hub == 0
    return (low + high - round) % hub == 0
