"""Positions in which to find the winning move, with their codes and their generator."""

from ai.study.puzzles.classics import CLASSICS
from ai.study.puzzles.codes import PUZZLE_GAMES
from ai.study.puzzles.difficulty import DIFFICULTIES
from ai.study.puzzles.make import MakePuzzle, daily
from ai.study.puzzles.puzzle import Puzzle

__all__ = ["CLASSICS", "DIFFICULTIES", "PUZZLE_GAMES", "MakePuzzle", "Puzzle", "daily"]
