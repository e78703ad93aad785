import pytest

from ai.core.question import Want
from games.catalog import GAMES, create
from games.timeline import Timeline
from tests.ai.oracle import ask, random_game
from tests.support.arcade import arcade
from tests.support.tables import table
from tui.drawing.signs import Role
from tui.table.challenge import Challenge, Task

LOST = {
    "nim": ({"heaps": "1,2,3"}, ""),
    "coins": ({"coins": 9}, ""),
    "sigma": ({"heaps": "1,1,1,1"}, ""),
    "subtraction": ({"heaps": "7"}, ""),
    "kayles": ({"heaps": "3,3"}, ""),
    "wythoff": ({"heaps": "3,5"}, ""),
    "chomp": ({"rows": "3,2"}, ""),
    "domineering": ({"board": "oo.oo/oo.oo"}, ""),
    "hackenbush": ({"trees": "br,br,r"}, ""),
    "sum": ({"of": "nim(2) + kayles(2)"}, ""),
    "tactix": ({}, ""),
    "clobber": ({"board": "xxo.oox"}, ""),
    "hex": ({"size": 5}, "c3"),
    "y": ({"size": 4}, "b2"),
    "havannah": ({"size": 3}, "c3 a1 b2 d4"),
    "pex": ({"size": 2}, None),
    "atoll": ({"size": 7}, None),
    "nex": ({"size": 3}, "a2,b3"),
}


async def test_help_comes_in_steps_and_leaves_the_game_alone():
    async with arcade(table("nim")) as me:
        await me.sees("proved")
        assert not (me.board.scene.hints.region or me.board.scene.hints.signed(Role.GOOD))
        await me.click_text("h Hint ")
        await me.sees("Count in bundles")
        assert me.board.scene.hints.region == {"a1", "a2", "a3"}
        await me.click_text("Show the move")
        await me.sees("Take 2 from heap a.")
        await me.click_text("Show best play")
        await me.sees("Line, move 1 of")
        await me.press("]", "]", "[")
        await me.sees("Line, move 2 of")
        assert sum(me.board.scene.view.heaps) == 9
        await me.press(*"]" * 12)
        await me.sees("would have won")
        await me.press("escape")
        await me.sees("Take 2 from heap a.")
        assert (me.board.scene.view.heaps, me.state.timeline.moves) == ((3, 4, 5), ())


@pytest.mark.parametrize("key", GAMES)
async def test_pointing_at_a_losing_move_shows_its_answer(key):
    options, moves = LOST[key]
    game = create(key, **options)
    if not isinstance(moves, str):
        late = random_game(game, 1, lasting=True)
        ends = (late.at(ply) for ply in reversed(range(late.ply - 1)))
        moves = " ".join(next(it for it in ends if ask(it, Want.MOVE).outcome == "loss").played)
    async with arcade(table(key, moves=moves, **options), size=(100, 30)) as me:
        await me.sees("safe to leave")
        timeline = me.state.timeline
        move = next(game.moves(timeline.position))
        *first, last = game.usual_route(timeline.position, move)
        await me.click(*first)
        await me.hover(next(it for it in me.board.canvas.centres if it != last))
        await me.hover(last)
        await me.sees("'s reply:")
        assert me.board.scene.hints.signed(Role.ANSWER)
        assert "!" in "".join(line[: me.board.region.right] for line in me.lines[1:-3])
        assert not me.board.scene.hints.signed(Role.GOOD)


async def test_a_wrong_try_is_answered_on_the_board_and_then_taken_back():
    start = Timeline.of(create("nim", heaps="1,2"))
    async with arcade(Challenge("Try", start, "Win.", Task.WIN)) as me:
        me.app.services.pace = 0.15
        await me.hover("b1")
        assert not me.board.scene.hints.signed(Role.ANSWER)
        await me.type_move("b-2")
        await me.until(lambda: me.board.scene.view.heaps == (0, 0))
        await me.sees("the other side then took 1 from a")
        await me.until(lambda: me.board.scene.view.heaps == (1, 2))


async def test_a_mirror_is_drawn_in_letters():
    async with arcade(table("tactix", size=8, misere=False), size=(120, 40)) as me:
        await me.sees("upside down")
        images = me.board.scene.hints.pairs
        assert len(images) == 64
        assert images["a1"] == images["h8"] != images["a8"]


async def test_where_nothing_is_known_no_chance_and_no_move_is_offered():
    async with arcade(table("tactix", size=7), hints="full") as me:
        await me.sees("Who wins is not known")
        assert "%" not in me.text
        assert not me.board.scene.hints.signed(Role.GUESS)
