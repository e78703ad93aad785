"""Several guests' real apps, wired straight to one club."""

from contextlib import AsyncExitStack, asynccontextmanager

from tests.support.arcade import guest_arcade
from tui.remote.guests import Guest
from tui.remote.house_rules import HouseRules
from tui.remote.server.club import Club
from tui.storage.home import Home


@asynccontextmanager
async def in_one_club(folder, *names):
    rules = HouseRules()
    club = Club(folder, rules, [])
    async with AsyncExitStack() as apps:
        guests = (Guest(name, name, teacher=name == "miss") for name in names)
        players = [
            await apps.enter_async_context(guest_arcade(club, it, Home(folder / it.id), rules))
            for it in guests
        ]
        players[0].app.set_interval(0.05, club.tick)
        yield players


async def do(me, keys, until):
    await me.press(*keys.split())
    await me.sees(until)


async def test_a_challenge_is_heard_on_any_screen_and_a_rematch_changes_the_sides(home):
    async with in_one_club(home, "ann", "bob") as (ann, bob):
        await do(bob, "enter", "level 1")
        await do(ann, "p", "bob  Nim")
        await do(ann, "tab enter", "[bob]")
        await ann.click_text(" me ")
        await do(ann, "tab right", "[1+0]")
        await do(ann, "enter", "Withdraw your challenge")
        await bob.sees("ann challenges you")
        await do(bob, "f4", "Accept ann's challenge")
        await do(bob, "p", "1:00")
        await do(bob, "question_mark", "The rules of Nim")
        await ann.sees("Your move")
        await ann.type_move("a-1")
        await bob.sees("your move against ann")
        await do(ann, "x", "Resign this game?")
        await do(ann, "enter", "bob wins")
        await do(ann, "n", "You have offered")
        await do(bob, "escape", "ann resigned.")
        await do(bob, "n", "Your move")
        await ann.sees("bob to move")


async def test_the_teacher_is_never_left_at_a_board_that_stands_still(home):
    async with in_one_club(home, "miss", "ann", "bob") as (teacher, ann, bob):
        await do(ann, "enter", "Your move")
        for _ in range(2):
            await do(teacher, "f5", "level 1 of 5")
            await do(teacher, "enter", "You are watching")
        for _ in range(2):
            await do(teacher, "escape", "2 here")

        await do(ann, "f4 n", "Clock")
        await do(ann, "enter", "Withdraw your offer")
        await do(bob, "f4", "Join ann")
        await do(bob, "p", "Hints are off")
        for _ in range(2):
            await do(teacher, "f5", "2 here")
            await do(teacher, "enter", "Hints are off")
