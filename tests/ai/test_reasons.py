"""Every kind of reason, nudge and figure has its claim checked against brute force."""

import re
from functools import cache, reduce
from operator import xor
from random import Random

import pytest

from ai.analyse import SearchCache, Want
from ai.analysis import Analysis, Outcome
from ai.engines.connection import patterns
from ai.engines.connection.reasons import Commentary
from ai.figures import BinaryTable, Connection, GoldenPairs, GrundyStrip, Pairing, Parities, Parts, SafeCounts
from ai.theory.valuation import summary
from ai.theory.valuer import Valuer
from games.catalog import create
from games.connection.graph import around
from games.game import Side
from games.timeline import Timeline
from tests.ai.claims import Claims, grundy_numbers, outcome_class
from tests.ai.engines.connection.brute import Brute
from tests.ai.oracle import Oracle, ask, finish, random_game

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
    ("tactix", {"board": "oo.o./oo.o./...../oo.oo"}, 99),
    ("subtraction", {"heaps": "9,6,2"}, 99),
    ("subtraction", {"heaps": "6,4,1", "misere": True}, 99),
    ("subtraction", {"heaps": "11,5", "takes": "2,5,7", "misere": True}, 99),
    ("kayles", {"heaps": "6,3"}, 99),
    ("kayles", {"heaps": "5,3,2", "misere": True}, 99),
    ("kayles", {"heaps": "8,4", "code": "0.07", "misere": True}, 99),
    ("wythoff", {"heaps": "7,9"}, 99),
    ("chomp", {"rows": "5,5,5"}, 99),
    ("chomp", {"rows": "4,4,4,4"}, 99),
    ("domineering", {"board": "ooo.oo/ooo.oo/.....o"}, 99),
    ("hackenbush", {"trees": "brr,g(b,r),rb"}, 99),
    ("sum", {"of": "{2|0} + {1|-1} - clobber(xxo) + nim(2)"}, 99),
    ("clobber", {"board": "xoxo/oxox/xo.."}, 99),
    ("hex", {"size": 3, "swap": True}, 9),
    ("hex", {"size": 4}, 9),
    ("y", {"size": 5}, 9),
    ("havannah", {"size": 3}, 8),
    ("pex", {"size": 2}, 8),
    ("nex", {"size": 3}, 5),
]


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


@cache
def valuer_for(game):
    return Valuer(game)


def check_figure(oracle, position, figure):
    game = oracle.game
    match figure:
        case Pairing() if game.key == "tactix":
            check_pairing(game, position, figure)
        case Pairing():
            left = game.play(position, figure.move) if figure.move else position
            assert left.heaps == (len(figure.pairs) + 1, *[1] * len(figure.pairs))
        case Connection():
            Brute(game).check_drawing(position, figure)
        case Parts():
            values = [summary(finish(valuer_for(game).of(part))) for part in game.parts(position)]
            assert all(part.value in ("", value) for part, value in zip(figure.parts, values, strict=True))
        case BinaryTable() if game.key != "sigma":
            total = reduce(xor, (number for _, number in figure.rows))
            assert total == grundy_numbers(game, position)[0]
        case GrundyStrip():
            starts = (game.changed(heaps=heap).start() for heap in range(1, figure.heap + 1))
            assert figure.values == (0, *(grundy_numbers(game, start)[0] for start in starts))
        case SafeCounts():
            safe = figure.count % figure.period == figure.safe_remainder
            assert safe == (oracle.outcome(position) is Outcome.LOSS)
        case GoldenPairs():
            safe = tuple(sorted(figure.heaps)) in figure.pairs
            assert safe == (oracle.outcome(position) is Outcome.LOSS)


def check_analysis(oracle, timeline, analysis):
    claims = Claims(oracle, timeline, analysis)
    assert analysis.outcome is oracle.outcome(timeline.position)
    if analysis.outcome_class or timeline.game.impartial:
        assert analysis.outcome_class == outcome_class(oracle, timeline.position)
    assert analysis.reasons or analysis.figures
    for reason in analysis.reasons:
        claims.check(reason)
    if analysis.nudge.kind == "look-at-heap":
        claims.check(analysis.nudge)
    for figure in analysis.figures:
        check_figure(oracle, timeline.position, figure)


def positions(game, room, seeds=range(8)):
    """The positions of some random games. An opening that they share comes only once."""
    seen = set()
    for seed in seeds:
        whole = random_game(game, seed, lasting=True)
        for ply in range(whole.ply):
            at = whole.at(ply).cut()
            if at.played not in seen and (room == 99 or game.empty(at.position).bit_count() <= room):
                seen.add(at.played)
                yield at


