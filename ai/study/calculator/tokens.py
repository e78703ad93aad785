"""Splits an expression into tokens, each with its column."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from ai.values.compact import Compact, tidy
from games.errors import GameError
from games.text import quoted

MOST_DIGITS = 2000
_SIGNS = str.maketrans("↑↓∗−–", "^v*--")
_COMPACT = re.compile(r"(?:([0-9]+)(?:/([0-9]+))?)?(?:([\^v])([0-9]+)|(\^+|v+|⇑|⇓))?(?:(\*)([0-9]*))?")
_WORD = re.compile(r"([A-Za-z_]+)(?:\s*\(([^()]*)(\)?))?")
_MARK = re.compile(r"\+-|±|\|+|[-+?,(){}]")
_LOOPY = {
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
PRODUCTS = "Products are not supported: games can be added, but not multiplied."


class ExpressionError(GameError):
    def __init__(self, reason: str, column: int) -> None:
        """Columns count from 1."""
        super().__init__(reason, column)
        self.reason, self.column = reason, column

    def __str__(self) -> str:
        return f"Column {self.column}: {self.reason}"


class Token(NamedTuple):
    kind: str
    """`compact`, `call`, `bars`, `end`, or the mark itself."""
    text: str
    column: int
    form: Compact | None = None
    arguments: str = ""


def tokens(expression: str) -> Iterator[Token]:
    text, at = expression.translate(_SIGNS), 0
    while at < len(text):
        column, word = at + 1, _WORD.match(text, at)
        if text[at].isspace():
            at += 1
        elif word and set(word[1]) != {"v"}:
            yield _call(word, column)
            at = word.end()
        elif (literal := _COMPACT.match(text, at)) and literal[0]:
            yield Token("compact", literal[0], column, _compact(literal, column))
            at = literal.end()
        elif mark := _MARK.match(text, at):
            yield Token("bars" if "|" in mark[0] else mark[0].replace("±", "+-"), mark[0], column)
            at = mark.end()
        else:
            raise ExpressionError(_stray(text, at), column)
    yield Token("end", "", len(text) + 1)


def _call(word: re.Match[str], column: int) -> Token:
    name = word[1].lower()
    if name in _LOOPY:
        raise ExpressionError(f"{quoted(name)} is a loopy game, and loopy games are not supported.", column)
    if word[2] is not None and not word[3]:
        raise ExpressionError(f"The bracket after {quoted(name)} must be closed here.", word.end() + 1)
    return Token("call", name, column, arguments=word[2] or "")


def _compact(literal: re.Match[str], column: int) -> Compact:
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
    return Compact(tidy(amount), -ups if "v" in arrow + repeated else ups, int(size or 1) if star else 0)


def _stray(text: str, at: int) -> str:
    sign = text[at]
    if sign == "." and text[at + 1 : at + 2].isdigit():
        return "Decimals are not supported. Write a fraction, like 1/2."
    if sign in "×·⋅.":
        return PRODUCTS
    if sign == "/":
        return "Division is not supported. Write a fraction without spaces, like 3/4."
    if sign in "<>=":
        return "To compare two games, put ? between them."
    if sign == ":":
        return "Loopy games and ordinal sums are not supported."
    return f"{quoted(sign)} has no meaning here."
