"""Variations, notes and other programs' files."""

from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from sgfmill import sgf_grammar

from games.catalog import GAMES, create
from games.game import Side
from games.records import Record, RecordError, read_record, write_record
from games.records.formats import left_out
from games.records.record import Defeat
from games.timeline import Timeline
from games.variations import MAX_NODES, SHAPES, Tree

FILES = Path(__file__).parents[2] / "data" / "records"
HEX = "(;FF[4]GM[11]SZ[5]"


def read(name, number=None):
    return read_record((FILES / name).read_bytes(), number)


def grown(game, seed, size=25):
    rng, tree = Random(seed), Tree.of(Timeline.of(game))
    for _ in range(size):
        timeline = tree.timeline(at := rng.randrange(len(tree.nodes)))
        if timeline.winner is None:
            tree, at = tree.with_line(at, [game.random_move(timeline.position, rng)])
            tree = tree.changed(at, comment=rng.choice(["", "a ] b \\ c:\n\nd", "中心 مركز"]))
    return tree


def lines(tree):
    nodes = tree.nodes
    return [
        (tree.timeline(it).moves, nodes[it].comment, sorted(nodes[it].marks), nodes[it].score)
        for it in tree.preorder()
    ]


def recorded(tree):
    return Record(tree.timeline(tree.end_of_line()), notes=tree)


@pytest.mark.parametrize("key", GAMES)
def test_a_tree_of_any_game_survives_json(key):
    tree = grown(GAMES[key].first_preset(), 1)
    assert lines(read_record(write_record(recorded(tree), "json")).tree) == lines(tree)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("key", ["hex", "y", "havannah"])
def test_a_tree_survives_sgf_and_another_reader_finds_it_there(key, seed):
    tree = grown(create(key, size=5, swap=True), seed)
    tree = tree.changed(2, marks=(("a1", SHAPES[seed]), ("b2", "A:]")), score=0.25)
    text = write_record(recorded(tree), "sgf")
    assert lines(read_record(text).tree) == lines(tree)

    def comments(branch):
        yield from (sgf_grammar.text_value(it.get("C", [b""])[0]).decode() for it in branch.sequence)
        for child in branch.children:
            yield from comments(child)

    assert list(comments(sgf_grammar.parse_sgf_game(text.encode()))) == [it[1] for it in lines(tree)]


@pytest.mark.parametrize("seed", range(5))
def test_promoting_keeps_every_line_and_deleting_takes_only_what_follows(seed):
    tree = grown(create("hex", size=4), seed)
    at = Random(seed).randrange(1, len(tree.nodes))
    moves = tree.timeline(at).moves
    promoted, moved_to = tree.promoted(at)
    assert sorted(lines(promoted)) == sorted(lines(tree)) and promoted.timeline(moved_to).moves == moves
    assert recorded(promoted).timeline.moves[: len(moves)] == moves
    assert lines(tree.without(at)) == [it for it in lines(tree) if it[0][: len(moves)] != moves]


@pytest.mark.parametrize(
    ("name", "first", "second", "to_move"),
    [
        ("pass-handicap.sgf", "a2 c3", "d2", Side.FIRST),
        ("same-colour.sgf", "a1 b3 d4", "c2", Side.SECOND),
        ("late-setup.sgf", "c3 d1", "b4", Side.FIRST),
        ("trmph.txt", "c3 d2", "b4", Side.SECOND),
    ],
)
def test_what_our_rules_forbid_still_opens(name, first, second, to_move):
    for record in (read(name), *(read_record(write_record(read(name), it)) for it in ("json", "sgf"))):
        timeline = record.timeline
        stones = [" ".join(sorted(timeline.game.graph.named(it))) for it in timeline.position.stones]
        assert (stones, timeline.to_move) == ([first, second], to_move)


@pytest.mark.parametrize("name", ["morat-hex-win.sgf", "y-win.sgf", "result-resign.sgf"])
def test_the_winner_is_the_one_that_the_file_means(name):
    assert read(name).result == "first"


@pytest.mark.parametrize(
    ("result", "defeat"), [("W+R", Defeat.RESIGNATION), ("W+Time", Defeat.TIME), ("W+", Defeat.UNSTATED)]
)
def test_a_result_and_unused_properties_are_kept(result, defeat):
    record = read_record(f"{HEX}RE[{result}]EV[Open]DT[2020-01-02];B[a1]ZZ[x][y])")
    for again in (read_record(write_record(record, it)) for it in ("json", "sgf")):
        assert (again.resigned, again.defeat) == (Side.FIRST, defeat)
        assert all(it in write_record(again, "sgf") for it in ("EV[Open]", "DT[2020-01-02]", "ZZ[x][y]"))


def test_a_puzzle_opens_unplayed_and_a_collection_by_number():
    puzzle = read("variations-puzzle.sgf")
    assert puzzle.timeline.ply == 0 and puzzle.comment and puzzle.tree.branches
    assert read("two-games.sgf", 1) != read("two-games.sgf", 2)
    with pytest.raises(RecordError, match="no game 3: the file holds 2"):
        read("two-games.sgf", 3)


def test_a_bad_variation_costs_only_itself_and_is_named():
    record = read_record(f"{HEX};B[a1](;W[b1])(;W[c1];B[z9];W[d1])(;W[e1]))")
    assert [it[0] for it in lines(record.tree)][2:] == [("a1", "b1"), ("a1", "c1"), ("a1", "e1")]
    assert "Move 3 ('B[z9]')" in record.omissions[0]


def test_a_tree_past_the_limit_is_refused():
    with pytest.raises(RecordError, match="20,000 nodes at most"):
        read_record(HEX + "(;B[a1];W[b1])" * (MAX_NODES // 2) + ")")


def test_a_format_says_what_it_leaves_out():
    record = read("variations.sgf")
    assert "variations; comments" in left_out(record, "moves")
    assert left_out(record, "sgf") == left_out(replace(record, notes=None, comment=""), "json") == ""


def test_a_name_keeps_the_joiners_that_its_script_spells_with():
    name = "علی\u200cرضا"
    assert read_record(f"(;GM[11]SZ[3]PB[{name}];B[a1])").players[0].name == name
