"""The palettes as Textual themes, and the filter behind ASCII mode."""

import unicodedata

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter
from textual.theme import Theme

from tui.drawing.palettes import Palette


def textual_theme(name: str, palette: Palette) -> Theme:
    """Return a palette as a theme for Textual's own widgets."""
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


def _in_ascii(char: str) -> str:
    """Return the ASCII sign that stands in for a character."""
    unaccented = unicodedata.normalize("NFD", char)[0]
    # Only letters lose their accents. Unicode takes the stroke of ≠ for one too.
    if char.isascii() or (unaccented.isascii() and unaccented.isalpha()):
        return unaccented
    if char in "─━═╌╍":
        return "-"
    if char in "│┃║╎╏█▌▐":
        return "|"
    if "─" <= char <= "╿":  # The other box-drawing signs.
        return "+"
    if "▀" <= char <= "▟":  # The other blocks.
        return " "
    # Other scripts keep their letters: a row of question marks would be worse.
    return {"…": "~", "•": "*", "·": ".", "×": "x"}.get(char, char)


class _ToAscii(dict[int, str]):
    """A translation table that fills itself."""

    def __missing__(self, code: int) -> str:
        self[code] = _in_ascii(chr(code))
        return self[code]


class AsciiFilter(LineFilter):
    """Turns into ASCII what Textual's own widgets draw: borders, scrollbars and ellipses."""

    _table = _ToAscii()

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text.translate(self._table), style, control) for text, style, control in segments]
