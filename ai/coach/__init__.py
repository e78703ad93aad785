"""The coach puts an analysis into plain words: a summary, what a move does, and a nudge towards it."""

from dataclasses import replace
from pkgutil import resolve_name

from ai.analysis import Analysis, Outcome, winning_moves
from ai.coach.general import Coach
from ai.reasons import Reason
from games.game import Move
from games.timeline import Timeline

_MOST_COMPARED = 12
_CONNECTION = "connection:ConnectionCoach"
_COACHES = {
    "nim": "nim:NimCoach",
    "coins": "coins:CoinsCoach",
    "sigma": "sigma:SigmaCoach",
    "subtraction": "octal:OctalCoach",
    "kayles": "octal:OctalCoach",
    "wythoff": "wythoff:WythoffCoach",
    "tactix": "tactix:TacTixCoach",
    "chomp": "chomp:ChompCoach",
    "domineering": "domineering:DomineeringCoach",
    "clobber": "clobber:ClobberCoach",
    "hackenbush": "hackenbush:HackenbushCoach",
    **dict.fromkeys(("hex", "y", "havannah", "pex", "atoll", "nex"), _CONNECTION),
}


def coach_for(timeline: Timeline, analysis: Analysis) -> Coach:
    """Return the game's own coach for a position, or else the one that speaks of values and moves."""
    name = _COACHES.get(timeline.game.key, "values:ValuesCoach")
    coach: Coach = resolve_name(f"{__name__}.{name}")(timeline, analysis)
    return coach


def comment_on(timeline: Timeline, move: Move, analysis: Analysis | None = None) -> tuple[Reason, ...]:
    """Return what a legal move does. It needs no search, and says more if given the position's analysis."""
    return coach_for(timeline, analysis or Analysis()).comment(move)


def coached(timeline: Timeline, analysis: Analysis) -> Analysis:
    """Return the analysis with its summary, its nudge, and the instruction and reason for its best move."""
    analysis = _with_clearest_win_first(timeline, analysis)
    coach = coach_for(timeline, analysis)
    analysis = replace(analysis, summary=coach.summary(), nudge=analysis.nudge or coach.nudge())
    if (move := analysis.recommended) is None:
        return analysis
    advice = analysis.advice or (timeline.game.describe(timeline.position, move),)
    return replace(analysis, advice=advice, why=coach.comment(move))


def _with_clearest_win_first(timeline: Timeline, analysis: Analysis) -> Analysis:
    """Of several winning moves, prefer the one whose win the shortest sentence explains."""
    coach = coach_for(timeline, analysis)
    is_settled_on = analysis.line or any(getattr(figure, "move", None) for figure in analysis.figures)
    if analysis.outcome is not Outcome.WIN or is_settled_on or not coach.compares_wins:
        return analysis
    wins = winning_moves(analysis.ratings)[:_MOST_COMPARED]
    ideas = {move: coach.ideas(move)[0] for move in wins}
    explained = (move for move in wins if ideas[move].theme.wins)
    clearest = min(explained, key=lambda move: len(ideas[move].theme.fact), default=None)
    ratings = sorted(analysis.ratings, key=lambda rating: rating.move != clearest)
    return replace(analysis, ratings=tuple(ratings))
