"""Words that light their places on the board when they are pointed at."""

import re
from collections.abc import Iterable

from rich.style import Style
from rich.text import Text

from games.game import Pick

_MOVE = re.compile(r"(?:\b(p\d:))?\b([a-z]\d{1,3}[yg]?(?:[-x+][a-z]\d{1,3})*)\b")


def lighting(text: Text, places: Iterable[Pick]) -> Text:
    """Make the whole of a text light these places, and return it."""
    if names := " ".join(sorted(places)):
        text.stylize_before(Style(meta={"lit": names}))
    return text


def with_named_places(text: Text) -> Text:
    """Make each place or move that a text names, such as `c3` or `a2xa1`, light itself. Return the text."""
    for match in _MOVE.finditer(text.plain):
        prefix = match[1] or ""
        places = (
            prefix + place for place in re.findall(r"[a-z]\d+[yg]?", re.sub(r"(?<=\d)x", " ", match[2]))
        )
        text.stylize(Style(meta={"lit": " ".join(places)}), *match.span())
    return text


def lit_by(style: Style) -> frozenset[Pick]:
    """Return the places that a piece of text with this style lights."""
    return frozenset(style.meta.get("lit", "").split())


def everything_lit(text: Text) -> list[frozenset[Pick]]:
    """Return what each piece of a text lights, in reading order, so that a key can step through them."""
    spans = sorted(text.spans, key=lambda span: span.start)
    found = (lit_by(span.style) for span in spans if isinstance(span.style, Style))
    return [places for places in dict.fromkeys(found) if places]
