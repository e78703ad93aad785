"""Answering a step's questions, one after another, by choosing."""

from collections.abc import Sequence

from ai.study.exercises.exercise import Ask, Choice
from games.errors import IllegalMoveError
from games.text import counted
from tui.table.view import QuestionView, Remark


class Answering:
    def __init__(self, asks: Sequence[Ask]) -> None:
        self._waiting = list(asks)
        self._marked: set[str] = set()
        self.has_begun = False
        self.has_erred = False
        self.feedback = Remark()

    @property
    def ask(self) -> Ask | None:
        """The question that is open, or None when all are answered."""
        return self._waiting[0] if self._waiting else None

    def choose(self, label: str) -> None:
        """Pick a choice, or where many may be marked, mark or unmark it."""
        ask = self.ask
        choice = next((choice for choice in ask.choices if choice.label == label), None) if ask else None
        if ask is None or choice is None:
            raise IllegalMoveError("That is not one of the choices.")
        if ask.takes_many:
            self._marked ^= {label}
        elif choice.is_right:
            self._go_on(choice)
        else:
            self._refuse(choice, "No.")

    def check(self) -> None:
        """Judge the marks. Only the first that is wrong is explained, or else the first that is missing."""
        assert self.ask is not None
        for choice in sorted(self.ask.choices, key=lambda choice: choice.is_right):
            if choice.is_right != (choice.label in self._marked):
                missing = counted(
                    len(self.ask.right) - len(self._marked), "One is missing.", "{n} are missing."
                )
                self._refuse(choice, missing if choice.is_right else "Not quite.")
                return
        self._go_on(None)

    def _refuse(self, choice: Choice, words: str) -> None:
        self.has_begun = self.has_erred = True
        self.feedback = Remark(words, "bad", bold=True, reasons=choice.why)

    def _go_on(self, choice: Choice | None) -> None:
        self.has_begun = True
        self._waiting.pop(0)
        self._marked.clear()
        self.feedback = Remark("Yes.", "good", bold=True, reasons=choice.why if choice else ())

    def view(self) -> QuestionView | None:
        if (ask := self.ask) is None:
            return None
        labels = tuple(choice.label for choice in ask.choices)
        return QuestionView(ask.prompt, labels, frozenset(self._marked), ask.takes_many, self.feedback)
