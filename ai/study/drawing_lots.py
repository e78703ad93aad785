"""Positions drawn at random from a pattern, such as `nim --heaps <1..7>,<1..7>` or `hex --size <4 5>`."""

import re
import shlex

from ai.core.portable_rng import PortableRng
from ai.engines.registry import puzzles_of
from games.catalog import game_class
from games.flags import read_rules
from games.game import AnyGame
from games.timeline import Timeline

_MOST_PLIES = 40


def game_from(words: str) -> AnyGame:
    """Return the game that is named with its options as on the command line."""
    key, *rules = shlex.split(words)
    return read_rules(game_class(key), rules)


def filled_in(pattern: str, rng: PortableRng) -> str:
    """Replace each `<a b c>` in a pattern by one of its words, and each `<1..7>` by a number."""

    def lot(match: re.Match[str]) -> str:
        if ends := re.fullmatch(r"(\d{1,3})\.\.(\d{1,3})", match[1]):
            return str(rng.pick(range(int(ends[1]), int(ends[2]) + 1)))
        return rng.pick(match[1].split())

    return re.sub(r"<([^<>]+)>", lot, pattern)


def drawn_position(pattern: str, plies: str, rng: PortableRng) -> Timeline:
    """Draw a game, and play some plausible moves in it. `plies` is a pattern for how many. It may be over."""
    game = game_from(filled_in(pattern, rng))
    kit = puzzles_of(type(game))
    timeline = Timeline.of(game)
    length = min(int(filled_in(plies, rng)), _MOST_PLIES)
    while timeline.ply < length and timeline.winner is None:
        timeline = timeline.play(kit.plausible_move(game, timeline.position, rng))
    return timeline
