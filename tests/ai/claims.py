"""What each kind of reason claims, checked by brute force or by the rules alone."""

from functools import cache, cached_property, reduce
from itertools import combinations
from operator import xor

from ai.analysis import Outcome
from ai.theory.thermograph import thermograph
from ai.theory.valuer import Valuer
from games.bitsets import bits, mask_of
from games.connection.bridges import edges
from games.connection.connection import NO_SWAP
from games.game import Result, Side
from games.timeline import Timeline
from tests.ai.oracle import finish

SINGLES = {(0, 1), (1, 0)}
"""The normal and misère Grundy numbers of an even and of an odd number of single counters."""
CLASSES = {(1, 1): "L", (-1, -1): "R", (1, -1): "N", (-1, 1): "P"}
"""By Left's score when moving first, and when moving second."""


@cache
def grundy_numbers(game, position):
    """The normal and the misère Grundy number."""
    after = (game.with_mover(game.play(position, move), Side.FIRST) for move in game.moves(position))
    options = [grundy_numbers(game, option) for option in after]
    return tuple(min(set(range(99)) - set(found)) for found in zip(*options, strict=True)) or (0, 1)


@cache
def is_wild(game, position):
    """Whether play can lead to a pair of Grundy numbers that no position of Nim has."""
    normal, misere = grundy_numbers(game, position)
    if normal != misere and (normal, misere) not in SINGLES:
        return True
    return any(is_wild(game, game.play(position, move)) for move in game.moves(position))


def outcome_class(oracle, position):
    scores = (oracle.score(oracle.game.with_mover(position, mover), Side.FIRST) for mover in Side)
    return CLASSES[tuple(scores)]


