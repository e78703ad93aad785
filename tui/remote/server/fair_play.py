"""What each connection may ask of the engines. It follows from all that its guest is doing."""

from typing import Any

from ai.core.question import Want
from ai.study.exercises.make import MakeExercise
from ai.study.grundy_table import Tabulate
from ai.study.match import RoundRobin
from ai.study.puzzles.from_play import DrawPuzzle
from ai.study.puzzles.make import MakePuzzle
from ai.study.puzzles.quiz import MakeQuiz
from ai.worker import Analyse, Choose, Prepare, Task
from tui.homework.judging import JudgeValue
from tui.homework.posing import Pose
from tui.remote.messages import Access, Permit
from tui.remote.server.game_store import GameStore
from tui.remote.server.roster import Member, Roster
from tui.remote.server.shared_game import SharedGame

_IN_A_TOURNAMENT = "There is no analysis during a tournament game."
_IN_A_GAME = "There is no analysis during your game against a guest. F4 lists that game."
_WATCHING = "There is no analysis while you watch a game that has no hints."
_ON_A_QUESTION = "There is no analysis while you are on a question without help."
_QUESTION_WAITS = "There is no analysis until you answer your question without help, or give it up."
_WITHOUT_HINTS = (
    Choose
    | Prepare
    | MakeExercise
    | MakePuzzle
    | DrawPuzzle
    | MakeQuiz
    | Pose
    | JudgeValue
    | RoundRobin
    | Tabulate
)
"""The tasks that opponents, lessons, puzzles and homework need."""
_HINTS_OFF = "The host has turned hints off."


def permit_for(
    member: Member, roster: Roster, store: GameStore, questions: frozenset[str], *, hints: bool
) -> Permit:
    """Return what a connection may ask of the engines.

    `questions` are those without help that its guest has left open. `hints` is whether the host allows any.
    """
    connections = roster.of(member.guest.id)
    if why := _ban_by_a_game(member.guest.id, roster, store, hints=hints):
        return Permit(Access.NOTHING, why)
    if member.unaided:
        return Permit(Access.HOMEWORK, _ON_A_QUESTION)
    if any(connection.unaided for connection in connections):
        return Permit(Access.NOTHING, _ON_A_QUESTION)
    if questions:
        return Permit(Access.QUESTION, _QUESTION_WAITS, questions=questions)
    return Permit() if hints else Permit(Access.PLAY, _HINTS_OFF)


def _ban_by_a_game(guest: str, roster: Roster, store: GameStore, *, hints: bool) -> str:
    """Return why a game that the guest plays or watches forbids analysis, or nothing if none does."""
    tournament_first = sorted(store.games.items(), key=lambda entry: not entry[1].event)
    connections = roster.of(guest)
    for table, game in tournament_first:
        if game.over or (hints and game.hints_agreed):
            continue
        is_open = any(table in connection.tables for connection in connections)
        if guest in game.guests and (is_open or _is_live(game, roster)):
            return _IN_A_TOURNAMENT if game.event else _IN_A_GAME
        if is_open:
            return _WATCHING
    return ""


def _is_live(game: SharedGame, roster: Roster) -> bool:
    """Whether a game bans analysis even for a player who has left its board.

    It does while it can go on. An opponent who has gone for good must not keep the ban in force.
    """
    return (
        bool(game.event) or game.referee.state.ticking_since is not None or all(map(roster.of, game.guests))
    )


def refusal(permit: Permit, task: Task[Any]) -> str:
    """Return why the permit does not cover a task, or nothing if it does."""
    if permit.access is Access.HOMEWORK and isinstance(task, Choose | JudgeValue):
        return ""
    if permit.access is Access.QUESTION and isinstance(task, Pose) and task.exercise.id in permit.questions:
        return ""
    # A try at a puzzle is judged by looking for the computer's reply to it.
    judges_a_try = isinstance(task, Analyse) and task.question.want is Want.MOVE
    if permit.access is Access.PLAY and (judges_a_try or isinstance(task, _WITHOUT_HINTS)):
        return ""
    return permit.why
