"""Sigma: split or merge heaps, then take from one.

Picking a heap's first stone begins a merge, which any stone of another heap completes. Picking a later
stone splits the heap there. The next pick is the take.
"""

import re
from collections.abc import Hashable, Iterable, Iterator
from random import Random

from games.errors import BadOptionError, IllegalMoveError
from games.game import Level, Move, Pick, Picks, Step, all_best
from games.heaps.heaps import (
    HEAP,
    TAKE,
    HeapGame,
    Heaps,
    all_counters,
    check_take,
    count_from,
    existing_heap,
    heaps_in_brief,
    heaps_text,
    locate,
    tail,
)
from games.heaps.sigma_actions import (
    Action,
    Merge,
    Sizes,
    Split,
    actions,
    after_take,
    largest_take,
    split_move,
    takes,
    write_move,
)
from games.options import HeapSizes, Switch
from games.text import DIGITS, letters
from games.views import HeapsView, counter_name

MAX_STONES = 120
_MOVE = re.compile(rf"(?:({HEAP})(?:/({DIGITS})|\+({HEAP})),)?{TAKE}")


class Sigma(HeapGame[Heaps]):
    """Sigma. A move is a split or a merge and then a take: `a/2,b-1` or `a+c,a-3`."""

    key = "sigma"
    title = "Sigma"
    tagline = "Split or merge, and then take."
    picture = ("* * * *", "*   * *", "* * * *")
    presets = {"4 heaps of 4": {}, "3 heaps of 3": {"heaps": "3,3,3"}, "4 heaps of 5": {"heaps": "5,5,5,5"}}
    ladder = (
        Level("Never leave an odd number of stones.", heaps="2,3"),
        Level("Four odd heaps are safe to leave.", heaps="3,3,3"),
        Level("An odd number of even heaps can be safe.", heaps="4,4,4,4"),
        Level("Two odd heaps can count as one even heap.", heaps="2,4,6,7"),
        Level("Choose the shape that is easiest to keep.", heaps="4,5,6,7,8"),
    )
    impartial = True
    greedy_means = "It builds the largest heap it can and takes all that it may."
    mirror_means = "It repeats the last split or merge, and the take, on heaps of the same sizes."

    heaps = HeapSizes(
        "Heaps", "The size of each heap.", (4, 4, 4, 4), most=12, sizes=range(1, MAX_STONES + 1)
    )
    whole_last_heap = Switch("Whole heap", "With this rule, a heap that is alone may be taken whole.", False)

    def __init__(self, **settings: object) -> None:
        super().__init__(**settings)
        if sum(self.heaps) > MAX_STONES:
            raise BadOptionError(f"Sigma allows {MAX_STONES} stones in all, and these are {sum(self.heaps)}.")

    @property
    def name(self) -> str:
        sizes = heaps_in_brief(self.heaps)
        return f"Sigma {sizes}, whole last heap" if self.whole_last_heap else f"Sigma {sizes}"

    def final_take(self, heaps: Sizes) -> Move | None:
        """Return the move that takes the last heap whole, with no split or merge, if that is legal."""
        if len(heaps) == 1 and (heaps[0] == 1 or self.whole_last_heap):
            return write_move(None, 0, heaps[0])
        return None

    def start(self) -> Heaps:
        return Heaps(self.heaps)

    def moves(self, position: Heaps) -> Iterator[Move]:
        if final := self.final_take(position.heaps):
            yield final
        for action in actions(position.heaps):
            for take in takes(action.apply(position.heaps)):
                yield write_move(action, *take)

    def play(self, position: Heaps, move: Move) -> Heaps:
        action, heap, count = split_move(move)
        middle = position.heaps if action is None else action.apply(position.heaps)
        return Heaps(after_take(middle, heap, count), position.to_move.other)

    def view(self, position: Heaps, picks: Picks = ()) -> HeapsView:
        action, _ = self.entered(position, picks)
        heaps = position.heaps if action is None else action.apply(position.heaps)
        return HeapsView(
            heaps, room=(max(self.heaps),) * len(heaps), shows_taken=False, splits=action is None
        )

    def canonical(self, position: Heaps) -> Hashable:
        return tuple(sorted(position.heaps))

    def random_move(self, position: Heaps, rng: Random) -> Move:
        heaps = position.heaps
        if (final := self.final_take(heaps)) and rng.randrange(heaps[0]) == 0:
            return final
        action = rng.choice(list(actions(heaps)))
        return write_move(action, *rng.choice(list(takes(action.apply(heaps)))))

    def judge(self, position: Heaps, text: str) -> Move:
        heaps = position.heaps
        if not (match := _MOVE.fullmatch(text)):
            raise self.unreadable(position, text)
        first, stones, second, name, count = match.groups()
        if first is None:
            move = write_move(None, existing_heap(heaps, name), int(count))
            if move != self.final_take(heaps):
                example = list(self.moves(position))[-1]
                raise IllegalMoveError(f"Split or merge before you take, like {example}.")
            return move
        action = _judge_action(heaps, first, stones, second)
        middle = action.apply(heaps)
        heap = existing_heap(middle, name)
        check_take(middle, heap, int(count))
        if int(count) > largest_take(middle[heap]):
            raise IllegalMoveError(f"Heap {name} must keep at least one stone.")
        return write_move(action, heap, int(count))

    def describe(self, position: Heaps, move: Move) -> str:
        action, heap, count = split_move(move)
        if action is None:
            return "Take the whole of the last heap."
        # The letters change in the middle of the move, so the second heap goes by its size.
        size = position.heaps[action.heap]
        take = f"Then take {count} from a heap of {action.apply(position.heaps)[heap]}."
        if isinstance(action, Split):
            return (
                f"Split heap {letters(action.heap)} into {size - action.stones} and {action.stones}. {take}"
            )
        return f"Merge heaps {letters(action.heap)} and {letters(action.later)}. {take}"

    def in_words(self, position: Heaps, move: Move) -> str:
        action, _, count = split_move(move)
        if action is None:
            return "took the last heap"
        size = position.heaps[action.heap]
        if isinstance(action, Split):
            return f"split {size - action.stones}+{action.stones}, took {count}"
        return f"merged {size}+{position.heaps[action.later]}, took {count}"

    def spelt_out(self, position: Heaps, move: Move) -> str:
        _, heap, count = split_move(move)
        return f"This would take {count} from heap {letters(heap)}."

    def half_spelt_out(self, position: Heaps, picks: Picks) -> str:
        action, _ = self.entered(position, picks)
        if action is None:
            return f"This would choose heap {letters(locate(picks[0])[0])}, to merge it with another."
        name = letters(action.heap)
        size = position.heaps[action.heap]
        if isinstance(action, Split):
            return f"This would split heap {name} into {size - action.stones} and {action.stones}."
        total = size + position.heaps[action.later]
        return f"This would merge heaps {name} and {letters(action.later)} into one of {total}."

    def halfway(self, position: Heaps, picks: Picks) -> Heaps | None:
        action, _ = self.entered(position, picks)
        return None if action is None else position._replace(heaps=action.apply(position.heaps))

    def recounted(self, position: Heaps, move: Move) -> str:
        action, _, _ = split_move(move)
        if action is None:
            return ""
        middle = heaps_text(action.apply(position.heaps))
        end = heaps_text(self.play(position, move).heaps) or "0"
        return f"{heaps_text(position.heaps)} became {middle}, then {end}."

    def entered(self, position: Heaps, picks: Picks) -> tuple[Action | None, Picks]:
        """Return the split or merge that these picks complete, if any, and the picks left over."""
        if not picks:
            return None, ()
        heap, place = locate(picks[0])
        if place > 1:
            return Split(*count_from(position.heaps, picks[0])), picks[1:]
        if len(picks) == 1:
            return None, picks
        return Merge(*sorted((heap, locate(picks[1])[0]))), picks[2:]

    def routes(self, position: Heaps, move: Move) -> Iterable[Picks]:
        action, heap, count = split_move(move)
        if action is None:
            return [(counter_name(0, 1),)]
        take = tail(action.apply(position.heaps), heap, count)[0]
        if isinstance(action, Split):
            return [(tail(position.heaps, *action)[0], take)]
        one = counter_name(action.heap, 1)
        other = counter_name(action.later, 1)
        return [(one, other, take), (other, one, take)]

    def towards(self, position: Heaps, picks: Picks, move: Move) -> list[Pick]:
        if len(picks) > 1 and locate(picks[0])[1] == 1:
            # Any stone of the second heap completes a merge, but the routes name its first.
            picks = (picks[0], counter_name(locate(picks[1])[0], 1), *picks[2:])
        return super().towards(position, picks, move)

    def step(self, position: Heaps, picks: Picks) -> Step | Move:
        action, rest = self.entered(position, picks)
        if action is not None:
            return _taking_step(action, action.apply(position.heaps), rest)
        if rest:
            return self.final_take(position.heaps) or _merging_step(position.heaps, rest[0])
        return self._opening_step(position.heaps)

    def _opening_step(self, heaps: Sizes) -> Step:
        if len(heaps) > 1:
            prompt = "First split or merge: click a stone to split there, or a + to merge."
            return Step(prompt, all_counters(heaps))
        if self.final_take(heaps):
            return Step("Click the first stone to take the whole heap.", all_counters(heaps))
        return Step("Click a stone to split the heap there.", frozenset(tail(heaps, 0, heaps[0] - 1)))

    def refusal(self, position: Heaps, picks: Picks, pick: Pick) -> str:
        heap, place = locate(pick)
        if place > self.view(position, picks).heaps[heap]:
            return "That stone has already been taken."
        action, rest = self.entered(position, picks)
        if action is not None:
            return f"Heap {letters(heap)} must keep at least one stone."
        if rest:
            return "A heap cannot be merged with itself."
        return "There is no other heap to merge this one with."

    def dragged(self, position: Heaps, start: Pick, end: Pick) -> Picks:
        heap = locate(start)[0]
        return (start,) if heap == locate(end)[0] else (counter_name(heap, 1), end)

    def touched(self, position: Heaps, move: Move) -> Iterable[Pick]:
        action, heap, count = split_move(move)
        middle = position.heaps if action is None else action.apply(position.heaps)
        return tail(middle, heap, count) if count < middle[heap] else ()

    def answer_places(self, position: Heaps, move: Move, reply: Move) -> Iterable[Pick]:
        """Return the stones that the reply would split off or merge."""
        after = self.play(position, move)
        action, taken_from, _ = split_move(move)
        heap_vanished = action is not None and len(after.heaps) < len(action.apply(position.heaps))
        route = self.usual_route(after, reply)
        before_the_take = route[:-1] or route
        places = []
        for heap, place in map(locate, self.preview(after, before_the_take)):
            if heap_vanished and heap >= taken_from:
                # The board still shows the heap that the move would empty.
                heap += 1
            places.append(counter_name(heap, place))
        return places

    def preview(self, position: Heaps, picks: Picks) -> Iterable[Pick]:
        action, rest = self.entered(position, picks)
        if action is not None and rest:
            middle = action.apply(position.heaps)
            return tail(middle, *count_from(middle, rest[0]))
        if isinstance(action, Split):
            return tail(position.heaps, *action)
        whole = [locate(pick)[0] for pick in picks]
        return [stone for heap in whole for stone in tail(position.heaps, heap, position.heaps[heap])]

    def greediest(self, position: Heaps) -> list[Move]:
        heaps = position.heaps
        if final := self.final_take(heaps):
            return [final]
        moves = []
        for action in all_best(actions(heaps), lambda action: max(action.apply(heaps))):
            middle = action.apply(heaps)
            largest = max(middle)
            moves.append(write_move(action, middle.index(largest), largest_take(largest)))
        return moves

    def mirror(self, before: Heaps, move: Move, position: Heaps) -> Move | None:
        action, heap, count = split_move(move)
        if action is None:
            return None
        taken_from = action.apply(before.heaps)[heap]
        for answer in actions(position.heaps):
            if _shape(answer, position.heaps) == _shape(action, before.heaps):
                middle = answer.apply(position.heaps)
                return write_move(answer, middle.index(taken_from), count) if taken_from in middle else None
        return None


