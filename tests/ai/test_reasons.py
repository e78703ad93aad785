"""Every kind of reason, nudge and figure has its claim checked against brute force."""

import re
from functools import cache, reduce
from itertools import combinations
from operator import xor
from random import Random

import pytest

from ai.analyse import SearchCache, Want
from ai.core.analysis import Outcome
from ai.core.figures import BinaryTable, Pairing, Parities
from ai.engines.connection import patterns
from games.catalog import create
from games.game import Result, Side
from games.timeline import Timeline
from tests.ai.oracle import Oracle, ask, random_game

SMALL = [
    ("nim", {"heaps": "2,3,4"}, 99),
    ("nim", {"heaps": "1,3,4", "misere": True}, 99),
    ("coins", {"coins": 11}, 99),
    ("coins", {"coins": 9, "misere": False}, 99),
    ("sigma", {"heaps": "3,3,2,3"}, 99),
    ("sigma", {"heaps": "3,1,3,1,2"}, 99),
    ("sigma", {"heaps": "3,3,2", "whole_last_heap": True}, 99),
    ("tactix", {"size": "4x3"}, 99),
    ("tactix", {"size": "3x3", "misere": False}, 99),
    ("tactix", {"size": "4x2", "misere": False, "gaps": True}, 99),
    ("clobber", {"size": "4x3"}, 99),
    ("hex", {"size": 3, "swap": True}, 9),
    ("hex", {"size": 4}, 9),
    ("y", {"size": 5}, 9),
    ("havannah", {"size": 3}, 8),
    ("pex", {"size": 2}, 8),
    ("nex", {"size": 3}, 5),
]


