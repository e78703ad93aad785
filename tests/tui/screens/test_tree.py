import re

from ai.worker import Engine
from games.catalog import create
from games.timeline import Timeline
from tests.support.arcade import arcade
from tui.cli import main
from tui.screens.tree import TreeScreen


async def open_tree(player, game, **options):
    chosen = []
    await player.app.push_screen(TreeScreen(Timeline.of(create(game, **options))), chosen.append)
    return chosen


async def test_greedy_loses_nim_2_3_and_the_player_plays_on():
    async with arcade() as player:
        chosen = await open_tree(player, "nim", heaps="2,3")
        await player.sees("X b-1 (2,2) X wins (P)")
        await player.sees("86 nodes and 9 distinct positions")
        await player.press("]")
        await player.sees("Greedy loses as X against best play. Its move b-3 throws away a win.")
        await player.click_text("perfect")
        await player.sees("With best play on both sides, X wins.")
        await player.click_text("none")
        await player.click_text("X b-1")
        await player.sees("X is winning, with O to move")
        await player.press("right")
        await player.sees("= b-2")
        await player.press("right")
        await player.sees("Folded with a-1 as equivalent: b-1.")
        for size in ((1, 1), (40, 10), (120, 40)):
            await player.pilot.resize_terminal(*size)
        await player.press("left", "enter")
        await player.until(lambda: chosen)
        assert chosen[0].moves == ("b-1",)


async def test_many_moves_come_in_pages():
    async with arcade(ascii=True, theme="light") as player:
        await open_tree(player, "nim", heaps="90")
        await player.sees("X a-1 ")
        assert "X a-90 " in player.lines[3]
        await player.press("end")
        await player.click_text("50 more moves")
        await player.sees("X a-40 ")
        await player.press("end")
        await player.sees("10 more moves")


def test_the_command_prints_text_and_dot(capsys):
    words = ["tree", "nim", "--heaps", "2,3", "--line", "greedy"]
    assert main(words) == 0
    text = capsys.readouterr().out
    assert "X b-3 (2,0) O wins (N) <<" in text and "Greedy loses" in text
    assert main([*words, "--format", "dot"]) == 0
    dot = capsys.readouterr().out
    nodes, edges = re.findall(r"^  n\d+ \[", dot, re.M), re.findall(r"^  n\d+ -> n\d+ \[", dot, re.M)
    assert dot.startswith("digraph") and len(nodes) == len(edges) + 1 and dot.count("penwidth") == 2


def test_a_tree_too_large_is_refused_with_its_size(capsys):
    assert main(["tree", "hex", "--depth", "5"]) == 2
    assert re.search(r"at least [\d,]+ nodes.*--depth 1", capsys.readouterr().err)


async def test_a_line_that_the_engine_leaves_unfinished_is_not_called_ended():
    async with arcade(engine=Engine()) as player:
        await player.app.engine.close()
        await open_tree(player, "nim", heaps="2,3")
        await player.press("]")
        await player.sees("Following the line")
        assert "no reply" not in player.text


async def test_likely_moves_come_first_where_nothing_is_proved():
    async with arcade() as player:
        await open_tree(player, "hex")
        await player.sees("guess 1")
        assert not any(f" {corner} " in player.lines[3] for corner in ("a1", "b1", "c1", "k11"))
