"""A puzzle as a challenge."""

from datetime import date

from ai.study.puzzles import Puzzle
from games.timeline import Timeline
from tui.table.challenge import Challenge, Task


def puzzle_challenge(puzzle: Puzzle, title: str = "Puzzle", day: date | None = None) -> Challenge:
    timeline = Timeline.of(puzzle.game)
    task = "Find the winning move, and then win the game."
    if not puzzle.game.goal(timeline.position, timeline.to_move):
        task += " The last move wins." if puzzle.game.last_move_wins else " The last move loses."
    return Challenge(
        f"{title}: {puzzle.game.name}",
        timeline,
        f"{task}\n\nThis puzzle's code is\n{puzzle.code}",
        Task.WIN,
        f"Solved!\n\nTo set it for someone else, give them its code:\n{puzzle.code}",
        achievement=("puzzle", puzzle.code),
        day=day,
    )
