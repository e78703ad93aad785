"""An expression as a tree, as it was typed."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from games.game import AnyGame, Side
from games.notation.compact import Compact

MOST_CHARACTERS, MOST_NESTING = 100_000, 100
LAST_DAY = 3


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
class Multiple:
    times: int
    term: "Term"


@dataclass(frozen=True)
class Named:
    name: str
    term: "Term" = field(compare=False)


@dataclass(frozen=True)
class Method:
    """Such as `G.Cool(1)`."""

    name: str
    term: "Term"
    argument: "Term | None" = None


Term = Compact | GameTerm | Braces | Switch | Sum | Multiple | Named | Method


@dataclass(frozen=True)
class Compare:
    one: Term
    other: Term
    asked: str = "?"


@dataclass(frozen=True)
class Assignment:
    name: str
    term: Term


@dataclass(frozen=True)
class Options:
    term: Term
    sides: tuple[Side, ...]


@dataclass(frozen=True)
class BornBy:
    day: int


Statement = Term | Compare | Assignment | Options | BornBy


def negative(term: Term) -> Term:
    return term.negative() if isinstance(term, Compact) else Sum(((True, term),))


def written(term: Term) -> str:
    match term:
        case Compact():
            return str(term)
        case GameTerm(_, text) | Named(text):
            return text
        case Braces(lefts, rights):
            return f"{{{','.join(map(written, lefts))}|{','.join(map(written, rights))}}}"
        case Switch((Compact() as option,)) if option.number >= 0:
            return f"+-{option}"
        case Switch(options):
            return f"+-{{{','.join(map(written, options))}}}"
        case Multiple(times, part):
            return f"{times}*({written(part)})"
        case Method(name, part, argument):
            return f"{_bracketed(part)}.{name}" + ("" if argument is None else f"({written(argument)})")
        case Sum(((True, Compact() as form),)):
            return str(form.negative())
        case Sum(terms):
            return "".join(("-" if negated else "+") + _bracketed(it) for negated, it in terms).removeprefix(
                "+"
            )
    raise AssertionError(term)


def _bracketed(term: Term) -> str:
    text = written(term)
    return f"({text})" if isinstance(term, Sum | Multiple) or text[0] in "+-" else text


class Summand(NamedTuple):
    negated: bool
    term: Compact | GameTerm | Braces | Switch | Method

    @property
    def signed(self) -> Term:
        return negative(self.term) if self.negated else self.term


def summands(term: Term, negated: bool = False, most_copies: int | None = None) -> Iterator[Summand]:
    match term:
        case Sum(terms):
            for minus, part in terms:
                yield from summands(part, negated != minus, most_copies)
        case Named(_, part):
            yield from summands(part, negated, most_copies)
        case Multiple(times, part):
            for _ in range(min(times, most_copies or times)):
                yield from summands(part, negated, most_copies)
        case _:
            yield Summand(negated, term)


def sum_text(parts: list[Summand]) -> str:
    text = " ".join(f"{'+-'[part.negated]} {_bracketed(part.term)}" for part in parts)
    return text.removeprefix("+ ") or "0"


def options_of(term: Compact | Braces | Switch, side: Side) -> Iterator[Term]:
    match term:
        case Braces(lefts, rights):
            return iter(rights if side else lefts)
        case Switch(options):
            return (negative(it) if side else it for it in options)
    return term.rights() if side else term.lefts()
