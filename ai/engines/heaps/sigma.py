"""Sigma's moves, rated by the closed form one first action at a time."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from ai.analysis import Analysis, Outcome, Rating
from ai.core.analyser import Analyser
from ai.core.cache import SearchCache
from ai.core.question import Question, Want
from ai.core.slices import Work
from ai.engines.heaps.sigma_rule import HeapCounts, balance, figures, reasons, winning_counts
from ai.figures import Figure
from ai.reasons import Wording
from games.game import Move
from games.heaps.heaps import Heaps
from games.heaps.sigma import Sigma
from games.heaps.sigma_actions import Action, Sizes, actions, after_take, takes, write_move
from games.text import counted, letters

Take = tuple[int, int]
NO_TAKE_WINS = Wording("no-take-wins", "After this action, no take wins.")
TAKES_WIN = Wording(
    "takes-win", "After this action, {n} takes still win.", "After this action, one take still wins."
)
_TAKES_LISTED = 4
# Counting the replies to one move costs about the square of the number of stones.
_REPLY_BUDGET = 40_000


def _sample_loss(action: Action, stubborn: tuple[Action, Take] | None) -> Take:
    """Return the take that stands for a losing action: the most stubborn move's, or else any one stone."""
    if stubborn is not None and stubborn[0] == action:
        return stubborn[1]
    return 0, 1


class SigmaAnalyser(Analyser[Sigma]):
    """Rates one take for each split or merge, and every take of the one that is half entered."""

    timed = False

    def __init__(self, question: Question, cache: SearchCache) -> None:
        super().__init__(question, cache)
        self._heaps: Sizes = self.position.heaps
        self._entered, _ = self.game.entered(self.position, question.picks)
        self._lost = HeapCounts.of(self._heaps).is_safe(self.game)
        self._counts_by_shape: dict[Sizes, dict[int, list[int]]] = {}
        self._ratings: tuple[Rating, ...] = ()

    @classmethod
    def sketch(cls, game: Sigma, position: Heaps) -> tuple[Figure, ...]:
        return figures(game, position)

    def work(self) -> Iterator[None]:
        wins = [Rating(final, Outcome.WIN)] if (final := self.game.final_take(self._heaps)) else []
        stubborn = (yield from self._most_stubborn()) if self._lost else None
        losses_by_count: dict[int, list[Rating]] = {1: []}
        for action in actions(self._heaps):
            if wins and self.want is Want.REPLY:
                break
            middle = action.apply(self._heaps)
            if self.every_move or action == self._entered:
                winning = list(self._winning_takes(middle))
                losing = sorted(set(takes(middle)).difference(winning))
            else:
                winning = list(islice(self._winning_takes(middle), 1))
                losing = [] if winning else [_sample_loss(action, stubborn)]
            wins += [Rating(write_move(action, *take), Outcome.WIN) for take in winning]
            for take in losing:
                losses = losses_by_count.setdefault(take[1], [])
                place = 0 if (action, take) == stubborn else len(losses)
                losses.insert(place, Rating(write_move(action, *take), Outcome.LOSS))
            yield
        self._ratings = (*wins, *(loss for _, losses in sorted(losses_by_count.items()) for loss in losses))

    def report(self) -> Analysis:
        best: Move | None = self._ratings[0].move if self._ratings and not self._lost else None
        analysis = Analysis(
            Outcome.LOSS if self._lost else Outcome.WIN,
            ratings=self._ratings,
            reasons=reasons(self.game, self._heaps),
            figures=figures(self.game, self.position),
            by_pick=not self.every_move,
        )
        if best:
            left = self.game.play(self.position, best).heaps
            analysis = replace(
                analysis, figures=(*analysis.figures, *filter(None, [balance(self.game, left, best)]))
            )
        return analysis if self._entered is None else self._after_action(analysis, self._entered)

    def _after_action(self, analysis: Analysis, action: Action) -> Analysis:
        """Return the analysis as it reads once a split or merge has been entered."""
        winning = list(self._winning_takes(action.apply(self._heaps)))
        # The heaps have new letters now, so what was said of the old ones points at nothing.
        reasons = tuple(reason.wording((), **reason.blanks) for reason in analysis.reasons)
        analysis = replace(analysis, reasons=reasons, figures=self.sketch(self.game, self.position))
        advice: tuple[str, ...]
        if not winning:
            advice = ()
            if analysis.best and not self._lost:
                advice = ("Cancel this action.", self.game.describe(self.position, analysis.best))
            return replace(analysis, reasons=(*analysis.reasons, NO_TAKE_WINS()), advice=advice)
        how_many = TAKES_WIN(n=len(winning))
        listed = ", or ".join(f"{count} from heap {letters(heap)}" for heap, count in winning[:_TAKES_LISTED])
        advice = (f"Take {listed}.",)
        if (more := len(winning) - _TAKES_LISTED) > 0:
            advice += (counted(more, "One more take wins too.", "{n} more takes win too."),)
        return replace(analysis, reasons=(*analysis.reasons, how_many), advice=advice)

    def _winning_takes(self, middle: Sizes) -> Iterator[Take]:
        shape = tuple(sorted(middle))
        if shape not in self._counts_by_shape:
            self._counts_by_shape[shape] = winning_counts(self.game, shape)
        counts = self._counts_by_shape[shape]
        return ((heap, count) for heap, size in enumerate(middle) for count in counts[size])

    def _most_stubborn(self) -> Work[tuple[Action, Take]]:
        """The take of one stone that leaves fewest winning replies, of as many as the budget allows."""
        affordable = (
            0 if self.want is Want.REPLY else _REPLY_BUDGET // (sum(self._heaps) ** 2 + len(self._heaps) ** 3)
        )
        candidates: dict[Sizes, tuple[Action, Take]] = {}
        for action in actions(self._heaps):
            middle = action.apply(self._heaps)
            for size in set(middle):
                take = (middle.index(size), 1)
                candidates.setdefault(tuple(sorted(after_take(middle, *take))), (action, take))
            if len(candidates) >= affordable:
                break
            yield
        replies = dict.fromkeys(islice(candidates, affordable), 0)
        for left in replies:
            for answer in actions(left):
                replies[left] += len(list(self._winning_takes(answer.apply(left))))
                yield
        return candidates[min(replies, key=replies.__getitem__, default=next(iter(candidates)))]
