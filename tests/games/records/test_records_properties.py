"""Every game survives every format that holds it, and no input gets past a reader's own error."""

import json
from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.catalog import GAMES, create
from games.game import Side
from games.options import Switch
from games.records import MAX_BYTES, Participant, Record, RecordError, formats_for, read_record, write_record
from games.timeline import Timeline

SET_UP = [
    create("tactix", board="oo.o/oooo", max_take=2),
    create("clobber", board="xoxo/ox.x", to_move="second"),
    create("hex", size="5x2"),
    create("hex", size=3, to_move="second"),
    create("hex", board="x../.o./..x", to_move="second"),
    create("havannah", board="x../..../..o../..../..."),
    create("nex", board="n../.o./..x"),
]
PLAIN_TEXT = st.text('aé名 []\\();"{#', max_size=12).map(str.strip)
PARTICIPANTS = st.builds(Participant, st.sampled_from(["human", "easy"]), PLAIN_TEXT)


@cache
def games_of(key):
    kind = GAMES[key]
    switches = [name for name, option in kind.options.items() if isinstance(option, Switch)]
    games = [kind(**next(iter(kind.presets.values())))]
    games += [kind(**{name: not kind.options[name].default}) for name in switches]
    return games + [game for game in SET_UP if game.key == key]


@st.composite
def records(draw, key):
    timeline = Timeline.of(draw(st.sampled_from(games_of(key))))
    rng, length = Random(draw(st.integers(0, 999))), draw(st.integers(0, 50))
    while timeline.ply < length and timeline.winner is None:
        swaps = timeline.ply == 1 and timeline.game.settings.get("swap") and rng.random() < 0.7
        timeline = timeline.play("swap" if swaps else timeline.game.random_move(timeline.position, rng))
    timeline = timeline.at(timeline.ply - draw(st.integers(0, 2)))
    resigned = None if timeline.winner else draw(st.sampled_from([None, *Side]))
    return Record(timeline, draw(st.tuples(PARTICIPANTS, PARTICIPANTS)), resigned, draw(PLAIN_TEXT))


@pytest.mark.parametrize("key", GAMES)
@settings(max_examples=20)
@given(data=st.data())
def test_every_game_survives_export_and_import(key, data):
    record = data.draw(records(key))
    for format in formats_for(record):
        back = read_record(write_record(record, format).encode())
        assert (back.timeline.played, back.resigned) == (record.timeline.played, record.resigned)
        if format == "json":
            assert back == record
        elif format == "hexworld":
            assert back.timeline.position.stones == record.timeline.position.stones
            assert record.resigned is not None or back.timeline.moves == record.timeline.moves
        else:
            assert back.timeline == record.timeline.cut()
        if format == "sgf":
            assert back.comment == record.comment
            assert all(
                old.name in ("", new.name) for old, new in zip(record.players, back.players, strict=True)
            )


def read_or_refuse(data):
    try:
        record = read_record(data)
    except RecordError as error:
        assert str(error).isprintable()
        assert len(str(error)) < 600
    else:
        assert read_record(write_record(record, "json")) == record


SAMPLES = {
    "json": write_record(read_record("hex --size 5 --swap\na2 swap c3 resign"), "json"),
    "moves": "Title\nsigma --heaps 4,4,4 --no-whole-last-heap\n1. b/2,c-1 c+d,c-4\nresign",
    "hexgui": "(;GM[11]SZ[5:5]PB[A\\]];B[a2];W[swap-sides](;W[c3];B[resign])(;W[d4]))",
    "set-up": "(;GM[11]SZ[4:3];AB[a1:b2]AW[c1]AE[a1]PL[W];W[d3])",
    "golem-hex": "(;SZ[5]SO[littlegolem];W[ab];B[swap];W[cc];B[resign])",
    "golem-havannah": "(;SZ[4]RU[LG];W[E1];B[swap];W[G4])",
    "havannah": "(;GM[Havannah]SZ[4];AW[a1];B[d4];W[g7])",
    "hexworld": "https://hexworld.org/board/#5x5c1,b4:Sc2,d3:rb",
}
PIECES = [
    *"()[]{};:,\\\"'#%-. \n\0\x1b09az²İ\ud800",
    "swap",
    "resign",
    "AB[",
    ";W[",
    "--board ",
    "null",
    "1e999",
]
EDITS = st.tuples(
    st.integers(0, 400), st.integers(0, 4), st.sampled_from(["", *PIECES]) | st.text(max_size=3)
)
JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["size", "board", "name", "player", "self", "key"]), inner)
    ),
    max_leaves=4,
)


@pytest.mark.parametrize("opening", ["", '{"', "(;GM[11]", "hexworld.org/board/#", "nim\n", "hex --"])
@given(tail=st.binary() | st.text().map(str.encode))
def test_arbitrary_input(opening, tail):
    read_or_refuse(opening.encode() + tail)


@pytest.mark.parametrize("name", SAMPLES)
@settings(max_examples=80)
@given(edits=st.lists(EDITS, min_size=1, max_size=3))
def test_mutated_input(name, edits):
    text = SAMPLES[name]
    for place, dropped, added in edits:
        place %= len(text) + 1
        text = text[:place] + added + text[place + dropped :]
    read_or_refuse(text)


@pytest.mark.parametrize("name", SAMPLES)
def test_truncated_input(name):
    read_record(SAMPLES[name])
    for length in range(len(SAMPLES[name])):
        read_or_refuse(SAMPLES[name][:length])


@settings(max_examples=200)
@given(field=st.sampled_from(list(json.loads(SAMPLES["json"]))), value=JSON_VALUES)
def test_any_value_in_any_json_field(field, value):
    read_or_refuse(json.dumps(json.loads(SAMPLES["json"]) | {field: value}))


@pytest.mark.parametrize(
    ("opening", "filler"),
    [
        ("", "\n"),
        ("", "( "),
        ("", "hexworld.org"),
        ('{"', '\\"'),
        ("(;C[", "\\]"),
        ("(;GM[11]", ";B[a1]"),
        ("(;GM[11]AB", "[a1:k11]"),
        ("#5,", "a1"),
        ("nim --heaps", " "),
        ("coins\n", "1"),
    ],
)
def test_a_large_file_that_only_repeats_itself_is_refused(opening, filler):
    """A reader whose time grew with the square of the size would not finish."""
    with pytest.raises(RecordError):
        read_record(opening + filler * (MAX_BYTES // 10 // len(filler)))
