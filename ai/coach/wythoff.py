"""Wythoff's game in plain words. A square goes by its steps from the two edges."""

from collections.abc import Iterable, Iterator

from ai.coach.general import Coach
from ai.coach.ideas import Idea, Theme
from ai.engines.heaps.wythoff import is_safe, safe_pair
from ai.reasons import Reason, Wording
from games.game import Move, Pick
from games.heaps.heaps import Heaps

_PAIRS_LISTED = 3
REACHES_HOME = Wording("reaches-home", "The queen is in line with the corner, so one move can take her home.")
OFF_SAFE = Wording("off-safe", "The queen can reach a safe square, from which whoever moves next cannot win.")
ON_SAFE = Wording(
    "on-safe",
    "The queen is on a safe square, and wherever she goes, the other side can bring her to another.",
)

_LANDS = (
    "It puts the queen on the safe square {across} across and {up} up. "
    "No other safe square lies along any of her ways."
)
_AMONG = " The safe squares near there are {pairs} steps from the two edges."
LANDS_SAFE = {
    "a": Theme("safe-in-row", _LANDS, "Look along the queen's row." + _AMONG, wins=True),
    "b": Theme("safe-in-column", _LANDS, "Look down the queen's column." + _AMONG, wins=True),
    "ab": Theme("safe-on-diagonal", _LANDS, "Look along the queen's diagonal." + _AMONG, wins=True),
}
OPENS_HOME = Theme("opens-home", "It leaves the queen in line with the corner.", loses=True)
OPENS_SAFE = Theme(
    "opens-safe", "It leaves the queen in line with the safe square {across} across and {up} up.", loses=True
)


def _is_in_line_with_home(heaps: tuple[int, ...]) -> bool:
    return 0 in heaps or heaps[0] == heaps[1]


class WythoffCoach(Coach):
    def own_summary(self) -> Reason:
        if is_safe(self.position.heaps):
            return ON_SAFE()
        return REACHES_HOME() if _is_in_line_with_home(self.position.heaps) else OFF_SAFE()

    def own_ideas(self, move: Move, after: Heaps) -> Iterator[Idea]:
        across, up = after.heaps
        if is_safe(after.heaps):
            first = max(abs(across - up) - 1, 1)
            pairs = tuple("{} and {}".format(*safe_pair(n)) for n in range(first, first + _PAIRS_LISTED))
            yield LANDS_SAFE[move.split("-")[0]](across=across, up=up, pairs=pairs)
        elif _is_in_line_with_home(after.heaps):
            yield OPENS_HOME()
        else:
            reached = (self.game.play(after, reply).heaps for reply in self.game.moves(after))
            across, up = next(filter(is_safe, reached))
            yield OPENS_SAFE(across=across, up=up)

    def area(self, move: Move) -> Iterable[Pick]:
        way = move.split("-")[0]
        along = (other for other in self.game.moves(self.position) if other.split("-")[0] == way)
        return [self.game.usual_route(self.position, other)[0] for other in along]
