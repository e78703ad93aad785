"""Terms of heap games that have a value but cannot be played: a heap is too large, or a move only splits."""

import re

from games.heaps.kayles import Kayles
from games.heaps.subtraction import Subtraction
from games.notation.compact import Compact
from games.notation.terms import OctalHeaps, Sum, Term
from games.options import HeapSizes, Number

_LARGEST_HEAP = 1_000_000
_PLAYABLE = range(256)
_HEAPS = HeapSizes("The heaps", "", (), most=26, sizes=range(_LARGEST_HEAP + 1))
_MOST_COINS_TAKEN = Number("The most that a move takes", "", 3, range(1, 1001))
_SUBTRACTS = 3
_SPLITS = 4
"""Two of Guy and Smith's digits: a take that leaves one heap or none, and one that leaves two."""


def unplayable_heaps(name: str, arguments: str, text: str) -> Term | None:
    """Return the term for `name(arguments)` if it is such a game, and otherwise None."""
    rule, _, sizes = arguments.rpartition(";")
    if name == "coins":
        sizes, _, rule = arguments.partition(",")
    rule = rule.strip().strip('"')
    only_splits = name in ("kayles", "octal") and rule.startswith("4.")
    is_large = any(len(size) > 9 or int(size) not in _PLAYABLE for size in re.findall("[0-9]+", sizes))
    if not (only_splits or is_large) or "." in sizes:
        return None
    if name == "nim" and not rule:
        return Sum(tuple((False, Compact(star=size)) for size in _HEAPS.read(sizes)))
    if name == "coins":
        digits = dict.fromkeys(range(1, _MOST_COINS_TAKEN.read(rule or 3) + 1), _SUBTRACTS)
    elif name == "subtraction" and rule:
        digits = dict.fromkeys(Subtraction(takes=rule).takes, _SUBTRACTS)
    elif only_splits:
        digits = {0: _SPLITS} | (Kayles(code=rule[1:]).digits if rule[2:].strip("0") else {})
    elif name in ("kayles", "octal"):
        digits = Kayles(code=rule or Kayles.code).digits
    else:
        return None
    return OctalHeaps(tuple(digits.items()), _HEAPS.read(sizes), text)
