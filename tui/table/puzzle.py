"""A puzzle as a challenge."""

from datetime import date

from ai.study.puzzles import Puzzle
from ai.study.puzzles.from_play import RatedPuzzle
from ai.study.puzzles.themes import THEMES
from games.timeline import Timeline
from tui.table.challenge import Challenge, Task


def puzzle_challenge(
    puzzle: Puzzle | RatedPuzzle, title: str = "Puzzle", day: date | None = None
) -> Challenge:
    """Return the challenge to win a puzzle's game. Once it is won, the first move's reason is given."""
    timeline = Timeline.of(puzzle.game) if isinstance(puzzle, Puzzle) else puzzle.timeline
    theme = None if isinstance(puzzle, Puzzle) else THEMES[puzzle.theme]
    text = "Find the winning move, and then win the game."
    if not timeline.game.goal(timeline.position, timeline.to_move):
        text += " The last move wins." if timeline.game.last_move_wins else " The last move loses."
    notes = [f"Theme: {theme.title}."] if theme else []
    if code := code_of(puzzle):
        text += f"\n\nThis puzzle's code is\n{code}"
        notes.append(f"To set it for someone else, give them its code:\n{code}")
    return Challenge(
        f"{title}: {timeline.game.name}",
        timeline,
        text,
        Task.WIN,
        achievement=("puzzle", name_of(puzzle)),
        day=day,
        on_result=lambda is_right: "\n".join(notes),
        lesson=theme.lesson if theme else "",
    )


def name_of(puzzle: Puzzle | RatedPuzzle) -> str:
    """Return the name under which a puzzle is remembered as solved, or as helped."""
    game = puzzle.game if isinstance(puzzle, Puzzle) else puzzle.timeline.game
    return code_of(puzzle) or repr(game)


def code_of(puzzle: Puzzle | RatedPuzzle) -> str:
    """Return a puzzle's code, or nothing for a game whose positions cannot be written down."""
    if isinstance(puzzle, Puzzle):
        return puzzle.code
    game = puzzle.timeline.game
    return Puzzle(game.starting_at(puzzle.timeline.position)).code if game.position_option() else ""
