"""The analysis board, importing, and outside engines, through the real screens."""

import shutil
from pathlib import Path

from textual import events

from ai.outside.names import Outside
from games.catalog import create
from games.records import Record, read_record, write_record
from games.timeline import Timeline
from games.variations import Tree
from tests.support.arcade import arcade
from tests.support.scripted_engine import command, still_running
from tests.support.tables import table
from tui.cli import main
from tui.storage.library import imported_row

FILES = Path(__file__).parents[2] / "data" / "records"


def stored(player):
    library = player.app.home.library
    return {entry.status: library.load(entry.id)[0] for entry in library.entries()}


async def test_a_side_line_with_notes_is_saved_as_it_is_made_and_leaves_the_game_alone():
    async with arcade(table("hex", size=5, moves="a1")) as player:
        await player.click("b1")
        await player.press("f", "h", "left")
        await player.click("c3")
        await player.press("semicolon", *"Good [b]中", "escape")
        await player.hover("d4")
        await player.press("asterisk", "asterisk")
        await player.hover("e5")
        await player.press("colon", "Z", "enter")
        await player.sees("Good [b]中")
        assert player.board.canvas.as_text().plain.count("△") == 1
        games = stored(player)
        assert games["unfinished"].timeline.moves == games["analysis"].timeline.moves == ("a1", "b1")
        assert games["analysis"].tree.nodes[3][3:5] == ("Good [b]中", (("d4", "△"), ("e5", "Z")))
        await player.click_text("Promote")
        assert stored(player)["analysis"].timeline.moves == ("a1", "c3")
        await player.press("delete")
        assert not stored(player)["analysis"].tree.branches
        await player.press("u")
        await player.click_text(" b1")
        assert player.app.screen.study.timeline.moves == ("a1", "b1")
    async with arcade() as player:
        await player.press("g", "enter", "h", "home", "semicolon", "x", "escape")
        assert len(player.app.home.library.entries()) == 2
        assert stored(player)["analysis"].tree.nodes[0].comment == "x"


async def test_the_engines_line_and_a_review_go_into_the_tree_and_the_engine_stops_on_leaving():
    async with arcade(table("nim", heaps="1,2,4", moves="a-1 b-1"), hints="off") as player:
        await player.press("f")
        await player.sees("1 win")
        await player.until(lambda: not player.app.screen.view.thoughts.thinking)
        await player.press("1")
        assert stored(player)["analysis"].timeline.winner == "first"
        await player.press("m")
        await player.sees("It marks 2 mistakes")
        await player.press("home", "j")
        await player.sees("a-1 threw away a win")
        await player.press("escape", "escape", "g", "m", "h")
        await player.sees("b-1 ?")
        assert "~" not in player.text
        await player.press("escape", "escape", "down", "down", "f")
        await player.sees("Analysis of")
        await player.press("escape")
        await player.until(lambda: not player.app.engine._open)


async def test_a_folder_is_imported_once_with_a_list_of_refusals_and_can_be_searched(tmp_path):
    folder = tmp_path / "games"
    folder.mkdir()
    for name in ("two-games.sgf", "variations.sgf", "y-win.sgf", "trmph.txt", "bare-moves.txt"):
        shutil.copy(FILES / name, folder)
    (folder / "bad.sgf").write_text("(;GM[11]SZ[3]PB[Zoë];B[a1])(;GM[11]SZ[3];B[z9])")
    async with arcade() as player:
        await player.press("g", "i")
        await player.send(events.Paste(str(folder)))
        await player.press("enter")
        await player.sees("bad.sgf, game 2: Move 1")
        await player.sees("6 games were imported. 2 were refused.")
        await player.press("enter")
        await player.sees("One game was imported. 6 were already here. One was refused.")
        await player.press("escape", "slash", *"ZOË")
        await player.sees("Library: one game")
        assert player.app.home.library.to_continue() is None


