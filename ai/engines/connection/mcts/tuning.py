"""The settings of the search, chosen by matches at equal time."""

from typing import NamedTuple

_ALWAYS = 1 << 31


class Tuning(NamedTuple):
    one_game: bool
    """Whether every lane of a simulation holds the same game."""
    rave_weight: int
    """The visits at which a move's own results count as much as RAVE's."""
    exploration: float
    prior_games: int
    """RAVE starts from this many simulations, half of them won."""
    ripe_visits: int
    """How often a leaf is visited before it gets children, which take more room on a larger board."""
    eager_visits: int
    """Past this many visits, a node chooses a child and updates RAVE only now and then."""
    bridge_bias: int
    """Early favour, in hundredths of a win, for keeping a bridge that the last stone intruded on."""
    near_bias: int
    """The same for touching any stone."""
    reply_bias: int
    """The same for touching the last stone."""


def many_games(cells: int) -> Tuning:
    """For a simulation of 64 games, whose result is steady enough to be trusted soon."""
    return Tuning(False, 30, 0.0, 2, cells // 24, 12, 2, 2, 5)


def one_game(cells: int) -> Tuning:
    """For a simulation of one game, whose result is mostly noise."""
    return Tuning(True, 500, 0.02, 8, cells // 12 - 1, _ALWAYS, 15, 2, 0)
