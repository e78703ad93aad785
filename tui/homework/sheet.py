"""Homework as one page to print, with no script and nothing to fetch."""

from collections.abc import Sequence
from html import escape

from tui.homework.markup import as_html, without_markup
from tui.homework.questions import TASKS, Exercise, Homework, Kind, Posed
from tui.homework.rules import what_a_move_is
from tui.homework.wording import answered, asked
from tui.pictures.printing import PRINT_LOOK, PRINT_STYLE, printed_picture
from tui.text.figures import draw_figure

_RULE = "_" * 28


def key_of(exercise: Exercise, posed: Posed | None) -> tuple[list[str], list[str]]:
    """Return the answer in sentences, and the working, which needs letters of one width."""
    if posed is None or exercise.kind is Kind.WRITTEN:
        own = f"Your own answer, which is not checked: {without_markup(exercise.answer)}"
        return [own if exercise.answer else "This one is yours to mark."], []
    sentences = answered(exercise, posed, PRINT_LOOK)
    figures = posed.analysis.shown_figures(with_moves=True)
    working = [draw_figure(figure, PRINT_LOOK, beside_board=False).plain for figure in figures]
    return list(filter(None, sentences)), list(filter(None, working))


def _question(exercise: Exercise, posed: Posed | None) -> list[str]:
    paragraphs = [as_html(exercise.text)]
    if posed is not None:
        paragraphs.append(escape(asked(exercise, posed.timeline, PRINT_LOOK)[1]))
    if posed is not None and not exercise.expression:
        paragraphs.append(escape(what_a_move_is(posed.timeline.game)))
    blanks = {Kind.WIN: [f"Your first move, and your plan: {_RULE}"], Kind.WRITTEN: [_RULE * 2] * 5}
    lines = (f'<p class="blank">{blank}</p>' for blank in blanks.get(exercise.kind, [f"Answer: {_RULE}"]))
    return [*(f"<p>{paragraph}</p>" for paragraph in paragraphs if paragraph), *lines]


def _section(number: int, exercise: Exercise, posed: Posed | None, *, answers: bool) -> str:
    if answers:
        sentences, working = key_of(exercise, posed)
        body = [f"<p>{escape(sentence)}</p>" for sentence in sentences]
        body += [f"<pre>{escape(figure)}</pre>" for figure in working]
    else:
        body = _question(exercise, posed)
    worth = "" if exercise.points == 1 else f" ({exercise.points} points)"
    heading = f"<h2>{number}. {escape(TASKS[exercise.kind])}{worth}</h2>"
    diagram = "" if posed is None else printed_picture(posed.timeline)
    return f"<section><div>{heading}{''.join(body)}</div>{diagram}</section>"


def _article(homework: Homework, copy: Sequence[Posed | None], label: str, *, is_key: bool) -> str:
    title = escape(homework.title) + label
    top = f"<h1>Answers: {title}</h1>" if is_key else f"<h1>{title}</h1><p>Name: {_RULE}</p>"
    if homework.due and not is_key:
        top += f"<p>It is due at {homework.due_in_words}.</p>"
    questions = enumerate(zip(homework.exercises, copy, strict=True), 1)
    sections = (_section(number, exercise, posed, answers=is_key) for number, (exercise, posed) in questions)
    return "\n".join(["<article>", top, *sections, "</article>"])


def sheet(
    homework: Homework, copies: Sequence[Sequence[Posed | None]], *, answers: bool, questions: bool = True
) -> str:
    """Return the HTML of the questions of each copy, or the key to each, or the one after the other."""
    pages = []
    keys = []
    for number, copy in enumerate(copies, 1):
        label = f" (copy {number})" if len(copies) > 1 else ""
        if questions:
            pages.append(_article(homework, copy, label, is_key=False))
        if answers:
            keys.append(_article(homework, copy, label, is_key=True))
    title = escape(homework.title)
    head = f'<!DOCTYPE html>\n<html lang="en">\n<meta charset="utf-8">\n<title>{title}</title>'
    return "\n".join([head, f"<style>{PRINT_STYLE}</style>", *pages, *keys, "</html>\n"])
