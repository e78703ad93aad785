"""Cuts a frame down to the cells that differ from what the terminal already shows.

Textual sends whole lines of a widget, and both colours anew for each run of text. Over a slow link
that would be tens of kilobytes for one move and its hints.
"""

import re
from collections import defaultdict
from functools import lru_cache

from rich.cells import cell_len

from tui.terminal.pens import DEFAULT_PEN, Pen, numbered, pen_after, switch

_TOKEN = re.compile(
    r"\n?\x1b\[(\d+);(\d+)H|(?=\x1b\[[\d;]*m|[^\x00-\x1f])((?:\x1b\[[\d;]*m)*)([^\x00-\x1f]*)|(.)", re.DOTALL
)
"""A place for the cursor, or changes of pen with the text after them, or anything else."""
_LONGEST_GAP = 6
"""So many unchanged cells are cheaper to write again than to jump over."""


class Repainter:
    """Remembers what the terminal shows. If it is `remote`, colours are sent in their shortest form."""

    def __init__(self, *, remote: bool = False) -> None:
        self.remote = remote
        self._signs: defaultdict[int, list[str]] = defaultdict(list)
        """Row by row, with an empty sign where the terminal may show anything."""
        self._pens: defaultdict[int, list[Pen]] = defaultdict(list)

    def forget(self) -> None:
        """Assume that the terminal may show anything, as after a resize."""
        self._signs.clear()
        self._pens.clear()

    def changes(self, frame: str) -> str:
        """Return a shorter text that leaves the same picture. The frame must first place the cursor."""
        written: list[str] = []
        x = y = 0
        pen = held = DEFAULT_PEN
        cursor: tuple[int, int] | None = None
        for row, column, styling, text, unknown in _TOKEN.findall(frame):
            if unknown or not (text.isascii() or _one_cell_each(text)):
                # Links, and signs that terminals may measure differently, go through as they are.
                self.forget()
                return frame
            if row:
                x = int(column)
                y = int(row)
            if styling:
                pen = pen_after(pen, numbered(styling) if self.remote else styling)
            if text:
                for start, run in self._changed_runs(x, y, text, pen):
                    if cursor != (start, y):
                        written.append(_cursor_move(cursor, start, y))
                    styling, held = switch(held, pen, not run.strip(" "))
                    written += styling, run
                    cursor = start + len(run), y
                x += len(text)
        return "".join(written) + ("" if held == DEFAULT_PEN else "\x1b[0m")

    def _changed_runs(self, left: int, y: int, text: str, pen: Pen) -> list[tuple[int, str]]:
        """Note that text is written at a place, and return the runs to send, with columns."""
        signs = self._signs[y]
        pens = self._pens[y]
        right = left + len(text)
        if (missing := right - len(signs)) > 0:
            signs += [""] * missing
            pens += [DEFAULT_PEN] * missing
        old_signs = signs[left:right]
        old_pens = pens[left:right]
        signs[left:right] = text
        pens[left:right] = [pen] * len(text)
        if missing >= len(text):
            return [(left, text)]
        if old_pens == pens[left:right] and old_signs == signs[left:right]:
            return []
        spans: list[list[int]] = []
        for offset, (sign, old_sign, old_pen) in enumerate(zip(text, old_signs, old_pens, strict=True)):
            if sign == old_sign and (pen == old_pen or (sign == " " and pen.same_blank(old_pen))):
                continue
            if spans and offset - spans[-1][1] <= _LONGEST_GAP:
                spans[-1][1] = offset
            else:
                spans.append([offset, offset])
        return [(left + first, text[first : last + 1]) for first, last in spans]


def _cursor_move(cursor: tuple[int, int] | None, x: int, y: int) -> str:
    """Return the escape sequence that takes the cursor to a cell. A step along the row is the shorter."""
    if cursor is not None and cursor[1] == y and cursor[0] < x:
        return f"\x1b[{x - cursor[0]}C"
    return f"\x1b[{y};{x}H"


@lru_cache(maxsize=1024)
def _one_cell_each(text: str) -> bool:
    return all(cell_len(sign) == 1 for sign in text)
