"""What is said about a table, in whole sentences for each way of naming a player."""

from typing import NamedTuple

from games.game import Side
from games.records.record import Defeat
from games.text import plain
from games.timeline import Timeline
from tui.table.state import TableState


class Saying(NamedTuple):
    """One sentence in three forms: about the one person here, about their computer, and about anyone else."""

    me: str
    computer: str
    named: str

    def about(self, state: TableState, side: Side, **details: object) -> str:
        """Return the form that fits a side, with its blanks filled in."""
        sentence = self.named
        if state.me is not None:
            sentence = self.me if side is state.me else self.computer
        return sentence.format(name=state.seats[side].name, **details)


TO_MOVE = Saying("Your move", "The computer is thinking", "{name} to move")
PLAYED = Saying("You {deed}.", "The computer {deed}.", "{name} {deed}.")
WON = Saying("You win!", "The computer wins.", "{name} wins!")
DEFEATED = {
    Defeat.RESIGNATION: Saying("You resigned.", "The computer resigned.", "{name} resigned."),
    Defeat.TIME: Saying("You ran out of time.", "The computer ran out of time.", "{name} ran out of time."),
    Defeat.FORFEIT: Saying(
        "You lost by forfeit.", "The computer lost by forfeit.", "{name} lost by forfeit."
    ),
    Defeat.UNSTATED: Saying(*["The record gives this result, and not its cause."] * 3),
}
WINNING = Saying("You are winning", "The computer is winning", "{name} is winning")
WOULD_BE_WINNING = Saying("You would be winning", "The computer would win", "{name} would be winning")
WINS_ANYWAY = Saying(
    "You win whoever moves.", "The computer wins whoever moves.", "{name} wins whoever moves."
)
REPLY = Saying(
    "Your reply: {instruction}", "The computer's reply: {instruction}", "{name}'s reply: {instruction}"
)
WOULD_WIN = Saying("You would have won.", "The computer would have won.", "{name} would have won.")
CHANCE = Saying("Your chance: about {chance}", "Its chance: about {chance}", "{name}: about {chance}")
LEADS = Saying("You lead {games}.", "The computer leads {games}.", "{name} leads {games}.")
MOVED_LAST = Saying(
    "You made the last move.", "The computer made the last move.", "{name} made the last move."
)


def status(state: TableState) -> str:
    """Return whose move it is, or who has won."""
    if state.result is not None:
        return "The game is a draw." if state.result.side is None else WON.about(state, state.result.side)
    if state.paused and not state.human_to_move:
        return "Paused"
    return TO_MOVE.about(state, state.timeline.to_move)


def score(state: TableState) -> str:
    """Return the score of the games at this table, or "" after only one."""
    leader = max(Side, key=state.wins)
    most, fewest = state.wins(leader), state.wins(leader.other)
    if most + fewest < 2:
        return ""
    games = f"{most}-{fewest}"
    return LEADS.about(state, leader, games=games) if most > fewest else f"The score is level at {games}."


def deed(timeline: Timeline, ply: int) -> str:
    """Return what was done at move number `ply`, in words: `took 2 from b`."""
    return timeline.game.in_words(timeline.positions[ply - 1], timeline.moves[ply - 1])


def last_move(state: TableState) -> str:
    """Return what the last move was, or before any move the note that came with the game."""
    timeline = state.timeline
    if timeline.ply == 0:
        return plain(state.comment, 300)
    played = PLAYED.about(state, timeline.mover(timeline.ply - 1), deed=deed(timeline, timeline.ply))
    recounted = timeline.game.recounted(timeline.positions[timeline.ply - 1], timeline.played[-1])
    return " ".join(filter(None, [played, recounted, state.remark]))


def why_it_ended(state: TableState) -> str:
    timeline = state.timeline
    if state.resigned is not None:
        return DEFEATED[state.defeat].about(state, state.resigned)
    if timeline.ply == 0:
        return "This position is finished before any move."
    last = MOVED_LAST.about(state, timeline.mover(timeline.ply - 1))
    return f"{last} {timeline.game.ending(timeline.position)}"


def along_line(state: TableState, line: Timeline, *, whole: bool) -> str:
    """Return where the board stands in a line that is only being looked at."""
    number = line.ply - state.timeline.ply
    length = len(line.moves) - state.timeline.ply
    played = PLAYED.about(state, line.mover(line.ply - 1), deed=deed(line, line.ply))
    sentences = [f"Line, move {number} of {length}:" if whole else f"Line, move {number}:", played]
    if line.winner is not None:
        winner = line.winner.side
        sentences.append("It is a draw." if winner is None else WOULD_WIN.about(state, winner))
    elif whole and number == length:
        sentences.append("It is followed no further.")
    return " ".join(sentences)
