"""Entering a move with the mouse or the cursor, as a series of picks."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from games.interface.core import Core
from games.interface.words import Move, P, Pick, Picks


@dataclass(frozen=True)
class Step:
    """What may come next in a half-entered move."""

    prompt: str
    picks: frozenset[Pick]
    buttons: Mapping[Pick, str] = field(default_factory=dict)
    """The labels of those picks that are not on the board."""


class Picking(Core[P]):
    """By default a move is the name of the one place to pick. Override `routes`, and the rest follows."""

    def routes(self, position: P, move: Move) -> Iterable[Picks]:
        """Return each series of picks that enters a move, the usual one first."""
        return [(move,)]

    def usual_route(self, position: P, move: Move) -> Picks:
        """Return the picks by which a move is usually entered."""
        return next(iter(self.routes(position, move)))

    def step(self, position: P, picks: Picks) -> Step | Move:
        """Return the move that these legal picks make, or else what may come next."""
        following = set()
        for move in self.moves(position):
            for route in self.routes(position, move):
                if route == picks:
                    return move
                if route[: len(picks)] == picks:
                    following.add(route[len(picks)])
        return Step(self.prompt(position, picks), frozenset(following))

    def halfway(self, position: P, picks: Picks) -> P | None:
        """Return the position after these picks, if they change the board before the move is whole."""
        return None

    def prompt(self, position: P, picks: Picks) -> str:
        """Return the sentence that asks for the pick after these."""
        return "Click where the move ends." if picks else "Click where to play."

    def refusal(self, position: P, picks: Picks, pick: Pick) -> str:
        """Return a sentence on why `pick` cannot follow these picks."""
        if picks:
            return f"No legal move goes from {picks[-1]} to {pick}."
        return f"No legal move starts at {pick}."

    def towards(self, position: P, picks: Picks, move: Move) -> list[Pick]:
        """Return each pick that could follow these on the way to a move, so that a hint can mark it."""
        made = len(picks)
        routes = self.routes(position, move)
        return [route[made] for route in routes if len(route) > made and route[:made] == picks]

    def dragged(self, position: P, start: Pick, end: Pick) -> Picks:
        """Return the picks that a drag across the board stands for."""
        return start, end

    def touched(self, position: P, move: Move) -> Iterable[Pick]:
        """Return the places that a move changes, named as on the board after it."""
        return self.usual_route(position, move)

    def preview(self, position: P, picks: Picks) -> Iterable[Pick]:
        """Return the places to light up while the last of these picks is only pointed at."""
        step = self.step(position, picks)
        return picks if isinstance(step, Step) else self.touched(position, step)

    def answer_places(self, position: P, move: Move, reply: Move) -> Iterable[Pick]:
        """Return where a reply to a move would go, named as on the board before that move is made."""
        after = self.play(position, move)
        return self.preview(after, self.usual_route(after, reply))

    def vicinity(self, position: P, move: Move) -> list[Pick]:
        """Return the area to mark for a hint that says where to look, without giving the move away.

        It includes the place where the move starts. By default it is every place where any move starts.
        """
        step = self.step(position, ())
        return sorted(step.picks - set(step.buttons)) if isinstance(step, Step) else []
