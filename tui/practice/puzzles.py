"""The next puzzle for this player: today's, a mistake that is due, or a new one at their strength."""

import random
from collections.abc import Collection
from dataclasses import replace
from datetime import date
from functools import partial

from ai.study.puzzles import Puzzle, daily
from ai.study.puzzles.from_play import DrawPuzzle, RatedPuzzle, level_for, practice_games
from ai.study.puzzles.themes import THEMES
from games.timeline import Timeline
from tui.practice.mistakes import GAPS, Mistake, due_mistakes, note_mistake, note_retry
from tui.practice.ratings import Attempt, attempts, log_attempt, rating_at
from tui.table.achievements import Achievements, today
from tui.table.challenge import Challenge, Task, Upcoming
from tui.table.puzzle import name_of, puzzle_challenge

_FOR_A_NEWCOMER = "nim"
_WAS_HELPED = "You have had help with this puzzle, so it can no longer count as solved."


def next_puzzle(
    achievements: Achievements, seen: Collection[str] = (), last: Timeline | None = None
) -> Challenge | Upcoming:
    """Return what to practise after the puzzle `last`. `seen` names the mistakes already set."""
    for mistake in due_mistakes(achievements, today()):
        if mistake.name not in seen and (timeline := mistake.timeline()):
            return _second_try(achievements, mistake, timeline, {*seen, mistake.name})
    met = [key for key in practice_games() if key in achievements.done("met")]
    key = random.choice(met or [_FOR_A_NEWCOMER])
    level = level_for(rating_at(attempts(achievements), key))
    task = DrawPuzzle(key, level, random.randrange(2**30), other_than=last)
    return Upcoming(task, partial(_new_puzzle, achievements))


def todays_puzzle(achievements: Achievements) -> Upcoming:
    day = today()
    return Upcoming(daily(day), partial(chosen_puzzle, achievements, title="Today's puzzle", day=day))


def chosen_puzzle(
    achievements: Achievements, puzzle: Puzzle | RatedPuzzle, title: str, day: date | None = None
) -> Challenge:
    """Return the challenge of a puzzle that the player has picked. Practice follows it."""
    name = name_of(puzzle)
    is_solved = name in achievements.done("puzzle")
    challenge = puzzle_challenge(puzzle, f"{title} (solved)" if is_solved else title, day)
    if not is_solved and name in achievements.done("shown"):
        challenge = replace(challenge, text=f"{_WAS_HELPED}\n\n{challenge.text}")
    return replace(challenge, following=partial(next_puzzle, achievements))


def _second_try(
    achievements: Achievements, mistake: Mistake, timeline: Timeline, seen: set[str]
) -> Challenge:
    def judged(is_right: bool) -> str:
        times_right = note_retry(achievements, mistake, today(), is_right=is_right)
        if times_right == len(GAPS):
            return "You have put this right for good."
        return f"It comes back in {GAPS[times_right]} days." if times_right else "It comes back tomorrow."

    return Challenge(
        f"Practice: {timeline.game.name}",
        timeline,
        "You went wrong here once. Find a winning move.",
        Task.FIND,
        following=partial(next_puzzle, achievements, seen, timeline),
        on_result=judged,
        lesson="",
    )


def _new_puzzle(achievements: Achievements, puzzle: RatedPuzzle) -> Challenge:
    game, theme = puzzle.timeline.game, THEMES[puzzle.theme]

    def judged(is_right: bool) -> str:
        before = rating_at(attempts(achievements), game.key)
        log_attempt(achievements, Attempt(today(), game.key, puzzle.theme, puzzle.rating, is_right))
        if not is_right:
            note_mistake(achievements, puzzle.timeline, today())
        after = rating_at(attempts(achievements), game.key)
        rating = f"Theme: {theme.title}.\nYour {game.title} rating: {after} ({after - before:+})."
        return (
            rating
            if is_right
            else f"{rating}\nOnly a first try without help counts. This comes back tomorrow."
        )

    return Challenge(
        f"Practice: {game.name}",
        puzzle.timeline,
        "Find a winning move.",
        Task.FIND,
        following=partial(next_puzzle, achievements, last=puzzle.timeline),
        on_result=judged,
        lesson=theme.lesson,
    )
