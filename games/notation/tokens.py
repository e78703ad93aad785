"""Splits an expression into tokens, each with its column."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from games.errors import GameError
from games.notation.compact import Compact, tidy
from games.notation.functions import method_named
from games.notation.infinitesimals import LAST_UPTIMAL, sum_of_powers, up_to_the
from games.notation.terms import Term, negative
from games.text import quoted

MOST_DIGITS = 2000
_SIGNS = str.maketrans("↑↓∗−–“”", '^v*--""')
_COMPACT = re.compile(r"(?:([0-9]+)(?:/([0-9]+))?)?(?:([\^v])([0-9]+)|(\^+|v+|⇑|⇓))?(?:(\*)([0-9]*))?")
_WORD = re.compile(r"(?!v+(?![A-Za-z_]))([A-Za-z_][A-Za-z_0-9]*)(\s*\()?")
_UPTIMAL = re.compile(r"([0-9]+(?:/[0-9]+)?|)([\^v])(?:<([0-9]{1,9})>|\[([0-9]{1,9})\])(\*[0-9]*|)")
_TINY = re.compile(r"(tiny|miny)\s*\(", re.IGNORECASE)
_PACKAGE = re.compile(r"game\.(?:grid|heap|strip)\.")
"""What CGSuite's users write before the name of a game."""
_METHOD = re.compile(r"\.\s*([A-Za-z_]+)")
_MARK = re.compile(r"\+-|±|\|+|[:=!<>]=|[-+?,(){}<>;≤≥≠×·⋅]")
_SAME_MARKS = {"±": "+-", "≤": "<=", "≥": ">=", "≠": "!=", "·": "×", "⋅": "×"}
LOOPY = {
    "on",
    "off",
    "dud",
    "over",
    "under",
    "upon",
    "downon",
    "oof",
    "hot",
    "hi",
    "lo",
    "tis",
    "tisn",
    "pass",
}
PRODUCTS = "Products of games are not supported. A whole multiple is, with the number first, like 3*G."


class ExpressionError(GameError):
    """A mistake in an expression, at a column that counts from 1."""

    def __init__(self, reason: str, column: int) -> None:
        super().__init__(reason, column)
        self.reason = reason
        self.column = column

    def __str__(self) -> str:
        return f"Column {self.column}: {self.reason}"


class Token(NamedTuple):
    """One word or sign. A compact value has its `form`, and a call the text of its `arguments`."""

    kind: str
    """`compact`, `name`, `call`, `tiny`, `method`, `bars`, `end`, or the mark itself."""
    text: str
    column: int
    form: Compact | None = None
    arguments: str = ""
    uptimal: Term | None = None
    """What is added to the `form`, in a value such as `1^[3]*`."""


def tokens(expression: str) -> Iterator[Token]:
    """Yield the tokens of an expression, and last of all one of the kind `end`."""
    text = expression.translate(_SIGNS)
    at = 0
    while at < len(text):
        column = at + 1
        word = _WORD.match(text, at)
        if text[at].isspace():
            at += 1
        elif package := _PACKAGE.match(text, at):
            at = package.end()
        elif tiny := _TINY.match(text, at):
            yield Token("tiny", tiny[1].lower(), column)
            at = tiny.end()
        elif uptimal := _UPTIMAL.match(text, at):
            yield _uptimal(uptimal, column)
            at = uptimal.end()
        elif word and word[2] and not method_named(word[1]):
            at = _closing(text, word) + 1
            yield Token("call", word[1].lower(), column, arguments=text[word.end() : at - 1])
        elif word:
            yield Token("name", word[1], column)
            at = word.end(1)
        elif method := _METHOD.match(text, at):
            yield Token("method", method[1], column)
            at = method.end()
        elif (literal := _COMPACT.match(text, at)) and literal[0]:
            yield Token("compact", literal[0], column, _compact(literal, column))
            at = literal.end()
        elif mark := _MARK.match(text, at):
            yield Token("bars" if "|" in mark[0] else _SAME_MARKS.get(mark[0], mark[0]), mark[0], column)
            at = mark.end()
        else:
            raise ExpressionError(_stray(text, at), column)
    yield Token("end", "", len(text) + 1)


def _closing(text: str, word: re.Match[str]) -> int:
    """Return the index of the bracket that closes a call."""
    depth = 1
    for bracket in re.compile("[()]").finditer(text, word.end()):
        depth += 1 if bracket[0] == "(" else -1
        if depth == 0:
            return bracket.start()
    raise ExpressionError(f"The bracket after {quoted(word[1].lower())} must be closed here.", len(text) + 1)


def _compact(literal: re.Match[str], column: int) -> Compact:
    """Return the value of a literal such as `3/4^2*5`."""
    top, bottom, arrow, arrows, repeated, star, size = (group or "" for group in literal.groups())
    if max(map(len, (top, bottom, arrows, size))) > MOST_DIGITS:
        raise ExpressionError(f"A number may have at most {MOST_DIGITS} digits.", column)
    if bottom and int(bottom) == 0:
        raise ExpressionError("A denominator cannot be 0.", column)
    amount = Fraction(int(top or 0), int(bottom or 1))
    if amount.denominator.bit_count() != 1:
        fraction = quoted(f"{top}/{bottom}")
        raise ExpressionError(
            f"{fraction} is not a short game: its denominator must be a power of 2.", column
        )
    repeated = repeated.replace("⇑", "^^").replace("⇓", "vv")
    ups = int(arrows) if arrow else len(repeated)
    if "v" in arrow + repeated:
        ups = -ups
    nimber = int(size or 1) if star else 0
    return Compact(tidy(amount), ups, nimber)


def _uptimal(literal: re.Match[str], column: int) -> Token:
    """Return the token for a literal such as `^<2>` or `1/2v[3]*`."""
    amount, arrow, single, summed, star = literal.groups()
    power = int(single or summed)
    if not 0 < power <= LAST_UPTIMAL:
        raise ExpressionError(f"The power of an uptimal must be from 1 to {LAST_UPTIMAL}.", column)
    ups = up_to_the(power) if single else sum_of_powers(power)
    rest = _COMPACT.match(amount + star)
    assert rest is not None
    return Token(
        "compact", literal[0], column, _compact(rest, column), uptimal=ups if arrow == "^" else negative(ups)
    )


def _stray(text: str, at: int) -> str:
    """Return what to say about a character that begins no token."""
    sign = text[at]
    if sign == "." and text[at + 1 : at + 2].isdigit():
        return "Decimals are not supported. Write a fraction, like 1/2."
    if sign == ".":
        return "After a full stop comes a method, like G.Temperature."
    if sign == "/":
        return "Division is not supported. Write a fraction without spaces, like 3/4."
    if sign == "=":
        return "Write == to compare two games, or := to give one a name."
    if sign == ":":
        return "Ordinal sums and the labels of loopy games are not supported. Write := to give a game a name."
    return f"{quoted(sign)} has no meaning here."
