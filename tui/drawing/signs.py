"""The marks that are drawn on boards, and in the words that speak of them. Each has one meaning."""

from collections.abc import Iterable
from enum import Enum, auto
from itertools import chain, repeat

from games.game import Side
from tui.drawing.look import Look
from tui.drawing.palettes import Palette

# Pairs of brackets, which stand on either side of a place's own sign.
CURSOR = "[]"
CHOSEN = "<>"
"""A place that has been picked or is pointed at, where colour alone cannot show that."""
LAST_MOVE = "()"
REGION = "{}"
"""The area to look at, where colour alone cannot show that."""

ROOM_SIGN = "~"
"""A cell that the winner of a proved connection needs to keep free."""
# X and O are stones in ASCII, and letters that look alike are left out.
PAIR_LETTERS = "ABCDEFGHJKLMNPQRSTUVWYZabdefghijmnqrty"
UNLETTERED = "&"


class Role(Enum):
    """Why a move is marked."""

    GOOD = auto()
    """It is proved to win."""
    GUESS = auto()
    """The engine likes it, without proof. Its sign is its rank."""
    BAD = auto()
    """It is proved to lose."""
    ANSWER = auto()
    """It is the opponent's winning answer to a bad move that is being pointed at."""
    REPLY = auto()
    """It is the winning answer to a bad move that has been made, and so belongs to the side to move."""


def role_sign(role: Role, look: Look, rank: int = 1) -> str:
    match role:
        case Role.GOOD:
            return "*" if look.ascii else "✓"
        case Role.GUESS:
            return str(rank)
        case Role.BAD:
            return "?" if look.ascii else "✗"
        case Role.ANSWER | Role.REPLY:
            return "!"


def role_colour(role: Role, palette: Palette, mover: Side) -> str:
    match role:
        case Role.GOOD:
            return palette.good
        case Role.GUESS:
            return palette.accent
        case Role.BAD:
            return palette.bad
        case Role.ANSWER:
            return palette.sides[mover.other]
        case Role.REPLY:
            return palette.sides[mover]


def pair_letters(pairs: Iterable[tuple[str, str]]) -> list[tuple[str, tuple[str, str]]]:
    """Return each pair of places with the letter that both will bear."""
    return list(zip(chain(PAIR_LETTERS, repeat(UNLETTERED)), pairs, strict=False))


def chain_sign(look: Look) -> str:
    """Return the sign of a finished chain, and of one that cannot be stopped."""
    return "#" if look.ascii else "★"
