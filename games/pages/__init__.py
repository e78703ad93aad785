"""The rules page of each game: Markdown, with diagrams given as options, moves and a caption."""

import re
from dataclasses import dataclass
from importlib.resources import files

from games.flags import read_rules
from games.game import AnyGame
from games.timeline import Timeline


@dataclass(frozen=True)
class PageDiagram:
    """A position that a rules page shows."""

    timeline: Timeline
    caption: str


def rules_page(game: type[AnyGame]) -> list[str | PageDiagram]:
    """Return a game's rules page, as pieces of Markdown with diagrams between them."""
    page = game.page or files(__name__).joinpath(f"{game.key}.md").read_text(encoding="utf-8")
    parts = re.split(r"```diagram\n(.*?)\n```", page, flags=re.DOTALL)
    return [_diagram(game, part) if index % 2 else part for index, part in enumerate(parts)]


def _diagram(game: type[AnyGame], block: str) -> PageDiagram:
    rules, moves, caption = block.split("\n", 2)
    timeline = Timeline.of(read_rules(game, rules.split()), moves.split())
    return PageDiagram(timeline, caption.replace("\n", " "))
