"""Each format, read from small files of known meaning."""

import json
from pathlib import Path

import pytest

from games.catalog import create
from games.game import Result, Side
from games.records import (
    MAX_BYTES,
    MAX_DEPTH,
    Participant,
    Record,
    RecordError,
    formats_for,
    read_record,
    write_record,
)
from games.timeline import Timeline

HEX = "(;FF[4]GM[11]SZ[5]"
GOLEM = "(;FF[4]PB[one]PW[two]SZ[5]SO[http://www.littlegolem.com]"
LINK = "https://hexworld.org/board/#"


def own(**fields):
    return json.dumps({"format": "combi-tui", "version": 1, "game": "nim", "moves": [], **fields})


def test_a_record_of_version_1_still_opens():
    record = read_record((Path(__file__).parents[2] / "data/records/version-1.json").read_bytes())
    timeline = Timeline.of(create("hex", board="x.../..../..o.", to_move="second"), ["b2", "c2", "a3"])
    players = (Participant("human", "Zoë"), Participant("hard"))
    assert record == Record(timeline.at(2), players, Side.SECOND, "A set-up position.")
    assert record.result is Result.FIRST


@pytest.mark.parametrize(
    ("text", "moves", "resigned"),
    [
        (HEX + ";B[a2];W[swap-pieces];B[c4])", "a2 swap c4", None),
        (HEX + ";B[a2];W[swap-sides];W[c4];B[b1])", "a2 swap d3 a2", None),
        (HEX + ";B[a2];W[swap-pieces];W[c4];B[resign])", "a2 swap d3", Side.SECOND),
        (HEX + ";B[a2]BL[0];BL[0]W[SWAP]WL[3];W[c4])", "a2 swap d3", None),
        (HEX + ";B[a2];W[swap-sides];W[resign])", "a2 swap", Side.FIRST),
        (HEX + ";B[a2];B[forfeit])", "a2", Side.FIRST),
        (HEX + ";B[a1](;W[b1](;B[c1])(;B[d1]))(;W[z9]))", "a1 b1 c1", None),
        (HEX + "C[a \\] (;W[b2\\]) \\\\];\nB\n[a1]\n;White[b1])", "a1 b1", None),
        (HEX + f"C[{LINK}5,e5]RE[Void];B[a1])", "a1", None),
        ("(;GM[11]SZ[2];B[a1];W[b1];B[a2];B[resign])", "a1 b1 a2", None),
        (GOLEM + ";W[eb];B[swap];W[ac];B[resign])", "e2 swap a3", Side.SECOND),
        (GOLEM + "RU[LG];W[E1];B[swap];W[F1];B[I5])", "e1 swap f2 i9", None),
        ("(;GM[Havannah]SZ[5];W[i9];B[a1])", "i9 a1", None),
        (LINK + "11c1,b4:sh4g8", "b4 swap h4 g8", None),
        (LINK + "11r10mn,b4:Sh4:rb", "b4 swap d8", Side.SECOND),
        ("#5x3,e1a3:rb", "e1 a3", Side.FIRST),
        (f"Look at ({LINK}5%2Cb4%3As).", "b4 swap", None),
        (LINK + "13", "", None),
        ("nim --heaps 3,4,5\n1. a-2 b-1\n2) c-3 3:a-1 resign", "a-2 b-1 c-3 a-1", Side.FIRST),
        ("coins\n1. 3 2. 1\n2", "3 1 2", None),
        ("Hex\n\nhex --size 5\n1 a1, b2\n2 c3 # good\nfirst resigns", "a1 b2 c3", Side.FIRST),
        (f"# see {LINK}5,e5\ncombi-tui play Tac-Tix –size 3\nA1–A3", "a1-a3", None),
        ("nex\n1. f6,c3", "f6,c3", None),
        (f"```json\n{own(moves=['a-2'], version=1.0)}\n```", "a-2", None),
    ],
)
def test_moves_and_resignation(text, moves, resigned):
    record = read_record(text)
    assert (list(record.timeline.played), record.resigned) == (moves.split(), resigned)


def test_a_set_up_position_on_an_oblong():
    record = read_record("(;GM[11]SZ[4:2];AB[a1:c1]AW[d2];AE[b1]PL[W])")
    assert record.timeline.game == create("hex", board="x.x./...o", to_move="second")


def test_little_golem_names_its_first_mover_in_pb():
    assert [who.name for who in read_record(GOLEM + ";W[aa])").players] == ["one", "two"]


def test_a_links_cursor_leaves_later_moves_to_redo():
    record = read_record(LINK + "5,a1b2,c3:rw")
    assert (record.timeline.ply, len(record.timeline.moves), record.resigned) == (2, 3, None)


