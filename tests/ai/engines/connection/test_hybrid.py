"""The solver's proofs in analyses, in play and in the hints."""

from itertools import chain
from random import Random

import pytest

from ai.analyse import Limits, SearchCache, analyse
from ai.analysis import Outcome
from ai.core.question import Want
from ai.core.slices import start_loading
from ai.engines.connection import analyser
from ai.players import choose
from games.catalog import create
from games.timeline import Timeline
from tests.ai.engines.connection.brute import Brute
from tests.ai.oracle import ask
from tui.drawing.cell_marks import cell_mark
from tui.drawing.hint_marks import hint_marks
from tui.drawing.look import PLAIN_LOOK
from tui.drawing.scene import Scene
from tui.table.view import ALL_MOVES
from tui.text.figures import draw_figure

TO_THE_END = Limits(60, seed=1, every_move=True)
BRIDGES = Timeline.of(create("hex", size=11), ["h2", "a1", "g4", "a2", "f6", "a3", "e8", "a4", "d10"])


@pytest.fixture(autouse=True)
def _solver_loaded():
    start_loading("ai.engines.connection.hybrid").result()


@pytest.mark.parametrize("seed", range(3))
def test_the_best_player_keeps_a_connection_against_every_intrusion(seed):
    timeline, cache, rng = BRIDGES, SearchCache(), Random(seed)
    while timeline.winner is None:
        # The other cell of the pair is not always the only winning answer, so look again each turn.
        (figure,) = ask(timeline, Want.PROOF_OF_EVERY_MOVE, cache).figures
        assert (figure.colour, figure.move) == (0, None)
        timeline = timeline.play(rng.choice([*chain.from_iterable(figure.pairs), *figure.room]))
        timeline = timeline.play(choose("best", timeline, seconds=60, seed=seed, cache=cache).move)
    assert timeline.winner == "first"


def test_a_won_game_is_finished_without_dawdling():
    timeline = BRIDGES
    for row in range(1, 7):
        timeline = timeline.play(f"k{row}")
        timeline = timeline.play(choose("best", timeline, seconds=60, seed=row).move)
    assert timeline.winner == "first"


@pytest.mark.parametrize(("key", "size"), [("hex", 4), ("y", 5)])
def test_the_drawn_connection_begins_with_the_advised_move(key, size):
    game = create(key, size=size)
    analysis = analyse(Timeline.of(game), TO_THE_END)
    (figure,) = analysis.figures
    assert figure.move == analysis.best
    Brute(game).check_drawing(game.start(), figure)


def test_no_connection_is_drawn_that_a_swap_would_take_over():
    start = Timeline.of(create("hex", size=5, swap=True))
    opening, strong, weak = (analyse(it, TO_THE_END) for it in (start, start.play("c3"), start.play("a1")))
    assert (opening.outcome, opening.figures) == (Outcome.LOSS, ())
    assert (strong.outcome, strong.best, strong.figures) == (Outcome.WIN, "swap", ())
    assert (weak.outcome, weak.rating("swap").outcome) == (Outcome.WIN, Outcome.LOSS)
    assert weak.figures[0].colour == 1


@pytest.mark.parametrize("player", ["easy", "medium", "hard"])
def test_the_capped_levels_never_load_or_ask_the_solver(player, monkeypatch):
    for name in ("start_loading", "kernels_ready"):
        monkeypatch.setattr(analyser, name, None)
    choose(player, BRIDGES, seed=1)


def test_a_move_is_chosen_before_the_solver_is_loaded(monkeypatch):
    events = []
    monkeypatch.setattr(analyser, "start_loading", lambda _: events.append("load"))
    monkeypatch.setattr(analyser, "kernels_ready", lambda _: events.append("search"))
    choose("best", Timeline.of(create("hex", size=4)), seconds=60, seed=1)
    assert events[-1] == "load" and set(events[:-1]) <= {"search"}


def test_a_win_that_the_trees_prove_before_the_solver_has_loaded_is_still_drawn(monkeypatch):
    monkeypatch.setattr(analyser, "kernels_ready", lambda _: False)
    game = create("hex", size=3)
    (figure,) = analyse(Timeline.of(game), Limits(60, seed=1)).figures
    Brute(game).check_drawing(game.start(), figure)


def signs(timeline, analysis, moves_shown):
    view = timeline.game.view(timeline.position)
    scene = Scene(view, hints=hint_marks(timeline, (), analysis, moves_shown))
    marks = {name: cell_mark(view, scene, PLAIN_LOOK, name) for name in timeline.game.graph.names}
    return {name: mark.sign for name, mark in marks.items() if mark}


def test_the_board_and_the_panel_give_each_pair_the_same_letter():
    analysis = ask(BRIDGES, Want.PROOF_OF_EVERY_MOVE)
    shown = signs(BRIDGES, analysis, 0)
    assert shown["h1"] == shown["i1"] == "A" and shown["g3"] == shown["h3"] == "B"
    assert shown["h2"] == shown["d10"] != shown["a1"]
    text = draw_figure(analysis.figures[0], width=30).plain
    assert "If Red takes one cell of a pair, Blue takes the other" in text
    assert "A h1 i1" in text and "B g3 h3" in text
    assert "chain h2 g4 f6 e8 d10." in draw_figure(analysis.figures[0], beside_board=False).plain


def test_a_connection_is_hidden_while_it_would_give_the_winning_move_away():
    timeline = Timeline.of(create("hex", size=4))
    analysis = analyse(timeline, TO_THE_END)
    assert signs(timeline, analysis, 0) == {}
    for moves_shown in (1, ALL_MOVES):
        shown = signs(timeline, analysis, moves_shown)
        assert shown[analysis.best] == "*" and "A" in shown.values()
    # The board is empty, so there is no chain to point at.
    assert f"After {analysis.best}, Red cannot stop Blue." in draw_figure(analysis.figures[0]).plain
