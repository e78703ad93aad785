"""A plug-in's game has all that one of ours has, and the answers are right."""

import json
from random import Random

import pytest

from ai.analysis import Outcome
from ai.core.cache import SearchCache
from ai.core.slices import last_result
from ai.players import PLAYERS, choose
from ai.study.calculator.evaluate import calculate
from ai.study.puzzles import DIFFICULTIES, MakePuzzle, Puzzle
from ai.study.puzzles.quiz import MakeQuiz
from games.catalog import create
from games.errors import GameError, PluginError
from games.plugin.checking import check
from games.records import Record, read_record, write_record
from games.timeline import Timeline
from tests.ai.oracle import Oracle, ask
from tests.support.plugins import CRAM, SPLITS, TOADS, TRIANGLE, TWOS, install, load_unchecked
from tui.cli import main

SMALL = [
    ("cram", {"size": "4x3"}),
    ("cram", {"board": "oo.oo/ooo.o", "misere": True}),
    ("toads", {}),
    ("toads", {"board": "tt.f./.t.ff", "to_move": "second", "misere": True}),
    ("splits", {"heaps": "7,6"}),
    ("triangle", {}),
    ("twos", {"heaps": "5,4"}),
    ("twos", {"heaps": "5,4", "misere": True}),
    ("sum", {"of": "cram(ooo/ooo) - toads(T.TFF) + splits(5)"}),
]
KEYS = ["cram", "toads", "splits", "triangle", "twos"]


@pytest.fixture(autouse=True)
def installed(home):
    load_unchecked(*install(home, cram=CRAM, toads=TOADS, splits=SPLITS, triangle=TRIANGLE, twos=TWOS))


def played_out(game):
    rng, timeline = Random(1), Timeline.of(game)
    while timeline.winner is None:
        timeline = timeline.play(game.random_move(timeline.position, rng))
    return timeline


@pytest.mark.parametrize(("key", "options"), SMALL, ids=str)
def test_every_hint_is_proved_and_agrees_with_minimax(key, options):
    finished = played_out(create(key, **options))
    oracle = Oracle(finished.game)
    for ply in range(finished.ply):
        timeline = finished.at(ply)
        analysis = ask(timeline)
        oracle.check(timeline.position, analysis)
        assert analysis.outcome and analysis.summary
        assert analysis.why or analysis.outcome is Outcome.LOSS


def test_cram_is_domineering_with_the_moves_of_both_sides():
    cram, domineering = create("cram", board="ooo./oooo/o.oo"), create("domineering", board="ooo./oooo/o.oo")
    upright, flat = (set(it.moves(it.start())) for it in (domineering, domineering.changed(to_move="second")))
    assert set(cram.moves(cram.start())) == upright | flat


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("toads(T.F)", "*"),
        ("toads(T.TFF)", "^"),
        ("toads(t.tff) + toads(TTF.F)", "0"),
        ("cram(oooo) + nim(1)", "*3"),
        ("cram(ooooo/ooooo)", "*"),
        ("cram(oooooo/oooooo)", "0"),
        # Grundy's game has the values 0, 0, 0, 1, 0, 2, 1, 0, 2, 1, 0, 2, 1, 3.
        ("splits(13)", "*3"),
    ],
)
def test_values(expression, value):
    assert calculate(expression).value == value


def test_a_local_game_is_explained_part_by_part():
    analysis = ask(Timeline.of(create("cram", board="oo.oooo/......./oooooo.")))
    # A strip of Cram is Dawson's Kayles, whose values for 2, 4 and 6 are 1, 2 and 3.
    [figure] = analysis.figures
    assert [(part.places[0], part.value) for part in figure.parts] == [
        ("a3", "*"),
        ("d3", "*2"),
        ("a1", "*3"),
    ]


def test_a_formula_answers_where_no_search_could_and_says_whose_it_is():
    analysis = ask(Timeline.of(create("twos", heaps=[200] * 20 + [2])))
    assert analysis.outcome is Outcome.WIN
    assert "remainders by 3 is 2. This is the plug-in's own formula" in analysis.reasons[0]


def test_a_formula_that_contradicts_itself_proves_nothing(home):
    text = TWOS.replace("twos", "threes").replace("size % 3", "size % 3 if size < 50 else 1")
    load_unchecked(*install(home, threes=text))
    with pytest.raises(PluginError, match=r"threes.py, line 17: The verdict contradicts"):
        ask(Timeline.of(create("threes", heaps="99")))


