"""Closed forms: games whose verdict can be worked out without search."""

from collections.abc import Callable
from typing import Any

from ai.core.figures import Figure
from ai.engines.heaps import coins, nim, sigma_rule
from games.game import AnyGame

_FIGURES: dict[str, Callable[[Any, Any], tuple[Figure, ...]]] = {
    "nim": nim.figures,
    "coins": coins.figures,
    "sigma": sigma_rule.figures,
}


def sketch(game: AnyGame, position: Any) -> tuple[Figure, ...]:
    """The figures that explain a position, at once. A game without a closed form has none."""
    return _FIGURES[game.key](game, position) if game.key in _FIGURES else ()
