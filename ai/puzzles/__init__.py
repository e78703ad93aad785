"""Positions in which to find the winning move, with their codes and their generator."""

from ai.puzzles.classics import CLASSICS
from ai.puzzles.codes import PUZZLE_GAMES
from ai.puzzles.difficulty import DIFFICULTIES
from ai.puzzles.make import MakePuzzle, daily
from ai.puzzles.puzzle import Puzzle

__all__ = ["CLASSICS", "DIFFICULTIES", "PUZZLE_GAMES", "MakePuzzle", "Puzzle", "daily"]
