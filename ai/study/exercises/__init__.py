"""The course's exercises. Each is drawn from a pattern, and its answer is proved."""

from ai.study.exercises.exercise import Ask, Choice, Exercise
from ai.study.exercises.make import MakeExercise

__all__ = ["Ask", "Choice", "Exercise", "MakeExercise"]
