"""Engine tasks that make a question's position and prove its answer."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from time import perf_counter

from ai.analysis import Analysis, Outcome, OutcomeClass
from ai.core.cache import SearchCache
from ai.core.portable_rng import PortableRng
from ai.core.question import Limits, Question, Want
from ai.core.slices import Work, finish
from games.errors import GameError
from games.game import Result, Side
from games.text import quoted
from games.timeline import Timeline
from tui.homework.file import HomeworkError
from tui.homework.judging import JudgeValue, Verdict
from tui.homework.questions import CHOICES, Exercise, Homework, Kind, Posed

USUAL_SECONDS = 10.0
_DRAWS = 200
_DRAWS_FOR_BALANCE = 60
"""After so many positions of a recipe, one is taken whoever wins it."""
_SECONDS_A_DRAW = 1.0
_SAMPLES = 3
"""How many positions of each recipe are proved when a file is checked."""
_MOVER_WINS = {"mover": True, "n": True, "next": True, "other": False, "p": False, "previous": False}
_CLASSES = ("L", "R", "N", "P")
_CLASS_BY_WINS: dict[tuple[bool, bool], OutcomeClass] = {
    (True, False): "L",
    (False, True): "R",
    (True, True): "N",
    (False, False): "P",
}
"""By whether Left, and whether Right, wins by moving first."""


@dataclass(frozen=True)
class Pose:
    """An engine task whose last result is an exercise's position and proof, or why there is none."""

    exercise: Exercise
    student: str = ""
    given: Timeline | None = None
    """What this student got from the recipe before."""
    seconds: float = USUAL_SECONDS

    def run(self, cache: SearchCache) -> Iterator[Posed | GameError | None]:
        try:
            yield (yield from self.posed(cache))
        except GameError as error:
            yield GameError(str(error))

    def posed(self, cache: SearchCache) -> Work[Posed]:
        """Find and prove the position, or raise `GameError`."""
        exercise = self.exercise
        rng = PortableRng(f"homework/{self.exercise.id}/{self.student}")
        if self.given or not exercise.is_recipe:
            posed = yield from _proved(exercise.kind, self.given or exercise.start(rng), self.seconds, cache)
            _check_answer(exercise, posed)
            return posed
        return (yield from self._from_recipe(rng, cache))

    def _from_recipe(self, rng: PortableRng, cache: SearchCache) -> Work[Posed]:
        """Draw positions until one can be proved and set."""
        exercise = self.exercise
        # Most positions are wins, so that without this a student could guess.
        wanted = rng.pick((True, False)) if exercise.kind is Kind.WHO_WINS else None
        found = None
        fault = ""
        spent = 0.0
        for draw in range(_DRAWS):
            began = perf_counter()
            try:
                timeline = yield from _drawn(exercise, rng, cache)
                found = yield from _proved(exercise.kind, timeline, min(_SECONDS_A_DRAW, self.seconds), cache)
            except GameError as error:
                fault = str(error)
            spent += min(perf_counter() - began, _SECONDS_A_DRAW)
            if found and (wanted in (None, found.mover_wins) or draw >= _DRAWS_FOR_BALANCE):
                break
            if spent > self.seconds:
                break
            yield
        if found is None:
            raise GameError(f"The recipe gives no position that can be set. Of the last one tried: {fault}")
        return found


def _drawn(exercise: Exercise, rng: PortableRng, cache: SearchCache) -> Work[Timeline]:
    """Draw one position from a recipe."""
    from ai.study.puzzles import DIFFICULTIES, MakePuzzle
    from ai.study.puzzles.quiz import MakeQuiz

    timeline = exercise.start(rng)
    if exercise.difficulty:
        key = timeline.game.key
        seed = rng.pick(range(1 << 20))
        task: MakePuzzle | MakeQuiz
        if exercise.kind in (Kind.FIND_MOVE, Kind.WIN):
            task = MakePuzzle(key, exercise.difficulty, seed)
        else:
            task = MakeQuiz(key, DIFFICULTIES.index(exercise.difficulty), seed)
        for made in task.run(cache):
            timeline = Timeline.of(made.game) if made else timeline
            yield
    for _ in range(exercise.random_moves):
        if timeline.winner is None:
            timeline = timeline.play(rng.pick(list(timeline.game.moves(timeline.position))))
            yield
    return timeline


def _proved(kind: Kind, timeline: Timeline, seconds: float, cache: SearchCache) -> Work[Posed]:
    """Prove all that marking this kind of question needs, or raise `GameError`."""
    from ai.analyse import settled

    if timeline.winner is not None:
        raise GameError("This game is already over.")
    if kind is Kind.WRITTEN:
        return Posed(timeline, Analysis())
    if kind in CHOICES:
        return (yield from _classified(timeline, seconds, cache))
    value = _value_of(timeline, seconds, cache) if kind is Kind.VALUE else ""
    want = Want.PROOF_OF_EVERY_MOVE if kind is Kind.FIND_MOVE else Want.PROOF
    analysis = yield from settled(Question(timeline, want, Limits(seconds)), cache)
    if not value:
        _check_proof(kind, analysis, seconds)
    # A hint has the fuller reasons, and the search above has done its work for it.
    hint = yield from settled(Question(timeline, Want.HINT, Limits(min(seconds, 0.5))), cache)
    told = next((candidate for candidate in (hint, analysis) if candidate.outcome), Analysis())
    ratings = tuple(rating for rating in analysis.ratings if rating.outcome is Outcome.WIN)
    outcome_class = told.outcome_class or analysis.outcome_class
    return Posed(timeline, replace(told, ratings=ratings, chance=None, outcome_class=outcome_class), value)


