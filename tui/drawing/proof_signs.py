"""The signs of a drawn proof, on the board and in the text beside it."""

from collections.abc import Iterable
from itertools import chain, repeat

from tui.drawing.look import Look

ROOM_SIGN = "~"
# X and O are stones in ASCII, and letters that look alike are left out.
PAIR_LETTERS = "ABCDEFGHJKLMNPQRSTUVWYZabdefghijmnqrty"
UNLETTERED = "&"


def pair_letters(pairs: Iterable[tuple[str, str]]) -> list[tuple[str, tuple[str, str]]]:
    return list(zip(chain(PAIR_LETTERS, repeat(UNLETTERED)), pairs, strict=False))


def chain_sign(look: Look) -> str:
    """The sign of a finished chain, and of one that cannot be stopped."""
    return "#" if look.ascii else "★"
