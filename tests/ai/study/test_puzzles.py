import os
import pickle
import re
import subprocess
import sys
from datetime import date, timedelta
from fractions import Fraction
from functools import cache
from hashlib import sha256

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ai.analyse import Limits, analyse
from ai.analysis import Outcome
from ai.core.cache import SearchCache
from ai.core.question import Want
from ai.core.slices import finish, last_result
from ai.engines.registry import puzzles_of
from ai.study.puzzles import CLASSICS, DIFFICULTIES, MakePuzzle, Puzzle, daily, puzzle_games
from games.catalog import GAMES, create
from games.connection.connection import ConnectionGame
from games.errors import GameError
from games.game import Family, Result
from games.timeline import Timeline
from tests.ai.oracle import Oracle, ask, random_game


@cache
def made(key, difficulty, seed=0):
    return last_result(MakePuzzle(key, difficulty, seed).run(SearchCache()))


def brute_force_wins(game, position):
    """The winning moves, by the rules alone."""
    side = position.to_move

    @cache
    def won(position):
        if (result := game.winner(position)) is not None:
            return result is Result.won_by(side)
        children = [game.play(position, move) for move in game.moves(position)]
        children.sort(key=lambda child: game.winner(child) is None)
        return (any if position.to_move == side else all)(map(won, children))

    return {move for move in game.moves(position) if won(game.play(position, move))}


@cache
def analysed_wins(puzzle):
    """The winning moves, with every move proved by the game's ordinary analyser."""
    start, cache, wins = Timeline.of(puzzle.game), SearchCache(), set()
    for move in puzzle.game.moves(start.position):
        after = start.play(move)
        if after.winner is None:
            outcome = ask(after, Want.MOVE, cache).outcome
            assert outcome is not None
            wins |= {move} if outcome is Outcome.LOSS else set()
        elif after.winner.side == start.to_move:
            wins.add(move)
    return wins


def heaps(least, most):
    return st.lists(st.integers(least, most), min_size=2, max_size=8).filter(any)


def sizes(least, most):
    return st.builds("{}x{}".format, st.integers(least, most), st.integers(least, most))


SETTINGS = {
    "nim": {"heaps": heaps(0, 255), "misere": st.booleans()},
    "coins": {"coins": st.integers(1, 255), "max_take": st.integers(1, 255), "misere": st.booleans()},
    "sigma": {"heaps": heaps(2, 15), "whole_last_heap": st.booleans()},
    "subtraction": {
        "heaps": heaps(1, 40),
        "takes": st.sampled_from(["1,3,4", "2,5"]),
        "misere": st.booleans(),
    },
    "kayles": {"heaps": heaps(2, 20), "code": st.sampled_from(["0.77", "0.137"]), "misere": st.booleans()},
    "wythoff": {"heaps": st.lists(st.integers(1, 99), min_size=2, max_size=2)},
    "chomp": {"rows": heaps(1, 7).map(lambda rows: sorted(rows, reverse=True))},
    "domineering": {"size": sizes(2, 7)},
    "hackenbush": {"trees": st.sampled_from(["brb,rb,br", "b(rb,r),gg(b,r)"])},
    "tactix": {
        "size": sizes(1, 5),
        "misere": st.booleans(),
        "gaps": st.booleans(),
        "max_take": st.none() | st.integers(1, 8),
    },
    "clobber": {"size": sizes(2, 7)},
    "hex": {"size": sizes(2, 7)},
    "y": {"size": st.integers(2, 8)},
    "havannah": {"size": st.integers(3, 5)},
    "pex": {"size": st.integers(2, 5)},
    "atoll": {"size": st.sampled_from([7, 11])},
    "nex": {"size": st.integers(2, 5)},
}


@pytest.mark.parametrize("key", puzzle_games())
@settings(max_examples=15, derandomize=True, deadline=None)
@given(data=st.data())
def test_codes_round_trip(key, data):
    game = create(key, **data.draw(st.fixed_dictionaries(SETTINGS[key])))
    if game.family is not Family.HEAPS:
        position = data.draw(st.sampled_from(random_game(game, data.draw(st.integers(0, 99))).positions[:-1]))
        written, game = game.written(position), game.starting_at(position)
        assert game.written(game.start()) == written
        assert key in ("tactix", "chomp") or game.start().to_move is position.to_move
    code = Puzzle(game).code
    assert re.fullmatch(r"[a-z][a-z0-9.-]+[a-z0-9]", code)
    again = Puzzle.from_code(f" {code.upper()}\n")
    assert again.game.start() == game.start()
    assert again.game.settings | {"board": ""} == game.settings | {"board": ""}
    assert {pickle.loads(pickle.dumps(again))} == {Puzzle(game)}


