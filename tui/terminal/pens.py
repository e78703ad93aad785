"""The colours and effects that a terminal writes with, and the fewest bytes that change them."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from rich.color import Color

_CODE = re.compile(r"[34]8;2;\d+;\d+;\d+|[34]8;5;\d+|\d+")
_TRUE_COLOUR = re.compile(r"([34]8;)(2;\d+;\d+;\d+)")
_BOLD = "1"
_DIM = "2"
_ITALIC = "3"
_UNDERLINE = "4"
_REVERSE = "7"
_INVISIBLE_ON_A_BLANK = frozenset((_BOLD, _DIM, _ITALIC))
_ENDED_BY = {_BOLD: "22", _DIM: "22", _ITALIC: "23", _UNDERLINE: "24", _REVERSE: "27"}


class Pen(NamedTuple):
    """How a terminal writes the next character. Each part is the code that sets it in an escape sequence."""

    effects: frozenset[str] = frozenset()
    colour: str = "39"
    background: str = "49"

    def same_blank(self, other: "Pen") -> bool:
        """Return whether a space looks the same in both pens."""
        plain = (self.effects | other.effects) <= _INVISIBLE_ON_A_BLANK
        return plain and self.background == other.background


DEFAULT_PEN = Pen()


@lru_cache(maxsize=4096)
def numbered(styling: str) -> str:
    """Return the styling with each true colour that is among the 256 given by its shorter number."""
    return _TRUE_COLOUR.sub(lambda found: found[1] + _numbers().get(found[2], found[2]), styling)


@cache
def _numbers() -> dict[str, str]:
    """Return the numbered code of each of the 256 colours, by its true-colour code."""
    numbers = {}
    # Terminals' themes set the first 16 colours, and some set the next six.
    for number in range(22, 256):
        red, green, blue = Color.from_ansi(number).get_truecolor()
        numbers[f"2;{red};{green};{blue}"] = f"5;{number}"
    return numbers


@lru_cache(maxsize=4096)
def pen_after(pen: Pen, styling: str) -> Pen:
    """Return the pen after some of Textual's escape sequences, in which only a reset ends an effect."""
    for code in _CODE.findall(styling.replace("[m", "[0m")):
        if code == "0":
            pen = DEFAULT_PEN
        elif code[0] in "39" and len(code) > 1:
            pen = pen._replace(colour=code)
        elif code.startswith(("4", "10")) and code not in ("4", "10"):
            pen = pen._replace(background=code)
        else:
            pen = pen._replace(effects=pen.effects | {code})
    return pen


@lru_cache(maxsize=4096)
def switch(held: Pen, wanted: Pen, blank: bool) -> tuple[str, Pen]:
    """Return the shortest escape sequence for a pen that looks like the wanted one, and that pen.

    `blank` says that only spaces will be written. Round stones exchange ink and paper at almost every
    character, which reverse video says in four bytes.
    """
    only_background_shows = blank and wanted.effects <= _INVISIBLE_ON_A_BLANK
    if only_background_shows:
        pens = [Pen(held.effects & _INVISIBLE_ON_A_BLANK, held.colour, wanted.background)]
    else:
        pens = [wanted]
    # Terminals differ on what bold or a default colour means in reverse.
    has_ink = wanted.colour.startswith("38;") and not wanted.effects
    if wanted.background.startswith("48;") and (only_background_shows or has_ink):
        # A colour's code begins with 3 as ink, and with 4 as paper.
        ink = "3" + wanted.background[1:]
        paper = held.background if only_background_shows else "4" + wanted.colour[1:]
        pens.append(Pen(frozenset({_REVERSE}), ink, paper))
    shortest = min(pens, key=lambda pen: len(_styling(held, pen)))
    return _styling(held, shortest), shortest


def _styling(old: Pen, new: Pen) -> str:
    """Return the escape sequence that turns one pen into another."""
    ends = {_ENDED_BY.get(effect, "0") for effect in old.effects - new.effects}
    if "0" in ends:
        ends = {"0"}
        old = DEFAULT_PEN
    kept = {effect for effect in old.effects if _ENDED_BY.get(effect) not in ends}
    colours = (now for was, now in ((old.colour, new.colour), (old.background, new.background)) if was != now)
    codes = ";".join([*sorted(ends), *sorted(new.effects - kept), *colours])
    return f"\x1b[{codes}m" if codes else ""
