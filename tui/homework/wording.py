"""A question and its answer in words, for the screen and the page alike."""

from itertools import accumulate

from games.game import Side
from games.timeline import Timeline
from tui.drawing.look import Look
from tui.homework.markup import runs_of
from tui.homework.questions import CHOICES, TASKS, Exercise, Kind, Posed
from tui.homework.rules import who_plays_what
from tui.table.view import Remark
from tui.text.verdicts import name_of

_MOVES_LISTED = 8
_COMPARED = "G is {one}\nH is {other}\nThe picture shows G - H, and || means that they are confused."
_CLASSES = "L or R: Left or Right wins whoever starts. N: the one who starts wins. P: the other wins."


def teachers_words(exercise: Exercise) -> Remark:
    runs = runs_of(exercise.text)
    ends = accumulate(len(run.text) for run in runs)
    spans = ((end - len(run.text), end, run.style) for run, end in zip(runs, ends, strict=True) if run.style)
    return Remark("".join(run.text for run in runs), spans=tuple(spans))


def asked(exercise: Exercise, timeline: Timeline, look: Look) -> tuple[str, str]:
    """Return a question's task, and the rules to know."""
    game = timeline.game
    rules = [f"{game.name}.", who_plays_what(timeline, look), look.renamed(game.how_to_win)]
    if exercise.kind is Kind.COMPARE:
        rules = [look.with_arrows(_COMPARED.format(one=exercise.expression, other=exercise.other))]
    elif exercise.expression:
        rules = [look.with_arrows(f"The game is {exercise.expression}")]
    elif not game.impartial and exercise.kind in (Kind.VALUE, Kind.CLASS):
        rules.append(f"Count {name_of(timeline, Side.FIRST, look)} as Left.")
    elif not game.impartial:
        rules.append(f"{name_of(timeline, timeline.to_move, look)} is to move.")
    legend = f"\n{_CLASSES}" if exercise.kind is Kind.CLASS else ""
    return TASKS[exercise.kind], " ".join(filter(None, rules)) + legend


def answered(exercise: Exercise, posed: Posed, look: Look) -> list[str]:
    """Return two paragraphs: the answer, and the reasons."""
    answer = _answer(exercise.kind, posed)
    if exercise.kind is Kind.COMPARE:
        return [answer, f"That is because G - H is of the class {posed.analysis.outcome_class}."]
    if exercise.kind is Kind.WHO_WINS and posed.analysis.outcome_class:
        answer += f" The outcome class is {posed.analysis.outcome_class}."
    return [answer, " ".join(look.renamed(reason) for reason in posed.analysis.reasons)]


def _answer(kind: Kind, posed: Posed) -> str:
    moves = posed.winning_moves
    if kind in CHOICES:
        return f"The answer is {CHOICES[kind][str(posed.analysis.outcome_class)]}."
    if kind is Kind.VALUE:
        return f"The value is {posed.value}."
    if kind is Kind.FIND_MOVE and len(moves) == 1:
        return f"The one winning move is {moves[0]}."
    if kind is Kind.FIND_MOVE and len(moves) <= _MOVES_LISTED:
        return f"The winning moves: {', '.join(moves)}."
    if not posed.mover_wins:
        return "The player to move loses."
    return f"The player to move wins, for example by {moves[0]}." if moves else "The player to move wins."
