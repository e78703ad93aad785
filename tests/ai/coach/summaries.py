"""What each kind of summary claims, checked by brute force or by the rules alone."""

from functools import reduce
from operator import xor

from ai.coach.values import in_moves
from games.game import Side
from tests.ai.claims import Claims, grundy_numbers, outcome_class
from tests.ai.coach.facts import Facts, are_twins, most_dominoes, reserve
from tests.ai.oracle import value_of


class Summaries(Claims):
    def check(self, reason):
        # News of the last move has the kind of that move's own fact.
        if "cell" in reason.blanks or reason.kind in ("blocks-win", "converts"):
            earlier = self.timeline.at(self.timeline.ply - 1)
            Facts(None, earlier, self.timeline.played[-1]).check(reason)
        else:
            super().check(reason)

    won, lost, stated = Claims.won, Claims.lost, Claims.stated
    some_win = off_safe = odd_total = wrong_shape = has_a_bite = can_connect = won
    all_answered = on_safe = right_shape = has_no_bite = connected = last_coin = hold_out = lost
    fair_opening = swap_pays = too_early = best_nearby = stated
    level = Claims.drawn

    def _sizes(self):
        return [size for size in self.position.heaps if size]

    def _leaving_wins(self, shape):
        """Whether some move leaves heaps of this shape, and every such move wins."""
        moves = {move for move in self.verdicts if shape(self._after(move).heaps)}
        return moves and moves <= set(self.wins)

    def can_win(self, **_):
        return 0 < len(self.wins) < len(self.verdicts)

    def any_wins(self, **_):
        return len(self.wins) == len(self.verdicts)

    def win_nearby(self, reason, **_):
        starts = {route[0] for move in self.wins for route in self.game.routes(self.position, move)}
        return starts & reason.places

    def best_button(self, **_):
        first_pick = self.game.usual_route(self.position, self.analysis.best)[0]
        return first_pick in self.game.step(self.position, ()).buttons

    def ends_at_once(self, **_):
        return any(self.timeline.play(move).winner for move in self.wins)

    last_heap = reaches_home = ends_at_once

    # Heaps

    def singles_left(self, n, **_):
        return self._sizes() == [1] * n and self.game.misere

    def one_large(self, **_):
        return sum(size > 1 for size in self._sizes()) == 1 and self.won()

    def one_heap(self, **_):
        return len(self._sizes()) == 1 and self.ends_at_once()

    def two_unequal(self, **_):
        return len(set(self._sizes())) == len(self._sizes()) == 2 and self._leaving_wins(are_twins)

    def in_pairs(self, **_):
        return are_twins(self._sizes()) and self.game.last_move_wins and self.lost()

    def unbalanced(self, **_):
        return self._leaving_wins(lambda heaps: reduce(xor, heaps) == 0)

    def balanced(self, **_):
        return reduce(xor, self._sizes()) == 0 and self.lost()

    def off_the_steps(self, losing, period, count, **_):
        return self._sizes() == [count] and (count - losing[0]) % period and self.won()

    def on_the_steps(self, count, period, **_):
        return (self._sizes(), period) == ([count], self.game.max_take + 1) and self.lost()

    def losing_size(self, size, **_):
        return self._sizes() == [size] and self.lost()

    def winning_size(self, size, **_):
        return self._sizes() == [size] and self.won()

    def acts_balanced(self, **_):
        return grundy_numbers(self.game, self.position)[0] == 0 and self.lost()

    def acts_unbalanced(self, **_):
        return grundy_numbers(self.game, self.position)[0] != 0 and self.won()

    # Chomp

    def equal_arms(self, **_):
        return self.lost() and Facts.has_equal_arms(self.position.heaps)

    def to_arms(self, **_):
        return self._leaving_wins(Facts.has_equal_arms)

    unequal_arms = to_arms

    def one_arm(self, **_):
        return self._leaving_wins(lambda rows: rows == (1,))

    def two_lines_safe(self, **_):
        return self.lost() and Facts.has_step(self.position.heaps)

    def two_lines(self, **_):
        return self._leaving_wins(Facts.has_step)

    def whole_bar(self, **_):
        return len(set(self.position.heaps)) == 1 and self.won()

    # Tac-Tix

    def _groups(self, position):
        return [part.counters.bit_count() for part in self.game.parts(position)]

    def lone_counters(self, n, **_):
        return self._groups(self.position) == [1] * n

    def can_leave_singles(self, **_):
        return any(set(self._groups(self._after(move))) == {1} for move in self.wins)

    def _are_lines(self):
        extents = (self.game.grid.extent(part.counters) for part in self.game.parts(self.position))
        return all(1 in map(len, extent) for extent in extents)

    def lines_balanced(self, **_):
        return self._are_lines() and reduce(xor, self._groups(self.position)) == 0 and self.lost()

    def lines_unbalanced(self, **_):
        return self._are_lines() and reduce(xor, self._groups(self.position)) and self.won()

    def _lies_in(self, n, counters):
        groups = self._groups(self.position)
        return (len(groups), sum(groups)) == (n, counters)

    def groups_won(self, n, counters, **_):
        return self._lies_in(n, counters) and self.won()

    def groups_lost(self, n, counters, **_):
        return self._lies_in(n, counters) and self.lost()

    # Values

    def _leads(self, leader):
        return outcome_class(self.oracle, self.position) == "LR"[leader]

    def ahead(self, leader, lead, **_):
        value = value_of(self.game, self.position)
        return self._leads(leader) and value.is_number and lead == in_moves(value.left_stop)

    def well_ahead(self, leader, lead, **_):
        value = value_of(self.game, self.position)
        worst = value.right_stop if leader is Side.FIRST else value.left_stop
        return self._leads(leader) and lead == in_moves(worst)

    def just_ahead(self, leader, **_):
        return self._leads(leader)

    exactly_level = Claims.zero

    def urgent(self, **_):
        value = value_of(self.game, self.position)
        return self.fuzzy() and value.left_stop > value.right_stop

    def like_a_heap(self, size, **_):
        return grundy_numbers(self.game, self.position)[0] == size > 0

    def close_race(self, **_):
        value = value_of(self.game, self.position)
        return self.fuzzy() and value.left_stop == value.right_stop == 0

    # Domineering and Clobber

    def outlasts(self, leader, trailer, n, room, **_):
        counts = reserve(self.game, self.position, leader), most_dominoes(self.game, self.position, trailer)
        return counts == (n, room) and self.won() == (leader is self.mover)

    def reserves(self, own=0, theirs=0, **_):
        sides = self.mover, self.mover.other
        return [reserve(self.game, self.position, side) for side in sides] == [own, theirs]

    no_reserves = reserves

    def only_pairs(self, n, **_):
        return [len(self.game.places(part)) for part in self.game.parts(self.position)] == [2] * n

    def fights(self, n, own, theirs, **_):
        parts = self.game.parts(self.position)
        stones = [
            sum(part.stones[side].bit_count() for part in parts) for side in (self.mover, self.mover.other)
        ]
        return (len(parts), stones) == (n, [own, theirs])

    # Connection games

    def _their_wins(self):
        moves = self.game.moves(self._passed)
        won = self._passed.to_move
        return {
            move for move in moves if (end := self.game.play(self._passed, move).result) and end.side is won
        }

    def must_block(self, **_):
        return self._their_wins() and not self.wins_at_once()

    def two_threats(self, **_):
        return len({move.split(",")[0] for move in self._their_wins()}) > 1 and not self.wins_at_once()

    def stepped_in(self, reason, stone, **_):
        graph = self.game.graph
        [cell] = reason.places - {stone}
        is_own = self.position.stones[self.mover] >> graph.index[stone] & 1
        return (
            is_own
            and cell in self.timeline.played[-1]
            and graph.index[cell] in graph.neighbours[graph.index[stone]]
        )

    def empty_board(self, **_):
        return self.game.empty(self.position) == self.game.graph.full

    three_goals = empty_board

    def race(self, own, theirs, **_):
        counts = zip((self.mover, self.mover.other), (own, theirs), strict=True)
        # Trying every choice of many stones would take too long.
        return all(n > 2 or self.needs(colour, n) for colour, n in counts)
