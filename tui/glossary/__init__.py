"""The terms of the theory, each with two sentences, a diagram and its lesson. They are all in terms.toml."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from ai.study.drawing_lots import game_from
from games.timeline import Timeline


@dataclass(frozen=True)
class Term:
    key: str
    title: str
    pattern: str
    """A regular expression for the ways in which the term is written in hints and lessons."""
    text: str
    game: str
    """The diagram's game, as on the command line."""
    caption: str
    lesson: str
    moves: str = ""

    def diagram(self) -> Timeline:
        return Timeline.of(game_from(self.game), self.moves.split())


@cache
def terms() -> dict[str, Term]:
    """Return every term by its key."""
    tables = tomllib.loads(files(__name__).joinpath("terms.toml").read_text(encoding="utf-8"))
    return {
        key: Term(
            key, **{name: " ".join(value.split()) for name, value in fields.items() if name != "claims"}
        )
        for key, fields in tables.items()
    }


@cache
def _any_term() -> re.Pattern[str]:
    return re.compile("|".join(f"(?P<{term.key}>{term.pattern})" for term in terms().values()))


def mentions(text: str) -> dict[str, tuple[int, int]]:
    """Return where each term is first mentioned in a text, by its key."""
    found: dict[str, tuple[int, int]] = {}
    for match in _any_term().finditer(text):
        found.setdefault(str(match.lastgroup), match.span())
    return found
