"""A question and its answer in words, for the screen and the page alike."""

from games.game import Side
from games.timeline import Timeline
from tui.drawing.look import Look
from tui.homework.questions import TASKS, Exercise, Kind, Posed
from tui.homework.rules import who_plays_what
from tui.text.verdicts import name_of

_MOVES_LISTED = 8


def asked(exercise: Exercise, timeline: Timeline, look: Look) -> list[str]:
    """Return a question's paragraphs: any words of the teacher's, the task, and the rules to know."""
    game = timeline.game
    rules = [f"{game.name}.", who_plays_what(timeline, look), look.renamed(game.how_to_win)]
    if not game.impartial and exercise.kind is Kind.VALUE:
        rules.append(f"Count {name_of(timeline, Side.FIRST, look)} as Left.")
    elif not game.impartial:
        rules.append(f"{name_of(timeline, timeline.to_move, look)} is to move.")
    paragraphs = [TASKS[exercise.kind], " ".join(filter(None, rules))]
    return [exercise.text, *paragraphs] if exercise.text else paragraphs


def answered(exercise: Exercise, posed: Posed, look: Look) -> list[str]:
    """Return two paragraphs: the answer, and the reasons."""
    answer = _answer(exercise.kind, posed)
    if exercise.kind is Kind.WHO_WINS and posed.analysis.outcome_class:
        answer += f" The outcome class is {posed.analysis.outcome_class}."
    return [answer, " ".join(look.renamed(reason) for reason in posed.analysis.reasons)]


def _answer(kind: Kind, posed: Posed) -> str:
    moves = posed.winning_moves
    if kind is Kind.VALUE:
        return f"The value is {posed.value}."
    if kind is Kind.FIND_MOVE and len(moves) == 1:
        return f"The one winning move is {moves[0]}."
    if kind is Kind.FIND_MOVE and len(moves) <= _MOVES_LISTED:
        return f"The winning moves: {', '.join(moves)}."
    if not posed.mover_wins:
        return "The player to move loses."
    return f"The player to move wins, for example by {moves[0]}." if moves else "The player to move wins."
