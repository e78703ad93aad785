"""Puzzles, second tries and the position editor."""

import pytest

from ai.study.puzzles import Puzzle
from games.catalog import GAMES, create
from games.game import Side
from games.views import DominoesView, HeapsView, Piece
from tests.support.arcade import arcade
from tests.support.solving import solve
from tests.support.tables import table
from tui.drawing.signs import Role
from tui.screens.editor import EditorScreen
from tui.storage.home import Home
from tui.table.puzzle import puzzle_challenge


async def test_review_marks_my_mistake_and_a_retry_accepts_any_winning_move():
    async with arcade(table("nim", "human", "best", "a-3 b-2 c-7", heaps="3,5,7"), size=(120, 50)) as me:
        await me.my_turn()
        await me.press("m")
        await me.sees("The review found")
        await me.click_text("Next mistake")
        await me.sees("a-3 threw away a win")
        assert "The position before:" in me.text and "XOR 0 0 1 = 1" in " ".join(me.text.split())
        await me.click_text("Try again")
        assert "The better move" not in me.text
        await me.click("b1")
        await me.sees("That does not win")
        await me.until(lambda: me.board.turn.open)
        await me.click("c7")
        await me.sees("You took 1 from c, and that wins.")


@pytest.mark.parametrize(
    ("keys", "then", "reason"),
    [
        ("m home", "Move 0 of 3", "unsafe to leave (N)"),
        ("m j", "threw away a win", "The position before:"),
        ("m j n h", "unsafe to leave (N)", "column is odd"),
    ],
)
async def test_e_explains_in_the_review_and_in_a_retry(keys, then, reason):
    async with arcade(table("nim", moves="a-3 b-2 c-7", heaps="3,5,7"), size=(120, 40)) as me:
        first, *others = keys.split()
        await me.press(first)
        await me.sees("The review found")
        await me.press(*others)
        await me.sees(then)
        await me.press("e")
        await me.sees("Who wins, and why")
        await me.sees(reason)
        assert "show move" not in me.text
        await me.press("escape")
        await me.sees(then)


async def test_e_explains_in_the_editor():
    async with arcade() as me:
        await me.press("enter", "f2")
        await me.sees("unsafe to leave (N)")
        await me.press("e")
        await me.sees("Who wins, and why")
        await me.sees("column is odd")


async def test_a_new_puzzle_is_solved_and_remembered(home):
    async with arcade() as me:
        await me.press("l", "tab")
        await me.click_text("Choose a puzzle")
        await me.click_text("Start ")
        await me.sees("This puzzle's code is")
        assert "proved" not in me.text
        await solve(me)
        await me.sees("Solved!")
        await me.press("escape")
        await me.sees("You have solved one puzzle.")


async def test_a_puzzle_whose_answer_was_shown_does_not_count(home):
    async with arcade(puzzle_challenge(Puzzle(create("nim", heaps="1,2")))) as me:
        await me.press("h", "h")
        await me.sees("Take 1 from heap b.")
        await solve(me)
    assert Home(home).progress.done("puzzle") == []


async def test_a_puzzle_that_cannot_be_won_says_so():
    async with arcade(puzzle_challenge(Puzzle(create("nim", heaps="2,2")))) as me:
        await me.sees("cannot be won")


@pytest.mark.parametrize("key", [key for key in GAMES if GAMES[key].position_option()])
def test_editing_changes_only_the_picked_place(key):
    game = create(key)
    before = game.view(game.start())
    pick = "a2" if isinstance(before, HeapsView) else sorted(game.step(game.start(), ()).picks)[2]
    changed = game.edited(pick)
    after = changed.view(changed.start())
    if isinstance(before, HeapsView):
        assert after.heaps == (1, *before.heaps[1:])
    elif isinstance(before, DominoesView):
        assert before.free ^ after.free == {pick}
    elif not hasattr(before, "pieces"):
        assert after != before
    else:
        assert {name for name, _ in before.pieces.items() ^ after.pieces.items()} == {pick}


async def test_a_position_is_set_up_analysed_and_played():
    async with arcade() as me:
        await me.press("s")
        await me.click_text("Edit the board")
        await me.click("d2")
        await me.sees("O is winning")
        await me.press("escape")
        await me.sees("3,4,5,2")
        await me.press("enter")
        assert me.state.timeline.positions[0].heaps == (3, 4, 5, 2)


async def test_a_shown_move_is_not_marked_on_the_position_that_is_being_tried():
    async with arcade(puzzle_challenge(Puzzle(create("nim", heaps="3,4,5")))) as me:
        me.app.services.pace = 30
        await me.press("h", "h")
        await me.until(lambda: me.board.scene.hints.signed(Role.GOOD))
        await me.click("c5")
        await me.sees("does not win")
        assert not me.board.scene.hints.signed(Role.GOOD)


def lettered_cells(me):
    """The empty cells of the board that have a capital on them."""
    places = {cell: me.board.region.offset + me.board.offset_of(cell) for cell in me.board.canvas.centres}
    lines = me.lines
    return {cell for cell, (x, y) in places.items() if lines[y][x].isupper()}


async def test_the_pairs_that_a_review_names_are_on_its_board():
    async with arcade(table("hex", size=3, moves="b2")) as me:
        # A review is too brief to wait for the solver's kernels.
        await me.sees("one cell of a pair")
        await me.press("m")
        await me.sees("one cell of a pair")
        assert lettered_cells(me) == {"b1", "c1", "a3", "b3"}
        await me.press("left")
        await me.sees("Move 0 of 1")
        assert lettered_cells(me) == set()


async def test_the_pairs_that_the_editor_names_are_on_its_board():
    async with arcade() as me:
        await me.app.push_screen(EditorScreen(create("hex", board=".../.x./...", to_move="second")))
        await me.sees("one cell of a pair")
        assert lettered_cells(me) == {"b1", "c1", "a3", "b3"}
        await me.click("b2")
        await me.until(lambda: me.board.scene.view.pieces["b2"] is Piece.SECOND)
        assert me.board.scene.hints.guarantee is None or me.board.scene.hints.guarantee.colour is Side.SECOND


async def test_a_puzzle_that_was_shown_stays_shown():
    puzzle = Puzzle.from_code("nim-n-2")
    async with arcade(puzzle_challenge(puzzle)) as me:
        await me.press("h", "h")
    async with arcade(puzzle_challenge(puzzle)) as me:
        await me.type_move("a-2")
        await me.sees("does not count as solved unaided")
        assert me.app.home.progress.done("puzzle") == []
