"""Cooling taxes every move, and heating pays for every move."""

from functools import cache

from ai.values.thermograph import thermograph
from ai.values.value import Value, game_of, number
from games.notation.compact import Dyadic


def cooled(value: Value, degrees: Dyadic) -> Value:
    tax = number(degrees)

    @cache
    def cool(game: Value) -> Value:
        if degrees > (graph := thermograph(game)).temperature:
            return number(graph.mean)
        return game_of([cool(it) - tax for it in game.left], [cool(it) + tax for it in game.right])

    return cool(value)


def heated(value: Value, reward: Value) -> Value:
    @cache
    def heat(game: Value) -> Value:
        if game.is_number:
            return game
        return game_of([heat(it) + reward for it in game.left], [heat(it) - reward for it in game.right])

    return heat(value)
