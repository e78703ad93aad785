"""The way from the menu to a game, and what all screens have in common."""

import pytest

from ai.worker import Engine
from games.catalog import GAMES
from games.game import Side
from tests.support.arcade import arcade
from tests.support.tables import table
from tui.widgets.game_card import GameCard


async def test_every_game_is_on_the_smallest_menu_and_one_enter_starts_one():
    async with arcade() as me:
        assert all(game.title in me.text for game in GAMES.values())
        assert me.app.screen.query_one("Shelves").max_scroll_y == 0
        await me.press("enter")
        await me.sees("Your move")
        assert [seat.player for seat in me.state.seats] == ["human", "best"]


async def test_a_newcomer_is_given_the_winning_side_and_told_why():
    async with arcade() as me:
        await me.press("right", "s")
        await me.sees("Whoever starts loses to best play, so you go second.")
        await me.click_text("Play ")
        assert me.state.me is Side.SECOND


async def test_the_winning_side_is_given_even_if_the_proof_comes_after_the_start():
    async with arcade(engine=Engine(), last_game="tactix") as me:
        await me.press("s", "enter")
        await me.until(lambda: me.state.me is Side.SECOND)
        assert me.state.timeline.ply <= 1


async def test_setup_refuses_bad_options_and_remembers_good_ones():
    async with arcade() as me:
        await me.press("s", "right", "down", "down", "down", *"2,x", "enter")
        await me.sees("Heaps must be")
        await me.press("backspace", "7", "down", "right", "enter")
        chosen = me.state
    assert chosen.timeline.game.settings == {"heaps": "2,7", "misere": True}
    assert chosen.seats[1].player == "medium"
    async with arcade() as me:
        await me.press("enter")
        assert (me.state.timeline.game, me.state.seats) == (chosen.timeline.game, chosen.seats)


@pytest.mark.parametrize(("size", "downs"), [((45, 20), 4), ((80, 24), 2), ((120, 34), 2)])
async def test_the_arrow_keys_cross_the_shelves_and_keep_the_card_in_sight(size, downs):
    async with arcade(size=size) as me:
        await me.press(*["down"] * downs, "right")
        await me.sees("Y: Join")
        await me.until(lambda: me.app.screen.can_view_entire(me.app.focused))


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
async def test_a_card_lights_up_under_the_pointer_and_offers_its_setup(size):
    async with arcade(size=size) as me:
        card = next(card for card in me.app.screen.query("GameCard") if card.game.key == "hex").region
        before = me.app.screen.get_style_at(*card.offset)
        await me._point_at(*card.offset)
        await me.until(lambda: "setup" in me.lines[card.bottom - 1] + me.lines[card.bottom - 2])
        assert me.app.screen.get_style_at(*card.offset) != before
        await me.click_text("setup")
        await me.until(lambda: type(me.app.screen).__name__ == "SetupScreen")


async def test_every_rules_page_opens_from_the_menu():
    async with arcade(size=(120, 40)) as me:
        for card in me.app.screen.query(GameCard):
            card.focus()
            await me.press("question_mark")
            await me.sees("How to play")
            assert me.board.canvas.centres
            await me.press("end")
            await me.sees("Who invented it")
            await me.press("escape")


async def test_the_list_of_keys_can_be_clicked():
    async with arcade(table("nim"), size=(80, 36)) as me:
        await me.click_text("k More")
        await me.click_text("ASCII signs")
        await me.until(lambda: me.app.look.ascii)
    async with arcade() as me:
        assert me.app.look.ascii


async def test_screens_survive_shrinking_to_nothing():
    tour = [
        "",
        "k",
        "escape question_mark",
        "escape comma",
        "escape L",
        "escape W",
        "escape s",
        "enter",
        "m",
        "escape e",
    ]
    visited = set()
    async with arcade(every_frame=True) as me:
        for keys in tour:
            await me.press(*keys.split())
            await me.pilot.pause()
            screen, title = me.app.screen, me.lines[0][:20]
            for size in [(40, 12), (0, 0), (80, 24)]:
                await me.pilot.resize_terminal(*size)
                await me.press("down")
            assert me.app.screen is screen
            assert me.lines[0][:20] == title
            assert "esc Back" in me.lines[-1] or "q Quit" in me.lines[-1]
            visited.add(type(screen))
    assert len(visited) == len(tour)


async def test_the_colours_that_hints_name_are_given_beside_the_players():
    async with arcade(table("clobber", second="easy"), size=(120, 40)) as me:
        assert [line.split()[-1] for line in me.lines[2:4]] == ["Blue", "Red"]
        assert "You" in me.lines[2]


async def test_a_board_with_no_heaps_left_says_so():
    async with arcade(table("sigma", heaps="1", moves="a-1")) as me:
        await me.sees("Nothing is left to take.")


@pytest.mark.parametrize("keys", ["k", "l", "enter m"])
async def test_paging_a_list_that_has_no_room_does_nothing(keys):
    async with arcade(size=(2, 2), every_frame=True) as me:
        await me.press(*keys.split())
        await me.pilot.pause()
        screen = me.app.screen
        await me.press("down", "pageup", "pagedown")
        assert (me.app.screen, me.app.return_code) == (screen, None)


async def test_a_menu_that_is_covered_from_the_start_is_not_built():
    async with arcade(table("nim")) as me:
        await me.sees("XOR")
        assert not me.app.screen_stack[0].query("GameCard")
        await me.press("escape")
        await me.sees("Heap games")


async def test_a_game_that_is_still_being_opened_already_has_a_position():
    async with arcade() as me:
        at = table("nim", moves="a-1")
        me.app.sit_at(at)
        assert me.app.screen.in_view() == at.state.timeline
        await me.sees("to move")
