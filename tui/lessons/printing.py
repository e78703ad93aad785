"""The whole course as one page to print, with no script and nothing to fetch. The answers come last."""

from collections.abc import Iterator
from html import escape

from ai.analyse import Limits, Question, SearchCache, Want, analyse, analysing
from ai.coach import coached
from ai.core.slices import last_result
from ai.study.exercises.exercise import Ask, Exercise
from games.timeline import Timeline
from tui.lessons.checks import chapters
from tui.lessons.lesson import Lesson, Step, drawing, is_drawn, position_of, prose
from tui.pictures.printing import PRINT_LOOK, PRINT_STYLE, printed_picture
from tui.text.figures import draw_figure

_TITLE = "A first course in combinatorial games"
_STYLE = """
h1 { font-size: 20pt; } h2 { font-size: 16pt; margin-top: 2em; break-after: avoid; }
h3 { font-size: 13pt; margin: 1.5em 0 0.3em; break-after: avoid; }
svg { max-height: 11em; } .rules { color: #555; font-size: 9pt; } .answers { break-before: page; }
"""


class _Printer:
    """Sets the steps one after another, and gathers their answers."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._cache = SearchCache()
        self.answers: list[str] = []

    def lesson(self, number: str, lesson: Lesson) -> Iterator[str]:
        yield f"<h3>{number} {escape(lesson.title)}</h3>"
        for step in (*lesson.steps, *lesson.exercises):
            yield self._step(step)

    def _step(self, step: Step) -> str:
        exercise = self._exercise(step)
        timeline = exercise.timeline
        paragraphs = [_paragraph(prose(step, "text")), *map(_question, exercise.asks[-1:])]
        if listing := step.get("listing"):
            paragraphs.append(f"<pre>{escape(listing)}</pre>")
        if exercise.asks or exercise.solution:
            number = len(self.answers) + 1
            paragraphs[0] = f"<p><b>Question {number}.</b></p>{paragraphs[0]}"
            answer = " ".join([*exercise.solution, *_answers(exercise.asks)])
            self.answers.append(f"<p><b>{number}.</b> {escape(PRINT_LOOK.with_arrows(answer))}</p>")
        if praise := prose(step, "praise"):
            # It often goes on with the argument, so it cannot wait for the answers.
            paragraphs.append(f"<p><i>Once you have tried it:</i> {escape(praise)}</p>")
        if step.get("explained") and not exercise.solution:
            paragraphs += self._working(timeline)
        rules = timeline.game.name
        if not timeline.game.impartial and timeline.winner is None:
            colour = timeline.game.colour(timeline.position, timeline.to_move)
            rules += f". {PRINT_LOOK.colours[colour]} to move"
        paragraphs.append(f'<p class="rules">{escape(rules)}.</p>')
        return f"<section><div>{''.join(paragraphs)}</div>{printed_picture(timeline)}</section>"

    def _working(self, timeline: Timeline) -> list[str]:
        """Return the figures that the screen shows beside a step."""
        figures = analyse(timeline, cache=self._cache).shown_figures(with_moves=False)
        drawn = (draw_figure(figure, PRINT_LOOK, beside_board=False).plain for figure in figures)
        return [f"<pre>{escape(figure)}</pre>" for figure in drawn if figure]

    def _exercise(self, step: Step) -> Exercise:
        if is_drawn(step):
            return last_result(drawing(step, self._seed + len(self.answers)).run(self._cache))
        timeline = position_of(step)
        if step.get("task", "read") == "read":
            return Exercise(timeline)
        proof = last_result(analysing(Question(timeline, Want.PROOF, Limits(seconds=60)), self._cache))
        analysis = coached(timeline, proof)
        return Exercise(timeline, solution=(*analysis.advice, *analysis.why))


def _paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>"


def _question(ask: Ask) -> str:
    if ask.prompt.kind == "ask-mex":
        return _paragraph(f"Give the values of the heaps from 1 to {ask.prompt.blanks['heap']}.")
    labels = (PRINT_LOOK.with_arrows(choice.label) for choice in ask.choices)
    return _paragraph(f"{ask.prompt}\n" + "    ".join(f"\u2610\u00a0{label}" for label in labels))


def _answers(asks: tuple[Ask, ...]) -> list[str]:
    """Return the right choices, and where there is only one, its reason."""
    right = [choice for ask in asks for choice in ask.right]
    labels = "; ".join(choice.label for choice in right)
    return [f"{labels}.", *(right[0].why if len(right) == 1 else ())] if right else []


def course_page(seed: int) -> str:
    """Return the HTML of the course. The seed decides its exercises."""
    printer = _Printer(seed)
    body = []
    for chapter in chapters():
        body.append(f"<h2>{chapter.number}. {escape(chapter.title)}</h2>")
        for number, lesson in enumerate(chapter.lessons, 1):
            body += printer.lesson(f"{chapter.number}.{number}", lesson)
    head = f'<!DOCTYPE html>\n<html lang="en">\n<meta charset="utf-8">\n<title>{_TITLE}</title>'
    top = f"<style>{PRINT_STYLE}{_STYLE}</style>\n<h1>{_TITLE}</h1>"
    return "\n".join([head, top, *body, '<h2 class="answers">Answers</h2>', *printer.answers, "</html>\n"])
