"""What a puzzle is about. Each theme gathers some of the coach's ideas, and has a lesson."""

from typing import NamedTuple

from ai.analysis import Analysis
from ai.coach import coach_for
from games.game import Move
from games.timeline import Timeline


class PuzzleTheme(NamedTuple):
    title: str
    lesson: str
    """The key of its lesson. Without one, the game's own lesson serves."""
    ideas: str
    """The kinds of the coach's ideas that belong to it."""


LOOKING_AHEAD = "ahead"
THEMES = {
    "copying": PuzzleTheme("Copying", "copying", "twins twin-parts mirrors opposites leaves-equal-arms"),
    "balance": PuzzleTheme("Balancing heaps", "nim-sum", "balances balances-lines"),
    "numbers": PuzzleTheme("Safe numbers", "", "keeps-step leaves-last to-losing-size"),
    "squares": PuzzleTheme("Safe squares", "wythoff", "safe-in-row safe-in-column safe-on-diagonal"),
    "parity": PuzzleTheme(
        "Odd and even",
        "",
        "odd-singles even-singles-win even-pairs leaves-even-heaps leaves-twos leaves-odd-pair "
        "leaves-two-ones leaves-many-odd",
    ),
    "grundy": PuzzleTheme("Grundy values", "grundy", "heap-balances row-balances to-nim-heap"),
    "shapes": PuzzleTheme("Safe shapes", "", "block small-safe leaves-step leaves-small-safe"),
    "spare": PuzzleTheme("Spare moves", "", "cheap reserves-more"),
    "urgent": PuzzleTheme("The urgent part", "temperature", "takes-urgent"),
    "last": PuzzleTheme("The last move", "", "levels-part turns-level wins-part owns-fight dead-end strands"),
    "bridges": PuzzleTheme("Bridges", "bridges", "bridges ties two-ways holds-edge joins joins-edge"),
    "cutting": PuzzleTheme("Cutting", "", "cuts intrudes slows"),
    "threats": PuzzleTheme(
        "Threats", "", "double-threat threatens threatens-ring threatens-bridge threatens-fork"
    ),
    LOOKING_AHEAD: PuzzleTheme("Looking ahead", "", ""),
}


def theme_of(timeline: Timeline, analysis: Analysis, move: Move) -> str:
    """Return the key of the theme to which a winning move's chief idea belongs."""
    kind = coach_for(timeline, analysis).ideas(move)[0].theme.kind
    return next((key for key, theme in THEMES.items() if kind in theme.ideas.split()), LOOKING_AHEAD)
