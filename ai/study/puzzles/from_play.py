"""Puzzles from the middle of games on small boards, where there is still room to see the idea."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import log2
from typing import NamedTuple

from ai.core.cache import SearchCache
from ai.core.portable_rng import PortableRng
from ai.core.question import Limits
from ai.core.slices import Work, sliced
from ai.core.tactics import win_in_one
from ai.study.drawing_lots import drawn_position
from ai.study.exercises.outcomes import solved, winning_share
from ai.study.puzzles.themes import LOOKING_AHEAD, theme_of
from games.errors import GameError
from games.timeline import Timeline

LEVELS = 3
_MOST_SHARES = (0.5, 0.34, 0.2)
"""For each level, the largest share of the moves that may win."""
_FUSSY_DRAWS = 40
"""After so many draws, any theme will do, and the share of the easiest level."""
_MOST_DRAWS = 1000
_BRIEFLY = Limits(seconds=0.4)
_PATIENTLY = Limits(seconds=120.0)
_TREES = "<br rb brr rbb brb rbr bbr rrb>"
_SMALL = "<clobber(xxo) clobber(xoxo) domineering(oo/oo) domineering(ooo/oo.) hackenbush(br) hackenbush(rb)>"


def _heaps(key: str, number: int, sizes: str) -> str:
    return f"{key} --heaps " + ",".join([f"<{sizes}>"] * number)


def _boards(key: str, *levels: tuple[str, str]) -> list[tuple[str, str]]:
    return [(f"{key} --size {size}", plies) for size, plies in levels]


# For each game and level, a pattern for the game and one for the number of moves played.
# The daily puzzle is drawn from these, so a change here changes the puzzles of past days.
_PATTERNS = {
    "nim": [(_heaps("nim", count, sizes), "0") for count, sizes in ((3, "1..5"), (3, "3..9"), (4, "3..15"))],
    "coins": [
        ("coins --coins <6..16>", "0"),
        ("coins --coins <14..30> --max-take <4 5>", "0"),
        ("coins --coins <25..60> --max-take <5..8> <--misere --no-misere>", "0"),
    ],
    "sigma": [
        (_heaps("sigma", count, sizes), "0") for count, sizes in ((2, "2..4"), (3, "2..5"), (4, "2..7"))
    ],
    "subtraction": [(_heaps("subtraction", count, "5..16"), "0") for count in (1, 2, 3)],
    "kayles": [(_heaps("kayles", count, "4..8"), "<0..1>") for count in (1, 2, 3)],
    "wythoff": [(_heaps("wythoff", 2, sizes), "0") for sizes in ("2..6", "5..11", "9..18")],
    "tactix": _boards("tactix", ("3", "<1..2>"), ("4", "<3..4>"), ("4", "<2..3>")),
    "chomp": [(f"chomp --rows {rows}", "<1..2>") for rows in ("4,4,4", "5,5,5,5", "6,6,6,6")],
    "domineering": _boards("domineering", ("4", "<1..2>"), ("5", "<3..5>"), ("5", "<1..3>")),
    "clobber": _boards("clobber", ("4x3", "<2..4>"), ("4", "<5..7>"), ("4", "<4..5>")),
    "hackenbush": [("hackenbush --trees " + ",".join([_TREES] * trees), "0") for trees in (2, 3, 4)],
    "sum": [
        ('sum --of "' + " + ".join(["nim(<1..3>)", *[_SMALL] * boards]) + '"', "0") for boards in (1, 2, 3)
    ],
    "hex": _boards("hex", ("4", "<2..4>"), ("5", "<4..7>"), ("6", "<8..12>")),
    "y": _boards("y", ("5", "<2..4>"), ("6", "<4..7>"), ("7", "<7..10>")),
    "pex": _boards("pex", ("3", "<4..7>"), ("3", "<2..4>"), ("4", "<10..14>")),
    "atoll": _boards("atoll", ("7", "<14..17>"), ("7", "<12..15>"), ("7", "<10..13>")),
    "havannah": _boards("havannah", ("3", "<4..6>"), ("3", "<3..5>"), ("3", "<2..4>")),
    "nex": _boards("nex", ("3", "2"), ("3", "<1..2>"), ("3", "1")),
}


def practice_games() -> list[str]:
    """Return the keys of the games that have such puzzles."""
    return list(_PATTERNS)


def level_for(rating: float) -> int:
    """Return the level whose puzzles are rated nearest to a player."""
    return min(range(LEVELS), key=lambda level: abs(_rating(level, _MOST_SHARES[level] / 2) - rating))


def _rating(level: int, share: float) -> int:
    """Return a puzzle's rating: 250 for each level, and 100 each time that the winning moves halve."""
    return round(800 + 250 * level - 100 * log2(share))


class RatedPuzzle(NamedTuple):
    """A position that the player to move is proved to win."""

    timeline: Timeline
    theme: str
    rating: int


@dataclass(frozen=True)
class DrawPuzzle:
    """A task that yields one `RatedPuzzle`."""

    key: str
    level: int
    seed: int
    same_everywhere: bool = False
    """Whether to wait for every proof and take any theme, so that only the seed decides the position."""
    other_than: Timeline | None = None
    """The puzzle that has just been set. A small game has so few that it could well be drawn again."""

    def run(self, cache: SearchCache) -> Iterator[RatedPuzzle | None]:
        if self.key not in _PATTERNS or self.level not in range(LEVELS):
            raise GameError("There are no such puzzles.")
        puzzle = yield from sliced(self._search(cache))
        yield puzzle

    def _search(self, cache: SearchCache) -> Work[RatedPuzzle]:
        rng = PortableRng(f"play/{self.key}/{self.level}/{self.seed}")
        for draws in range(_MOST_DRAWS):
            yield
            timeline = drawn_position(*_PATTERNS[self.key][self.level], rng)
            if timeline == self.other_than or timeline.winner is not None:
                continue
            if (yield from win_in_one(timeline.game, timeline.position)):
                continue
            analysis = yield from solved(timeline, cache, _PATIENTLY if self.same_everywhere else _BRIEFLY)
            is_fussy = draws < _FUSSY_DRAWS
            if (
                analysis is None
                or not 0 < winning_share(analysis) <= _MOST_SHARES[self.level if is_fussy else 0]
            ):
                continue
            theme = theme_of(timeline, analysis, str(analysis.best))
            if theme != LOOKING_AHEAD or self.same_everywhere or not is_fussy:
                return RatedPuzzle(timeline, theme, _rating(self.level, winning_share(analysis)))
        raise GameError("No position was found that makes a puzzle.")
