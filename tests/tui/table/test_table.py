from dataclasses import replace

import pytest

from games.catalog import create
from games.errors import IllegalMoveError
from games.game import Result, Side
from games.heaps.nim import Nim
from tests.support.tables import table
from tui.table import sayings
from tui.table.choices import Setup, Starter


def play(at, moves):
    for move in moves.split():
        at.play(at.state.timeline.to_move, move)


def test_nobody_moves_out_of_turn():
    with pytest.raises(IllegalMoveError, match="not your turn"):
        table("nim").play(Side.SECOND, "a-1")


def test_undo_and_redo_stop_at_a_persons_turn():
    at = table("nim", "easy", "human")
    play(at, "a-1 b-1 c-1 a-1")
    plies = []
    for step in [at.undo] * 3 + [at.redo] * 2:
        step()
        plies.append(at.state.timeline.ply)
    assert plies == [3, 1, 1, 3, 4]


def test_undo_pauses_two_computers():
    at = table("nim", "easy", "best", "a-1 b-1")
    at.undo()
    assert (at.state.timeline.ply, at.state.computer_to_move) == (1, False)


def test_the_score_follows_the_player_and_counts_a_game_once():
    at = table("nim", "human", "easy", heaps="1")
    play(at, "a-1")
    at.undo()
    at.redo()
    at.play_again()
    at.switch_sides()
    assert [(at.state.seats[side].name, at.state.wins(side)) for side in Side] == [
        ("Computer (easy)", 0),
        ("You", 1),
    ]
    assert sayings.score(at.state) == ""
    first, second = at.state.seats
    assert sayings.score(replace(at.state, seats=(first, replace(second, wins=2)))) == "You lead 2-0."


def test_a_resignation_is_mine_even_on_the_computers_turn_and_can_be_undone():
    at = table("nim", "human", "easy", "a-1")
    at.resign()
    assert at.state.result is Result.SECOND
    at.undo()
    assert at.state.result is None


@pytest.mark.parametrize("players", [("human", "easy"), ("easy", "human")])
@pytest.mark.parametrize("starter_loses", [False, True])
def test_a_newcomer_gets_the_side_that_can_win(players, starter_loses):
    state = Setup(create("nim"), players).table(starter_loses=starter_loses).state
    assert state.human_to_move != starter_loses


def test_a_random_start_gives_both_sides():
    setup = Setup(create("nim"), starter=Starter.RANDOM)
    assert {setup.table().state.me for _ in range(60)} == set(Side)


@pytest.mark.parametrize(
    "stored", [None, 3, {}, {"players": "ab"}, {"players": ["human"] * 2, "options": {"x": 1}}]
)
def test_a_stored_setup_that_makes_no_sense_gives_the_default(stored):
    assert Setup.recalled(Nim, stored) == Setup(Nim())