def _merging_step(heaps: Sizes, first_pick: Pick) -> Step:
    """Return the step that asks for the second heap of a merge."""
    chosen, _ = locate(first_pick)
    others = all_counters(heaps).difference(tail(heaps, chosen, heaps[chosen]))
    return Step(f"Click the heap to merge with heap {letters(chosen)}.", others)


def _taking_step(action: Action, middle: Sizes, picks: Picks) -> Step | Move:
    """Return the step that asks for the take from the heaps that an action left, or else the whole move."""
    if picks:
        return write_move(action, *count_from(middle, picks[0]))
    stones = (pick for heap, size in enumerate(middle) for pick in tail(middle, heap, largest_take(size)))
    return Step("Now click a stone to take it and those to its right. Dim ones must stay.", frozenset(stones))


def _shape(action: Action, heaps: Sizes) -> tuple[object, ...]:
    """Return a key shared by actions that do the same to heaps of the same sizes."""
    if isinstance(action, Split):
        return Split, heaps[action.heap], action.stones
    return Merge, *sorted((heaps[action.heap], heaps[action.later]))


def _judge_action(heaps: Sizes, first: str, stones: str | None, second: str) -> Action:
    """Return the split of `stones` off a heap, or else the merge of two heaps, if it is legal."""
    heap = existing_heap(heaps, first)
    if stones is not None:
        if not 0 < int(stones) < heaps[heap]:
            raise IllegalMoveError(
                f"A split must leave stones in both parts, and heap {first} has {heaps[heap]}."
            )
        return Split(heap, int(stones))
    if first == second:
        raise IllegalMoveError("A heap cannot be merged with itself.")
    return Merge(*sorted((heap, existing_heap(heaps, second))))
