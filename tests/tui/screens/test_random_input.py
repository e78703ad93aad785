"""Seeded random keys, clicks and resizes, from every screen. Nothing may crash or trap the player."""

import os
from contextlib import asynccontextmanager
from dataclasses import replace
from importlib import import_module
from pkgutil import iter_modules
from random import Random

import pytest
from textual import events

import tui.remote.guest
import tui.screens
from games.catalog import GAMES, create
from games.game import Side
from tests.support.arcade import arcade, guest_arcade
from tests.support.tables import table
from tui.app import Arcade
from tui.homework.file import examples, read_homework
from tui.lessons import lesson_about
from tui.remote.guests import new_guest
from tui.remote.house_rules import HouseRules
from tui.remote.messages import Offer
from tui.remote.server.club import Club
from tui.remote.server.roster import Member
from tui.screens.page import Page
from tui.storage.home import Home
from tui.widgets.bars import chips_of

# For a longer hunt: COMBI_TUI_FUZZ="7 500" is seed 7, with 500 steps from each screen.
SEED, STEPS = map(int, os.environ.get("COMBI_TUI_FUZZ", "1 6").split())
HOMEWORK = read_homework(examples()["nim"], "nim")
SIZES = [(80, 24), (80, 24), (120, 40), (200, 60), (63, 20), (30, 10), (2, 2)]
MOVING = ["up", "down", "left", "right", "enter", "enter", "space", "tab", "shift+tab", "home", "end"]
TYPING = [*"abc123,-{|}*[é漢", "backspace", "delete", "pagedown", "pageup"]
FROM_THE_MENU = {
    "MenuScreen": "",
    "SetupScreen": "s",
    "LadderScreen": "L",
    "SettingsScreen": "comma",
    "SprintScreen": "W enter",
    "EditorScreen": "down s f2",
    "RulesScreen": "question_mark",
    "KeysScreen": "k",
    "CalculatorScreen": "equals_sign",
    "LearnScreen": "l",
    "ProgressScreen": "I",
    "GameScreen": "l enter",
    "PuzzlesScreen": "l tab enter",
    "LabScreen": "l end enter",
    "GrundyScreen": "l end up up enter",
    "SumBuilderScreen": "down right right right right right s f2",
    "ImportScreen": "g i",
    "HomeworkShelfScreen": "l tab down enter",
    "HomeworkScreen": "l tab down enter enter",
    "WrittenScreen": "l tab down enter end enter end enter",
    "CollectScreen": "s f2 H",
    "EnginesScreen": "comma G",
}
FROM_A_GAME = {
    "GameScreen": "",
    "HistoryScreen": "m",
    "GlossaryScreen": "T",
    "ExplanationScreen": "e",
    "TreeScreen": "d",
    "AnalysisBoardScreen": "f",
    "ExportScreen": "v",
    "LibraryScreen": "escape g",
    "ConfirmScreen": "escape g delete",
}
FROM_THE_LOBBY = {
    "LobbyScreen": "p",
    "OfferScreen": "p n",
    "GameScreen": "p enter",
    "DeskScreen": "f5",
    "AskScreen": "f5 M",
    "SendPositionScreen": "f5 f7",
    "NewTournamentScreen": "f5 n",
    "StandingsScreen": "f5 n enter z",
    "ResultsScreen": "f5 n enter z f2",
    "WorkScreen": "f5 A",
}


@pytest.fixture(autouse=True)
def no_quitting_and_no_litter(tmp_path, monkeypatch):
    monkeypatch.setattr(Arcade, "action_quit", lambda app: None)
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def hints_that_settle_between_steps(monkeypatch):
    monkeypatch.setattr(Arcade, "HINT_SECONDS", 0.1)


async def rampage(me, route, screen):
    """Each step is sent without waiting for the one before it to settle, as a hurried hand does."""
    for key in route.split():
        await me.press(key)
        await me.pilot.pause()
    await me.until(lambda: type(me.app.screen).__name__ == screen)
    await me.until(lambda: me.lines and not squeezed_out(me.app.screen))
    rng, app = Random(f"{SEED} {screen} {me.lines[0][:8]}"), me.app
    for _ in range(STEPS):
        kind = rng.choices(["offered", "moving", "typing", "mouse", "resize"], [4, 5, 2, 6, 1])[0]
        if kind == "resize":
            await me.pilot.resize_terminal(*rng.choice(SIZES))
        elif kind == "mouse":
            use_the_mouse(app, rng)
        else:
            offered = [chip.key for chip in chips_of(app.screen)]
            app.simulate_key(rng.choice({"offered": offered, "moving": MOVING, "typing": TYPING}[kind]))
        if rng.random() < 0.6:
            await me.pilot.pause(0)
        assert app.return_code is None
    await me.rest()
    assert app.return_code is None