def _classified(timeline: Timeline, seconds: float, cache: SearchCache) -> Work[Posed]:
    """Prove a position's outcome class, from its value or else by a search with each side to move."""
    from ai.analyse import settled
    from ai.study.calculator.evaluate import position_value
    from ai.theory.valuation import MEANINGS

    game, position = timeline.game, timeline.position
    if game.has_values:
        with suppress(GameError):
            letter = position_value(game, position, cache, seconds / 2).outcome
            reason = MEANINGS[letter](left=Side.FIRST, right=Side.SECOND)
            return Posed(timeline, Analysis(reasons=(reason,), outcome_class=letter))
    wins = []
    for side in Side:
        start = timeline if side is timeline.to_move or game.impartial else _with_other_mover(timeline)
        analysis = yield from settled(Question(start, Want.PROOF, Limits(seconds / 2)), cache)
        if start.winner is None:
            _check_proof(Kind.WHO_WINS, analysis, seconds)
        wins.append(analysis.outcome is Outcome.WIN or start.winner is Result.won_by(side))
    return Posed(timeline, Analysis(outcome_class=_CLASS_BY_WINS[wins[0], wins[1]]))


def _with_other_mover(timeline: Timeline) -> Timeline:
    game = timeline.game
    if not any(option.sets_mover for option in game.options.values()) or game.settings.get("swap"):
        raise GameError("The class of this position cannot be proved, since the turn cannot be changed.")
    return Timeline.of(game.starting_at(game.with_mover(timeline.position, timeline.to_move.other)))


def _check_proof(kind: Kind, analysis: Analysis, seconds: float) -> None:
    if analysis.outcome is None:
        raise GameError(f"Who wins cannot be proved in {seconds:g} s. Set a smaller position.")
    if analysis.outcome is Outcome.DRAW:
        raise GameError("Best play is a draw, so nobody wins.")
    if analysis.outcome is Outcome.LOSS and kind is not Kind.WHO_WINS:
        raise GameError("The player to move loses to best play, so there is no winning move.")
    if kind is Kind.FIND_MOVE and not all(rating.outcome for rating in analysis.ratings):
        raise GameError(f"Not every move can be proved in {seconds:g} s, so a try could not be marked.")


def _value_of(timeline: Timeline, seconds: float, cache: SearchCache) -> str:
    """Return the text of a position's value, or raise `GameError`."""
    from ai.study.calculator.evaluator import Evaluator
    from ai.theory import show
    from ai.theory.budget import OutOfTimeError, time_limit

    if not timeline.game.has_values:
        raise GameError("Only a game in which whoever cannot move loses has a value. Misère play has none.")
    with suppress(OutOfTimeError, RecursionError), time_limit(seconds):
        if value := show(Evaluator(cache).position_value(timeline.game, timeline.position), 60):
            return value
        raise GameError("The value is too long for anyone to type.")
    raise GameError(f"The value cannot be worked out in {seconds:g} s. Set a smaller position.")


def _check_answer(exercise: Exercise, posed: Posed) -> None:
    """Raise `GameError` if the teacher has given an answer, and it is not the proved one."""
    answer = exercise.answer.strip()
    timeline = posed.timeline
    if not answer or exercise.kind is Kind.WRITTEN:
        return
    if exercise.kind in CHOICES:
        truth = CHOICES[exercise.kind][str(posed.analysis.outcome_class)]
        right = answer.upper().strip("GH ") == truth.strip("GH ")
    elif exercise.kind is Kind.WHO_WINS:
        right, truth = _judge_winner(answer, posed)
    elif exercise.kind is Kind.VALUE:
        right = JudgeValue(timeline.game, posed.value, answer).verdict() is not Verdict.WRONG
        truth = posed.value
    elif exercise.kind is Kind.FIND_MOVE:
        right = timeline.game.read_move(timeline.position, answer) in posed.winning_moves
        truth = " or ".join(posed.winning_moves[:5])
    else:
        raise GameError("A game to win has no one answer, so leave that line out.")
    if not right:
        raise GameError(f"The answer {quoted(answer)} is wrong. It is proved to be {truth}.")


def _judge_winner(answer: str, posed: Posed) -> tuple[bool, str]:
    """Return whether the answer is right, and the right one. A letter means the class, if proved."""
    outcome_class = posed.analysis.outcome_class
    if answer.upper() in _CLASSES and outcome_class:
        return answer.upper() == outcome_class, outcome_class
    if answer.lower() not in _MOVER_WINS:
        raise GameError("The answer must be mover, for the player to move, or other.")
    return _MOVER_WINS[answer.lower()] == posed.mover_wins, "mover" if posed.mover_wins else "other"


def checked(homework: Homework, name: str, seconds: float = USUAL_SECONDS) -> Homework:
    """Return the homework with every question proved, or raise `HomeworkError`.

    Several positions of each recipe are proved, and that of the first copy is kept.
    """
    proved = {}
    faults = []
    cache = SearchCache()
    for number, exercise in enumerate(homework.exercises, 1):
        try:
            samples = _SAMPLES if exercise.is_recipe else 1
            for sample in reversed(range(samples if exercise.game else 0)):
                pose = Pose(exercise, f"copy {sample + 1}", seconds=seconds)
                proved[exercise.id] = finish(pose.posed(cache))
        except GameError as error:
            faults.append((exercise.line, f"Question {number}. {error}"))
    if faults:
        raise HomeworkError(name, faults)
    return replace(homework, proved=proved)
