"""Cuts a frame down to the cells that differ from what the terminal already shows.

Textual sends whole lines of a widget, and both colours anew for each run of text. Over a slow link
that would be tens of kilobytes for one move and its hints.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import repeat
from typing import NamedTuple

from rich.cells import cell_len

_TOKEN = re.compile(r"\x1b\[(\d+);(\d+)H|\x1b\[([\d;]*)m|([^\x00-\x1f]+)|\n(?=\x1b\[\d+;\d+H)|(.)", re.DOTALL)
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


Cell = tuple[str, Pen]
_DEFAULT = Pen()


@lru_cache(maxsize=4096)
def _pen_after(pen: Pen, codes: str) -> Pen:
    for code in _CODE.findall(codes or "0"):
        if code == "0":
            pen = _DEFAULT
        elif re.match(r"[39]\d", code):
            pen = pen._replace(colour=code)
        elif re.match(r"(4|10)\d", code):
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
        self._rows: defaultdict[int, dict[int, Cell]] = defaultdict(dict)

    def forget(self) -> None:
        """The terminal may show anything now, as after a resize."""
        self._rows.clear()

    def changes(self, frame: str) -> str:
        """A shorter text that leaves the same picture. The frame must begin by placing the cursor."""
        written: list[str] = []
        x = y = 0
        pen = held = _DEFAULT
        cursor: tuple[int, int] | None = None
        for row, column, codes, text, unknown in (token.groups() for token in _TOKEN.finditer(frame)):
            if unknown or (text and not (text.isascii() or _one_cell_each(text))):
                # Links, and signs that terminals may measure differently, go through as they are.
                self.forget()
                return frame
            if row:
                x, y = int(column), int(row)
            elif codes is not None:
                pen = _pen_after(pen, codes)
            elif text:
                for start, run in self._changed_runs(x, y, text, pen):
                    if cursor != (start, y):
                        written.append(f"\x1b[{y};{start}H")
                    if run.strip(" ") or not held.same_blank(pen):
                        written.append(_switch(held, pen))
                        held = pen
                    written.append(run)
                    cursor = start + len(run), y
                x += len(text)
        return "".join(written) + ("" if held == _DEFAULT else "\x1b[0m")

    def _changed_runs(self, left: int, y: int, text: str, pen: Pen) -> Iterator[tuple[int, str]]:
        row, first, last = self._rows[y], None, 0
        columns = range(left, left + len(text))
        if row.keys().isdisjoint(columns):
            row.update(zip(columns, zip(text, repeat(pen)), strict=True))
            yield left, text
            return
        for offset, sign in enumerate(text):
            old = row.get(left + offset)
            if old and old[0] == sign and (old[1] == pen or (sign == " " and old[1].same_blank(pen))):
                continue
            row[left + offset] = sign, pen
            if first is None:
                first = offset
            elif offset - last > _LONGEST_GAP:
                yield left + first, text[first : last + 1]
                first = offset
            last = offset
        if first is not None:
            yield left + first, text[first : last + 1]


@lru_cache(maxsize=1024)
def _one_cell_each(text: str) -> bool:
    return all(cell_len(sign) == 1 for sign in text)
