"""One rules file and a line in the catalog are all that a game needs."""

import pytest

from ai.core.cache import SearchCache
from ai.core.slices import last_result
from ai.study.calculator.evaluate import calculate
from ai.study.puzzles import MakePuzzle, Puzzle
from ai.worker import Engine
from games.catalog import GAMES, create
from games.timeline import Timeline
from tests.ai.oracle import Oracle, ask
from tests.support.arcade import arcade
from tests.support.cram import Cram
from tui.screens.editor import EditorScreen


@pytest.fixture(autouse=True)
def catalogued(monkeypatch):
    monkeypatch.setitem(GAMES, Cram.key, Cram)


def test_it_has_hints_by_parts():
    game = create("cram", board="oo.oooo/......./oooooo.")
    analysis = ask(Timeline.of(game))
    Oracle(game).check(game.start(), analysis)
    # A strip of Cram is Dawson's Kayles, whose values for 2, 4 and 6 are 1, 2 and 3.
    [figure] = analysis.figures
    assert [(part.places[0], part.value) for part in figure.parts] == [
        ("a3", "*"),
        ("d3", "*2"),
        ("a1", "*3"),
    ]
    assert analysis.reasons[0].kind == "xor-zero"


def test_it_has_a_calculator_term():
    assert calculate("cram(oooo) + nim(1)").value == "*3"


def test_it_has_puzzles_with_codes():
    puzzle = last_result(MakePuzzle("cram", "medium", 1).run(SearchCache()))
    verdicts = Oracle(puzzle.game).verdicts(puzzle.game.start())
    assert list(verdicts.values()).count("win") == 1
    assert Puzzle.from_code(puzzle.code).game == puzzle.game


async def test_it_has_the_editor():
    async with arcade(engine=Engine()) as me:
        await me.app.push_screen(EditorScreen(create("cram", size="4x1")))
        await me.sees("Grundy value is 2")
        await me.click("d1")
        await me.sees("Grundy value is 1")
