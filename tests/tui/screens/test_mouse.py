"""The game screen, for someone who has only a mouse."""

import pytest
from textual import events

from tests.support.arcade import arcade
from tests.support.tables import table

FOOTER = "u Undo  h Hint  m Moves  ? Rules  k More  esc Back"


async def point_at(me, words):
    await me.sees(words)
    y, line = next((y, line) for y, line in enumerate(me.lines) if words in line)
    await me._point_at(line.rindex(words) + len(words) // 2, y)


async def turn_wheel(me, kind):
    x, y = map(int, me.board.region.center)
    await me.send(kind(None, x, y, 0, 0, 0, False, False, False, x, y))


@pytest.mark.parametrize("size", [(55, 51), (80, 24), (200, 60)])
async def test_the_footer_is_the_same_at_every_size(size):
    async with arcade(table("hex", size=3), size=size, hints="off") as me:
        assert me.lines[-1].strip() == FOOTER
        await me.click("b2")
        await me.click_text("u Undo")
        assert me.state.timeline.ply == 0


async def test_a_move_in_the_list_shows_its_position_and_the_wheel_steps_on():
    async with arcade(table("nim", moves="a-2 b-1 c-5"), size=(120, 40)) as me:
        await me.click_text("1 X took 2 from a")
        await me.sees("After move 1:")
        await me.sees("0 0 0 = 0")
        assert me.board.scene.view.heaps == (1, 4, 5)
        await turn_wheel(me, events.MouseScrollDown)
        assert me.board.scene.view.heaps == (1, 3, 5)
        await me.click("a1")
        await me.click_text("Return")
        assert me.board.scene.view.heaps == (1, 3, 0)
        assert me.state.timeline.moves == ("a-2", "b-1", "c-5")
        await turn_wheel(me, events.MouseScrollUp)
        await me.click_text("Play from here")
        await me.click("c5")
        assert me.state.timeline.moves == ("a-2", "b-1", "c-1")


async def test_leaving_a_line_by_the_list_of_moves_keeps_the_hint():
    async with arcade(table("nim", moves="a-1"), size=(120, 40)) as me:
        await me.sees("proved")
        await me.press("h", "h", "h")
        await me.sees("of the line")
        await me.click_text("1 X took 1 from a")
        await me.sees("Player 2 is winning")


async def test_words_in_the_panel_light_their_places():
    async with arcade(table("nim"), hints="full") as me:
        await point_at(me, "Take 2")
        await me.until(lambda: me.board.scene.lit == {"a2", "a3"})
        await point_at(me, "b 4  1")
        await me.until(lambda: me.board.scene.lit == {"b1", "b2", "b3", "b4"})
        await me.hover("c1")
        await me.until(lambda: not me.board.scene.lit)


async def test_tab_is_the_keyboards_pointer_in_the_panel():
    async with arcade(table("hex", size=3, moves="b2")) as me:
        await me.sees("cannot stop")
        lit = []
        for _ in range(4):
            await me.press("tab")
            await me.pilot.pause()
            lit.append(me.board.scene.lit)
        assert {"b2"} in lit
        assert {"b1", "c1"} in lit


async def test_the_panel_speaks_only_of_the_position_after_a_move_that_is_pointed_at():
    async with arcade(table("nim", second="best")) as me:
        await me.sees("unsafe to leave")
        await me.hover("a2")
        await me.sees("After the move you point at:")
        await me.sees("0 0 0 = 0")
        assert "unsafe" not in me.text and "safe to leave (P)" in me.text
        assert "column is odd" not in me.text


async def test_folding_the_working_takes_its_marks_off_the_board_and_keeps_safe_or_unsafe():
    async with arcade(table("hex", size=3, moves="b2")) as me:
        await me.until(lambda: me.board.scene.hints.guarantee)
        await me.click_text("Working")
        await me.until(lambda: "one cell of a pair" not in me.text)
        assert me.board.scene.hints.guarantee is None
        assert "safe to leave" in me.text


async def test_sigma_shows_each_half_of_a_move():
    async with arcade(table("sigma", heaps="3,3,3")) as me:
        await me.sees("proved")
        await me.press("h")
        await me.hover("b2")
        await me.sees("This would split heap b into 1 and 2.")
        await me.click("b2")
        await me.sees("a=3 b=1 c=2 d=3")
        assert not me.board.scene.hints.region
        await me.press("escape")
        await me.click("a1")
        await me.hover("c3")
        await me.sees("This would merge heaps a and c into one of 6.")


async def test_nims_xor_is_in_sight_at_every_step_of_help_in_the_smallest_window():
    async with arcade() as me:
        await me.press("enter")
        for step in ("h Hint", "Show the move", "Show best play"):
            await me.sees(step)
            assert "0 1 0 = 2" in me.text
            await me.press("h")


async def test_a_mistake_on_the_ending_card_leads_to_its_position_and_to_another_try():
    async with arcade(table("nim", second="best", heaps="1,2")) as me:
        await me.click("b1")
        await me.click_text("you took 2")
        assert me.board.scene.view.heaps == (1, 2)
        await me.press("escape")
        await me.click_text("Retry my")
        await me.click("b2")
        await me.sees("and that wins.")


async def test_the_review_of_a_long_game_opens_at_its_last_move():
    async with arcade(table("coins", coins=30, moves=" ".join(["1"] * 21))) as me:
        await me.click_text("m Moves")
        await me.sees("Move 21 of 21")
        await me.sees(">21 ")


async def test_the_narrow_menu_keeps_every_button():
    async with arcade(size=(55, 51)) as me:
        for label in ("Learn", "Library", "Calculator", "Settings"):
            await me.sees(label)