@pytest.mark.parametrize(
    ("code", "options"),
    [
        ("nim-m-1.0.5", {"heaps": "1,0,5", "misere": True}),
        ("coins-n4-21", {"coins": 21, "max_take": 4, "misere": False}),
        ("sigma-w-3.4", {"heaps": "3,4", "whole_last_heap": True}),
        ("tactix-ng2-4x2-6z3", {"board": "oo.o/oooo", "gaps": True, "max_take": 2, "misere": False}),
        ("tactix-m-4x4-05zz3", {"board": "...o/.ooo/oooo/oooo", "gaps": False, "misere": True}),
        ("clobber-o-4x2-40jy", {"board": "xoxo/ox.x", "to_move": "second"}),
        ("hex-x-3x3-6j3b", {"board": "x../.o./...", "to_move": "first"}),
        ("hex-xs-2x2-000", {"size": 2, "swap": True}),
        ("y-x-3-85q", {"board": "x../o./."}),
        ("havannah-x-3-0bhgarfb", {"board": "x../..../..o../..../..."}),
        ("pex-x-2-24h3", {"board": "x.../..o."}),
        ("atoll-x-7-0e208hzcr4c3e1", {"board": "x.x.x.x/.oxxxo./xoooo.o/xoxxx.o/.xooo.o/.xo"}),
        ("nex-o-3-20p0g", {"board": "x../.on/...", "to_move": "second"}),
    ],
)
def test_codes_keep_their_meaning(code, options):
    game = create(code.split("-")[0], **options)
    assert Puzzle.from_code(code).game == game
    assert Puzzle(game).code == code


def test_the_largest_boards_have_codes():
    for key, size in {"hex": 19, "y": 19, "havannah": 10, "pex": 12, "atoll": 19, "nex": 13}.items():
        game = create(key, size=size)
        assert Puzzle.from_code(Puzzle(game).code).game == game


def test_letters_that_look_like_digits_are_forgiven():
    assert Puzzle.from_code("nex-o-3-2OpOg") == Puzzle.from_code("nex-o-3-20p0g")


def test_any_one_wrong_cell_character_is_noticed():
    head, cells = "hex-x-3x3-", "6j3b"
    for place, right in enumerate(cells):
        for wrong in "0123456789abcdefghjkmnpqrstuvwxyz".replace(right, ""):
            with pytest.raises(GameError, match="mistyped"):
                Puzzle.from_code(head + cells[:place] + wrong + cells[place + 1 :])


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("", "not a puzzle code"),
        ("chess-x-8", "no game"),
        ("nim-3.4.5", "Write it like"),
        ("nim-n-3..4", "Write it like"),
        ("nim-n-٣", "Write it like"),
        ("nim-n-3\x1b[2J", "Write it like"),
        ("nim-n-256", "Heaps must be"),
        ("nim-n-0.0", "already over"),
        ("nim-n-" + "1." * 500, "too long"),
        ("coins-m-17", "Largest take must be"),
        ("sigma-n-100.100", "120 stones"),
        ("hex-x-999x999-0", "Size must be"),
        ("hex-x-3x3-6j3", "needs 4 characters"),
        ("hex-xs-3x3-6j3b", "swap rule"),
        (Puzzle(create("hex", board="xo/x.")).code, "already over"),
    ],
)
def test_a_bad_code_is_refused_in_one_line(code, words):
    with pytest.raises(GameError, match=words) as refusal:
        Puzzle.from_code(code)
    assert str(refusal.value).isprintable()


def test_gardners_problems_have_their_solutions():
    first, second = (brute_force_wins(puzzle.game, puzzle.game.start()) for puzzle in CLASSICS.values())
    assert first == {"a2-d2", "d1-d4", "c3-d3", "b1-b2", "a1-b1", "c1-d1"}
    assert second == {"a2", "b2"}


@pytest.mark.parametrize(
    ("key", "options", "plies"),
    [
        ("nim", {"heaps": "1,2,3,3", "misere": True}, 9),
        ("coins", {"misere": False}, 17),
        ("sigma", {"heaps": "2,3,4"}, 9),
        ("tactix", {"size": "3x3"}, 9),
        ("clobber", {"size": "3x3"}, 9),
        ("hex", {"size": 3}, 3),
        ("y", {"size": 4}, 2),
        ("havannah", {"size": 3}, 1),
        ("pex", {"size": 2}, 3),
        ("nex", {"size": 3}, 2),
    ],
)
def test_provers_agree_with_minimax(key, options, plies):
    game = create(key, **options)
    prover, oracle = puzzles_of(type(game)).prover(game), Oracle(game)
    prover.allowance = 10**6
    for seed in range(3):
        positions = random_game(game, seed, lasting=True).positions[:-1]
        for position in positions[-plies - 2 :]:
            for move, outcome in oracle.verdicts(position).items():
                assert finish(prover.move_wins(position, move)) == (outcome is Outcome.WIN)


