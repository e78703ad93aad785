from random import Random

import pytest

from ai.analyse import Limits, SearchCache, Want, analyse
from ai.analysis import Outcome
from ai.engines.tactix import book
from ai.engines.tactix.book import Book
from ai.engines.tactix.subset_table import SubsetTable
from ai.engines.tactix.tame import TameGroups
from ai.native import compiled
from games.catalog import create
from games.grid.tactix import Counters
from games.timeline import Timeline
from tests.ai.oracle import Oracle, ask, finish, positions_of, timeline_at

PATIENT = Limits(seconds=60)
RULES = [{}, {"misere": False}, {"gaps": True}, {"gaps": True, "max_take": 2, "misere": False}]


@pytest.mark.parametrize("rules", RULES, ids=str)
@pytest.mark.parametrize("board", ["o", "oo/o.", "ooo/ooo/ooo", "o.oo.o../..o..o.o/.....o.."])
def test_small_boards_agree_with_brute_force(board, rules):
    game = create("tactix", board=board, **rules)
    oracle, cache = Oracle(game), SearchCache()
    # The game is impartial, so each set of counters is tried with one side to move.
    for position in {position.counters: position for position in positions_of(game)}.values():
        oracle.check(position, analyse(timeline_at(game, position), PATIENT, cache))


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_a_table_of_many_blocks_obeys_the_definition_of_safe(rules):
    game, rng = create("tactix", size="6x4", **rules), Random(1)
    table = SubsetTable(game.grid.full, game.takes.values(), misere=game.misere)
    while table.words_missing(game.grid.full):
        table.build_block()
    for counters in (rng.randint(1, game.grid.full) for _ in range(1500)):
        left = (counters ^ game.takes[move] for move in game.moves(Counters(counters)))
        assert table.is_safe(counters) != any(map(table.is_safe, left))


def test_five_by_five_is_won_through_the_centre():
    analysis = analyse(Timeline.of(create("tactix", size=5)), PATIENT)
    winning = {it.move for it in analysis.ratings if it.outcome is Outcome.WIN}
    assert winning == {"c3", "b3-d3", "a3-e3", "c2-c4", "c1-c5"}


def test_one_table_serves_the_rest_of_the_game_and_undo(monkeypatch):
    timeline, cache = Timeline.of(create("tactix", size="5x4"), ["a1", "b2-b4", "e1"]), SearchCache()
    analyse(timeline.at(0), PATIENT, cache)
    monkeypatch.delattr(SubsetTable, "build_block")
    assert all(analyse(timeline.at(ply), PATIENT, cache).outcome for ply in (3, 1, 2, 0))


def test_an_unfinished_table_claims_nothing_and_is_resumed():
    start, cache = Timeline.of(create("tactix", size="5x4")), SearchCache()
    outcomes = [analyse(start, Limits(seconds=1e-9), cache).outcome for _ in range(20)]
    assert (outcomes[0], outcomes[-1]) == (None, Outcome.WIN)


@pytest.mark.parametrize(
    ("settings", "move", "remark"),
    [({}, "b2", "The mirror reply still wins."), ({"size": 2}, "a1-b1", "The mirror reply loses.")],
)
def test_the_mirror_reply_is_judged(settings, move, remark):
    assert remark in analyse(Timeline.of(create("tactix", **settings), [move]), PATIENT).reasons


def test_a_kernel_compiles_where_nothing_can_be_cached():
    namespace = {}
    exec("def homeless(number: int) -> int: return number + 1", namespace)
    assert compiled.kernel()(namespace["homeless"])(1) == 2


@pytest.mark.parametrize("misere", [True, False])
def test_the_book_agrees_with_itself_and_with_the_tables(misere):
    game, rng, cache = create("tactix", size=6, misere=misere), Random(6), SearchCache()
    pages = Book(game)
    assert finish(pages.load())
    tabled = 0
    for _ in range(40):
        counters = game.grid.full ^ sum(1 << hole for hole in rng.sample(range(36), rng.randrange(8)))
        take = pages.winning_take(counters)
        lefts = [counters ^ it for it in game.takes.values() if not it & ~counters]
        if not take:
            assert all(pages.winning_take(left) for left in lefts if Book.holds(game, left))
        elif Book.holds(game, counters ^ take):
            assert counters ^ take in lefts
            assert not pages.winning_take(counters ^ take)
        elif (counters ^ take).bit_count() < 27:
            tabled += 1
            assert ask(timeline_at(game, Counters(counters ^ take)), Want.MOVE, cache).outcome is Outcome.LOSS
    assert tabled


def test_the_book_serves_any_board_that_fits_in_it():
    wide = ask(Timeline.of(create("tactix", size="6x5")), Want.MOVE)
    framed = create("tactix", board="/".join(["." * 8] + [".oooooo."] * 5))
    assert wide.outcome is ask(Timeline.of(framed), Want.MOVE).outcome is Outcome.WIN


def test_a_damaged_book_proves_nothing(tmp_path, monkeypatch):
    data = bytearray(book.book_path(misere=True).read_bytes())
    data[len(data) // 2] ^= 1
    (tmp_path / "book").write_bytes(data)
    monkeypatch.setattr(book, "book_path", lambda misere: tmp_path / "book")
    assert ask(Timeline.of(create("tactix", size=6))).outcome is None


@pytest.mark.parametrize("rules", [{}, {"gaps": True}, {"max_take": 2}], ids=str)
def test_the_rule_of_tame_groups_agrees_with_brute_force(rules):
    game = create("tactix", size="4x3", **rules)
    oracle, tame = Oracle(game), TameGroups(game)
    genera = {counters: finish(tame.of_position(counters)) for counters in range(1, 1 << 12)}
    for counters, genus in genera.items():
        assert genus is None or (genus.misere == 0) == (oracle.outcome(Counters(counters)) is Outcome.LOSS)
    assert None in genera.values() and any(genera.values())


@pytest.mark.parametrize(
    ("options", "outcome"),
    [
        ({"size": 8, "misere": False}, Outcome.LOSS),
        ({"size": "8x7", "misere": False}, Outcome.WIN),
        ({"board": "/".join(["oo.oo.oo", "oo.oo.oo", "........"] * 3)[:71]}, Outcome.LOSS),
    ],
    ids=str,
)
def test_theory_proves_boards_past_the_table(options, outcome):
    assert ask(Timeline.of(create("tactix", **options))).outcome is outcome


def test_what_is_not_proved_is_not_guessed():
    analysis = ask(Timeline.of(create("tactix", size=7)), every_move=True)
    assert (analysis.outcome, analysis.chance, analysis.ranked, analysis.advice) == (None, None, False, ())
    assert {rating.chance for rating in analysis.ratings} == {None}