def test_what_other_programs_are_given():
    record = read_record("hex --size 5 --swap\na2 swap c4 resign")
    assert write_record(record, "hexworld") == LINK + "5c1,a2:sc4:rw\n"
    assert write_record(record, "sgf").endswith(";B[a2];W[swap-pieces];B[c4];W[resign])\n")


@pytest.mark.parametrize("format", ["json", "moves", "sgf", "hexworld"])
def test_resigning_just_after_ones_own_swap(format):
    record = read_record("hex --swap\na2 swap second resigns")
    assert read_record(write_record(record, format)) == record


@pytest.mark.parametrize("format", ["sgf", "hexworld", "pdf"])
def test_a_format_that_cannot_hold_the_game_names_those_that_can(format):
    record = read_record("nim")
    assert formats_for(record) == ["json", "moves"]
    with pytest.raises(RecordError, match="json, moves"):
        write_record(record, format)


def test_names_are_plain_and_short_and_comments_are_plain():
    record = read_record(HEX + f"PB[\x1b[31m\nAl]PW[{'x' * 999}]C[\x07{'y' * 9999}])")
    assert record.players[0].name == "?[31m Al"
    assert len(record.players[1].name) < 100
    assert record.comment == "?" + "y" * 9999


REFUSALS = [
    (" \n", "empty"),
    ("Dear Ann,", "not a game record"),
    (HEX + ";B[a1];W[b2];B[c", "cut short after move 2"),
    (HEX + ";B[a1]\n;W[b2]!)", "line 2, after move 2"),
    (HEX + ";B[a1]);W[b2])", "closes the game"),
    (HEX + ")" + HEX + ")", "holds 2 games"),
    (HEX + ";B[a1];W[a1])", "Move 2 .*already a stone"),
    (HEX + ";B[a1];W[b1];B[swap])", "Move 3 .*Only move 2"),
    (HEX + ";B[a2];W[swap-sides];W[a2])", "Move 3 .*stone on a2"),
    (HEX + ";B[resign];W[a1])", "Move 2 .*resignation"),
    (HEX + "AB[f9])", "set-up position.*f9"),
    ("(;GM[11]SZ[5:3];B[a1];W[swap-pieces])", "Move 2 .*square"),
    ("(;GM[11]SZ[25])", "2 to 19"),
    ("(;GM[1]SZ[19];B[pd])", "of Go"),
    ("(;SZ[19];B[pd])", "means Go"),
    (GOLEM + "EV[twixt.ch.1];W[aa])", "another game"),
    (LINK + "5,a1b", "Move 2 .*cut short"),
    (LINK + "big", "size"),
    ("nim\na-1 a-9", "Move 2"),
    ("nim\nresign a-1", "Move 1 .*resignation"),
    ("nim --size 3", "--heaps"),
    (own(version=2), "newer"),
    (own(moves=["a-1", "b-1", "c-1"])[:-4], "cut short after move 2"),
    (own(moves=["a-1", 2]), "Move 2"),
    (own(options={"self": 1}), "option"),
    (own(ply=1), "ply"),
    ('{"a": 1}', "not a game record"),
    ('{"a":' * (MAX_DEPTH + 1), "nested"),
    ("(;" * (MAX_DEPTH + 1), "nested"),
    ("nim" + " " * MAX_BYTES, "5 MB"),
]


@pytest.mark.parametrize(("text", "cause"), REFUSALS, ids=[cause for _, cause in REFUSALS])
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(RecordError, match=cause):
        read_record(text)


SAVED_AS = {
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-le, no mark": lambda text: text.encode("utf-16-le"),
    "utf-16-be, no mark": lambda text: text.encode("utf-16-be"),
    "latin-1": lambda text: text.encode("latin-1"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "blank lines": lambda text: "\n\n" + text.replace("\n", " \n\n"),
    "title": lambda text: "Hex with René (round 2)\n" + text,
}
CLEAN = Record(
    Timeline.of(create("hex", size=5, swap=True), ["a2", "swap", "c4"]),
    (Participant(name="René"), Participant()),
)


@pytest.mark.parametrize("format", formats_for(CLEAN))
@pytest.mark.parametrize("way", SAVED_AS)
def test_however_it_was_saved_it_is_the_same_game(format, way):
    text = write_record(CLEAN, format).replace("\\u00e9", "é")
    assert read_record(SAVED_AS[way](text)) == read_record(text)


@pytest.mark.parametrize("format", ["moves", "sgf"])
@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_letter_case_does_not_matter(format, case):
    assert read_record(case(write_record(CLEAN, format))).timeline == CLEAN.timeline


def test_an_sgf_may_name_its_character_set():
    assert read_record((HEX + "CA[KOI8-R]PB[Иван])").encode("koi8-r")).players[0].name == "Иван"
