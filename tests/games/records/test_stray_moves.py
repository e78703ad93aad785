"""No reader drops something that looks like moves."""

import pytest

from games.records import RecordError, read_record

LINK = "https://hexworld.org/board/#11c1,"
FOUR = "b4 h4 g8 f7"


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        (f"{LINK}b4h4\ng8f7\n", FOUR),
        (f"See {LINK}b4h4\r\n> g8\r\n> f7.\r\nI think b4 was weak.", FOUR),
        (f"{LINK}b4h4g8f7\nThanks\n{LINK}b4h4g8f7", FOUR),
        (f"Continued from {LINK}b4h4\nhex --size 11\n{FOUR}\n", FOUR),
        (f"hex --size 11\n{FOUR}\nAlso at {LINK}b4h4g8f7", FOUR),
        (f"Hex\n{LINK}b4h4g8f7", FOUR),
        ("Hex\nFriday final\nhex --size 5\na1 b2\n", "a1 b2"),
        ("R1\nY\nHex\nFinal\nhex\na1 b2\n", "a1 b2"),
        ("coins\n1 2 3.\n2 1.\n", "1 2 3 2 1"),
        ("coins\n1. 1 2\n2. 3\n3.\n", "1 2 3"),
    ],
)
def test_every_move_is_read(text, moves):
    record = read_record(text)
    assert (" ".join(record.timeline.moves), record.omissions) == (moves, ())


def test_a_link_may_be_broken_anywhere():
    tail = "b10:sh4g8k11,f7"
    whole = read_record(LINK + tail).timeline
    for cut in range(len(tail)):
        if not tail[:cut].endswith(":"):
            assert read_record(f"{LINK}{tail[:cut]}\n{tail[cut:]}\n").timeline == whole, cut


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{LINK}b4h4 g8f7", r"Line 1 \('g8f7'\) looks like moves"),
        (f"{LINK}b4h4\n\n3. g8 4. f7", "Line 3 .* not joined to the link"),
        (f"{LINK}b4h4\n{LINK}g8f7", "more than one link"),
        (f"b4 h4\n{LINK}g8f7", "Line 1 .* above the record"),
        ("a1\nb2\nhex --size 5\nc3", "Line 1 .* above the line that names"),
        ("a-1 b-2\nnim\nc-1", "above the line that names"),
        ("hex\na1\nhex --size 5\nb2", "Move 2"),
        ("(;GM[11]SZ[5];B[a1])\nW[b2] B[c3]", "Line 2 .* after the game's closing bracket"),
        ('{"format": "combi-tui", "moves": ["a1"], "moves": []}', "'moves' twice"),
    ],
)
def test_moves_that_cannot_be_placed_are_named(text, cause):
    with pytest.raises(RecordError, match=cause):
        read_record(text)


@pytest.mark.parametrize(
    ("text", "omission"),
    [
        (f"A rematch of {LINK}a1a2\nhex --size 11\n{FOUR}\n", "another game"),
        (f"{LINK}b4,h4:rb", "resignation"),
    ],
)
def test_what_is_left_out_is_told(text, omission):
    assert [omission in sentence for sentence in read_record(text).omissions] == [True]
