"""What the coach says of a move that has thrown something away."""

from rich.text import Text

from ai.analysis import Outcome
from ai.coach import comment_on
from tui.drawing.look import Look
from tui.drawing.signs import Role
from tui.table import sayings
from tui.table.coaching import Objection
from tui.table.hint import Hint
from tui.text.advice import marked
from tui.text.working import lines, paragraphs, said

# By whether a win was proved before the move, and by what is proved after it.
_HEADLINES = {
    (True, Outcome.LOSS): "Wait! That move throws away your win.",
    (True, Outcome.DRAW): "Wait! That move turns your win into a draw.",
    (True, None): "Wait! You had a sure win, and by estimate that move spoils it.",
    (False, Outcome.LOSS): "Wait! That move loses, and by estimate you were well ahead.",
    (False, Outcome.DRAW): "Wait! That move only draws, and by estimate you were well ahead.",
    (False, None): "Wait! By estimate, that move gives up a clear lead.",
}


def objection_text(objection: Objection, hint: Hint, look: Look) -> Text:
    """Return what is wrong with the move, and then the computer's reply, once that is known."""
    headline = _HEADLINES[objection.earlier.outcome is Outcome.WIN, objection.outcome]
    comment = comment_on(objection.before, objection.move, objection.earlier)
    # Their places are those of the board before the move, so they light nothing.
    wrong = Text(" ".join(reason.worded(look.colours) for reason in comment))
    reply = Text()
    if hint.analysis is not None and hint.analysis.recommended:
        instruction = " ".join(hint.analysis.advice)
        words = marked(
            Role.REPLY,
            sayings.REPLY.about(hint.state, hint.state.timeline.to_move, instruction=instruction),
            hint,
            look,
        )
        reply = lines([words, said(hint.analysis.why[:1], look)])
    return paragraphs([lines([Text(headline, f"bold {look.palette.bad}"), wrong]), reply])