class Claims:
    """One method for each kind of sentence that makes a claim of its own."""

    def __init__(self, oracle, timeline, analysis):
        self.oracle, self.timeline, self.analysis = oracle, timeline, analysis
        self.game, self.position = timeline.game, timeline.position
        self.verdicts = oracle.verdicts(self.position)
        self.wins = [move for move, outcome in self.verdicts.items() if outcome is Outcome.WIN]
        self.mover = self.game.colour(self.position, timeline.to_move)

    def check(self, reason):
        name = reason.kind.replace("-", "_")
        name = next((it for it in ("line_ends", "threat") if name.startswith(it)), name)
        assert getattr(self, name)(reason=reason, **reason.blanks), (reason, self.timeline.played)

    def refuted(self, move, reply, **_):
        after = self.timeline.play(move)
        return self.oracle.verdicts(after.position)[reply] is Outcome.WIN

    trap = best_try = refuted

    def won(self, **_):
        return bool(self.wins)

    def lost(self, **_):
        return set(self.verdicts.values()) == {Outcome.LOSS}

    all_answered = hold_out = even_columns = adds_up = last_coin = both_even = many_odd = mirrored = lost
    xor_zero = zero = connected = lost
    misere_ending = odd_stones = odd_heaps = even_evens = odd_in_odd = can_mirror = can_connect = won
    xor = fuzzy = any_single = take_whole = best_button = won

    def stated(self, **_):
        """The sentence only names a rule, whose verdict another sentence gives."""
        return True

    misere_later = all_even = merged_even = tame = fair_opening = swap_pays = best_nearby = stated

    def drawn(self, **_):
        return self.oracle.outcome(self.position) is Outcome.DRAW

    def exactly(self, n, **_):
        return n == len(self.wins)

    def at_least(self, n, **_):
        return n <= len(self.wins)

    def answered(self, move, reply, **_):
        after = self.timeline.play(self.analysis.best).play(move)
        return self.oracle.verdicts(after.position)[reply] is Outcome.WIN

    def line_ends(self, reason, n, colour):
        end = reduce(Timeline.play, self.analysis.line, self.timeline)
        shape = reason.kind.removeprefix("line-ends").lstrip("-")
        winner = self.game.colour(end.position, end.winner.side)
        return (n, colour) == (len(self.analysis.line), winner) and shape in self.game.ending(end.position)

    def win_nearby(self, reason):
        starts = {route[0] for move in self.wins for route in self.game.routes(self.position, move)}
        return starts & reason.places

    def singles(self, n, **_):
        return sum(self.position.heaps) == n and bool(self.wins) == (n % 2 == 0)

    def odd_columns(self, columns, **_):
        return self.wins and sum(columns) == reduce(xor, self.position.heaps)

    def large_heap(self, heap, **_):
        return any(move.startswith(heap) for move in self.wins)

    def top_column(self, heap, column, **_):
        return self.large_heap(heap) and self.position.heaps[ord(heap) - ord("a")] & column

    def remainder(self, count, period, remainder, **_):
        return (count, count % period) == (self.position.heaps[0], remainder)

    def safe_remainder(self, safe, **_):
        return self.lost() == (self.position.heaps[0] % (self.game.max_take + 1) == safe)

    def leave_remainder(self, safe, period, **_):
        return [(self.position.heaps[0] - int(move)) % period for move in self.wins] == [safe]

    def grundy(self, value, **_):
        @cache
        def mex(position):
            found = {mex(self.game.play(position, move)) for move in self.game.moves(position)}
            return min(set(range(len(found) + 1)) - found)

        return mex(self.position) == value

    grundy_remainder = grundy

    def balance(self, xor, **_):
        return self.lost() == (xor == 0)

    tame_firm = balance

    def tame_fickle(self, xor, **_):
        return self.lost() == (xor == 1)

    def begin_split(self, heap, **_):
        return any(move.startswith(f"{heap}/") for move in self.wins)

    def begin_merge(self, heap, **_):
        return any(move.startswith(f"{heap}+") for move in self.wins)

    def leaves(self, sizes=(), **_):
        return self.timeline.play(self.analysis.best).position.heaps == sizes

    leaves_even = leaves_balance = leaves_many_odd = leaves_nothing = leaves

    def wild(self, reason, **_):
        """Something that the group can become has a pair of Grundy numbers that no Nim position has."""
        game = self.game

        @cache
        def numbers(counters):
            options = [numbers(counters ^ take) for take in game.takes.values() if not take & ~counters]
            return tuple(min(set(range(99)) - set(it)) for it in zip(*options, strict=True)) or (0, 1)

        named = [
            it
            for it in game.groups(self.position.counters)
            if not reason.places or set(game.grid.named(it)) <= reason.places
        ]
        parts = ([it for it in range(group + 1) if not it & ~group] for group in named)
        return named and all(
            any(len(set(numbers(it))) == 2 and max(numbers(it)) > 1 for it in each) for each in parts
        )

    all_wild = wild

    def mirror_wins(self, **_):
        return self.timeline.mirror_reply() in self.wins

    def mirror_loses(self, **_):
        return not self.mirror_wins()

    def apart(self, n, **_):
        return n == len(self.game.parts(self.position))

    def _wins_whoever_moves(self, side):
        return all(self.oracle.score(self.game.with_mover(self.position, it), side) == 1 for it in Side)

    def positive(self, **_):
        return self._wins_whoever_moves(Side.FIRST)

    def negative(self, **_):
        return self._wins_whoever_moves(Side.SECOND)

    def _wins_at(self, position, colour, cell):
        own = position.stones[colour] | 1 << self.game.graph.index[cell]
        return self.game.wins(own, colour)

    def wins_at_once(self, **_):
        return any(
            self.timeline.play(move).winner is Result.won_by(self.timeline.to_move) for move in self.wins
        )

    def threat(self, reason, colour, cells):
        if shape := reason.kind.removeprefix("threat-") if reason.kind.startswith("threat-") else "":
            end = self.game.play(self.position._replace(to_move=self.timeline.to_move.other), cells[0])
            assert shape in self.game.ending(end)
        return colour is not self.mover and all(self._wins_at(self.position, colour, cell) for cell in cells)

    def double_threat(self, reason, colour, cells):
        return len(cells) > 1 and self.threat(reason, colour, cells)

    def makes_double_threat(self, cells, **_):
        after = self.timeline.play(self.analysis.best).position
        return len(cells) > 1 and all(self._wins_at(after, self.mover, cell) for cell in cells)

    def taking(self, colour, cells, **_):
        taken = sum(1 << self.game.graph.index[cell] for cell in cells)
        return self.game.wins(self.position.stones[colour] | taken, colour)

    def must_play(self, cells, **_):
        return set(self.wins) <= set(cells)

    must_play_region = must_play

    def intrusion(self, cell, stone, reply, **_):
        graph = self.game.graph
        middle = {graph.index[cell], graph.index[reply]}
        return cell in self.timeline.touched(self.timeline.ply) and middle <= set(
            graph.neighbours[graph.index[stone]]
        )

    edge_intrusion = intrusion

    def bridge(self, **blanks):
        return self.intrusion(**blanks) and self.analysis.rating(blanks["reply"]).outcome is not Outcome.LOSS

    edge_bridge = bridge

    def needs(self, colour, n, **_):
        empty, own = self.game.empty(self.position), self.position.stones[colour]
        cells = [1 << cell for cell in range(empty.bit_length()) if empty >> cell & 1]
        return any(self.game.wins(own | sum(more), colour) for more in combinations(cells, n))

    needs_no_ring = needs

    def cut_off(self, colour, **_):
        return self.game.needs(self.position, colour) is None

    def bridges(self, n, **_):
        return n <= len(self.analysis.figures[0].pairs)

    def ladder(self, reason, **_):
        return reason.places <= set(self.timeline.played[-5:])

    def ziggurat(self, colour, cells, **_):
        return not any(
            self.position.stones[colour.other] >> self.game.graph.index[cell] & 1 for cell in cells
        )


def check_line(oracle, timeline, analysis):
    """No move of it changes who wins, and it ends as the verdict promised."""
    line, score = timeline, oracle.score(timeline.position, Side.FIRST)
    for move in analysis.line:
        line = line.play(move)
        assert oracle.score(line.position, Side.FIRST) == score
    assert line.winner is not None


