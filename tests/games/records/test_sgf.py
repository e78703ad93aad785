"""Nothing in an SGF file is dropped or changed in silence."""

import json
from pathlib import Path

import pytest

from games.catalog import create
from games.game import Side
from games.records import RecordError, read_record, write_record
from games.records.formats import games_in
from games.records.record import NoGameNamedError
from games.variations import MAX_TEXT

FILES = Path(__file__).parents[2] / "data" / "records"
HEX = "(;FF[4]GM[11]SZ[5]"


def read(name, **options):
    return read_record((FILES / name).read_bytes(), **options)


def outcomes(data):
    """The first player's name in each game, or why it was refused."""
    found = []
    for reading in games_in(data):
        try:
            found.append(reading().players[0].name)
        except RecordError as error:
            found.append(str(error))
    return found


def test_one_damaged_game_leaves_the_other_nine():
    first, second, *rest = outcomes((FILES / "collection-one-bad.sgf").read_bytes())
    assert [first, *rest] == [f"p{number}" for number in (1, *range(3, 11))]
    assert "line 2" in second and "write ] as \\]" in second
    assert read("collection-one-bad.sgf", number=5).players[0].name == "p5"


@pytest.mark.parametrize("place", range(3))
@pytest.mark.parametrize("between", ["", "\n", "\n\nNext round\n"])
@pytest.mark.parametrize(
    "damaged",
    [
        HEX + ";B[a1];W[b1]",
        HEX + ";B[a1];W[b1)",
        HEX + ";B[a1](;W[b1])(;W[c1])",
        HEX + ";B[a1]);W[b1])",
        HEX + ";B[a1]!(;W[b1])(;W[c1]))",
        HEX + ";B[a1]C[a\\])",
        HEX + ";B[a1])\nW[b2] B[c3]\n",
        HEX + "(;" * 600,
        "(FF[4]GM[11]SZ[5];B[a1])",
        ";FF[4]GM[11]SZ[5];B[a1])",
    ],
    ids=lambda text: text[:40],
)
def test_any_damage_costs_one_game_only(damaged, between, place):
    games = [HEX + "PB[Ann];B[a1](;W[b1])(;W[c1]))", "(;PB[Ben]GM[11];B[a1])"]
    games.insert(place, damaged)
    found = outcomes(between.join(games))
    assert found.pop(place).endswith(".")
    assert found == ["Ann", "Ben"]


@pytest.mark.parametrize("comment", ["fun (; really", "see (;FF[4\\]GM[11\\];B[a1\\])"])
def test_a_comment_starts_no_game(comment):
    assert outcomes(f"(;FF[4]C[{comment}]GM[11]PB[Ann];B[a1])") == ["Ann"]


def test_players_may_be_named_below_the_root():
    assert "PB[Ada]PW[Ben]" in write_record(read("names.sgf"), "sgf")


def test_the_note_and_the_result_may_stand_in_the_last_node():
    record = read_record(HEX + ";B[a1];W[b1]GC[Late.]RE[W+R])")
    assert (record.comment, record.resigned, record.omissions) == ("Late.", Side.FIRST, ())


def test_a_variations_own_players_are_told_to_be_left_out():
    record = read_record(HEX + "(;PB[Ada];B[a1])(;PB[Cy];B[b1]))")
    assert record.players[0].name == "Ada"
    assert "PB was left out" in record.omissions[0]


@pytest.mark.parametrize("format", ["sgf", "json"])
def test_a_note_is_kept_whole(format):
    note = (FILES / "long-gc.sgf").read_text().partition("GC[")[2].partition("]")[0].strip()
    assert len(note) > 2000 and "\n\n" in note
    assert read_record(write_record(read("long-gc.sgf"), format)).comment == note


@pytest.mark.parametrize("format", ["sgf", "json"])
def test_the_longest_note_can_be_read_back(format):
    record = read_record(f"{HEX}C[{'棋' * MAX_TEXT}];B[a1](;W[b1])(;W[c1]))")
    assert read_record(write_record(record, format).encode()) == record


def test_a_note_counts_towards_the_limit_on_notes():
    with pytest.raises(RecordError, match="700,000 characters"):
        read_record(f"{HEX}GC[{'a' * MAX_TEXT}];B[a1]C[b])")


def test_a_note_in_json_must_fit_beside_the_comments():
    fields = json.loads(write_record(read_record(HEX + ";B[a1]C[b])"), "json"))
    with pytest.raises(RecordError, match="700,000 characters"):
        read_record(json.dumps(fields | {"comment": "a" * MAX_TEXT}))


def test_a_flattened_copy_of_the_first_comment_gives_way_to_it():
    fields = json.loads(write_record(read_record(HEX + "C[One.\nTwo.];B[a1]C[Three.])"), "json"))
    assert read_record(json.dumps(fields | {"comment": "One. Two."})).comment == "One.\nTwo."


def test_json_keeps_the_spaces_of_french():
    record = read_record(HEX + "GC[Qui gagne\xa0?];B[a1]C[Bien\xa0!])")
    again = read_record(write_record(record, "json"))
    assert (again.comment, again.tree.nodes[1].comment) == ("Qui gagne\xa0?", "Bien\xa0!")


@pytest.mark.parametrize("end", ["\n", "\r", "\r\n", "\n\r"])
def test_line_breaks_of_every_system(end):
    record = read_record(f"{HEX}GC[a{end}{end}b\vc];B[a1]C[to\\{end}gether])")
    assert (record.comment, record.tree.nodes[1].comment) == ("a\n\nb c", "together")


def test_a_file_with_mixed_line_breaks():
    record = read("breaks.sgf")
    assert (record.comment, record.tree.nodes[1].comment) == ("Club night.\nBoard two.", "together")


def test_arrows_are_transposed_like_the_moves():
    assert ";B[d3]AR[d3:b1]SL[b1]TR[d3]" in write_record(read("arrow.sgf"), "sgf")


@pytest.mark.parametrize(
    ("text", "written"),
    [
        (HEX + ";B[b1];W[swap-sides];W[c4]LN[a2:b3]DD[a2:b4]VW[])", "LN[b1:c2]DD[b1:d2]VW[]"),
        (HEX + ";B[b1];W[swap-sides]WL[9];W[c4]WL[8]GW[1]V[-2])", "WL[9];B[d3]BL[8]GB[1]V[2]"),
        (HEX + ";B[b1]BL[9]AR[aa:cb]V[2])", "BL[9]AR[a1:c2]V[2]"),
        ("(;GM[hex]SZ[5]PW[Ann]WR[3d];W[a1]WL[9])", "PB[Ann]BR[3d]\n;B[a1]BL[9]"),
    ],
)
def test_kept_properties_keep_their_meaning(text, written):
    assert written in write_record(read_record(text), "sgf")


def test_an_arrow_off_the_board_is_told_to_be_left_out():
    record = read_record(HEX + ";B[a1]AR[a1:z9][a1:b2])")
    assert record.tree.nodes[1].properties == (("AR", ("a1:b2",)),)
    assert "not on the board" in record.omissions[0]


def test_a_file_with_no_gm_is_of_the_game_that_the_user_names():
    game = read("no-gm.sgf", bare=create("hex")).timeline.game
    assert game == create("hex", board="...../.x.o./..x../...../.....", to_move="second")
    assert read_record("(;FF[4];W[a1])", bare=create("y", size=4)).timeline.game == create("y", size=4)
    with pytest.raises(NoGameNamedError, match="name that game"):
        read("no-gm.sgf")
    with pytest.raises(RecordError, match="komi"):
        read_record("(;SZ[19]KM[6.5];B[pd])", bare=create("hex"))
