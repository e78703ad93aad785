"""Parses an expression into a tree. Nothing is computed, so every mistake is found at once."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import TypeVar

from games.errors import GameError
from games.game import Side
from games.notation.compact import Compact
from games.notation.functions import METHODS, Catalog, day_of, is_function, method_named, position_of
from games.notation.terms import (
    MOST_CHARACTERS,
    MOST_NESTING,
    Assignment,
    BornBy,
    Braces,
    Compare,
    GameTerm,
    Method,
    Multiple,
    Named,
    Options,
    Statement,
    Sum,
    Switch,
    Term,
)
from games.notation.tokens import LOOPY, PRODUCTS, ExpressionError, Token, tokens
from games.text import quoted

T = TypeVar("T")
_STARTS = {"compact", "call", "name", "(", "{"}
_COMPARISONS = ("?", "==", "!=", "<", "<=", ">", ">=")
_LISTS = {"LeftOptions": (Side.FIRST,), "RightOptions": (Side.SECOND,), "Options": tuple(Side)}
_MOST_TIMES = 10**9


def statements(expression: str, catalog: Catalog, names: Mapping[str, Term]) -> Iterator[Statement]:
    """Those between the semicolons. Each is read when it is asked for, so `names` may grow meanwhile."""
    if len(expression) > MOST_CHARACTERS:
        raise ExpressionError(
            f"An expression may have at most {MOST_CHARACTERS:,} characters.", MOST_CHARACTERS + 1
        )
    return _Parser(list(tokens(expression)), catalog, names).statements()


def parse_term(text: str, catalog: Catalog) -> Term:
    first, *others = statements(text, catalog, {})
    if others or not isinstance(first, Term):
        raise GameError("Give one game, or a sum of games.")
    return first


class _Parser:
    def __init__(self, tokens: list[Token], catalog: Catalog, names: Mapping[str, Term]) -> None:
        self._catalog, self._names = catalog, names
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

    def _kind_ahead(self, steps: int) -> str:
        return self._tokens[min(self._at + steps, len(self._tokens) - 1)].kind

    def statements(self) -> Iterator[Statement]:
        while True:
            statement = self._statement()
            if not self._take(";"):
                self._expect("end", f"{quoted(self._next.text)} does not belong here.")
            yield statement
            if self._at == len(self._tokens) or self._take("end"):
                return

    def _statement(self) -> Statement:
        first = self._next
        if first.text == "born_by" and self._kind_ahead(1) in ("end", ";"):
            self._at += 1
            return BornBy(self._call(first, lambda: day_of(first.arguments)))
        if self._kind_ahead(1) == ":=":
            if first.kind != "name" or is_function(first.text, self._catalog):
                raise ExpressionError(
                    f"{quoted(first.text)} has a meaning already, so it cannot be a name.", first.column
                )
            self._at += 2
            return Assignment(first.text, self._sum())
        term = self._sum()
        if isinstance(term, Method) and term.name in _LISTS:
            return Options(term.term, _LISTS[term.name])
        comparison = self._take(*_COMPARISONS)
        return Compare(term, self._sum(), comparison.kind) if comparison else term

    def _sum(self) -> Term:
        terms = [self._signed()]
        while self._next.kind in ("+", "-", "+-"):
            subtracted = self._take("-") is not None
            negated, term = self._signed()
            terms.append((negated != subtracted, term))
        if (extra := self._next).kind == "×":
            raise ExpressionError(PRODUCTS, extra.column)
        if extra.kind in _STARTS:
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
            form = self._next.form if self._next.text[:1].isdigit() else None
            if sign.kind == "-" and form is not None and not self._tokens_of_a_factor():
                # The minus of -1^ belongs to the number alone.
                self._at += 1
                return negated, self._with_methods(form._replace(number=-form.number))
            negated ^= sign.kind == "-"
        if skipped := self._tokens_of_a_factor():
            factor, self._at = self._next, self._at + skipped
            assert factor.form is not None
            if factor.form.number.denominator > 1 or factor.form.number > _MOST_TIMES:
                raise ExpressionError(
                    f"A multiple must be a whole number, up to {_MOST_TIMES:,}.", factor.column
                )
            term = self._operand()
            return negated, Multiple(int(factor.form.number), term) if factor.form.number else Compact()
        return negated, self._operand()

    def _tokens_of_a_factor(self) -> int:
        """How many spell the `3*` of a multiple here. Before a digit or nothing, `3*` is three and a star."""
        if not re.fullmatch(r"[0-9/]+\*?", (token := self._next).text) or token.kind != "compact":
            return 0
        if token.text.endswith("*"):
            return int(self._kind_ahead(1) in _STARTS)
        if self._kind_ahead(1) == "×" or (
            self._tokens[self._at + 1].text == "*" and self._kind_ahead(2) in _STARTS
        ):
            return 2
        touching = self._tokens[self._at + 1].column == token.column + len(token.text)
        return int(touching and self._kind_ahead(1) in ("name", "call", "(", "{"))

    def _operand(self) -> Term:
        return self._with_methods(self._atom(switched=self._take("+-") is not None))

    def _with_methods(self, term: Term) -> Term:
        depth = self._depth
        while token := self._take("method"):
            self._deepen(token)
            if (name := method_named(token.text)) is None:
                raise ExpressionError(
                    f"There is no method {quoted(token.text)}. They are {', '.join(METHODS)}.", token.column
                )
            argument = None
            if METHODS[name]:
                self._expect("(", f"{name} needs a temperature, like G.{name}(1).")
                argument = self._brackets(token)
            elif self._take("("):
                self._expect(")", f"{name} takes no argument.")
            term = Method(name, term, argument)
        self._depth = depth
        return term

    def _deepen(self, token: Token) -> None:
        self._depth += 1
        if self._depth > MOST_NESTING:
            raise ExpressionError(f"Brackets may be nested at most {MOST_NESTING} deep.", token.column)

    def _named(self, token: Token) -> Term:
        name = token.text
        if name in self._names:
            return Named(name, self._names[name])
        if (method := method_named(name)) and self._take("("):
            self._deepen(token)
            term, argument = self._sum(), None
            if METHODS[method]:
                self._expect(",", f"{name} needs a game and a temperature, like {name}(G, 1).")
                argument = self._sum()
            self._expect(")", f"The bracket after {quoted(name)} must be closed here.")
            self._depth -= 1
            return Method(method, term, argument)
        if method:
            raise ExpressionError(f"Give {name} a game, like G.{method}.", token.column)
        if name.lower() in LOOPY:
            raise ExpressionError(
                f"{quoted(name.lower())} is a loopy game, and loopy games are not supported.", token.column
            )
        if is_function(name, self._catalog):
            self._call(token, lambda: position_of(name.lower(), "", self._catalog))
        raise ExpressionError(f"{quoted(name)} has no value yet. Give it one first, with :=", token.column)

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
        elif token.kind == "name":
            term = self._named(token)
        elif token.kind == "call":
            game = self._call(token, lambda: position_of(token.text, token.arguments, self._catalog))
            arguments = re.sub(r"(?<=[0-9])\s+(?=[0-9])", ",", token.arguments)
            term = GameTerm(game, f"{token.text}({''.join(arguments.split())})")
        else:
            self._deepen(token)
            term = self._braces(token, switched) if token.kind == "{" else self._brackets(token)
            self._depth -= 1
            if token.kind == "{" and isinstance(term, Switch):
                return term
        return Switch((term,)) if switched else term

    def _call(self, token: Token, read: Callable[[], T]) -> T:
        try:
            return read()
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
