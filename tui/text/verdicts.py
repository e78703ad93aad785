"""Who wins, in the same words and colours on every screen. A verdict has the winner's colour."""

from ai.core.analysis import Outcome
from games.game import Side
from games.timeline import Timeline
from tui.drawing.look import Look

THEORY = {Outcome.WIN: "unsafe (N)", Outcome.LOSS: "safe (P)"}
_LETTERS = {Outcome.WIN: "N", Outcome.LOSS: "P"}


def percent(chance: float) -> str:
    """An estimate never reads as a certainty."""
    return f"{min(max(round(chance * 100), 1), 99)}%"


def winner(timeline: Timeline, outcome: Outcome | None) -> Side | None:
    return {Outcome.WIN: timeline.to_move, Outcome.LOSS: timeline.to_move.other, None: None}.get(outcome)


def first_colour(timeline: Timeline) -> Side:
    """The side from whose point of view a whole game is told: the one that has the first colour."""
    return timeline.game.colour(timeline.position, Side.FIRST)


def colour_of(timeline: Timeline, side: Side, look: Look) -> str:
    return look.palette.sides[timeline.game.colour(timeline.position, side)]


def name_of(timeline: Timeline, side: Side, look: Look) -> str:
    game = timeline.game
    return look.side_name(game.view(timeline.positions[0]), game.colour(timeline.position, side))


def in_brief(timeline: Timeline, outcome: Outcome, look: Look, room: int = 80) -> tuple[str, str]:
    """For a row of a list: the words, and their style."""
    if (side := winner(timeline, outcome)) is None:
        return "draw", look.palette.text
    name, theory = name_of(timeline, side, look), THEORY[outcome]
    longest = max(len(name_of(timeline, it, look)) for it in Side) + len(f" wins, {THEORY[Outcome.WIN]}")
    words = f"{name} wins, {theory}" if room >= longest else f"{name} wins ({_LETTERS[outcome]})"
    return words, colour_of(timeline, side, look)
