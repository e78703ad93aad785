"""An expression as a tree, as it was typed."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from games.game import AnyGame, Side
from games.notation.compact import Compact

MOST_CHARACTERS = 100_000
MOST_NESTING = 100
LAST_DAY = 3


@dataclass(frozen=True)
class GameTerm:
    """A position of one of the games: `nim(3,4)`."""

    game: AnyGame
    text: str


@dataclass(frozen=True)
class OctalHeaps:
    """Heaps of an octal game that cannot be played, and are known by their value alone: `kayles(300)`."""

    digits: tuple[tuple[int, int], ...]
    """Each size of take, with its digit."""
    heaps: tuple[int, ...]
    text: str


@dataclass(frozen=True)
class Braces:
    """A game given by its options: `{0,*|-1}`."""

    lefts: tuple["Term", ...]
    rights: tuple["Term", ...]


@dataclass(frozen=True)
class Switch:
    """A game in which Right's options are the negatives of Left's: `+-1`."""

    options: tuple["Term", ...]


@dataclass(frozen=True)
class Sum:
    """Games added and subtracted: `G + H - K`."""

    terms: tuple[tuple[bool, "Term"], ...]
    """Each with whether it is negated."""


@dataclass(frozen=True)
class Multiple:
    """Several copies of a game: `3*G`."""

    times: int
    term: "Term"


@dataclass(frozen=True)
class Named:
    """A name that an earlier statement assigned."""

    name: str
    term: "Term" = field(compare=False)


@dataclass(frozen=True)
class Method:
    """A method applied to a game: `G.Cool(1)`."""

    name: str
    term: "Term"
    argument: "Term | None" = None


Term = Compact | GameTerm | OctalHeaps | Braces | Switch | Sum | Multiple | Named | Method


@dataclass(frozen=True)
class Compare:
    """The statement `G ? H`, or `G >= H` and the like."""

    one: Term
    other: Term
    asked: str = "?"


@dataclass(frozen=True)
class Assignment:
    """The statement `G := H`."""

    name: str
    term: Term


@dataclass(frozen=True)
class Options:
    """The statement `G.LeftOptions`, and the like."""

    term: Term
    sides: tuple[Side, ...]


@dataclass(frozen=True)
class BornBy:
    """The statement `born_by(2)`."""

    day: int


Statement = Term | Compare | Assignment | Options | BornBy


def negative(term: Term) -> Term:
    return term.negative() if isinstance(term, Compact) else Sum(((True, term),))


def written(term: Term) -> str:
    """Return a term as text that parses to the same game."""
    match term:
        case Compact():
            return str(term)
        case GameTerm(_, text) | OctalHeaps(_, _, text) | Named(text):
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
            signed = (_sign(negated) + _bracketed(part) for negated, part in terms)
            return "".join(signed).removeprefix("+")
    raise AssertionError(term)


def _sign(negated: bool) -> str:
    return "-" if negated else "+"


def _bracketed(term: Term) -> str:
    """Return a term's text, in brackets if a sign or a method beside it would be misread."""
    text = written(term)
    return f"({text})" if isinstance(term, Sum | Multiple) or text[0] in "+-" else text


class Summand(NamedTuple):
    """One part of a sum that has been flattened."""

    negated: bool
    term: Compact | GameTerm | OctalHeaps | Braces | Switch | Method

    @property
    def signed(self) -> Term:
        return negative(self.term) if self.negated else self.term


def summands(term: Term, negated: bool = False, most_copies: int | None = None) -> Iterator[Summand]:
    """Yield the parts of a term, with sums, names and multiples opened up.

    A multiple gives at most `most_copies` copies, if that is given.
    """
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
    """Return the text of the sum of these parts."""
    text = " ".join(f"{_sign(part.negated)} {_bracketed(part.term)}" for part in parts)
    return text.removeprefix("+ ") or "0"


def options_of(term: Compact | Braces | Switch, side: Side) -> Iterator[Term]:
    """Yield a side's options as they were written. The first side is Left."""
    is_left = side == Side.FIRST
    match term:
        case Braces(lefts, rights):
            return iter(lefts if is_left else rights)
        case Switch(options):
            return iter(options) if is_left else map(negative, options)
    return term.lefts() if is_left else term.rights()
