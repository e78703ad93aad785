"""The play itself as a reason: the answer to each losing move, and a line of best play."""

from dataclasses import replace
from time import perf_counter

from ai.analysis import Analysis, Outcome, Rating, Stage
from ai.core.cache import SearchCache
from ai.core.pacing import every_report
from ai.core.question import Limits, Question, Want
from ai.core.slices import Work
from ai.engines.registry import analyser_of
from ai.reasons import Reason, Wording
from games.game import Move
from games.timeline import Timeline

LONGEST_LINE = 200
_SECONDS = {Want.HINT: 0.4, Want.LINE: 3.0}
_SECONDS_FOR_EVERY_MOVE = 2.0

TRAP = Wording("trap", "Not every move wins: {move} loses to {reply}.")
BEST_TRY = Wording("best-try", "For one, {move} loses to {reply}.")
ENDINGS = {
    "": Wording(
        "line-ends", "In one line of best play, the game ends in {n} moves.", "The game can end at once."
    ),
    **{
        shape: Wording(f"line-ends-{shape}", sentence)
        for shape, sentence in (
            ("ring", "In one line of best play, {colour} wins with a ring, at move {n} from here."),
            ("bridge", "In one line of best play, {colour} wins with a bridge, at move {n} from here."),
            ("fork", "In one line of best play, {colour} wins with a fork, at move {n} from here."),
        )
    },
}


def needs_play(question: Question, analysis: Analysis) -> bool:
    """Whether a proved analysis should be given a line of best play."""
    if question.want is Want.HINT:
        return question.every_move or not _is_explained(analysis)
    return question.want is Want.LINE


def _is_explained(analysis: Analysis) -> bool:
    return any(figure.explains for figure in analysis.figures)


class _Prober:
    """Looks at later positions, for so many seconds in all."""

    def __init__(self, cache: SearchCache, seconds: float, seed: int | None) -> None:
        self._cache = cache
        self.seconds = seconds
        self._seed = seed

    def best(self, timeline: Timeline) -> Work[Rating | None]:
        """Return a move that is proved to keep the outcome, if one is found in the time that is left."""
        if self.seconds <= 0 or timeline.winner is not None:
            return None
        began = perf_counter()
        question = Question(timeline, Want.REPLY, Limits(self.seconds, seed=self._seed))
        for report in every_report(analyser_of(timeline.game)(question, self._cache)):
            self.seconds -= perf_counter() - began
            if report and report.stage is Stage.SETTLED:
                return report.rating(report.best) if report.best and report.best_is_proved else None
            yield
            began = perf_counter()
        return None

    def refuted(self, timeline: Timeline, rating: Rating) -> Work[Rating]:
        """Return a losing move's rating with the reply that beats it, if one is found."""
        answer = yield from self.best(timeline.play(rating.move))
        yield
        return replace(rating, reply=answer.move) if answer and answer.outcome is Outcome.WIN else rating

    def line(self, timeline: Timeline, first: Move) -> Work[Timeline]:
        """Return the timeline with `first` played, and then best play for as long as it can be proved."""
        line = timeline.play(first)
        while line.ply - timeline.ply < LONGEST_LINE and (rating := (yield from self.best(line))):
            line = line.play(rating.move)
            yield
        return line


def with_play(
    analysis: Analysis, question: Question, cache: SearchCache, seconds_left: float
) -> Work[Analysis]:
    """Return a proved analysis with a line of best play and replies to losing moves, as time allows."""
    timeline = question.timeline
    want = question.want
    if analysis.best is None or not analysis.best_is_proved:
        return analysis
    seconds = min(_SECONDS_FOR_EVERY_MOVE if question.every_move else _SECONDS[want], seconds_left)
    prober = _Prober(cache, seconds if want is Want.LINE else seconds / 2, question.limits.seed)
    line = yield from prober.line(timeline, analysis.best)
    prober.seconds += seconds / 2
    ratings = list(analysis.ratings)
    losing = [at for at, rating in enumerate(ratings) if rating.outcome is Outcome.LOSS and not rating.reply]
    if not question.every_move:
        losing = losing[:1] if want is Want.HINT else []
    for at in losing:
        if prober.seconds <= 0:
            break
        ratings[at] = yield from prober.refuted(timeline, ratings[at])
    analysis = replace(analysis, ratings=tuple(ratings), line=line.played[timeline.ply :])
    if _is_explained(analysis):
        return analysis
    refutation = _refutation(analysis, timeline)
    ending = _ending(line, len(analysis.line))
    if refutation and ending and ending.wording is ENDINGS[""]:
        # Beside a refutation, the mere length of the game is not worth a sentence.
        ending = None
    reasons = filter(None, (refutation, ending))
    return replace(analysis, reasons=(*analysis.reasons, *reasons))


def _refutation(analysis: Analysis, timeline: Timeline) -> Reason | None:
    """Return a sentence on the first losing move whose reply is known."""
    game = timeline.game
    position = timeline.position
    for rating in analysis.ratings:
        # A reply that would also win if played now would give the move away.
        if rating.reply and analysis.rating(rating.reply).outcome is not Outcome.WIN:
            places = (
                *game.touched(position, rating.move),
                *game.answer_places(position, rating.move, rating.reply),
            )
            wording = BEST_TRY if analysis.outcome is Outcome.LOSS else TRAP
            return wording(places, move=rating.move, reply=rating.reply)
    return None


def _ending(line: Timeline, moves: int) -> Reason | None:
    """Return a sentence on how a line ends, if it ends in a win."""
    if line.winner is None or line.winner.side is None:
        return None
    game = line.game
    position = line.position
    return ENDINGS[game.winning_shape(position)](n=moves, colour=game.colour(position, line.winner.side))
