"""What each kind of idea claims of a move, checked by brute force or by the rules alone."""

from collections import Counter
from functools import cache, reduce
from operator import xor

from ai.analysis import Outcome
from ai.coach.values import in_moves
from games.bitsets import bits, mask_of
from games.game import Side
from tests.ai.claims import Claims, grundy_numbers, outcome_class
from tests.ai.oracle import Oracle, value_of


def are_twins(heaps):
    return all(count % 2 == 0 for size, count in Counter(heaps).items() if size)


def _dominoes(game, position, side):
    return [frozenset(move.split("-")) for move in game.moves(game.with_mover(position, side))]


@cache
def _most_that_fit(dominoes):
    if not dominoes:
        return 0
    first, *rest = dominoes
    return max(_most_that_fit(tuple(rest)), 1 + _most_that_fit(tuple(it for it in rest if not it & first)))


def most_dominoes(game, position, side):
    return _most_that_fit(tuple(_dominoes(game, position, side)))


def reserve(game, position, side):
    """The most dominoes that a side can lay on squares which the other cannot cover."""
    reach = frozenset().union(*_dominoes(game, position, side.other))
    return _most_that_fit(tuple(it for it in _dominoes(game, position, side) if not it & reach))


class Facts:
    """One method for each kind of idea. That a theme always wins, or always loses, is checked elsewhere."""

    def __init__(self, oracle, timeline, move):
        self.oracle, self.timeline, self.move = oracle, timeline, move
        self.game, self.before = timeline.game, timeline.position
        self.after = self.game.play(self.before, move)
        self.colour = self.game.colour(self.before, timeline.to_move)
        self.other = self.colour.other

    def check(self, reason):
        blanks = dict(reason.blanks)
        assert (blanks.pop("colour", self.colour), blanks.pop("other", self.other)) == (
            self.colour,
            self.other,
        )
        name = reason.kind.replace("-", "_")
        name = next((start for start in ("threatens", "safe_") if name.startswith(start)), name)
        holds = getattr(self, name)(reason=reason, **blanks)
        assert holds, (reason, self.game, self.timeline.played, self.move)

    def _leaves(self, outcome):
        return self.oracle.outcome(self.after) is outcome

    def stated(self, **_):
        """It says no more than that the move wins or loses, or what kind of move it is."""
        return True

    ends_won = ends_lost = swaps = leaves_open = stated

    def ends_drawn(self, **_):
        return self.game.winner(self.after).side is None

    def not_enough(self, **_):
        return self._leaves(Outcome.WIN)

    def replies(self, n, **_):
        return n == len(list(self.game.moves(self.after)))

    # Heaps

    @property
    def sizes(self):
        if hasattr(self.after, "heaps"):
            return [size for size in self.after.heaps if size]
        return sorted((len(self.game.places(part)) for part in self.game.parts(self.after)), reverse=True)

    def singles(self, n, **_):
        return self.sizes == [1] * n

    wrong_singles = singles

    def odd_singles(self, n, **_):
        return self.singles(n) and n % 2

    def even_singles(self, n, **_):
        return self.singles(n) and n % 2 == 0

    even_singles_win = even_singles

    def leaves_one_large(self, **_):
        return sum(size > 1 for size in self.sizes) == 1

    def twins(self, **_):
        return are_twins(self.sizes) and self.game.last_move_wins

    twin_parts = twins

    def balances(self, bundles, **_):
        counts = (sum(bool(size & bundle) for size in self.sizes) for bundle in bundles)
        return all(count % 2 == 0 for count in counts) and max(self.sizes) <= sum(bundles)

    def leaves_one_heap(self, **_):
        return len(self.sizes) == 1

    def unbalances(self, bundle, **_):
        return sum(bool(size & bundle) for size in self.sizes) % 2

    def keeps_step(self, left, losing, period, **_):
        return self.sizes == [left] and all((left - count) % period == 0 for count in losing)

    leaves_last = keeps_step

    def misses_step(self, left, take, then, **_):
        return (
            self.sizes == [left] == [take + then]
            and self.oracle.verdicts(self.after)[str(take)] is Outcome.WIN
        )

    def safe_(self, across, up, pairs, **_):
        return self.after.heaps == (across, up) and "{} and {}".format(*sorted((across, up))) in pairs

    def opens_home(self, **_):
        return any(self.game.play(self.after, reply).heaps == (0, 0) for reply in self.game.moves(self.after))

    def opens_safe(self, across, up, **_):
        verdicts = self.oracle.verdicts(self.after).items()
        return any(
            self.game.play(self.after, it).heaps == (across, up) and won is Outcome.WIN
            for it, won in verdicts
        )

    def _part(self):
        return next(part for part in self.game.parts(self.before) if self.move in self.game.moves(part))

    def leaves_sizes(self, size, left, **_):
        pieces = [heap for heap in self.game.play(self._part(), self.move).heaps if heap] or [0]
        return (sum(self._part().heaps), " + ".join(map(str, pieces))) == (size, left)

    def misses_balance(self, before, after, **blanks):
        part = self._part()
        values = (grundy_numbers(self.game, it)[0] for it in (part, self.game.play(part, self.move)))
        return self.leaves_sizes(**blanks) and tuple(values) == (before, after)

    misses_size = misses_balance

    def _value_of_heap(self, size):
        return grundy_numbers(self.game, self.game.changed(heaps=size).start())[0] if size else 0

    def heap_balances(self, sizes, **blanks):
        return self.misses_balance(**blanks) and {*map(self._value_of_heap, sizes)} == {blanks["after"]}

    to_losing_size = heap_balances

    def row_balances(self, values, **blanks):
        table = tuple(map(self._value_of_heap, range(1, len(values) + 1)))
        return self.misses_balance(**blanks) and values == table

    # Sigma

    def _odd(self):
        return [size for size in self.sizes if size % 2]

    def _score(self, evens):
        return len(evens) % 2 == 1 and reduce(xor, (size // 2 - 1 for size in evens)) == 0

    def leaves_wrong_shape(self, sizes, **_):
        return list(sizes) == self.sizes and sum(sizes) % 2 == 0

    def leaves_odd_total(self, stones, **_):
        return stones == sum(self.sizes) and stones % 2

    def _even_replies(self):
        replies = (self.game.play(self.after, reply).heaps for reply in self.game.moves(self.after))
        return [heaps for heaps in replies if sum(heaps) % 2 == 0]

    def leaves_both_even(self, sizes, **_):
        changes = {abs(len(heaps) - len(sizes)) for heaps in self._even_replies()}
        return self.leaves_wrong_shape(sizes) and len(sizes) % 2 == 0 and changes <= {1}

    def leaves_even_heaps(self, sizes, **_):
        return self.leaves_wrong_shape(sizes) and not self._odd() and self._score(sizes)

    def leaves_twos(self, sizes, **_):
        return self.leaves_even_heaps(sizes) and set(sizes) == {2}

    def leaves_odd_pair(self, sizes, **_):
        evens = [size for size in sizes if size % 2 == 0]
        return (
            self.leaves_wrong_shape(sizes)
            and len(self._odd()) == 2
            and self._score([*evens, sum(self._odd())])
        )

    def leaves_two_ones(self, **_):
        left = {self.game.play(self.after, reply).heaps for reply in self.game.moves(self.after)}
        return self.sizes == [1, 1] and left == {(1,)}

    def leaves_many_odd(self, sizes, odd, **_):
        is_kept = all(len(heaps) % 2 and any(size % 2 for size in heaps) for heaps in self._even_replies())
        return self.leaves_wrong_shape(sizes) and (len(self._odd()), len(sizes) % 2) == (odd, 0) and is_kept

    # Chomp

    @staticmethod
    def has_equal_arms(rows):
        return rows == (len(rows), *[1] * (len(rows) - 1))

    @staticmethod
    def has_step(rows):
        """Whether a bar is two rows or two columns, of which the poison's is one longer."""
        columns = tuple(sum(length > column for length in rows) for column in range(rows[0]))
        return any(lines == (lines[0], lines[0] - 1) for lines in (rows, columns))

    def _can_leave(self, shape):
        return any(shape(self.game.play(self.after, reply).heaps) for reply in self.game.moves(self.after))

    def leaves_equal_arms(self, **_):
        return self.has_equal_arms(self.after.heaps)

    def leaves_step(self, **_):
        return self.has_step(self.after.heaps)

    def leaves_one_arm(self, **_):
        return self._can_leave(lambda rows: rows == (1,))

    def leaves_unequal_arms(self, **_):
        return max(self.after.heaps[1:]) == 1 and self._can_leave(self.has_equal_arms)

    def leaves_wrong_step(self, **_):
        return 2 in (len(self.after.heaps), self.after.heaps[0]) and self._can_leave(self.has_step)

    def leaves_square(self, **_):
        return self.has_equal_arms(self.game.play(self.after, "b2").heaps)

    def leaves_whole_bar(self, **_):
        return len(set(self.after.heaps)) == 1

    def leaves_stairs(self, rows, squares, width, height, **_):
        return rows == self.after.heaps and (squares, width, height) == (sum(rows), rows[0], len(rows))

    leaves_small_safe = leaves_stairs

    def denies_arms(self, difference, **_):
        rows = self.after.heaps
        return difference == abs(rows[0] - len(rows)) and not self._can_leave(self.has_equal_arms)

    # Tac-Tix

    def _squares(self, mask):
        return {divmod(square, self.game.grid.columns) for square in bits(mask)}

    @staticmethod
    def _shapes(squares):
        """A shape in each of its eight turns and reflections, moved into the corner."""
        for up, across, swap in ((u, a, s) for u in (1, -1) for a in (1, -1) for s in (1, -1)):
            moved = [(up * row, across * column)[::swap] for row, column in squares]
            low = [min(axis) for axis in zip(*moved, strict=True)]
            yield [(row - low[0], column - low[1]) for row, column in moved]

    def symmetric(self, **_):
        shapes = list(map(set, self._shapes(self._squares(self.after.counters))))
        return shapes[0] == shapes[6]

    mirrors = symmetric

    def splits_counters(self, sizes, **_):
        return list(sizes) == self.sizes

    shrinks = small_safe = splits_counters

    def unbalances_lines(self, sizes, **_):
        extents = (self.game.grid.extent(part.counters) for part in self.game.parts(self.after))
        return list(sizes) == self.sizes and all(1 in map(len, extent) for extent in extents)

    def balances_lines(self, sizes, **_):
        return self.unbalances_lines(sizes) and reduce(xor, sizes) == 0

    def block(self, **_):
        return set(next(self._shapes(self._squares(self.after.counters)))) == {(0, 0), (0, 1), (1, 0), (1, 1)}

    def twin_groups(self, size, **_):
        one, other = (
            list(map(set, self._shapes(self._squares(it.counters)))) for it in self.game.parts(self.after)
        )
        return one[0] in other and self.sizes == [size, size]

    def keeps_together(self, counters, **_):
        return self.sizes == [counters]

    # Values

    def _values(self):
        part = self._part()
        return value_of(self.game, part), value_of(self.game, self.game.play(part, self.move))

    def turns(self, before, after="0", **_):
        return tuple(str(value.compact) for value in self._values()) == (before, after)

    turns_level = turns

    def cheap(self, before, after, cost, **_):
        old, new = (value.left_stop for value in self._values())
        return (
            self.turns(before, after)
            and (old > new) == (self.colour is Side.FIRST)
            and cost == in_moves(old - new)
        )

    def takes_urgent(self, **_):
        before, _ = self._values()
        return before.left_stop > before.right_stop

    def _class_of_part(self):
        return outcome_class(self.oracle, self.game.play(self._part(), self.move))

    def levels_part(self, **_):
        return self._class_of_part() == "P"

    def wins_part(self, **_):
        return self._class_of_part() == "LR"[self.colour]

    def to_nim_heap(self, size, **_):
        return self._values()[1].compact == (0, 0, size)

    def leaves_level(self, **_):
        return outcome_class(self.oracle, self.after) == "P"

    def leaves_winning(self, **_):
        return outcome_class(self.oracle, self.after) == "LR"[self.colour]

    def leaves_losing(self, **_):
        return outcome_class(self.oracle, self.after) == "LR"[self.other]

    def _is_lead(self, lead):
        value = value_of(self.game, self.after)
        return value.is_number and lead == in_moves(value.left_stop)

    def leaves_ahead(self, lead, **_):
        return self.leaves_winning() and self._is_lead(lead)

    def leaves_behind(self, lead, **_):
        return self.leaves_losing() and self._is_lead(lead)

    def fells(self, n, **_):
        return n == self.before.edges.bit_count() - self.after.edges.bit_count()

    # Domineering

    def _gain(self, side):
        return reserve(self.game, self.after, side) - reserve(self.game, self.before, side)

    def counts_win(self, n, room, **_):
        counts = reserve(self.game, self.after, self.colour), most_dominoes(self.game, self.after, self.other)
        return counts == (n, room)

    def reserves_more(self, n, **_):
        return self._gain(self.colour) == n

    def spends_reserve(self, **_):
        return self._gain(self.colour) < 0

    def gives_reserve(self, **_):
        return self._gain(self.other) > 0

    def cuts_room(self, before, after, **_):
        return [most_dominoes(self.game, it, self.other) for it in (self.before, self.after)] == [
            before,
            after,
        ]

    def spares_room(self, room, **_):
        return self.cuts_room(room, room)

    def splits_board(self, n, **_):
        return n == len(self.sizes) > len(self.game.parts(self.before))

    # Clobber

    splits_fight = splits_board

    def even_pairs(self, n, **_):
        return self.sizes == [2] * n and n % 2 == 0

    def odd_pairs(self, n, **_):
        return self.sizes == [2] * n and n % 2

    def opposites(self, **_):
        return self.leaves_level() and are_twins(self.sizes)

    def _class_of_fight(self, place):
        fight = next(part for part in self.game.parts(self.after) if place in self.game.places(part))
        return outcome_class(Oracle(self.game), fight)

    def owns_fight(self, place, **_):
        return self._class_of_fight(place) == "LR"[self.colour]

    def gives_fight(self, place, **_):
        return self._class_of_fight(place) == "LR"[self.other]

    def dead_end(self, place, **_):
        return self._class_of_fight(place) == "P"

    def _movers(self, position, side):
        return {
            self.game.routes(position, move)[0][0]
            for move in self.game.moves(self.game.with_mover(position, side))
        }

    def disarms(self, stones, **_):
        return set(stones) <= self._movers(self.before, self.other) - self._movers(self.after, self.other)

    def strands(self, stones, **_):
        live = {place for part in self.game.parts(self.after) for place in self.game.places(part)}
        return set(stones) <= set(self.game.grid.named(self.after.stones[self.other])) - live

    def ends_fight(self, **_):
        return not self.game.parts(self.game.play(self._part(), self.move))

    def out_of_reach(self, **_):
        landing = self.game.routes(self.before, self.move)[0][1]
        return not any(reply.endswith(f"x{landing}") for reply in self.game.moves(self.after))

    def mobility(self, own, theirs, **_):
        return [len(self._movers(self.after, side)) for side in (self.colour, self.other)] == [own, theirs]

    # Connection games

    def _cells(self, name):
        """The mask of a stone, or of the cells along an edge."""
        graph = self.game.graph
        if name in graph.index:
            return 1 << graph.index[name]
        return next(cells for zone, cells in enumerate(graph.zones) if self.game.zone_name(zone) == name)

    def _touching(self, name):
        graph = self.game.graph
        return graph.adjacent[graph.index[name]] if name in graph.index else self._cells(name)

    def _owns(self, colour, *names):
        stones = (self._cells(name) for name in names if name in self.game.graph.index)
        return all(stone & self.after.stones[colour] for stone in stones)

    def _group(self, name, stones):
        return self.game.graph.flood(self._cells(name), stones)

    def _wins_at(self, position, colour, cell):
        return Claims(None, self.timeline, None)._wins_at(position, colour, cell)

    def double_threat(self, cells, **_):
        return len(cells) > 1 and all(self._wins_at(self.after, self.colour, cell) for cell in cells)

    def threatens(self, reason, cells, **_):
        if shape := reason.kind.removeprefix("threatens").lstrip("-"):
            passed = self.after._replace(to_move=self.before.to_move)
            assert shape in self.game.ending(self.game.play(passed, cells[0]))
        return all(self._wins_at(self.after, self.colour, cell) for cell in cells)

    def blocks_win(self, **_):
        return self._wins_at(self.before, self.other, self.move.split(",")[0])

    def neutral_blocks(self, cell, **_):
        return self.move.endswith(cell) and self._wins_at(self.before, self.other, cell)

    def ignores_threat(self, **_):
        ends = (self.game.play(self.after, reply).result for reply in self.game.moves(self.after))
        return any(end and end.side is self.after.to_move for end in ends)

    def joins(self, stone, far_end, cell, **_):
        own = self.after.stones[self.colour]
        was_apart = not self._group(stone, own & ~self._cells(cell)) & self._cells(far_end)
        return (
            self._owns(self.colour, stone, far_end)
            and was_apart
            and self._group(stone, own) & self._cells(far_end)
        )

    def joins_edge(self, stone, edge, cell, **_):
        return self.joins(stone, edge, cell)

    def _ways(self, cell, name):
        return self._touching(cell) & self._touching(name) & self.game.empty(self.after)

    def bridges(self, one, cell, **_):
        return self._owns(self.colour, one, cell) and self._ways(cell, one).bit_count() > 1

    two_ways = bridges

    def ties(self, one, another, cell, **_):
        gaps = [
            self._ways(cell, end) for end in (one, another) if not self._touching(end) & self._cells(cell)
        ]
        are_apart = len(gaps) == 1 or not gaps[0] & gaps[1]
        return (
            self._owns(self.colour, one, another) and are_apart and all(gap.bit_count() > 1 for gap in gaps)
        )

    def holds_edge(self, reason, edge, cell, **_):
        """The templates themselves are proved in a test of their own."""
        room = mask_of(self.game.graph.index[place] for place in reason.places)
        return room & self._cells(edge) and room & ~self.game.empty(self.after) == self._cells(cell)

    def _between(self, one, another, cell):
        """The empty cells that touch the opponent's groups or edges on both sides of the cell."""
        graph, theirs = self.game.graph, self.after.stones[self.other]
        assert self._owns(self.other, one, another)
        between = self.game.empty(self.after)
        for end in (one, another):
            assert self._touching(end) & self._cells(cell)
            if end in graph.index:
                group = graph.flood(self._cells(end), theirs, graph.links[self.other])
                between &= mask_of(near for stone in bits(group) for near in graph.neighbours[stone])
            else:
                between &= self._cells(end)
        return graph.named(between)

    def cuts(self, one, another, cell, **_):
        return self._between(one, another, cell) == []

    def intrudes(self, one, another, cell, reply, **_):
        return self._between(one, another, cell) == [reply]

    def _need(self, position, colour):
        """`needs` is checked against brute force in the tests of the rules."""
        need = self.game.needs(position, colour)
        return need and need.stones

    def slows(self, before, after, **_):
        return [self._need(it, self.other) for it in (self.before, self.after)] == [before, after]

    def in_the_way(self, cell, **_):
        """Whether a stone of theirs on the cell would have shortened their way."""
        stones = list(self.before.stones)
        stones[self.other] |= self._cells(cell)
        return self._need(self.before._replace(stones=tuple(stones)), self.other) < self._need(
            self.before, self.other
        )

    neutral_in_the_way = in_the_way

    def confronts(self, stone, cell, **_):
        return (
            self._owns(self.other, stone)
            and self._touching(stone) & self._cells(cell)
            and self.in_the_way(cell)
        )

    def beside(self, stone, cell, **_):
        return self._owns(self.colour, stone) and self._touching(stone) & self._cells(cell)

    def advances(self, n, **_):
        return n == self._need(self.after, self.colour) < self._need(self.before, self.colour)

    def extends(self, stone, cell, n, **_):
        return self.beside(stone, cell) and self.advances(n)

    def reaches_edge(self, edge, cell, **_):
        return self._cells(edge) & self._cells(cell)

    def apart(self, cell, **_):
        return not self._touching(cell) & self.after.stones[self.colour]

    def central(self, cell, **_):
        is_off_the_rim = not any(zone & self._cells(cell) for zone in self.game.graph.zones)
        return is_off_the_rim and not self._touching(cell) & ~self.game.empty(self.after)

    def converts(self, stone, cells, **_):
        return sorted(self.move.lstrip("*").split(",")) == sorted((stone, *cells))

    def connects(self, **_):
        return self._leaves(Outcome.LOSS)

    def forces(self, moves, **_):
        return self._leaves(Outcome.LOSS) and self._wins_by_threats(
            self.after, len(moves.split(" then ")) + 1
        )

    def _wins_by_threats(self, position, more):
        """Whether the last mover has a threat, and against every reply wins or has another, so many times."""
        game, mover = self.game, self.before.to_move

        def has_won(it):
            return it.result is not None and it.result.side is mover

        def can_win(it):
            return any(has_won(game.play(it, move)) for move in game.moves(it))

        if position.result or not more or not can_win(position._replace(to_move=mover)):
            return has_won(position)
        for answered in (game.play(position, reply) for reply in game.moves(position)):
            onward = (game.play(answered, move) for move in game.moves(answered))
            if not (can_win(answered) or any(self._wins_by_threats(it, more - 1) for it in onward)):
                return False
        return True
