"""The settings of the search, chosen by matches at equal time."""

from typing import NamedTuple

_ALWAYS = 1 << 31


class Tuning(NamedTuple):
    """How the search weighs what it knows. `many_games` and `one_game` give the two sets in use."""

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
    """Return the settings for simulations of 64 games, whose result is steady enough to be trusted soon."""
    return Tuning(
        one_game=False,
        rave_weight=30,
        exploration=0.0,
        prior_games=2,
        ripe_visits=cells // 24,
        eager_visits=12,
        bridge_bias=2,
        near_bias=2,
        reply_bias=5,
    )


def one_game(cells: int) -> Tuning:
    """Return the settings for simulations of one game, whose result is mostly noise."""
    return Tuning(
        one_game=True,
        rave_weight=500,
        exploration=0.02,
        prior_games=8,
        ripe_visits=cells // 12 - 1,
        eager_visits=_ALWAYS,
        bridge_bias=15,
        near_bias=2,
        reply_bias=0,
    )
