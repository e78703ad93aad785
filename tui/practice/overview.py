"""How the player is doing: by game, by theme and over time, and what to do next."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ai.study.puzzles.themes import THEMES
from tui.practice.ratings import Attempt

_ENOUGH_TRIES = 3
_WEAK_SHARE = 0.6


class Score(NamedTuple):
    right: int
    tried: int

    def __str__(self) -> str:
        return f"{self.right} of {self.tried}" if self.tried else ""


def score_of(tried: Iterable[Attempt]) -> Score:
    results = Counter(attempt.is_right for attempt in tried)
    return Score(results[True], results.total())


def theme_scores(tried: Sequence[Attempt]) -> dict[str, Score]:
    """Return the score in each theme that has been tried, the weakest first."""
    scores = {key: score_of(attempt for attempt in tried if attempt.theme == key) for key in THEMES}
    met = [key for key in scores if scores[key].tried]
    return {key: scores[key] for key in sorted(met, key=lambda key: scores[key].right / scores[key].tried)}


def last_miss_in_weakest_theme(tried: Sequence[Attempt]) -> Attempt | None:
    """Return the latest miss in a theme that has been tried a few times and often missed, if any."""
    for key, score in theme_scores(tried).items():
        if score.tried >= _ENOUGH_TRIES and score.right < _WEAK_SHARE * score.tried:
            return next(
                attempt for attempt in reversed(tried) if attempt.theme == key and not attempt.is_right
            )
    return None
