"""Cuts a frame down to the cells that differ from what the terminal already shows.

Textual sends whole lines of a widget, and both colours anew for each run of text. Over a slow link
that would be tens of kilobytes for one move and its hints.
"""

import re
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len

_TOKEN = re.compile(
    r"\n?\x1b\[(\d+);(\d+)H|(?=\x1b\[[\d;]*m|[^\x00-\x1f])((?:\x1b\[[\d;]*m)*)([^\x00-\x1f]*)|(.)", re.DOTALL
)
"""A place for the cursor, or changes of pen with the text after them, or anything else."""
_CODE = re.compile(r"[34]8;2;\d+;\d+;\d+|[34]8;5;\d+|\d+")
_INVISIBLE_ON_A_BLANK = frozenset("123")
"""Bold, dim and italic."""
_LONGEST_GAP = 6
"""So many unchanged cells are cheaper to write again than to jump over."""


class Pen(NamedTuple):
    effects: frozenset[str] = frozenset()
    colour: str = "39"
    background: str = "49"

    def same_blank(self, other: "Pen") -> bool:
        plain = self.effects | other.effects <= _INVISIBLE_ON_A_BLANK
        return plain and self.background == other.background


_DEFAULT = Pen()


@lru_cache(maxsize=4096)
def _pen_after(pen: Pen, styling: str) -> Pen:
    for code in _CODE.findall(styling.replace("[m", "[0m")):
        if code == "0":
            pen = _DEFAULT
        elif code[0] in "39" and len(code) > 1:
            pen = pen._replace(colour=code)
        elif code.startswith(("4", "10")) and code not in ("4", "10"):
            pen = pen._replace(background=code)
        else:
            pen = pen._replace(effects=pen.effects | {code})
    return pen


@lru_cache(maxsize=4096)
def _switch(old: Pen, new: Pen) -> str:
    codes = []
    if not old.effects <= new.effects:
        codes, old = ["0"], _DEFAULT
    codes += sorted(new.effects - old.effects)
    codes += [now for was, now in ((old.colour, new.colour), (old.background, new.background)) if was != now]
    return f"\x1b[{';'.join(codes)}m" if codes else ""


class Repainter:
    def __init__(self) -> None:
        self._signs: defaultdict[int, list[str]] = defaultdict(list)
        """Row by row, with an empty sign where the terminal may show anything."""
        self._pens: defaultdict[int, list[Pen]] = defaultdict(list)

    def forget(self) -> None:
        """The terminal may show anything now, as after a resize."""
        self._signs.clear()
        self._pens.clear()

    def changes(self, frame: str) -> str:
        """A shorter text that leaves the same picture. The frame must begin by placing the cursor."""
        written: list[str] = []
        x = y = 0
        pen = held = _DEFAULT
        cursor: tuple[int, int] | None = None
        for row, column, styling, text, unknown in _TOKEN.findall(frame):
            if unknown or not (text.isascii() or _one_cell_each(text)):
                # Links, and signs that terminals may measure differently, go through as they are.
                self.forget()
                return frame
            if row:
                x, y = int(column), int(row)
            if styling:
                pen = _pen_after(pen, styling)
            if text:
                for start, run in self._changed_runs(x, y, text, pen):
                    if cursor != (start, y):
                        written.append(f"\x1b[{y};{start}H")
                    if pen != held and (run.strip(" ") or not held.same_blank(pen)):
                        written.append(_switch(held, pen))
                        held = pen
                    written.append(run)
                    cursor = start + len(run), y
                x += len(text)
        return "".join(written) + ("" if held == _DEFAULT else "\x1b[0m")

    def _changed_runs(self, left: int, y: int, text: str, pen: Pen) -> list[tuple[int, str]]:
        signs, pens, right = self._signs[y], self._pens[y], left + len(text)
        if (missing := right - len(signs)) > 0:
            signs += [""] * missing
            pens += [_DEFAULT] * missing
        old_signs, old_pens = signs[left:right], pens[left:right]
        signs[left:right], pens[left:right] = text, [pen] * len(text)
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


@lru_cache(maxsize=1024)
def _one_cell_each(text: str) -> bool:
    return all(cell_len(sign) == 1 for sign in text)
