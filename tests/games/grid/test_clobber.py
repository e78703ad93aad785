import pytest

from games.catalog import create
from games.errors import BadOptionError, IllegalMoveError, UnreadableMoveError
from games.game import Result
from games.timeline import Timeline


def sequences(game, position, depth):
    moves = list(game.moves(position))
    if depth == 1:
        return len(moves)
    return sum(sequences(game, game.play(position, move), depth - 1) for move in moves)


@pytest.mark.parametrize(("size", "counts"), [("5x6", [49, 2116, 80063]), ("4x4", [24, 448, 6380, 67296])])
def test_move_sequences_by_depth(size, counts):
    game = create("clobber", size=size)
    assert [sequences(game, game.start(), depth + 1) for depth in range(len(counts))] == counts


def test_the_first_player_has_the_top_left_corner():
    game = create("clobber")
    assert game.read_move(game.start(), "A6 - A5") == "a6xa5"


def test_whoever_cannot_move_loses():
    assert Timeline.of(create("clobber", board="xo"), ["a1xb1"]).winner is Result.FIRST
    assert Timeline.of(create("clobber", board="x.o")).winner is Result.SECOND


@pytest.mark.parametrize(
    ("text", "error", "words"),
    [
        ("c1xc2", IllegalMoveError, "There is no stone on c1."),
        ("c2xb2", IllegalMoveError, "The stone on c2 is your opponent's."),
        ("a2xb2", IllegalMoveError, "You cannot capture your own stone."),
        ("b2xa1", IllegalMoveError, "a1 is not next to b2 in a row or column."),
        ("b2xb1", IllegalMoveError, "There is no stone on b1."),
        ("b2xb3", IllegalMoveError, "There is no square b3"),
        ("b2", UnreadableMoveError, "is not a move of Clobber"),
    ],
)
def test_a_refusal_says_why(text, error, words):
    game = create("clobber", board="xxo/o..")
    with pytest.raises(error, match=words):
        game.read_move(game.start(), text)


@pytest.mark.parametrize("settings", [{"size": "11x10"}, {"board": "xo/x"}, {"board": "xq"}], ids=str)
def test_a_bad_board_is_refused(settings):
    with pytest.raises(BadOptionError):
        create("clobber", **settings)
