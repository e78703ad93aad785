"""Who wins, in the same words and colours on every screen. A verdict has the winner's colour."""

from rich.text import Text

from ai.analysis import Outcome, OutcomeClass, class_from_outcome
from games.game import Side
from games.timeline import Timeline
from games.views import Piece, QueenView, SumView, TreesView
from tui.drawing.look import Look
from tui.drawing.signs import LAST_MOVE

SAFETY = {Outcome.WIN: "unsafe", Outcome.LOSS: "safe", Outcome.DRAW: "draw"}
_ROOM_FOR_SAFETY = len(" wins, unsafe (N)")


def safety(outcome: Outcome, outcome_class: OutcomeClass | None) -> str:
    """Return the word safe or unsafe, with the letter P or N only if that is the position's class."""
    if outcome_class in ("N", "P"):
        return f"{SAFETY[outcome]} ({outcome_class})"
    return SAFETY[outcome]


def percent(chance: float) -> str:
    """Return a chance from 1% to 99%, since an estimate must never read as a certainty."""
    return f"{min(max(round(chance * 100), 1), 99)}%"


def winner(timeline: Timeline, outcome: Outcome | None) -> Side | None:
    """Return the side that wins, given the outcome for the player to move."""
    return {Outcome.WIN: timeline.to_move, Outcome.LOSS: timeline.to_move.other, None: None}.get(outcome)


def first_colour(timeline: Timeline) -> Side:
    """Return the side from whose point of view a whole game is told: the one that has the first colour."""
    return timeline.game.colour(timeline.position, Side.FIRST)


def colour_of(timeline: Timeline, side: Side, look: Look) -> str:
    return look.palette.sides[timeline.game.colour(timeline.position, side)]


def name_of(timeline: Timeline, side: Side, look: Look) -> str:
    game = timeline.game
    return look.side_name(game.view(timeline.positions[0]), game.colour(timeline.position, side))


def side_mark(timeline: Timeline, side: Side, look: Look) -> Text:
    """Return a side's sign, in its colour."""
    game = timeline.game
    sign = look.side_sign(game.view(timeline.positions[0]), game.colour(timeline.position, side))
    return Text.assemble((sign, f"bold {colour_of(timeline, side, look)}"))


def last_move_mark(timeline: Timeline, look: Look) -> Text:
    """Return the mark that the last move has left on the board, in its player's colour."""
    game, mover = timeline.game, timeline.mover(timeline.ply - 1)
    colour = game.colour(timeline.position, mover)
    view = game.view(timeline.position)
    if isinstance(view, SumView):
        view = next(part.view for part in view.summands if timeline.played[-1].startswith(part.prefix))
    sign = look.taken
    if isinstance(view, QueenView):
        sign = "Q" if look.ascii else "♛"
    elif view.has_colours and not isinstance(view, TreesView):
        sign = look.stones[Piece.of(colour)].join(LAST_MOVE)
    return Text.assemble((sign, f"bold {look.palette.sides[colour]}"))


def in_brief(timeline: Timeline, outcome: Outcome, look: Look, room: int = 80) -> tuple[str, str]:
    """Return who wins in a few words for a row of a list, and their style."""
    if (side := winner(timeline, outcome)) is None:
        return "draw", look.palette.text
    name = name_of(timeline, side, look)
    outcome_class = class_from_outcome(timeline.game, outcome)
    longest_name = max(len(name_of(timeline, player, look)) for player in Side)
    if room >= longest_name + _ROOM_FOR_SAFETY:
        words = f"{name} wins, {safety(outcome, outcome_class)}"
    elif outcome_class:
        words = f"{name} wins ({outcome_class})"
    else:
        words = f"{name} wins"
    return words, colour_of(timeline, side, look)
