"""What every game in the catalog must do, checked along random games."""

from dataclasses import replace

import pytest

from games.catalog import GAMES, create
from games.contract import CLAUSES, ContractError, Sample
from games.game import Game
from games.heaps.nim import Nim
from games.options import Switch
from games.pages import PageDiagram, rules_page

VARIANTS = [
    create("nim", heaps="0,1,12"),
    create("hex", size="5x2"),
    create("kayles", heaps="9,0,2", code="0.4156"),
    create("wythoff", heaps="0,4"),
    create("chomp", rows="4,2,2,1"),
    create("domineering", board="oo.o|oooo|.ooo", to_move="second"),
    create("sum", of="-sigma(2,3) + 2*{1+*|-^} - kayles(4) + wythoff(2,3) - tactix(oo/oo) + coins(5,2)"),
    create("hex", board="x../.o./..x", to_move="second"),
    create("nex", size=2),
    create("nex", size=3, swap=True),
    create("nex", board="nn./xon/.ox"),
    create("pex", size=2, swap=True),
    create("coins", coins=5, max_take=9),
    create("sigma", heaps="7"),
    create("sigma", heaps="1,1,2", whole_last_heap=True),
    create("tactix", size="5x2", max_take=1),
    create("tactix", size="1x6", max_take=2, gaps=True),
    create("tactix", board="oo.o/.ooo/o.oo"),
]


def every_game():
    for kind in GAMES.values():
        yield from (kind(**settings) for settings in kind.presets.values())
        for name, option in kind.options.items():
            if isinstance(option, Switch):
                yield kind(**{name: not option.default})
    yield from VARIANTS


@pytest.mark.parametrize("game", dict.fromkeys(every_game()), ids=lambda game: game.name)
def test_every_game_keeps_each_clause(game):
    sample = Sample(game)
    assert sample.turns
    for clause in CLAUSES:
        clause(sample)


class Careless(Nim):
    """A Nim that breaks every clause."""

    def __reduce__(self):
        return Nim, ()

    def judge(self, position, text):
        return text if text == "?" else super().judge(position, text)

    def read_move(self, position, text):
        return text if self.winner(position) else super().read_move(position, text)

    def describe(self, position, move):
        return move

    def preview(self, position, picks):
        return ()

    def step(self, position, picks):
        step = super().step(position, picks)
        return step if picks else replace(step, prompt="")

    def greediest(self, position):
        return []

    def canonical(self, position):
        return sum(position.heaps) > 1


@pytest.mark.parametrize("clause", CLAUSES, ids=lambda clause: clause.__name__)
def test_each_clause_can_fail(clause):
    with pytest.raises(ContractError):
        clause(Sample(Careless(heaps="5,6")))


@pytest.mark.parametrize("kind", GAMES.values())
def test_a_game_with_its_own_way_to_win_says_so(kind):
    assert kind.decided_by_last_move == (kind.winner is Game.winner)


@pytest.mark.parametrize("kind", GAMES.values())
def test_the_rules_page_loads_with_a_diagram(kind):
    assert any(isinstance(part, PageDiagram) for part in rules_page(kind))
