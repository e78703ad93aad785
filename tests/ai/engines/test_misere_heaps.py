"""Misère Kayles by its theorem, and other misère heap games by search, against plain recursion."""

from functools import cache
from itertools import combinations_with_replacement

import pytest

from ai.analysis import Outcome
from ai.core.slices import finish
from ai.engines.heaps.grundy import GrundySequence, digits_of, options
from ai.engines.heaps.misere_kayles import is_exception
from ai.engines.heaps.misere_search import MisereSearch
from games.catalog import create
from games.timeline import Timeline
from tests.ai.oracle import Oracle, ask


def by_recursion(game):
    digits = digits_of(game)

    @cache
    def wins(heaps):
        afters = [
            tuple(sorted(filter(None, (*heaps[:at], *left, *heaps[at + 1 :]))))
            for at, heap in enumerate(heaps)
            for left in options(digits, heap)
        ]
        return not afters or not all(map(wins, afters))

    return wins


@pytest.mark.parametrize(
    "game",
    [create("kayles", code=code, misere=True) for code in ("0.77", "0.07", "0.137", "0.6", "0.4")]
    + [create("subtraction", takes="2,5,6", misere=True)],
    ids=lambda game: game.name,
)
def test_the_search_agrees_with_plain_recursion(game):
    search, wins = MisereSearch(game), by_recursion(game)
    for heaps in combinations_with_replacement(range(1, 9), 3):
        assert finish(search.mover_wins(heaps)) == wins(heaps)


def test_the_theorem_agrees_with_the_search_in_and_beside_every_family():
    game = create("kayles", misere=True)
    search, sequence = MisereSearch(game), GrundySequence(digits_of(game))
    finish(sequence.extend(30))
    special = combinations_with_replacement((0, 1, 4, 5, 9, 12, 17, 20, 25), 4)
    positions = [rows for rows in (*special, *combinations_with_replacement(range(31), 2)) if sum(rows) <= 36]
    for rows in positions:
        assert finish(search.mover_wins(rows)) == ((sequence.of(rows) != 0) != is_exception(rows)), rows


@pytest.mark.parametrize(
    ("heaps", "kind"), [("9", "exception"), ("5,5", "exception"), ("7,5", "no-exception")]
)
def test_a_hint_gives_the_theorem_as_its_reason(heaps, kind):
    game = create("kayles", heaps=heaps, misere=True)
    analysis = ask(Timeline.of(game))
    Oracle(game).check(game.start(), analysis)
    assert [reason.kind for reason in analysis.reasons] == ["sibert-conway", kind]


def test_long_rows_need_no_search():
    assert ask(Timeline.of(create("kayles", heaps="30,30,200,200", misere=True))).outcome is Outcome.LOSS
