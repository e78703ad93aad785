"""Writes a value in the notation that the parser reads."""

from ai.theory.value import Value
from games.notation.terms import MOST_CHARACTERS, MOST_NESTING


def show(value: Value, limit: int = MOST_CHARACTERS) -> str | None:
    """Return a value as text, or None if that is longer than the limit or too deep to be read back."""
    return _Printer(limit).text(value, 0)


class _Printer:
    """Writes values, and gives up early: a text can be exponentially longer than the form that it spells."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._texts: dict[tuple[Value, int], str | None] = {}

    def text(self, value: Value, depth: int) -> str | None:
        if (value, depth) not in self._texts:
            text = str(value.compact) if value.compact is not None else self._braces(value, depth)
            self._texts[value, depth] = text if text is not None and len(text) <= self._limit else None
        return self._texts[value, depth]

    def _braces(self, value: Value, depth: int) -> str | None:
        if depth >= MOST_NESTING or (left := self._list(value.left, depth)) is None:
            return None
        if value.left_stop == -value.right_stop and -value is value:
            bare = len(value.left) == 1 and value.left[0].compact is not None and not left.startswith("-")
            return f"+-{left}" if bare else f"+-{{{left}}}"
        right = self._list(value.right, depth)
        return None if right is None else f"{{{left}|{right}}}"

    def _list(self, options: tuple[Value, ...], depth: int) -> str | None:
        texts = []
        for option in options:
            if (text := self.text(option, depth + 1)) is None:
                return None
            texts.append((option.birthday, len(text), text))
        return ",".join(text for *_, text in sorted(texts))
