"""Homework as one page to print, with no script and nothing to fetch."""

from collections.abc import Sequence
from html import escape

from tui.homework.questions import Exercise, Homework, Kind, Posed
from tui.homework.rules import what_a_move_is
from tui.homework.wording import answered, asked
from tui.pictures.printing import PRINT_LOOK, PRINT_STYLE, printed_picture
from tui.text.figures import draw_figure

_RULE = "_" * 28


def key_of(exercise: Exercise, posed: Posed) -> tuple[list[str], list[str]]:
    """Return the answer in sentences, and the working, which needs letters of one width."""
    sentences = answered(exercise, posed, PRINT_LOOK)
    figures = posed.analysis.shown_figures(with_moves=True)
    working = [draw_figure(figure, PRINT_LOOK, beside_board=False).plain for figure in figures]
    return list(filter(None, sentences)), list(filter(None, working))


def _section(number: int, exercise: Exercise, posed: Posed, *, answers: bool) -> str:
    *words, task, rules = map(escape, asked(exercise, posed.timeline, PRINT_LOOK))
    if answers:
        sentences, working = key_of(exercise, posed)
        body = [f"<p>{escape(sentence)}</p>" for sentence in sentences]
        body += [f"<pre>{escape(figure)}</pre>" for figure in working]
    else:
        blank = "Your first move, and your plan:" if exercise.kind is Kind.WIN else "Answer:"
        move = escape(what_a_move_is(posed.timeline.game))
        body = [f"<p>{paragraph}</p>" for paragraph in (*words, rules, move) if paragraph]
        body.append(f'<p class="blank">{blank} {_RULE}</p>')
    diagram = printed_picture(posed.timeline)
    return f"<section><div><h2>{number}. {task}</h2>{''.join(body)}</div>{diagram}</section>"


def _article(homework: Homework, copy: Sequence[Posed], label: str, *, is_key: bool) -> str:
    title = escape(homework.title) + label
    top = f"<h1>Answers: {title}</h1>" if is_key else f"<h1>{title}</h1><p>Name: {_RULE}</p>"
    questions = enumerate(zip(homework.exercises, copy, strict=True), 1)
    sections = (_section(number, exercise, posed, answers=is_key) for number, (exercise, posed) in questions)
    return "\n".join(["<article>", top, *sections, "</article>"])


def sheet(homework: Homework, copies: Sequence[Sequence[Posed]], *, answers: bool) -> str:
    """Return the HTML of a page for each copy; and with `answers`, after them all, of the key to each."""
    pages = []
    keys = []
    for number, copy in enumerate(copies, 1):
        label = f" (copy {number})" if len(copies) > 1 else ""
        pages.append(_article(homework, copy, label, is_key=False))
        if answers:
            keys.append(_article(homework, copy, label, is_key=True))
    title = escape(homework.title)
    head = f'<!DOCTYPE html>\n<html lang="en">\n<meta charset="utf-8">\n<title>{title}</title>'
    return "\n".join([head, f"<style>{PRINT_STYLE}</style>", *pages, *keys, "</html>\n"])