def check_pairing(game, position, pairing):
    """Played out against every reply."""
    partner = {a: b for pair in pairing.pairs for a, b in (pair, pair[::-1])}

    @cache
    def holds(counters):
        for take in (take for take in game.takes.values() if not take & ~counters):
            image = sum(1 << game.grid.index[partner[name]] for name in game.grid.named(take))
            if (
                image not in game.takes.values()
                or image & ~(counters ^ take)
                or not holds(counters ^ take ^ image)
            ):
                return False
        return True

    assert holds(position.counters ^ game.takes.get(pairing.move, 0))


def positions(game, room):
    for seed in range(8):
        whole = random_game(game, seed, lasting=True)
        for ply in range(whole.ply):
            at = whole.at(ply).cut()
            if room == 99 or game.empty(at.position).bit_count() <= room:
                yield at


@pytest.mark.parametrize(("key", "options", "room"), SMALL, ids=str)
def test_every_sentence_is_true(key, options, room):
    game, kept = create(key, **options), SearchCache()
    oracle = Oracle(game)
    for timeline in positions(game, room):
        hint, report = (ask(timeline, want, kept) for want in (Want.HINT, Want.REPORT))
        for analysis in (hint, report):
            claims = Claims(oracle, timeline, analysis)
            assert analysis.outcome is oracle.outcome(timeline.position)
            assert analysis.reasons or analysis.figures
            for reason in (*analysis.reasons, *analysis.advice, analysis.nudge):
                if hasattr(reason, "kind"):
                    claims.check(reason)
            for figure in analysis.figures:
                if isinstance(figure, Pairing):
                    check_pairing(game, timeline.position, figure)
        assert hint.nudge
        check_line(oracle, timeline, report)
        for rating in report.ratings:
            if rating.outcome is Outcome.LOSS and timeline.play(rating.move).winner is None:
                assert claims.refuted(rating.move, rating.reply)
            else:
                assert rating.reply is None


def test_sigma_shows_its_working_and_what_the_move_restores():
    analysis = ask(Timeline.of(create("sigma", heaps="8,6,3,3")))
    heaps, now, after = analysis.figures
    assert heaps == Parities((8, 6, 3, 3))
    assert [number for _, number in now.rows] == [3, 2, 2]
    assert (after.move, reduce(xor, (number for _, number in after.rows))) == (analysis.best, 0)
    assert analysis.shown_figures(with_moves=False) == [heaps, now]


def test_misere_tactix_has_a_row_for_each_group():
    [table] = ask(Timeline.of(create("tactix", board="ooo./..../oo.o"))).figures
    assert isinstance(table, BinaryTable)
    assert table.rows == (("a3", 3), ("a1", 2), ("d1", 1))


def test_a_bridge_is_not_said_to_be_kept_by_a_losing_move():
    analysis = ask(Timeline.of(create("hex", size=4), ["a2", "a1"]), Want.REPORT)
    assert analysis.rating("b1").outcome is Outcome.LOSS
    assert not any(re.search(r"\bb1\b", reason) or "b1" in reason.places for reason in analysis.reasons)


@pytest.mark.parametrize("name", ["ziggurat", "fourth-row"])
def test_a_template_holds_with_every_other_cell_against_it(name):
    game, checked = create("hex", size=7), 0
    for cell in Random(1).sample(game.graph.names, 49):
        position = Timeline.of(game, [cell]).position
        for template in patterns.templates(game, position, Side.FIRST):
            column, row = game.graph.coords[template.stone]
            if template.name != name or template.cells & game.graph.zones[0]:
                continue
            # A column of stones joins the stone to the far edge, and touches no other cell of the template.
            tops = [(column + step * lean, row - step) for lean in (0, 1) for step in range(row + 1)]
            for stem in (tops[: row + 1], tops[row + 1 :]):
                cells = [game.graph.at.get(it) for it in stem]
                if None in cells or game.graph.adjacent[cells[1]] & template.cells != 1 << template.stone:
                    continue
                signs = ("x" if it in cells else "." if template.cells >> it & 1 else "o" for it in range(49))
                board = "/".join(re.findall(".{7}", "".join(signs)))
                assert (
                    ask(Timeline.of(create("hex", board=board, to_move="second")), Want.PROOF).outcome
                    is Outcome.LOSS
                )
                checked += 1
    assert checked


@pytest.mark.parametrize(
    ("moves", "row"),
    [
        ("e3 e2 f3 f2", 3),
        ("a9 e3 d3 e4 d4 e5", None),
        ("c8 c9 d8 d9 e8", 2),
        ("e5 e4 f5 f4", None),
        ("e3 e2 e4 f2", None),
    ],
)
def test_a_ladder_is_two_pushes_along_ones_own_edge(moves, row):
    game = create("hex", size=11 if "e5 e4" in moves else 9)
    ladder = patterns.ladder(game, Timeline.of(game, moves.split()))
    assert (ladder and ladder.row) == row
