"""The names with which a plug-in is written. docs/plugins.md explains them."""

from games.plugin.board import Board
from games.plugin.registering import register
from games.plugin.rules import Heaps, Hexagons, Squares, counter

__all__ = ["Board", "Heaps", "Hexagons", "Squares", "counter", "register"]
