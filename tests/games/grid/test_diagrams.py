"""A board is read alike as an option, as a term and in a sum, also in other programs' notation."""

import pytest

from games.catalog import GAMES, create
from games.errors import GameError
from games.notation.syntax import parse_term

READERS = {
    "option": lambda key, board: create(key, board=board),
    "term": lambda key, board: parse_term(f"{key}({board})", GAMES).game,
    "sum": lambda key, board: create("sum", of=f"{key}({board}) + 1").components[0].game,
}


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize(
    ("key", "given", "meant"),
    [
        ("domineering", "#..|...|..#", ".oo/ooo/oo."),
        ("domineering", "#oo/ooo", ".oo/ooo"),
        ("domineering", ".oo|ooo", ".oo/ooo"),
        ("clobber", "xo#|.ox", "xo./.ox"),
        ("clobber", "...", "..."),
    ],
)
def test_a_hash_is_a_square_that_is_out_of_play(reader, key, given, meant):
    assert READERS[reader](key, given).settings["board"] == meant


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize(
    ("key", "given", "advice"),
    [
        ("domineering", "...|...|...", "like ooo/ooo/ooo"),
        ("domineering", "##/##", "no free square"),
        ("domineering", "#.o/ooo", "mixes two notations"),
        ("tactix", "...|...", "Write o for each counter"),
        ("tactix", "##./###", "signs o ."),
    ],
)
def test_a_board_that_could_be_misread_is_refused_with_what_to_write(reader, key, given, advice):
    with pytest.raises(GameError, match=advice):
        READERS[reader](key, given)
