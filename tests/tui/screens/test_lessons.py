"""The course through its screens."""

import pytest

from tests.support.arcade import arcade
from tests.support.solving import go_on, pick, solve
from tests.support.tables import table
from tui.lessons import chapters, lesson_about, lessons
from tui.lessons.checks import QUESTIONS
from tui.lessons.lesson import prose
from tui.storage.home import Home
from tui.table.challenge import Upcoming


def steps_of(lesson):
    return (*lesson.steps, *lesson.exercises)


def wordiest_step(chapter, field):
    steps = [(lesson, index) for lesson in chapter.lessons for index in range(lesson.length)]
    return max(steps, key=lambda it: len(prose(steps_of(it[0])[it[1]], field)))


def first_step_with(task):
    steps = ((lesson, *step) for lesson in lessons() for step in enumerate(steps_of(lesson)))
    return next((lesson, index) for lesson, index, step in steps if step.get("task") == task)


TASKS = {step["task"] for lesson in lessons() for step in steps_of(lesson) if "task" in step}
STEPS = {
    f"{lesson.key}-{index + 1}": (lesson, index)
    for lesson, index in [
        *(wordiest_step(chapter, field) for chapter in chapters() for field in ("text", "praise")),
        *map(first_step_with, sorted(TASKS)),
    ]
}


async def read_and_solve(me, lesson, index):
    step = steps_of(lesson)[index]
    await me.sees(f"({index + 1} of")
    await me.sees(" ".join(prose(step, "text").split()))
    await solve(me)
    await me.sees(" ".join(prose(step, "praise").split()))


@pytest.mark.parametrize("name", STEPS)
async def test_the_wordiest_steps_and_one_of_each_kind_can_be_read_whole_and_solved(name):
    lesson, index = STEPS[name]
    start = lesson.at(index)
    # Only a drawn exercise needs a menu under it, at which to wait for the engine.
    async with arcade(None if isinstance(start, Upcoming) else start) as me:
        if isinstance(start, Upcoming):
            me.app.challenge(start)
        await read_and_solve(me, lesson, index)


async def test_a_lesson_is_played_through_and_leaves_no_game_behind(home):
    lesson = lesson_about("safe-and-unsafe")
    async with arcade() as me:
        me.app.show_lesson(lesson.key)
        for index in range(lesson.length):
            await read_and_solve(me, lesson, index)
            await go_on(me)
    assert Home(home).progress.done("lesson") == [lesson.key]
    assert Home(home).library.entries() == []


async def test_learn_opens_where_i_am_and_resumes_at_my_step(home):
    Home(home).progress.mark("lesson", lessons()[0].key)
    async with arcade() as me:
        await me.press("l")
        await me.sees(f"1 of {len(lessons())} lessons done")
        await me.press("enter")
        await me.sees(f"{lessons()[1].title} (1 of")
        await solve(me)
        await go_on(me)
        await me.sees("(2 of")
    async with arcade() as me:
        await me.press("l")
        await me.sees("step 2")
        await me.press("enter")
        await me.sees("(2 of")


async def test_a_wrong_mark_is_told_why_and_choices_can_be_clicked():
    async with arcade() as me:
        me.app.challenge(lesson_about("safe-and-unsafe").at(3))
        await me.click_text("[ ] 2")
        await me.click_text("Check")
        await me.sees("Not quite. 2 is unsafe")
        await me.click_text("[x] 2")
        await me.click_text("Check")
        await me.sees("3 are missing. 1 is safe")
        await me.press("1", "5", "9", "enter")
        await me.sees("They go up in fours")


async def fail_once(me):
    policy = me.app.screen.table.policy
    if ask := policy.answering.ask:
        await (
            me.press("enter")
            if ask.takes_many
            else pick(me, next(it.label for it in ask.choices if not it.is_right))
        )
    await me.until(lambda: policy.closing_words is not None)


@pytest.mark.parametrize(("misses", "passes"), [(1, True), (2, False)])
async def test_a_check_is_passed_or_failed_by_first_tries_and_gives_no_hints(home, misses, passes):
    chapter = next(chapter for chapter in chapters() if chapter.key == "outcome-classes")
    async with arcade() as me:
        me.app.challenge(chapter.check())
        for index in range(QUESTIONS):
            await me.sees(f"({index + 1} of {QUESTIONS})")
            assert "hint" not in me.app.screen.view.actions
            if index < misses:
                await fail_once(me)
            await solve(me)
            await go_on(me)
        await me.sees(f"You got {QUESTIONS - misses} of {QUESTIONS}")
    assert Home(home).progress.done("check") == ([chapter.key] if passes else [])


async def test_a_ladder_and_an_ending_lead_to_the_games_lesson():
    title = lesson_about("", "nim").title
    async with arcade() as me:
        await me.press("L")
        await me.click_text("How to play it well")
        await me.sees(f"{title} (1 of")
    async with arcade(table("nim", "human", "best", "a-1", heaps="1")) as me:
        await me.click_text("Lesson")
        await me.sees(f"{title} (1 of")