def test_the_command_line_picks_a_game_takes_bare_moves_and_says_what_is_left_out(capsys):
    assert main(["convert", str(FILES / "two-games.sgf"), "-", "--game", "2"]) == 0
    assert read_record(capsys.readouterr().out) == read_record((FILES / "two-games.sgf").read_bytes(), 2)
    assert main(["convert", str(FILES / "variations.sgf"), "-", "--to", "moves"]) == 0
    assert "leaves out: variations" in capsys.readouterr().err
    bare = ["--file", str(FILES / "bare-moves.txt"), "--time", "0"]
    assert main(["analyze", *bare]) == 2 and "hex --size 11" in capsys.readouterr().err
    assert main(["analyze", "hex", "--size", "11", *bare]) == 0


async def test_a_failed_engine_costs_no_game_and_a_record_alone_never_starts_one(tmp_path):
    log = tmp_path / "log"
    script = command(log, "b1", "die", "c1")
    async with arcade(table("hex", second=Outside("mine", script), size=4)) as player:
        await player.click("a1")
        await player.my_turn()
        await player.click("a2")
        await player.sees("gtp:mine stopped running")
    heard = log.read_text()
    async with arcade(engines={"mine": script}) as player:
        await player.press("o")
        await player.sees("gtp:mine has not been started")
        assert player.state.timeline.moves == ("a1", "b1", "a2") and log.read_text() == heard
        await player.click_text("Start the engine")
        await player.until(lambda: player.state.timeline.moves[-1] == "c1")
        await player.press("f", "home", "G")
        await player.sees("mine's guess")
        await player.press("escape", "escape")
        await player.until(lambda: not still_running(log))


async def test_an_engine_named_in_the_settings_is_offered_in_setup_and_best_can_stand_in(tmp_path):
    async with arcade(last_game="hex") as player:
        await player.press("comma", "G")
        await player.send(events.Paste(command(tmp_path / "log", "z9")))
        await player.press("down", *"odd", "enter", "escape", "escape", "s")
        await player.click_text("gtp:odd")
        await player.press("enter")
        await player.sees("Your move")
        await player.click("a1")
        await player.sees("which is illegal")
        await player.click_text("Let best play on")
        await player.until(lambda: player.state.timeline.ply == 2)


async def test_a_long_comment_is_edited_in_parts_and_kept_whole():
    comment = "".join(f"line {number:04}\n" for number in range(2000)).strip()
    timeline = Timeline.of(create("nim"))
    record = Record(timeline, notes=Tree.of(timeline).changed(0, comment=comment))
    async with arcade() as me:
        me.app.show_analysis_board(record)
        await me.sees("line 0000")
        study = me.app.screen.study
        await me.press("semicolon", "!")
        assert len(me.app.focused.text) < len(comment) / 4
        await me.press(*["up"] * 200, "home", "X", "escape")
        assert study.node.comment == comment.replace("line 1799", "Xline 1799") + "!"


async def test_an_imported_game_has_one_analysis_and_its_review_is_exported_as_comments():
    game = read_record("(;GM[11]SZ[3]PB[Ada]PW[Bo];B[a1]C[Hm.];W[b2])")
    async with arcade() as player:
        library = player.app.home.library
        library.keep_imported([imported_row(game)])
        await player.press("g", "f")
        await player.sees("Ada (Blue) to move")
        await player.click("c3")
        await player.press("escape", "end", "f")
        await player.until(lambda: player.app.screen.record().timeline.moves == ("a1", "b2", "c3"))
        await player.press("m")
        await player.sees("The review is kept.")
        assert len(library.entries()) == 2
        analysis = stored(player)["analysis"]
    text = write_record(analysis, "sgf")
    reviewed = analysis.tree.nodes[1]
    assert reviewed.mistake and f"C[Hm.\n\nReview: {reviewed.mistake}]" in text
    assert read_record(text).tree.nodes[1] == reviewed
    edited_elsewhere = text.replace(f"Review: {reviewed.mistake}]", f"Review: {reviewed.mistake}\n\nTrue.]")
    assert read_record(edited_elsewhere).tree.nodes[1].comment == "Hm.\n\nTrue."


async def test_notes_added_from_a_review_are_there_on_the_next_visit():
    async with arcade() as player:
        library = player.app.home.library
        library.keep_imported([imported_row(read_record("(;GM[11]SZ[3];B[a1];W[b2])"))])
        await player.press("g", "m")
        await player.sees("The review found")
        await player.press("f", "semicolon", *"Mine", "escape", "escape", "f")
        await player.sees("Mine")
        assert len(library.entries()) == 2
