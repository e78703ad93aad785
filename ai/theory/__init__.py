"""The values of partizan games in normal play: canonical forms, their algebra and their notation."""

from ai.theory.atomic import atomic_weight
from ai.theory.printer import show
from ai.theory.value import ZERO, Value, game_of, nimber, number

__all__ = ["ZERO", "Value", "atomic_weight", "game_of", "nimber", "number", "show"]
