"""The course through its screens."""

import pytest

from tests.support.arcade import arcade
from tests.support.solving import go_on, pick, solve
from tests.support.tables import table
from tui.lessons import chapters, lesson_about, lessons
from tui.lessons.checks import QUESTIONS
from tui.lessons.lesson import prose
from tui.storage.home import Home


def longest_text(lesson):
    return max(len(prose(step, field)) for step in lesson.steps for field in ("text", "praise"))


WORDIEST = [max(chapter.lessons, key=longest_text) for chapter in chapters()]


@pytest.mark.parametrize("lesson", WORDIEST, ids=lambda lesson: lesson.key)
async def test_the_wordiest_lesson_of_each_chapter_can_be_played_through_and_read_whole(lesson, home):
    async with arcade() as me:
        me.app.show_lesson(lesson.key)
        for index, step in enumerate((*lesson.steps, *lesson.exercises)):
            await me.sees(f"({index + 1} of")
            await me.sees(" ".join(prose(step, "text").split()))
            await solve(me)
            await me.sees(" ".join(prose(step, "praise").split()))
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
