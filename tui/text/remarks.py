"""A table's remarks as Rich text."""

from collections.abc import Iterable

from rich.text import Text

from tui.drawing.look import Look
from tui.table.view import Remark


def remarks_text(remarks: Iterable[Remark], look: Look, between: str = " ") -> Text:
    """Return the remarks that are not empty, each in the colour of its tone."""
    texts = []
    for remark in remarks:
        colour = getattr(look.palette, remark.tone)
        if remark.text:
            reasons = (f" {look.with_arrows(reason.worded(look.colours))}" for reason in remark.reasons)
            texts.append(Text.assemble((remark.text, f"bold {colour}" if remark.bold else colour), *reasons))
            for start, end, style in remark.spans:
                texts[-1].stylize(style, start, end)
    return Text(between).join(texts)
