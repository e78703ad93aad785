"""What the lessons claim is true, and so is the answer to every kind of exercise."""

import re

import pytest

from ai.analysis import Outcome
from ai.core.cache import SearchCache
from ai.core.slices import last_result
from ai.study.calculator.evaluate import calculate
from ai.study.claims import check_claims
from ai.study.exercises.make import MakeExercise
from ai.study.puzzles.themes import THEMES
from games.catalog import GAMES
from games.errors import GameError
from tests.ai.claims import grundy_numbers, outcome_class
from tests.ai.oracle import Oracle, value_of
from tui.cli import main
from tui.lessons import lesson_about, lessons
from tui.lessons.lesson import drawing, is_drawn, position_of
from tui.lessons.proving import prove_step
from tui.table.challenge_policy import first_state

RELEASED = (
    "combinatorial safe-and-unsafe greedy wythoff nim-sum sigma grundy periods sums difference misere-nim "
    "three-games mirror conjectures stealing whole-numbers fractions switches temperature values "
    "infinitesimals bridges templates ladders"
)
ALL = [
    pytest.param(lesson, index, step, id=f"{lesson.key}-{index + 1}")
    for lesson in lessons()
    for index, step in enumerate((*lesson.steps, *lesson.exercises))
]
FIXED = [case for case in ALL if not is_drawn(case.values[2])]
DRAWN = [case for case in ALL if is_drawn(case.values[2])]


@pytest.mark.parametrize(("lesson", "index", "step"), FIXED)
def test_what_a_step_claims_is_true(lesson, index, step):
    timeline = position_of(step)
    assert timeline.winner is None or lesson.key == "no-draw"
    prove_step(step)
    if value := step.get("claims", {}).get("value"):
        assert repr(value_of(timeline.game, timeline.position)) == value


@pytest.mark.parametrize(("lesson", "index", "step"), FIXED)
def test_a_step_gives_the_reader_the_colour_that_it_names(lesson, index, step):
    said = re.findall(r"[Yy]ou are (Blue|Red)", " ".join(step["text"] for step in lesson.steps[: index + 1]))
    state = first_state(lesson.at(index))
    if said and "task" in step and not state.timeline.game.impartial:
        assert ("Blue", "Red")[state.me] == said[-1]


def right_labels(kind, timeline, ask):
    """The right choices, found by plain minimax, or for a value by the calculator."""
    game, position = timeline.game, timeline.position
    labels = [choice.label for choice in ask.choices]
    if kind == "who":
        return [labels[Oracle(game).outcome(position) is Outcome.LOSS]]
    if kind == "class":
        return [outcome_class(Oracle(game), position)]
    if kind == "mark":
        starts = {label: game.changed(**{game.position_option(): label}).start() for label in labels}
        return [label for label in labels if Oracle(game).outcome(starts[label]) is Outcome.LOSS]
    if kind == "mex":
        return [str(grundy_numbers(game, game.changed(heaps=ask.prompt.blanks["heap"]).start())[0])]
    if kind == "dominated":
        return [one for one in labels if any(calculate(f"{one} < {other}").holds for other in labels)]
    if game.impartial:
        return [str(grundy_numbers(game, position)[0])]
    return [label for label in labels if calculate(f"{label} == {value_of(game, position)!r}").holds]


@pytest.mark.parametrize(("lesson", "index", "step"), DRAWN)
def test_a_drawn_exercise_has_the_right_answer_and_a_reason_for_each_choice(lesson, index, step):
    kept, seen = SearchCache(), set()
    for seed in range(4):
        if len(seen) == 2:
            break
        exercise = last_result(drawing(step, seed).run(kept))
        timeline = exercise.timeline
        seen.add((timeline.game, timeline.position, repr(exercise.asks)))
        assert timeline.winner is None
        if not exercise.asks:
            check_claims(timeline, {"outcome": "win"})
            assert exercise.solution
        for ask in exercise.asks:
            assert [choice.label for choice in ask.right] == right_labels(step["task"], timeline, ask) != []
            assert all(choice.why for choice in ask.choices)
    assert len(seen) > 1 or index < len(lesson.steps)


def test_every_released_lesson_game_and_theme_has_its_lesson():
    assert set(RELEASED.split()) <= {lesson.key for lesson in lessons()}
    assert len({lesson.key for lesson in lessons()}) == len(lessons())
    assert all(lesson_about("", key) for key in GAMES)
    assert all(lesson_about(theme.lesson) for theme in THEMES.values() if theme.lesson)
    assert all(lesson.exercises and not is_drawn(lesson.steps[0]) for lesson in lessons())


@pytest.mark.parametrize(
    ("term", "key"),
    [
        ("nim-sum|XOR", "nim-sum"),
        ("Grundy value", "sums"),
        (r"\bmex\b", "grundy"),
        (r"\*", "sprague-grundy"),
        (r"class [LRNP]\b", "outcome-classes"),
        (r"\{.*\|", "whole-numbers"),
        ("confused", "order"),
        ("dominated", "dominated"),
        ("switch", "switches"),
        ("temperature", "temperature"),
        ("↑", "values"),
        ("bridge", "bridges"),
    ],
)
def test_no_term_is_used_before_its_lesson(term, key):
    def uses(lesson):
        steps = (*lesson.steps, *lesson.exercises)
        return any(re.search(term, step["text"] + step.get("praise", "")) for step in steps)

    assert next(filter(uses, lessons())).key == key


@pytest.mark.parametrize(("kind", "pattern"), [("riddle", "nim"), ("find", "nim --heaps 2,2"), ("who", "<")])
def test_an_exercise_that_cannot_be_drawn_is_refused(kind, pattern):
    with pytest.raises(GameError):
        last_result(MakeExercise(kind, pattern, 1).run(SearchCache()))


def test_the_printed_course_has_a_diagram_for_each_step_and_an_answer_to_each_question(tmp_path):
    out = tmp_path / "course.html"
    assert main(["course", "--out", str(out)]) == 0
    body, answers = out.read_text(encoding="utf-8").split('<h2 class="answers">')
    assert body.count("<svg") == len(ALL) and "<script" not in body
    assert re.findall(r"Question (\d+)\.", body) == re.findall(r"<b>(\d+)\.</b>", answers) != []
    assert main(["course", "--out", str(out)]) == 2
