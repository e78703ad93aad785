"""Parses an expression into a tree. Nothing is computed, so every mistake is found at once."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from ai.study.calculator.functions import day_of, position_of
from ai.study.calculator.tokens import PRODUCTS, ExpressionError, Token, tokens
from ai.values.compact import Compact
from ai.values.printer import MOST_CHARACTERS, MOST_NESTING
from games.errors import GameError
from games.game import AnyGame
from games.text import quoted

T = TypeVar("T")


@dataclass(frozen=True)
class GameTerm:
    game: AnyGame
    text: str


@dataclass(frozen=True)
class Braces:
    lefts: tuple["Term", ...]
    rights: tuple["Term", ...]


@dataclass(frozen=True)
class Switch:
    options: tuple["Term", ...]


@dataclass(frozen=True)
class Sum:
    terms: tuple[tuple[bool, "Term"], ...]
    """Each with whether it is negated."""


@dataclass(frozen=True)
class Compare:
    one: "Term"
    other: "Term"


@dataclass(frozen=True)
class BornBy:
    day: int


Term = Compact | GameTerm | Braces | Switch | Sum
_STARTS = {"compact", "call", "(", "{"}


def parse(expression: str) -> Term | Compare | BornBy:
    if len(expression) > MOST_CHARACTERS:
        raise ExpressionError(
            f"An expression may have at most {MOST_CHARACTERS:,} characters.", MOST_CHARACTERS + 1
        )
    return _Parser(list(tokens(expression))).whole()


class _Parser:
    def __init__(self, tokens: list[Token]) -> None:
        self._tokens, self._at, self._depth = tokens, 0, 0

    @property
    def _next(self) -> Token:
        return self._tokens[self._at]

    def _take(self, *kinds: str) -> Token | None:
        if self._next.kind not in kinds:
            return None
        self._at += 1
        return self._tokens[self._at - 1]

    def _expect(self, kind: str, complaint: str) -> None:
        if not self._take(kind):
            raise ExpressionError(complaint, self._next.column)

    def whole(self) -> Term | Compare | BornBy:
        first = self._next
        if first.text == "born_by" and len(self._tokens) == 2:
            return BornBy(self._call(first, day_of))
        term = self._sum()
        whole = Compare(term, self._sum()) if self._take("?") else term
        self._expect("end", f"{quoted(self._next.text)} does not belong here.")
        return whole

    def _sum(self) -> Term:
        terms = [self._signed()]
        while self._next.kind in ("+", "-", "+-"):
            subtracted = self._take("-") is not None
            negated, term = self._signed()
            terms.append((negated != subtracted, term))
        if (extra := self._next).kind in _STARTS:
            operand = self._tokens[self._at + 1].kind in _STARTS
            after_star = self._tokens[self._at - 1].text.endswith("*")
            product = (
                extra.kind == "("
                or after_star
                or (extra.text.startswith("*") and (operand or extra.text != "*"))
            )
            raise ExpressionError(PRODUCTS if product else "Put + or - between two games.", extra.column)
        return terms[0][1] if len(terms) == 1 and not terms[0][0] else Sum(tuple(terms))

    def _signed(self) -> tuple[bool, Term]:
        negated = False
        while sign := self._take("+", "-"):
            if sign.kind == "-" and self._next.text[:1].isdigit() and (form := self._next.form) is not None:
                # The minus of -1^ belongs to the number alone.
                self._at += 1
                return negated, form._replace(number=-form.number)
            negated ^= sign.kind == "-"
        return negated, self._atom(switched=self._take("+-") is not None)

    def _atom(self, *, switched: bool) -> Term:
        token = self._next
        if not self._take(*_STARTS):
            ending = "The expression ends where a game should be."
            raise ExpressionError(
                f"A game should come before {quoted(token.text)}." if token.text else ending, token.column
            )
        term: Term
        if token.form is not None:
            term = token.form
        elif token.kind == "call":
            term = GameTerm(
                self._call(token, position_of), f"{token.text}({''.join(token.arguments.split())})"
            )
        else:
            self._depth += 1
            if self._depth > MOST_NESTING:
                raise ExpressionError(f"Brackets may be nested at most {MOST_NESTING} deep.", token.column)
            term = self._braces(token, switched) if token.kind == "{" else self._brackets(token)
            self._depth -= 1
            if token.kind == "{" and isinstance(term, Switch):
                return term
        return Switch((term,)) if switched else term

    def _call(self, token: Token, read: Callable[[str, str], T]) -> T:
        try:
            return read(token.text, token.arguments)
        except GameError as error:
            raise ExpressionError(str(error), token.column) from None

    def _brackets(self, opening: Token) -> Term:
        term = self._sum()
        self._expect(")", f"The ( at column {opening.column} must be closed here.")
        return term

    def _braces(self, opening: Token, switched: bool) -> Term:
        lists: list[tuple[Term, ...]] = []
        bars: list[Token] = []
        while len(lists) == len(bars):
            options = [] if self._next.kind in ("bars", "}", "end") else [self._sum()]
            while options and self._take(","):
                options.append(self._sum())
            lists.append(tuple(options))
            bars += filter(None, [self._take("bars")])
        closing = self._next
        self._expect("}", f"The {{ at column {opening.column} must be closed here.")
        if bars:
            return _split(lists, bars)
        if not switched:
            raise ExpressionError("A | must part Left's options from Right's.", closing.column)
        return Switch(lists[0])


def _split(lists: list[tuple[Term, ...]], bars: list[Token]) -> Braces:
    """The longest bar binds least tightly."""
    longest = max(len(bar.text) for bar in bars)
    at, *ties = (index for index, bar in enumerate(bars) if len(bar.text) == longest)
    if ties:
        raise ExpressionError(
            "Two bars are equally long. Double one of them, like {3||2|1}.", bars[ties[0]].column
        )
    if longest > MOST_NESTING:
        raise ExpressionError(f"Bars may be nested at most {MOST_NESTING} deep.", bars[at].column)
    lefts = (_split(lists[: at + 1], bars[:at]),) if at else lists[0]
    rights = (_split(lists[at + 1 :], bars[at + 1 :]),) if bars[at + 1 :] else lists[-1]
    return Braces(lefts, rights)
