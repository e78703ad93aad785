"""A game's options as data. The setup screen, the flags and saved games all derive from these."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from games.errors import BadOptionError
from games.text import DIGITS, quoted, whole_number

T = TypeVar("T")
Setting = str | bool
MAX_TEXT = 2000
_LONGEST_EXAMPLE = 80


class Option(ABC, Generic[T]):
    """One choice in a game's rules.

    It is declared on the game's class. On an instance, the same name gives the chosen value.
    """

    name: str
    sets_position = False
    """Whether its value is a whole starting position."""
    sets_mover = False
    """Whether its value is the side that moves first."""

    def __init__(self, label: str, summary: str, default: T) -> None:
        self.label = label
        self.summary = summary
        self.default = default

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, game: object, owner: type) -> T:
        # Reached only until the game stores a value of its own under the same name.
        return self.default

    @property
    def flag(self) -> str:
        """The option as the command line spells it: `--max-take`."""
        return "--" + self.name.replace("_", "-")

    @property
    @abstractmethod
    def accepts(self) -> str:
        """What may be given, as a noun phrase."""

    @abstractmethod
    def parse(self, text: str) -> T:
        """Return the value of stripped lower-case text, or raise `ValueError`.

        A `BadOptionError` is shown as it is. Any other gets a message that says what the option `accepts`.
        """

    def write(self, value: T) -> Setting:
        """Return a value in its stored form, which `read` reads back."""
        return "" if value is None else str(value)

    def to_code(self, text: str) -> str:
        """Return a value's text as it stands in a puzzle code."""
        return text.replace(",", ".")

    def from_code(self, code: str) -> str:
        """Return the text that `to_code` turned into this code."""
        return code.replace(".", ",")

    def read(self, given: object) -> T:
        """Return the value given as text, or as the Python value that the text spells."""
        if isinstance(given, list | tuple) and not isinstance(given, Size):
            text = ",".join(map(str, given))
        else:
            text = str(given)
        try:
            if len(text) > MAX_TEXT:
                raise ValueError
            return self.parse("" if given is None else text.strip().lower())
        except BadOptionError:
            raise
        except ValueError:
            raise BadOptionError(f"{self.label} must be {self.accepts}, not {quoted(text)}.") from None


class Switch(Option[bool]):
    """An option that is on or off."""

    accepts = "true or false"

    def __init__(
        self, label: str, summary: str, default: bool, words: tuple[str, str] = ("no", "yes")
    ) -> None:
        """`words` are what the setup screen offers, for off and for on."""
        super().__init__(label, summary, default)
        self.words = words

    def parse(self, text: str) -> bool:
        if text not in ("true", "false"):
            raise ValueError(text)
        return text == "true"

    def write(self, value: bool) -> Setting:
        return value


class Text(Option[str]):
    """Free text, which the game itself makes sense of."""

    accepts = f"at most {MAX_TEXT:,} characters"

    def parse(self, text: str) -> str:
        return text


class Choice(Option[str]):
    """One of a few words."""

    def __init__(self, label: str, summary: str, default: str, choices: Sequence[str]) -> None:
        super().__init__(label, summary, default)
        self.choices = tuple(choices)

    @property
    def accepts(self) -> str:
        return "one of " + ", ".join(self.choices)

    def parse(self, text: str) -> str:
        if text not in self.choices:
            raise ValueError(text)
        return text


def _within(text: str, allowed: range) -> int:
    number = whole_number(text)
    if number is None or number not in allowed:
        raise ValueError(text)
    return number


class Number(Option[int]):
    """A whole number in a range."""

    def __init__(self, label: str, summary: str, default: int, allowed: range) -> None:
        super().__init__(label, summary, default)
        self.allowed = allowed

    @property
    def accepts(self) -> str:
        if self.allowed.step > 1:
            return "one of " + ", ".join(map(str, self.allowed))
        return f"a whole number from {self.allowed[0]} to {self.allowed[-1]}"

    def parse(self, text: str) -> int:
        return _within(text, self.allowed)


class Cap(Option[int | None]):
    """An upper bound that is absent by default."""

    def __init__(self, label: str, summary: str, most: int) -> None:
        super().__init__(label, summary, None)
        self.most = most

    @property
    def accepts(self) -> str:
        return f"a whole number from 1 to {self.most}, or empty for no limit"

    def parse(self, text: str) -> int | None:
        return _within(text, range(1, self.most + 1)) if text else None


class HeapSizes(Option[tuple[int, ...]]):
    """A starting position as a list of numbers. There are at most `most` of them."""

    sets_position = True

    def __init__(self, label: str, summary: str, default: tuple[int, ...], most: int, sizes: range) -> None:
        super().__init__(label, summary, default)
        self.most = most
        self.sizes = sizes

    @property
    def accepts(self) -> str:
        return f"1 to {self.most} numbers from {self.sizes[0]} to {self.sizes[-1]} with commas between them"

    def parse(self, text: str) -> tuple[int, ...]:
        parts = re.split(r"\s*,\s*|\s+", text.removesuffix(",").strip())
        if len(parts) > self.most:
            raise ValueError(text)
        return tuple(_within(part, self.sizes) for part in parts)

    def write(self, value: tuple[int, ...]) -> Setting:
        return ",".join(map(str, value))


