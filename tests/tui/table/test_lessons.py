"""Every lesson of the course, played at its tables without a screen."""

import asyncio

import pytest

from ai.core.question import Want
from tests.ai.oracle import ask
from tests.support.patience import PATIENCE
from tests.support.tables import SHARED_ENGINE
from tui.lessons import Chapter, Lesson, lessons
from tui.lessons.proving import prove
from tui.storage.home import Home
from tui.table.actions import Act
from tui.table.challenge_narrator import table_for
from tui.table.services import Services
from tui.table.table import Table


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.005)


async def answer_once(table):
    policy, before = table.policy, table.state.timeline
    if question := policy.answering.ask:
        for choice in question.right:
            table.submit(choice.label)
        if question.takes_many:
            table.do(Act.CHECK)
        assert not policy.answering.has_erred
    else:
        table.submit(ask(before, Want.MOVE).best)
        await until(lambda: table.state.timeline.ply > before.ply)
        await until(lambda: policy.done or table.state.human_to_move)


async def finish_step(table):
    """Do what a step asks, and return what follows it."""
    table.open(Services(SHARED_ENGINE, 0))
    while not table.policy.done:
        await answer_once(table)
    await until(lambda: Act.ONWARD in table.view.actions)
    following = table.do(Act.ONWARD)
    table.close()
    return following


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.key)
async def test_each_lesson_can_be_played_to_its_end(lesson, home):
    progress = Home(home).progress
    table = table_for(lesson.at(0), progress)
    steps = 0
    while isinstance(table, Table):
        table = await finish_step(table)
        steps += 1
    assert steps == lesson.length
    assert progress.done("lesson") == [lesson.key]


def test_a_check_sets_a_fixed_exercise_after_its_moves():
    exercise = {"game": "nim --heaps 2,2", "moves": "a-1", "task": "find", "text": "Win."}
    lesson = Lesson("mine", "Mine", "Mine", (exercise,), (exercise,))
    prove(lesson)
    assert Chapter(1, "Mine", (lesson,)).check().timeline.played == ("a-1",)