@pytest.mark.parametrize("key", KEYS)
@pytest.mark.parametrize("player", PLAYERS)
def test_every_opponent_plays(key, player):
    timeline = played_out(create(key)).at(2)
    assert choose(player, timeline, seconds=0.1, seed=1).move in timeline.game.moves(timeline.position)


@pytest.mark.parametrize(("key", "options"), SMALL, ids=str)
@pytest.mark.parametrize("form", ["json", "moves"])
def test_a_game_is_saved_and_read_back(key, options, form):
    timeline = played_out(create(key, **options))
    assert read_record(write_record(Record(timeline), form)).timeline == timeline


@pytest.mark.parametrize("key", ["cram", "toads", "splits", "twos"])
@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_a_puzzle_can_be_won_and_lost_and_has_a_code(key, difficulty):
    puzzle = last_result(MakePuzzle(key, difficulty, 1).run(SearchCache()))
    assert set(Oracle(puzzle.game).verdicts(puzzle.game.start()).values()) == {"win", "loss"}
    again = Puzzle.from_code(puzzle.code).game
    assert again.start() == puzzle.game.start()


def test_a_game_without_puzzles_says_so(home):
    load_unchecked(*install(home, dull=TRIANGLE.replace("triangle", "dull").replace(".../...", "..")))
    for task in (MakePuzzle("dull", "hard", 1), MakeQuiz("dull", 0, 1)):
        with pytest.raises(PluginError, match="No position of Triangle was found"):
            last_result(task.run(SearchCache()))


def test_a_domino_is_entered_from_either_end_and_a_step_is_not():
    assert Timeline.of(create("cram"), ["B1 - a1"]).moves == ("a1-b1",)
    with pytest.raises(GameError, match="Legal moves include c1-d1"):
        Timeline.of(create("toads"), ["d1-c1"])


def test_a_move_that_starts_a_longer_one_is_ended_by_a_second_click(home):
    singles = '            yield [square], board.changed({square: "."})\n            for other in'
    [kind] = load_unchecked(
        *install(home, bits=CRAM.replace("cram", "bits").replace("            for other in", singles))
    )
    check(kind)
    game = kind(size="2x1")
    assert "a1 again to stop" in game.step(game.start(), ("a1",)).prompt
    assert [game.step(game.start(), picks) for picks in [("a1", "a1"), ("a1", "b1"), ("b1",)]] == [
        "a1",
        "a1-b1",
        "b1",
    ]


@pytest.mark.parametrize(
    ("key", "options", "cause"),
    [
        ("toads", {"board": "TX.F"}, "signs . T F"),
        ("toads", {"board": "T.F/T."}, "same length"),
        ("toads", {"board": "T" * 27}, "26 along a side"),
        ("toads", {"size": "5x1"}, "no option 'size'"),
        ("triangle", {"misere": True}, "no option 'misere'"),
    ],
)
def test_a_bad_option_is_refused(key, options, cause):
    with pytest.raises(GameError, match=cause):
        create(key, **options)


@pytest.mark.parametrize("key", KEYS)
def test_the_commands_take_it(key, tmp_path, capsys):
    moves = " ".join(played_out(create(key)).moves)
    assert main(["analyze", key, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["summary"]
    (tmp_path / "game.txt").write_text(f"{key}\n{moves}")
    assert main(["review", str(tmp_path / "game.txt"), "--time", "0.2"]) == 0
    assert main(["tree", key]) == 0
    assert main(["picture", key, "--marks", "--out", str(tmp_path / "a.svg")]) == 0
    assert (tmp_path / "a.svg").read_text().startswith("<svg")


def test_homework_on_it_prints_its_rules(tmp_path):
    questions = "".join(
        f'[[question]]\ngame = "{game}"\nkind = "who-wins"\n'
        for game in ("cram --size 3x2", "toads --board T.TFF")
    )
    (tmp_path / "a.toml").write_text(f'title = "Ours"\n{questions}')
    assert main(["homework", str(tmp_path / "a.toml"), "--sheet", str(tmp_path / "a.html")]) == 0
    page = (tmp_path / "a.html").read_text()
    assert "Take turns to lay a domino" in page and "toads move to the right" in page
