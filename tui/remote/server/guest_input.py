"""All that the server accepts from a guest's app: closed lists of messages and tasks, and their limits."""

from ai.core.question import Limits
from ai.native.cores import usual_threads
from ai.study.calculator.evaluate import Calculate
from ai.study.exercises.make import MakeExercise
from ai.study.grundy_table import MOST_VALUES, Tabulate
from ai.study.match import RoundRobin
from ai.study.puzzles.from_play import DrawPuzzle
from ai.study.puzzles.make import MakePuzzle
from ai.study.puzzles.quiz import MakeQuiz
from ai.study.review import Review
from ai.study.tree.folding import ListBranches
from ai.study.tree.lines import TraceLine
from ai.study.tree.proofs import Prove
from ai.study.tree.size import CountTree
from ai.worker.protocol import Cancel, Task
from ai.worker.tasks import Analyse, Choose, Prepare
from games.records.clock import Clock
from tui.homework.judging import JudgeValue
from tui.homework.posing import Pose
from tui.remote.codec import BadMessageError, Decoder
from tui.remote.messages import Crashed, Order, Request, Resume, RunTask, ToPage, Unsaved
from tui.remote.standings import Format
from tui.storage.importing import Import

GuestMessage = Request | Order | Resume | Crashed | RunTask | Cancel | ToPage | Unsaved
ExclusiveTask = Calculate | Import
"""The tasks that cannot pause, and so need an engine to themselves."""
GuestTask = (
    Analyse
    | Choose
    | CountTree
    | DrawPuzzle
    | ExclusiveTask
    | JudgeValue
    | ListBranches
    | MakeExercise
    | MakePuzzle
    | MakeQuiz
    | Pose
    | Prepare
    | Prove
    | Review
    | RoundRobin
    | Tabulate
    | TraceLine
)
"""A task that a screen sends to the engine must be listed here to work over SSH."""
_MOST_SCHEDULED_GAMES = 100_000
_LONGEST_PATTERN = 1000


def read_message(body: bytes) -> GuestMessage:
    """Return the message that a guest's app sent, or raise BadMessageError."""
    message: GuestMessage = Decoder({Task: GuestTask}, _check).decode(body, GuestMessage)
    return message


def _check(record: object) -> None:
    if not _is_allowed(record):
        raise BadMessageError(f"A guest's {type(record).__name__} is outside its limits.")


def _is_allowed(record: object) -> bool:
    """Whether a record of the right types also stays off the host's files, and within a guest's share."""
    match record:
        case Import():
            # Otherwise its text would be taken for a path.
            return record.is_record
        case Limits():
            return 1 <= record.threads <= usual_threads() and record.spare_bytes == 0
        case Choose():
            return 1 <= record.threads <= usual_threads()
        case RoundRobin():
            return len(record.players) ** 2 * max(record.games_a_pairing, 1) <= _MOST_SCHEDULED_GAMES
        case MakeExercise():
            return len(record.pattern) + len(record.plies) <= _LONGEST_PATTERN
        case Tabulate():
            return record.up_to <= MOST_VALUES
        case Clock():
            # Winding raises an error for a time control that could not have been typed.
            record.wound()
            return min(record.left) >= 0
        case Format():
            return record.games in (1, 2) and record.rounds >= 0
    return True
