"""The course. Each lesson is a TOML file in this folder, and they are taken in the order of their names."""

from tui.lessons.checks import Chapter, chapters
from tui.lessons.course import latest_lesson, lesson_about, lessons
from tui.lessons.lesson import Lesson

__all__ = ["Chapter", "Lesson", "chapters", "latest_lesson", "lesson_about", "lessons"]