class NumberSet(HeapSizes):
    """A set of numbers, kept in rising order."""

    sets_position = False

    def parse(self, text: str) -> tuple[int, ...]:
        return tuple(sorted(set(super().parse(text))))


class MoverChoice(Choice):
    """Which side moves first."""

    sets_mover = True

    def __init__(self, summary: str) -> None:
        super().__init__("To move", summary, "first", ("first", "second"))


class Size(NamedTuple):
    """The size of a rectangular board. It prints as `5x4`."""

    columns: int
    rows: int

    def __str__(self) -> str:
        return f"{self.columns}x{self.rows}"


class BoardSize(Option[Size]):
    """A size whose sides are in a range, and which may have a limit on its area."""

    def __init__(self, default: Size, sides: range, most_cells: int | None = None) -> None:
        super().__init__("Size", "Columns x rows. One number means a square.", default)
        self.sides = sides
        self.most_cells = most_cells

    @property
    def accepts(self) -> str:
        if self.most_cells:
            return f"written like {self.default}, with 1 to {self.most_cells} squares in all"
        return f"written like {self.default}, with each side from {self.sides[0]} to {self.sides[-1]}"

    def parse(self, text: str) -> Size:
        match = re.fullmatch(rf"({DIGITS})(?:\s*[x×]\s*({DIGITS}))?", text)
        if not match:
            raise ValueError(text)
        size = Size(_within(match[1], self.sides), _within(match[2] or match[1], self.sides))
        if self.most_cells and size.columns * size.rows > self.most_cells:
            raise ValueError(text)
        return size


class Diagram(Option[tuple[str, ...]]):
    """A starting position as rows from the top. Empty means the usual start."""

    sets_position = True

    def __init__(self, summary: str, symbols: str, example: str) -> None:
        super().__init__("Board", summary, ())
        self.symbols = symbols
        self.example = example

    @property
    def packed_signs(self) -> str:
        """The signs in the order of their digits in a packed puzzle code. With none, `to_code` is used."""
        return "".join(sign for sign in ".xon" if sign in self.symbols)

    def sign_of(self, piece: int) -> str:
        """Return the sign for a `Piece`. On a board without the sides' `x` and `o`, every piece is `o`."""
        signs = ".xon" if "x" in self.symbols else ".ooo"
        return signs[piece]

    @property
    def accepts(self) -> str:
        return f"rows of the signs {' '.join(self.symbols)} with / between them, like {self.example}"

    def parse(self, text: str) -> tuple[str, ...]:
        rows = tuple(re.split("[/|]", "".join(text.split()))) if text else ()
        if not all(row and set(row) <= set(self.symbols) for row in rows):
            raise ValueError(text)
        return rows

    def write(self, value: tuple[str, ...]) -> Setting:
        return "/".join(value)


class CounterDiagram(Diagram):
    """A board with `o` for each counter, of which there must be at least one."""

    def __init__(self, summary: str, example: str) -> None:
        super().__init__(summary, "o.", example)

    def parse(self, text: str) -> tuple[str, ...]:
        rows = super().parse(text)
        if rows and "o" not in text:
            raise BadOptionError(
                f"That board has no counter, since a dot is an empty square. "
                f"Write o for each counter, like {self.example}."
            )
        return rows


class StoneDiagram(Diagram):
    """A board whose stones never move onto an empty square, so a blocked one, `#`, is read as `.`."""

    def __init__(self, summary: str, example: str) -> None:
        super().__init__(summary, "xo.", example)

    def parse(self, text: str) -> tuple[str, ...]:
        return super().parse(text.replace("#", "."))


class SquareDiagram(Diagram):
    """A board with `o` for a free square and `.` for a missing one.

    Other programs write `.` for a free square and `#` for a filled one. A `#` shows that this is meant.
    """

    def __init__(self, summary: str, example: str) -> None:
        super().__init__(summary, "o.", example)

    def parse(self, text: str) -> tuple[str, ...]:
        if {"#", "o", "."} <= set(text):
            raise BadOptionError(
                "That board mixes two notations. Write o for a free square and . for a missing one, "
                "or else . for a free square and # for a filled one."
            )
        if "#" in text:
            text = text.replace(".", "o").replace("#", ".")
        rows = super().parse(text)
        if rows and "o" not in text:
            full_board = "/".join("o" * len(row) for row in rows)
            example = full_board if len(full_board) <= _LONGEST_EXAMPLE else self.example
            raise BadOptionError(
                f"That board has no free square. Write o for each free square, like {example}. "
                "A dot is a free square only on a board that also has a #."
            )
        return rows