@pytest.mark.parametrize(("key", "options", "room"), SMALL, ids=str)
def test_every_sentence_is_true(key, options, room):
    game, kept = create(key, **options), SearchCache()
    oracle = Oracle(game)
    for timeline in positions(game, room, range(4)):
        hint, report = (ask(timeline, cache=kept, every_move=every) for every in (False, True))
        check_analysis(oracle, timeline, hint)
        check_analysis(oracle, timeline, report)
        assert hint.nudge
        check_line(oracle, timeline, report)
        for rating in report.ratings:
            if rating.outcome is Outcome.LOSS and timeline.play(rating.move).winner is None:
                assert Claims(oracle, timeline, report).refuted(rating.move, rating.reply)
            else:
                assert rating.reply is None


def close_fight(game, seed):
    """The positions of a random game in which most moves lie near the last, so that shapes arise."""
    rng, timeline, graph = Random(seed), Timeline.of(game), game.graph
    while timeline.winner is None:
        yield timeline
        near = {
            graph.names[neighbour]
            for cell in timeline.touched(timeline.ply)
            for neighbour in graph.neighbours[graph.index[cell]]
        }
        tries = [game.random_move(timeline.position, rng) for _ in range(30)]
        timeline = timeline.play(next((move for move in tries if near & set(move.split(","))), tries[0]))


def check_commentary(timeline):
    """Returns the kinds of what is said without any search."""
    reasons = Commentary(timeline.game, timeline).reasons(Analysis(), 0, None)
    for reason in reasons:
        # Trying every choice of many stones would take too long.
        if not reason.kind.startswith("needs") or reason.blanks["n"] <= 2:
            Claims(None, timeline, Analysis()).check(reason)
    return {reason.kind for reason in reasons}


@pytest.mark.parametrize(
    ("key", "size"), [("hex", 7), ("y", 8), ("havannah", 4), ("pex", 4), ("atoll", 7), ("nex", 5)]
)
def test_the_shapes_that_are_named_are_on_the_board(key, size):
    game, kinds = create(key, size=size), set()
    for seed in range(6):
        for timeline in close_fight(game, seed):
            kinds |= check_commentary(timeline)
    assert kinds & {"intrusion", "edge-intrusion"}


@pytest.mark.parametrize("key", ["hex", "y"])
def test_only_true_ladders_are_named_among_pushes_and_blocks(key):
    game, rng, ladders = create(key, size=6), Random(1), 0
    graph = game.graph
    for _ in range(600):
        push, turn, side = rng.choice(graph.coords), rng.randrange(6), rng.choice((-1, 1))
        again, block = around(push)[turn], around(push)[(turn + side) % 6]
        answer = around(again)[(turn + side) % 6]
        earlier = [rng.choice(around(push)), rng.choice(around(push))]
        cells = [graph.at.get(coord) for coord in (*earlier, push, block, again, answer)]
        if None not in cells and len(set(cells)) == len(cells):
            timeline = Timeline.of(game, [graph.names[cell] for cell in cells])
            if "ladder" in check_commentary(timeline):
                ladders += 1
    assert ladders


@pytest.mark.parametrize(
    ("key", "moves", "false_kinds"),
    [
        ("nex", "e5,i5 h5,a1 *e5,i5,a1", {"intrusion", "edge-intrusion"}),
        ("hex", "d1 k11 d2 e1 e2 f1", {"ladder"}),
    ],
)
def test_a_shape_that_only_looks_like_one_is_not_named(key, moves, false_kinds):
    assert not check_commentary(Timeline.of(create(key), moves.split())) & false_kinds


@pytest.mark.parametrize(
    ("key", "options", "kinds"),
    [
        ("tactix", {"board": "oo.o"}, {"tame-ending"}),
        ("kayles", {"heaps": "2,1"}, {"tame-ending"}),
        ("subtraction", {"heaps": "4,1"}, {"tame-ending"}),
        ("tactix", {"board": "oo.o/oo.."}, {"like-two-heaps", "tame-ending"}),
        ("tactix", {"board": "oo/oo"}, {"like-two-heaps", "tame-balanced"}),
    ],
)
def test_the_misere_rule_is_stated_with_its_exception(key, options, kinds):
    timeline = Timeline.of(create(key, misere=True, **options))
    analysis = ask(timeline)
    check_analysis(Oracle(timeline.game), timeline, analysis)
    assert kinds <= {reason.kind for reason in analysis.reasons}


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
    analysis = ask(Timeline.of(create("hex", size=4), ["a2", "a1"]), every_move=True)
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
        ("a9 e2 e3 f2 f3 g2", 3),
        ("e3 e2 f3 f2", None),
        ("a9 e3 d3 e4 d4 e5", None),
        ("a5 b9 c8 c9 d8 d9 e8", 2),
        ("c8 c9 d8 d9 e8", None),
        ("b9 a1 c8 c9 d8 d9", None),
        ("e5 e4 f5 f4", None),
        ("e3 e2 e4 f2", None),
    ],
)
def test_a_ladder_is_two_blocked_pushes_along_ones_own_edge(moves, row):
    game = create("hex", size=11 if "e5 e4" in moves else 9)
    ladder = patterns.ladder(game, Timeline.of(game, moves.split()))
    assert (ladder and ladder.row) == row
