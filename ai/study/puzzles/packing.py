"""The cells of a board as a few letters and digits, the last of which catches slips in copying."""

from math import ceil

from games.errors import GameError

# Crockford's base 32, which has no i, l, o or u.
_ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"
_LOOKALIKES = str.maketrans("oil", "011")
_BASE = len(_ALPHABET)


def pack(cells: str, signs: str) -> str:
    """Return cells, each one of `signs`, as base-32 digits and a check digit."""
    number = 0
    for cell in cells:
        number = number * len(signs) + signs.index(cell)
    digits = _digits(number, _BASE, _width(len(cells), signs))
    return "".join(_ALPHABET[digit] for digit in (*digits, _check(digits)))


def unpack(text: str, count: int, signs: str) -> str:
    """Return the `count` cells that `pack` wrote, or raise GameError if the text was mistyped."""
    text = text.translate(_LOOKALIKES)
    length = _width(count, signs) + 1
    if len(text) != length:
        raise GameError(f"The last part of this puzzle code needs {length} characters, and has {len(text)}.")
    *digits, check = map(_ALPHABET.find, text)
    number = 0
    for digit in digits:
        number = number * _BASE + digit
    if -1 in digits or check != _check(digits) or number >= len(signs) ** count:
        raise GameError("The last part of this puzzle code has been mistyped.")
    return "".join(signs[digit] for digit in _digits(number, len(signs), count))


def _width(count: int, signs: str) -> int:
    """Return how many digits, of five bits each, are needed for so many cells."""
    largest: int = len(signs) ** count - 1
    return ceil(largest.bit_length() / 5)


def _digits(number: int, base: int, width: int) -> list[int]:
    return [number // base**place % base for place in reversed(range(width))]


def _check(digits: list[int]) -> int:
    # Odd weights are coprime to the base, so any one wrong character changes the sum.
    return sum((2 * place + 1) * digit for place, digit in enumerate(digits)) % _BASE
