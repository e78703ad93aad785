"""What is said about a table, in whole sentences for each way of naming a player."""

from typing import NamedTuple

from games.game import Side
from games.records.record import Defeat
from games.text import plain
from games.timeline import Timeline
from tui.table.state import TableState


class Saying(NamedTuple):
    me: str
    computer: str
    named: str

    def about(self, state: TableState, side: Side, **details: object) -> str:
        sentence = self.named if state.me is None else self.me if side is state.me else self.computer
        return sentence.format(name=state.seats[side].name, **details)


TO_MOVE = Saying("Your move", "The computer is thinking", "{name} to move")
PLAYED = Saying("You played {move}.", "The computer played {move}.", "{name} played {move}.")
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
WINS_ANYWAY = Saying(
    "You win whoever moves.", "The computer wins whoever moves.", "{name} wins whoever moves."
)
WOULD_WIN = Saying("You would have won.", "The computer would have won.", "{name} would have won.")
CHANCE = Saying("Your chance: about {chance}", "Its chance: about {chance}", "{name}: about {chance}")
LEADS = Saying("You lead {games}.", "The computer leads {games}.", "{name} leads {games}.")
MOVED_LAST = Saying(
    "You made the last move.", "The computer made the last move.", "{name} made the last move."
)


def status(state: TableState) -> str:
    if state.result is None:
        return (
            "Paused"
            if state.paused and not state.human_to_move
            else TO_MOVE.about(state, state.timeline.to_move)
        )
    return "The game is a draw." if state.result.side is None else WON.about(state, state.result.side)


def score(state: TableState) -> str:
    leader = max(Side, key=state.wins)
    most, fewest = state.wins(leader), state.wins(leader.other)
    games = f"{most}-{fewest}"
    return LEADS.about(state, leader, games=games) if most > fewest else f"The score is level at {games}."


def last_move(state: TableState) -> str:
    timeline = state.timeline
    if timeline.ply == 0:
        return plain(state.comment, 300)
    played = PLAYED.about(state, timeline.mover(timeline.ply - 1), move=timeline.played[-1])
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
    """Where the board stands in a line that is only being looked at."""
    at, length = line.ply - state.timeline.ply, len(line.moves) - state.timeline.ply
    step = (
        f"Line, move {at} of {length}: {line.played[-1]}."
        if whole
        else f"Line, move {at}: {line.played[-1]}."
    )
    if line.winner is not None:
        return f"{step} " + (
            "It is a draw." if line.winner.side is None else WOULD_WIN.about(state, line.winner.side)
        )
    return f"{step} It is followed no further." if whole and at == length else step