@pytest.mark.parametrize("key", puzzle_games())
def test_puzzles_are_sound_and_their_difficulties_are_in_order(key):
    shares = []
    for difficulty in DIFFICULTIES:
        puzzle = made(key, difficulty)
        game, start, wins = puzzle.game, puzzle.game.start(), analysed_wins(puzzle)
        shares.append(Fraction(len(wins), len(list(game.moves(start)))))
        assert Puzzle.from_code(puzzle.code).game.start() == start
        if difficulty == "easy" or (difficulty == "medium" and key not in ("sigma", "atoll", "havannah")):
            assert wins == brute_force_wins(game, start)
        if difficulty != "easy":
            assert wins.isdisjoint(game.greediest(start))
            assert all(game.winner(game.play(start, move)) is None for move in wins)
        if difficulty == "hard" and isinstance(game, ConnectionGame):
            path = game.graph.named(game.useful(start, start.to_move))
            assert {move.split(",")[0] for move in wins}.isdisjoint(path)
    easy, medium, hard = shares
    assert Fraction(1, 2) >= easy >= Fraction(1, 5) >= medium > 0
    assert Fraction(1, 9) >= hard > 0


@pytest.mark.parametrize("key", ["nim", "coins", "sigma", "tactix"])
def test_a_guess_does_worse_at_each_difficulty(key):
    def winning_share(puzzle):
        ratings = analyse(Timeline.of(puzzle.game), Limits(60, every_move=True)).ratings
        return sum(rating.outcome is Outcome.WIN for rating in ratings) / len(ratings)

    def chance(difficulty):
        puzzles = [made(key, difficulty, seed) for seed in range(6)]
        assert len(set(puzzles)) > 3
        return sum(map(winning_share, puzzles))

    assert chance("easy") > chance("medium") > chance("hard")


def test_another_process_makes_the_same_puzzles_without_the_compiler():
    script = (
        "import sys; from ai.study.puzzles import MakePuzzle; from ai.core.cache import SearchCache\n"
        "for key in sys.argv[1:]: print([*MakePuzzle(key, 'medium', 0).run(SearchCache())][-1].code)\n"
        "assert 'numba' not in sys.modules"
    )
    environment = os.environ | {"PYTHONHASHSEED": "12345"}
    output = subprocess.check_output(
        [sys.executable, "-c", script, *puzzle_games()], env=environment, text=True
    )
    assert output.split() == [made(key, "medium").code for key in puzzle_games()]


def test_a_seed_means_the_same_on_every_python():
    assert made("nim", "hard", 1).code == "nim-m-4.7.6.15.3"
    assert made("tactix", "medium", 1).code == "tactix-m-4x4-1x624"


def test_the_daily_puzzle_goes_round_all_the_games():
    tasks = [daily(date(2027, 1, 4) + timedelta(days)) for days in range(126)]
    assert {task.key for task in tasks[:18]} == set(GAMES)
    assert len({(task.key, task.level) for task in tasks}) == 54
    assert (tasks[0].level, tasks[6].level) == (0, 2)
    assert pickle.loads(pickle.dumps(tasks[0])) == daily(date(2027, 1, 4))


def test_a_day_has_the_same_puzzle_everywhere():
    drawn = [last_result(daily(date(2027, 1, day)).run(SearchCache())).timeline for day in range(1, 19)]
    written = repr([(it.game.key, it.game.settings, it.played) for it in drawn])
    assert sha256(written.encode()).hexdigest()[:12] == "255fad0dd64f"


@pytest.mark.parametrize(("key", "difficulty"), [("chess", "easy"), ("nim", "fiendish")])
def test_an_unknown_game_or_difficulty_is_refused(key, difficulty):
    with pytest.raises(GameError, match="There is no"):
        made(key, difficulty)


def test_a_game_without_puzzles_says_so(monkeypatch):
    monkeypatch.setattr("games.heaps.nim.Nim.position_option", lambda: None)
    for attempt in (lambda: made("nim", "easy", 404), lambda: Puzzle.from_code("nim-n-2.3")):
        with pytest.raises(GameError, match="Nim has no puzzles"):
            attempt()
