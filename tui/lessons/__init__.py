"""The course. Each lesson is a TOML file in this folder, and they are taken in the order of their names."""

from tui.lessons.checks import Chapter, chapters
from tui.lessons.course import lesson_about, lessons
from tui.lessons.lesson import Lesson

__all__ = ["Chapter", "Lesson", "chapters", "lesson_about", "lessons"]