class Claims:
    """One method for each kind of sentence that makes a claim of its own."""

    def __init__(self, oracle, timeline, analysis):
        self.oracle, self.timeline, self.analysis = oracle, timeline, analysis
        self.game, self.position = timeline.game, timeline.position
        self.mover = self.game.colour(self.position, timeline.to_move)

    @cached_property
    def verdicts(self):
        return self.oracle.verdicts(self.position)

    @cached_property
    def wins(self):
        return [move for move, outcome in self.verdicts.items() if outcome is Outcome.WIN]

    def check(self, reason):
        name = reason.kind.replace("-", "_")
        name = next((start for start in ("line_ends", "threat") if name.startswith(start)), name)
        holds = getattr(self, name)(reason=reason, **reason.blanks)
        assert holds, (reason, self.game, self.timeline.played)

    def _after(self, move):
        return self.game.play(self.position, move)

    def refuted(self, move, reply, **_):
        after = self.timeline.play(move)
        return self.oracle.verdicts(after.position)[reply] is Outcome.WIN

    trap = best_try = refuted

    def won(self, **_):
        return bool(self.wins)

    def lost(self, **_):
        return set(self.verdicts.values()) == {Outcome.LOSS}

    all_lose = even_columns = both_even = many_odd = mirrored = lost
    golden_safe = lost
    misere_ending = odd_stones = odd_heaps = even_evens = odd_in_odd = can_mirror = won
    golden_unsafe = strategy_stealing = won

    def stated(self, **_):
        """The sentence only names a rule, whose verdict another sentence gives."""
        return True

    misere_later = all_even = merged_even = stated

    def drawn(self, **_):
        return self.oracle.outcome(self.position) is Outcome.DRAW

    def exactly(self, n, **_):
        return n == len(self.wins)

    def at_least(self, n, **_):
        return n <= len(self.wins)

    def line_ends(self, reason, n, colour):
        end = reduce(Timeline.play, self.analysis.line, self.timeline)
        shape = reason.kind.removeprefix("line-ends").lstrip("-")
        winner = self.game.colour(end.position, end.winner.side)
        return (n, colour) == (len(self.analysis.line), winner) and shape in self.game.ending(end.position)

    def singles(self, n, **_):
        return sum(self.position.heaps) == n and bool(self.wins) == (n % 2 == 0)

    def odd_columns(self, columns, **_):
        return self.wins and sum(columns) == reduce(xor, self.position.heaps)

    def remainder(self, count, period, remainder, **_):
        return (count, count % period) == (self.position.heaps[0], remainder)

    def safe_remainder(self, safe, **_):
        return self.lost() == (self.position.heaps[0] % (self.game.max_take + 1) == safe)

    def grundy(self, value, **_):
        return grundy_numbers(self.game, self.position)[0] == value

    def xor(self, value, **_):
        return self.grundy(value) and self.lost() == (value == 0)

    xor_zero = xor

    grundy_remainder = grundy

    def balance(self, xor, **_):
        return self.lost() == (xor == 0)

    def _part_at(self, place):
        """The part that holds a square or a pin, or the heap with this letter."""
        parts = self.game.parts(self.position)
        return next(part for part in parts if {place, f"{place}1"} & set(self.game.places(part)))

    def look_at_heap(self, reason, value):
        part = self._part_at(min(reason.places))
        obeying = {
            move
            for move in self.game.moves(part)
            if grundy_numbers(self.game, self.game.play(part, move))[0] == value
        }
        return obeying and obeying <= set(self.wins)

    def tame(self, **_):
        return not any(is_wild(self.game, part) for part in self.game.parts(self.position))

    tame_heaps = tame

    def _only_singles(self, position):
        return all(grundy_numbers(self.game, part) in SINGLES for part in self.game.parts(position))

    def _obeying_wins(self, safe_xor):
        """Whether the winning moves are just those that leave the XOR which the rule asks for."""
        for move, outcome in self.verdicts.items():
            after = self._after(move)
            obeys = grundy_numbers(self.game, after)[0] == safe_xor(after)
            if obeys != (outcome is Outcome.WIN):
                return False
        return True

    def tame_singles(self, xor, **_):
        stated = self.grundy(xor) and self._only_singles(self.position) and self.lost() == (xor == 1)
        return stated and self._obeying_wins(lambda after: 1)

    def tame_early(self, xor, **_):
        far = not any(self._only_singles(self._after(move)) for move in self.verdicts)
        return far and self.xor(xor) and self._obeying_wins(lambda after: 0)

    def tame_balanced(self, **_):
        return self.xor(0) and not self._only_singles(self.position)

    def tame_ending(self, xor, **_):
        return self.xor(xor) and self._obeying_wins(lambda after: 1 if self._only_singles(after) else 0)

    def like_two_heaps(self, parts, value, other, **_):
        numbers = [grundy_numbers(self.game, self._part_at(place)) for place in parts]
        return numbers[0] == (value, 2 ^ other) and set(numbers) <= {(0, 0), (1, 1)}

    def move_in(self, parts, **_):
        return set(parts) == {move[:2] for move in self.wins}

    def hottest(self, parts, degrees, **_):
        valuer = Valuer(self.game)
        heats = {
            self.game.places(part)[0]: thermograph(finish(valuer.of(part))).temperature
            for part in self.game.parts(self.position)
        }
        return degrees == max(heats.values()) and parts == tuple(
            name for name in heats if heats[name] == degrees
        )

    def wild(self, groups, **_):
        return all(is_wild(self.game, self._part_at(place)) for place in groups)

    def all_wild(self, **_):
        return len(self.game.parts(self.position)) == 1 and is_wild(self.game, self.position)

    def wild_heap(self, size, **_):
        return any(
            sum(part.heaps) == size and is_wild(self.game, part) for part in self.game.parts(self.position)
        )

    def sibert_conway(self, **_):
        return self.game.code == "0.77" and self.game.misere

    def no_exception(self, xor, **_):
        normal = self.game.changed(misere=False)
        return grundy_numbers(normal, self.position)[0] == xor and bool(self.wins) == (xor != 0)

    def exception(self, xor, **_):
        normal = self.game.changed(misere=False)
        return grundy_numbers(normal, self.position)[0] == xor and bool(self.wins) == (xor == 0)

    def mirror_wins(self, **_):
        return self.timeline.mirror_reply() in self.wins

    def mirror_loses(self, **_):
        return not self.mirror_wins()

    def apart(self, n, **_):
        return n == len(self.game.parts(self.position))

    def positive(self, **_):
        return outcome_class(self.oracle, self.position) == "L"

    def negative(self, **_):
        return outcome_class(self.oracle, self.position) == "R"

    def fuzzy(self, **_):
        return outcome_class(self.oracle, self.position) == "N"

    def zero(self, **_):
        return outcome_class(self.oracle, self.position) == "P"

    @cached_property
    def _passed(self):
        return self.position._replace(to_move=self.position.to_move.other, swap_in=NO_SWAP)

    def _mask(self, cells):
        return mask_of(self.game.graph.index[cell] for cell in cells)

    def _wins_at(self, position, colour, cell):
        """Whether a legal move of this colour's puts a stone on the cell, and wins."""
        game = self.game
        side = next(side for side in Side if game.colour(position, side) is colour)
        turn = position._replace(to_move=side, swap_in=NO_SWAP)
        moves = (move for move in game.moves(turn) if move.split(",")[0] == cell)
        return any(game.play(turn, move).result is Result.won_by(side) for move in moves)

    def wins_at_once(self, **_):
        won = Result.won_by(self.timeline.to_move)
        return any(self._after(move).result is won for move in self.game.moves(self.position))

    def threat(self, reason, colour, cells):
        if shape := reason.kind.removeprefix("threat-") if reason.kind.startswith("threat-") else "":
            end = self.game.play(self.position._replace(to_move=self.timeline.to_move.other), cells[0])
            assert shape in self.game.ending(end)
        return colour is not self.mover and all(self._wins_at(self.position, colour, cell) for cell in cells)

    def double_threat(self, reason, colour, cells):
        return len(cells) > 1 and self.threat(reason, colour, cells)

    def taking(self, colour, cells, **_):
        moves = (move for move in self.game.moves(self._passed) if move.endswith(",".join(cells)))
        return any(self.game.play(self._passed, move).result is Result.won_by(colour) for move in moves)

    def must_play(self, cells, **_):
        return set(self.wins) <= set(cells) and self.oracle.outcome(self._passed) is Outcome.WIN

    must_play_region = must_play

    def _edges_of(self, colour):
        return [cells for cells, owner in edges(self.game.graph) if owner != colour.other]

    def _spans(self, position, colour, pair):
        """Each stone and far end of this colour's that both cells touch, and that do not touch each other."""
        graph, own = self.game.graph, position.stones[colour]
        one, other = (graph.index[cell] for cell in pair)
        stones = list(bits(graph.adjacent[one] & graph.adjacent[other] & own))
        for first, second in combinations(stones, 2):
            if second not in graph.neighbours[first]:
                yield first, 1 << second
        for edge in self._edges_of(colour):
            if not self._mask(pair) & ~edge:
                yield from ((stone, edge) for stone in stones if not edge >> stone & 1)

    def intrusion(self, colour, cell, stone, far_end, reply, **_):
        game, graph = self.game, self.game.graph
        before = self.timeline.positions[self.timeline.ply - 1]
        was_open = not self._mask([cell, reply]) & ~game.empty(before)
        is_half_open = self._mask([cell, reply]) & game.empty(self.position) == self._mask([reply])
        group = graph.flood(self._mask([stone]), self.position.stones[colour])
        ends = [self._mask([far_end])] if far_end else self._edges_of(colour)
        spans = set(self._spans(before, colour, (cell, reply)))
        return (
            was_open
            and is_half_open
            and any((graph.index[stone], end) in spans and not group & end for end in ends)
        )

    edge_intrusion = intrusion

    def bridge(self, **blanks):
        return self.intrusion(**blanks) and self.analysis.rating(blanks["reply"]).outcome is not Outcome.LOSS

    edge_bridge = bridge

    def _connection(self):
        [figure] = self.analysis.figures
        return figure

    def pair(self, one, other, **_):
        """That the pairs and the room make a connection is checked with the figure."""
        return (one, other) in self._connection().pairs

    def piece(self, one, other, stone, far_end, **_):
        graph = self.game.graph
        zones = {self.game.zone_name(zone): cells for zone, cells in enumerate(graph.zones)}
        span = graph.index[stone], zones.get(far_end) or self._mask([far_end])
        return self.pair(one, other) and span in self._spans(
            self.position, self._connection().colour, (one, other)
        )

    def more_pairs(self, reason, n):
        return sum(reason.places.issuperset(pair) for pair in self._connection().pairs) == n

    def room(self, colour, n, **_):
        return (colour, n) == (self._connection().colour, len(self._connection().room))

    def _connects(self, colour, more):
        """Whether these further stones reach one of the colour's goals. A ring does not count."""
        graph = self.game.graph
        groups = graph.groups(self.position.stones[colour] | more, colour)
        return any(graph.goal_reached(group, colour) for group in groups)

    def _connects_with(self, colour, count):
        choices = combinations(bits(self.game.empty(self.position)), count)
        return any(self._connects(colour, mask_of(cells)) for cells in choices)

    def needs_no_ring(self, colour, n, **_):
        return self._connects_with(colour, n) and not self._connects_with(colour, n - 1)

    needs_no_neutral = needs_no_ring

    def needs(self, colour, n, **_):
        return not (self.game.rings_win or self.position.neutral) and self.needs_no_ring(colour, n)

    def only_ring(self, colour, **_):
        return not self._connects(colour, self.game.empty(self.position))

    def cut_off(self, colour, **_):
        return not self.game.rings_win and self.only_ring(colour)

    def ladder(self, reason, colour, row, **_):
        """The pusher is not at the edge yet, and both blocked pushes have only the blocker beneath them."""
        graph, stones = self.game.graph, self.position.stones
        moves = self.timeline.played[-len(reason.places) :]
        pushes = self._mask(moves[::2])
        beside_pushes = graph.adjacent[graph.index[moves[0]]] | graph.adjacent[graph.index[moves[2]]]
        for edge in self._edges_of(colour):
            nearer, reached = 0, edge
            for _ in range(row - 1):
                nearer = reached
                reached |= mask_of(near for cell in bits(reached) for near in graph.neighbours[cell])
            on_the_row = not pushes & ~(stones[colour] & reached & ~nearer)
            blocked = not beside_pushes & nearer & ~stones[colour.other]
            if on_the_row and blocked and not graph.flood(pushes, stones[colour]) & edge:
                return reason.places == set(moves)
        return False

    def ziggurat(self, colour, stone, cells, **_):
        """The template itself is proved in a test of its own."""
        taken = self._mask(cells) & ~self.game.empty(self.position)
        at_edge = any(self._mask(cells) & edge for edge in self._edges_of(colour))
        return at_edge and taken == self._mask([stone]) & self.position.stones[colour]

    fourth_row = ziggurat
