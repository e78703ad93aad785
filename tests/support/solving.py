"""Doing what a challenge asks, through the screen."""

from ai.core.question import Want
from tests.ai.oracle import ask


async def pick(me, label):
    """Reach a choice with the arrow keys, and choose it."""
    choices = me.app.screen.query_one("Choices")
    await me.until(lambda: choices.has_focus)
    steps = (choices.question.labels.index(label) - choices._cursor) % len(choices.question.labels)
    await me.press(*["right"] * steps, "space")


async def solve(me):
    """Give right answers, or play winning moves, until the screen is content."""
    while not (policy := me.app.screen.table.policy).done:
        if question := policy.answering.ask:
            for choice in question.right:
                await pick(me, choice.label)
            if question.takes_many:
                await me.press("enter")
            await me.until(lambda: policy.answering.ask is not question)
            continue
        timeline = me.state.timeline
        move = ask(timeline, Want.MOVE).best
        await me.click(*timeline.game.usual_route(timeline.position, move))
        await me.until(lambda: me.state.timeline.ply > timeline.ply)  # noqa: B023
        await me.until(lambda: policy.done or me.state.human_to_move)
        await me.pilot.pause()


async def go_on(me):
    """Press Next, once what follows has been prepared."""
    screen = me.app.screen
    await me.until(lambda: not screen.table.policy.is_preparing)
    await me.press("enter")
    await me.until(lambda: me.app.screen is not screen)
