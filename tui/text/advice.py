"""The part of the hint panel that speaks of moves: the nudge, the move, and the button that gives them."""

from rich.text import Text

from ai.analysis import Analysis, Outcome
from games.game import Move
from tui.drawing.hint_marks import guessed_moves, places_of
from tui.drawing.look import Look
from tui.drawing.signs import REGION, Role, role_colour, role_sign
from tui.table.help import HelpLevel
from tui.table.hint import Hint
from tui.text.controls import button
from tui.text.pointing import lighting
from tui.text.working import lines, said

HINT_KEY = "h"


def marked(role: Role, words: str, hint: Hint, look: Look) -> Text:
    """Return a sentence after the sign that its move has on the board, and in that sign's colour."""
    timeline = hint.state.timeline
    colour = role_colour(role, look.palette, timeline.game.colour(timeline.position, timeline.to_move))
    return Text.assemble((role_sign(role, look), f"bold {colour}"), " ", (words, colour))


def hint_button(hint: Hint, look: Look) -> Text:
    """Return the button for the next step of help, and under it what that step costs."""
    if hint.offer is None:
        return Text()
    text = button(HINT_KEY, HINT_KEY, hint.offer.label, look, loud=False)
    if hint.offer.warning:
        text.append(f"\n{hint.offer.warning}", look.palette.muted)
    return text


def advice(hint: Hint, analysis: Analysis, look: Look) -> Text:
    """Return as much about the best move as has been asked for."""
    level = hint.help.level
    if not (hint.offers_moves and analysis.ratings):
        return Text()
    if not (analysis.best_is_proved or analysis.ranked):
        return Text("No move is known to be better than another.", look.palette.muted) if level else Text()
    if hint.shows_moves:
        if analysis.outcome is None:
            return lines([_guesses(hint, analysis, look), _why_the_first_guess(analysis, look)])
        return Text(" ").join(filter(None, [_best_move(hint, analysis, look), said(analysis.why, look)]))
    if level is HelpLevel.NUDGE and analysis.nudge:
        words = Text(analysis.nudge.worded(look.colours), look.palette.accent)
        return Text.assemble(_region_sample(look), " ", words) if analysis.nudge.places else words
    return Text()


def _region_sample(look: Look) -> Text:
    style = f"{look.palette.accent} on {look.on_board.region}" if look.tiled else look.palette.accent
    return Text.assemble((REGION if look.needs_shapes else "  ", style))


def _lighting_move(text: Text, hint: Hint, move: Move) -> Text:
    return lighting(text, places_of(hint.state.timeline, move))


def _best_move(hint: Hint, analysis: Analysis, look: Look) -> Text:
    timeline, best = hint.state.timeline, analysis.ratings[0]
    instruction = timeline.game.describe(timeline.position, best.move)
    words = " ".join(analysis.advice) or instruction
    if best.outcome is Outcome.WIN:
        return _lighting_move(marked(Role.GOOD, words, hint, look), hint, best.move)
    if analysis.outcome is Outcome.LOSS:
        words = f"No move wins against best play. As good a try as any: {instruction}"
    return _lighting_move(Text(words, look.palette.accent), hint, best.move)


def _why_the_first_guess(analysis: Analysis, look: Look) -> Text:
    if not analysis.why:
        return Text()
    return Text.assemble((" ".join(analysis.advice), look.palette.accent), " ", said(analysis.why, look))


def _guesses(hint: Hint, analysis: Analysis, look: Look) -> Text:
    """Return the moves that the search spent most on. Their chances are too rough to put them in order."""
    accent = look.palette.accent
    guesses = [
        _lighting_move(Text.assemble((f"{rank} ", f"bold {accent}"), (guess.move, accent)), hint, guess.move)
        for rank, guess in enumerate(guessed_moves(analysis), 1)
    ]
    if not guesses:
        return Text()
    return Text.assemble(("The engine's best guesses:\n", look.palette.muted), Text("   ").join(guesses))
