"""A question and its answer in words, for the screen and the page alike."""

from games.game import Side
from games.timeline import Timeline
from tui.drawing.look import Look
from tui.homework.questions import TASKS, Exercise, Kind, Posed
from tui.text.verdicts import name_of

_MOVES_LISTED = 8


def asked(exercise: Exercise, timeline: Timeline, look: Look) -> list[str]:
    """The teacher's words, the task, and what one must know of the rules."""
    game = timeline.game
    turn = f"{name_of(timeline, timeline.to_move, look)} is to move."
    if exercise.kind is Kind.VALUE:
        turn = f"Count {name_of(timeline, Side.FIRST, look)} as Left."
    rules = f"{game.name}. {game.how_to_win}" + f" {turn}" * (not game.impartial)
    return [*filter(None, [exercise.text]), TASKS[exercise.kind], look.renamed(rules)]


def answered(exercise: Exercise, posed: Posed, look: Look) -> list[str]:
    """The answer, and then the reasons."""
    moves = ", ".join(posed.winning_moves[:_MOVES_LISTED])
    if exercise.kind is Kind.VALUE:
        answer = f"The value is {posed.value}."
    elif exercise.kind is Kind.FIND_MOVE and len(posed.winning_moves) <= _MOVES_LISTED:
        answer = (
            f"The winning moves: {moves}."
            if len(posed.winning_moves) > 1
            else f"The one winning move is {moves}."
        )
    elif posed.mover_wins:
        answer = (
            f"The player to move wins, for example by {posed.winning_moves[0]}."
            if moves
            else "The player to move wins."
        )
    else:
        answer = "The player to move loses."
    return [answer, " ".join(look.renamed(reason) for reason in posed.analysis.reasons)]
