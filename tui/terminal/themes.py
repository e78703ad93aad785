"""The palettes as Textual themes, and the filter behind ASCII mode."""

import unicodedata

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter
from textual.theme import Theme

from tui.drawing.palettes import Palette


def textual_theme(name: str, palette: Palette) -> Theme:
    return Theme(
        name=name,
        dark=palette.dark,
        primary=palette.sides[0],
        secondary=palette.sides[1],
        accent=palette.accent,
        warning=palette.accent,
        success=palette.good,
        error=palette.bad,
        foreground=palette.text,
        background=palette.background,
        surface=palette.surface,
        panel=palette.bar,
        variables={
            "text-muted": palette.muted,
            "scrollbar": palette.faint,
            "scrollbar-hover": palette.muted,
            "scrollbar-background": palette.bar,
            "scrollbar-background-hover": palette.bar,
            "scrollbar-background-active": palette.bar,
        },
    )


class _ToAscii(dict[int, str]):
    """A translation table that fills itself."""

    def __missing__(self, code: int) -> str:
        char = chr(code)
        base = unicodedata.normalize("NFD", char)[0]
        if base.isascii():
            plain = base
        elif "─" <= char <= "╿":
            plain = "-" if char in "─━═╌╍" else "|" if char in "│┃║╎╏" else "+"
        elif "▀" <= char <= "▟":
            plain = "|" if char in "█▌▐" else " "
        else:
            # Other scripts keep their letters: a row of question marks would be worse.
            plain = {"…": "~", "•": "*", "·": ".", "×": "x"}.get(char, char)
        self[code] = plain
        return plain


class AsciiFilter(LineFilter):
    """Catches what Textual's own widgets draw: borders, scrollbars and ellipses."""

    _table = _ToAscii()

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text.translate(self._table), style, control) for text, style, control in segments]