async def escape_to_the_menu(me):
    app = me.app
    await me.pilot.resize_terminal(80, 24)
    for _ in range(3 * len(app.screen_stack) + 3):
        if len(app.screen_stack) > 1:
            await me.press("escape")
    assert len(app.screen_stack) == 1, f"Escape does not leave:\n{me.text}"
    await me.sees("Heap games")


def squeezed_out(screen):
    return [it for it in screen.focus_chain if it.region.width < 8 or it.region.right > screen.size.width]


def use_the_mouse(app, rng):
    def anywhere():
        return rng.randrange(app.size.width), rng.randrange(max(app.size.height - 1, 1))

    start = anywhere()
    end = anywhere() if rng.random() < 0.2 else start
    gesture = [(events.MouseMove, start, 0), (events.MouseDown, start, 1), (events.MouseUp, end, 1)]
    if rng.random() < 0.1:
        gesture = [(rng.choice([events.MouseScrollDown, events.MouseScrollUp]), start, 0)]
    for kind, (x, y), button in gesture:
        app.post_message(kind(None, x, y, 0, 0, button, False, False, False, x, y))


@asynccontextmanager
async def in_a_club(folder):
    """A teacher's app, in a club in which another guest has made an offer."""
    club = Club(folder, HouseRules(break_seconds=1), [HOMEWORK])
    teacher, other = replace(new_guest("me"), teacher=True), Member(new_guest("ann"), lambda message: None)
    async with guest_arcade(club, teacher, Home(folder / "me"), HouseRules(), every_frame=True) as me:
        me.app.set_interval(0.1, club.tick)
        club.arrive(other)
        club.hear(other, Offer(create("hex", size=4), Side.SECOND))
        await me.pilot.pause()
        yield me


@pytest.mark.parametrize("screen", FROM_THE_MENU)
async def test_from_the_menu(screen):
    async with arcade(every_frame=True) as me:
        await rampage(me, FROM_THE_MENU[screen], screen)
        await escape_to_the_menu(me)


@pytest.mark.parametrize("screen", FROM_A_GAME)
async def test_from_a_game(screen):
    at = table("tactix", second="easy", moves="a1 b2-b4")
    async with arcade(at, every_frame=True) as me:
        await me.type_move("d1")
        await rampage(me, FROM_A_GAME[screen], screen)
        await escape_to_the_menu(me)


@pytest.mark.parametrize("game", GAMES)
async def test_in_each_game(game):
    async with arcade(table(game, second="easy"), every_frame=True, hints="full", motion=True) as me:
        await rampage(me, "", "GameScreen")


@pytest.mark.parametrize("screen", FROM_THE_LOBBY)
async def test_from_the_lobby(screen, home):
    async with in_a_club(home) as me:
        await rampage(me, FROM_THE_LOBBY[screen], screen)
        await escape_to_the_menu(me)


def test_no_screen_is_left_out():
    def below(kind):
        return {it for child in kind.__subclasses__() for it in {child, *below(child)}}

    for package in (tui.screens, tui.remote.guest):
        for module in iter_modules(package.__path__):
            import_module(f"{package.__name__}.{module.name}")
    screens = {kind.__name__ for kind in below(Page) if not kind.__name__.endswith("Page")}
    assert screens - {"Backdrop"} == {*FROM_THE_MENU, *FROM_A_GAME, *FROM_THE_LOBBY}


async def test_from_an_ending():
    async with arcade(table("nim", second="easy", heaps="3"), every_frame=True, motion=True) as me:
        await me.type_move("a-3")
        await rampage(me, "", "GameScreen")
        await escape_to_the_menu(me)


@pytest.mark.parametrize(("name", "number"), [("values", 0), ("nim", 0), ("nim", 1), ("nim", 4)])
async def test_from_a_question(name, number):
    async with arcade(read_homework(examples()[name], "f"), every_frame=True) as me:
        await rampage(me, "down " * number + "enter", "GameScreen")
        await escape_to_the_menu(me)


@pytest.mark.parametrize(("key", "step"), [("backward", 2), ("grundy", 3), ("outcome-classes", 4)])
async def test_at_a_lessons_question(key, step):
    async with arcade(every_frame=True) as me:
        me.app.challenge(lesson_about(key).at(step))
        await rampage(me, "", "GameScreen")
        await escape_to_the_menu(me)


async def test_in_practice():
    async with arcade(every_frame=True) as me:
        await rampage(me, "R", "GameScreen")
        await escape_to_the_menu(me)
