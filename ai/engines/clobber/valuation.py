"""A position as a sum of regions: their values, as far as they come cheaply, and what they prove."""

from collections.abc import Iterator
from contextlib import suppress

from ai.core.analysis import Outcome
from ai.core.figures import Parts
from ai.engines.clobber.regions import RegionValues, followers, total_of
from ai.values import Value, atomic_weight, show
from ai.values.parts import PENDING, TOO_LARGE, parts_figure
from ai.values.value import TooLargeError
from games.game import Move, Side
from games.grid.clobber import Army, Clobber

_MOST_STONES, _MOST_CAPTURES = 16, 19
_MOST_REGIONS = 6000
_MOST_PAIRS = 4000
_LONGEST_VALUE, _LONGEST_WEIGHT = 18, 4
WINNERS = {"L": "Blue wins", "R": "Red wins", "N": "mover wins", "P": "mover loses"}


def summary(value: Value) -> str:
    """The value in print if that is short, and otherwise its atomic weight and who wins it."""
    if text := show(value, _LONGEST_VALUE):
        return text
    weight = atomic_weight(value)
    text = None if weight is None else show(weight, _LONGEST_WEIGHT)
    return f"weight {text}, {WINNERS[value.outcome]}" if text else WINNERS[value.outcome]


class Valuation:
    def __init__(self, game: Clobber, position: Army, values: RegionValues) -> None:
        self._game, self._position, self._values = game, position, values
        self.regions = sorted(game.regions(position), key=int.bit_count)
        self._texts = {
            region: PENDING if self._worth_trying(region) else TOO_LARGE for region in self.regions
        }
        self._known: dict[int, Value] = {}
        self._total_text = ""
        self.total: Value | None = None
        self.verdicts: dict[Move, Outcome] = {}
        """Filled all at once, if the total is found."""

    def _worth_trying(self, region: int) -> bool:
        layout = self._values.layout
        captures = layout.captures(*layout.armies(self._position, region))
        return region.bit_count() <= _MOST_STONES and len(list(captures)) <= _MOST_CAPTURES

    def figure(self, outcome_class: str | None) -> Parts:
        return parts_figure(
            self._game.grid, self._texts, self._total_text or WINNERS.get(outcome_class or "", "")
        )

    def work(self) -> Iterator[None]:
        for region in [region for region in self.regions if self._texts[region] == PENDING]:
            try:
                armies = self._values.layout.armies(self._position, region)
                self._known[region] = value = yield from self._values.of(*armies, _MOST_REGIONS)
                yield from _weigh(value)
                self._texts[region] = summary(value)
            except TooLargeError:
                self._texts[region] = TOO_LARGE
        if len(self._known) == len(self.regions):
            with suppress(TooLargeError):
                total = yield from total_of(self._known.values(), _MOST_PAIRS)
                yield from _weigh(total)
                self.total, self._total_text = total, summary(total)
                yield from self._judge_moves()

    def _judge_moves(self) -> Iterator[None]:
        game, position, verdicts = self._game, self._position, {}
        for region in self.regions:
            others = (value for other, value in self._known.items() if other != region)
            balance = -(yield from total_of(others, _MOST_PAIRS))
            first, second = position.stones
            alone = Army((first & region, second & region), position.to_move)
            for move in game.moves(alone):
                after = yield from self._values.of(*self._values.layout.armies(game.play(alone, move)))
                wins = after >= balance if position.to_move is Side.FIRST else after <= balance
                verdicts[move] = Outcome.WIN if wins else Outcome.LOSS
                yield
        self.verdicts = verdicts


def _weigh(value: Value) -> Iterator[None]:
    """Weights are remembered, so finding the simplest first spares `summary` one long step."""
    if show(value, _LONGEST_VALUE) is None:
        for follower in followers(value):
            atomic_weight(follower)
            yield
