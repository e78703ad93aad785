"""Cooling taxes every move, and heating pays for every move."""

from functools import cache

from ai.theory.thermograph import thermograph
from ai.theory.value import Value, game_of, number
from games.notation.compact import Dyadic


def cooled(value: Value, degrees: Dyadic) -> Value:
    """Return a game cooled by so many degrees. Past its temperature, that is its mean."""
    tax = number(degrees)

    @cache
    def cool(game: Value) -> Value:
        if degrees > (graph := thermograph(game)).temperature:
            return number(graph.mean)
        return game_of(
            [cool(option) - tax for option in game.left], [cool(option) + tax for option in game.right]
        )

    return cool(value)


def heated(value: Value, reward: Value) -> Value:
    """Return a game in which each move outside a number earns the reward."""

    @cache
    def heat(game: Value) -> Value:
        if game.is_number:
            return game
        return game_of(
            [heat(option) + reward for option in game.left], [heat(option) - reward for option in game.right]
        )

    return heat(value)
