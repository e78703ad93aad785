"""Parses an expression into a tree. Nothing is computed, so every mistake is found at once."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import TypeVar

from games.errors import GameError
from games.game import Side
from games.notation.compact import Compact
from games.notation.functions import METHODS, Catalog, day_of, is_function, method_named, position_of
from games.notation.heaps import unplayable_heaps
from games.notation.infinitesimals import tiny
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
    negative,
)
from games.notation.tokens import LOOPY, PRODUCTS, ExpressionError, Token, tokens
from games.text import quoted

T = TypeVar("T")
_STARTS = {"compact", "call", "name", "tiny", "(", "{"}  # The kinds of token that can begin a game.
_COMPARISONS = ("?", "==", "!=", "<", "<=", ">", ">=")
_LISTS = {"LeftOptions": (Side.FIRST,), "RightOptions": (Side.SECOND,), "Options": tuple(Side)}
_MOST_TIMES = 10**9


def statements(expression: str, catalog: Catalog, names: Mapping[str, Term]) -> Iterator[Statement]:
    """Yield the statements between the semicolons of an expression.

    Each is parsed only when it is asked for, so `names` may grow meanwhile.
    """
    if len(expression) > MOST_CHARACTERS:
        raise ExpressionError(
            f"An expression may have at most {MOST_CHARACTERS:,} characters.", MOST_CHARACTERS + 1
        )
    return _Parser(list(tokens(expression)), catalog, names).statements()


def parse_term(text: str, catalog: Catalog) -> Term:
    """Return the one game or sum that the text spells, or raise `GameError`."""
    first, *others = statements(text, catalog, {})
    if others or not isinstance(first, Term):
        raise GameError("Give one game, or a sum of games.")
    return first


class _Parser:
    """A recursive descent over the tokens, with a method for each level of the grammar."""

    def __init__(self, tokens: list[Token], catalog: Catalog, names: Mapping[str, Term]) -> None:
        self._catalog = catalog
        self._names = names
        self._tokens = tokens
        self._at = 0
        self._depth = 0

    @property
    def _next(self) -> Token:
        return self._tokens[self._at]

    def _take(self, *kinds: str) -> Token | None:
        """Consume and return the next token if it is of one of these kinds, or else return None."""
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
        self._refuse_missing_sign()
        first_is_negated, first = terms[0]
        return first if len(terms) == 1 and not first_is_negated else Sum(tuple(terms))

    def _refuse_missing_sign(self) -> None:
        """Raise an error if another game follows a sum, with a sign for times or with no sign at all."""
        extra = self._next
        if extra.kind == "×":
            raise ExpressionError(PRODUCTS, extra.column)
        if extra.kind not in _STARTS:
            return
        follows_star = self._tokens[self._at - 1].text.endswith("*")
        is_lone_star = extra.text == "*" and self._kind_ahead(1) not in _STARTS
        begins_with_times = extra.text.startswith("*") and not is_lone_star
        if extra.kind == "(" or follows_star or begins_with_times:
            raise ExpressionError(PRODUCTS, extra.column)
        raise ExpressionError("Put + or - between two games.", extra.column)

    def _signed(self) -> tuple[bool, Term]:
        """Parse one part of a sum, and return whether it is negated, and the part."""
        negated = False
        while sign := self._take("+", "-"):
            form = self._next.form if self._next.text[:1].isdigit() else None
            if sign.kind == "-" and form is not None and not self._tokens_of_a_factor():
                # The minus of -1^ belongs to the number alone.
                self._at += 1
                return negated, self._with_methods(
                    self._with_infinitesimal(form._replace(number=-form.number))
                )
            if sign.kind == "-":
                negated = not negated
        if skipped := self._tokens_of_a_factor():
            factor = self._next
            self._at = self._at + skipped
            assert factor.form is not None
            if factor.form.number.denominator > 1 or factor.form.number > _MOST_TIMES:
                raise ExpressionError(
                    f"A multiple must be a whole number, up to {_MOST_TIMES:,}.", factor.column
                )
            term = self._operand()
            return negated, Multiple(int(factor.form.number), term) if factor.form.number else Compact()
        return negated, self._operand()

    def _tokens_of_a_factor(self) -> int:
        """Return how many tokens spell the `3*` of a multiple here, or 0 if none begins here.

        Before a digit or nothing, `3*` is three and a star.
        """
        token = self._next
        if token.kind != "compact" or not re.fullmatch(r"[0-9/]+\*?", token.text):
            return 0
        following = self._tokens[self._at + 1]
        if token.text.endswith("*"):  # 3*G
            return 1 if following.kind in _STARTS else 0
        if following.kind == "×" or (following.text == "*" and self._kind_ahead(2) in _STARTS):  # 3 * G
            return 2
        touching = following.column == token.column + len(token.text)
        return 1 if touching and following.kind in ("name", "call", "(", "{") else 0  # 3G

    def _operand(self) -> Term:
        return self._with_methods(self._atom(switched=self._take("+-") is not None))

    def _with_methods(self, term: Term) -> Term:
        """Parse any methods that follow a term, such as `.Cool(1).Mean`."""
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
        """Enter one more level of nesting, or raise an error if that is too many."""
        self._depth += 1
        if self._depth > MOST_NESTING:
            raise ExpressionError(f"Brackets may be nested at most {MOST_NESTING} deep.", token.column)

    def _named(self, token: Token) -> Term:
        """Parse what begins with a name: an assigned game, or a method written as `Cool(G, 1)`."""
        name = token.text
        if name in self._names:
            return Named(name, self._names[name])
        if (method := method_named(name)) and self._take("("):
            self._deepen(token)
            term = self._sum()
            argument = None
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
        """Parse one game without its methods. `switched` says that `+-` stood before it."""
        token = self._next
        if not self._take(*_STARTS):
            ending = "The expression ends where a game should be."
            raise ExpressionError(
                f"A game should come before {quoted(token.text)}." if token.text else ending, token.column
            )
        term: Term
        if token.form is not None:
            term = self._with_infinitesimal(token.form)
        elif token.kind == "tiny":
            term = self._tiny(token)
        elif token.kind == "name":
            term = self._named(token)
        elif token.kind == "call":
            term = self._call(token, lambda: self._game_term(token))
        else:
            self._deepen(token)
            term = self._braces(token, switched) if token.kind == "{" else self._brackets(token)
            self._depth -= 1
            if token.kind == "{" and isinstance(term, Switch):
                return term
        return Switch((term,)) if switched else term

    def _game_term(self, token: Token) -> Term:
        arguments = re.sub(r"(?<=[0-9])\s+(?=[0-9])", ",", token.arguments)
        text = f"{token.text}({''.join(arguments.split())})"
        heaps = unplayable_heaps(token.text, token.arguments, text)
        return heaps or GameTerm(position_of(token.text, token.arguments, self._catalog), text)

    def _with_infinitesimal(self, form: Compact) -> Term:
        """Add to the literal that was just taken its uptimal, or the tiny that touches it: `2Tiny(2)`."""
        token = self._tokens[self._at - 1]
        small = token.uptimal
        is_touching = self._next.column == token.column + len(token.text)
        if small is None and is_touching and token.text[-1].isdigit() and (following := self._take("tiny")):
            small = self._tiny(following)
        if small is None or form == Compact():
            return small or form
        return Sum(((False, form), (False, small)))

    def _tiny(self, token: Token) -> Term:
        depth = self._depth
        # It stands for two pairs of braces.
        self._deepen(token)
        self._deepen(token)
        term = tiny(self._brackets(token))
        self._depth = depth
        return term if token.text == "tiny" else negative(term)

    def _call(self, token: Token, read: Callable[[], T]) -> T:
        """Return what `read` gives. An error that it raises gets the token's column."""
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
            if bar := self._take("bars"):
                bars.append(bar)
        closing = self._next
        self._expect("}", f"The {{ at column {opening.column} must be closed here.")
        if bars:
            return _split(lists, bars)
        if not switched:
            raise ExpressionError("A | must part Left's options from Right's.", closing.column)
        return Switch(lists[0])


def _split(lists: list[tuple[Term, ...]], bars: list[Token]) -> Braces:
    """Return the game that lists of options make, with these bars between. The longest bar binds last."""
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
