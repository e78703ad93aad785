"""Positions in which to find the winning move, with their codes and their generator."""

from ai.study.puzzles.classics import CLASSICS
from ai.study.puzzles.codes import puzzle_games
from ai.study.puzzles.difficulty import DIFFICULTIES
from ai.study.puzzles.make import MakePuzzle, daily
from ai.study.puzzles.puzzle import Puzzle

__all__ = ["CLASSICS", "DIFFICULTIES", "MakePuzzle", "Puzzle", "daily", "puzzle_games"]
