"""What every game in the catalog must do, checked along random games."""

import pickle
from random import Random

import pytest

from games.catalog import GAMES, create
from games.errors import GameError, IllegalMoveError
from games.game import Game, Step
from games.options import Switch
from games.pages import PageDiagram, rules_page
from games.timeline import Timeline
from games.views import (
    CellsView,
    HeapsView,
    OptionsView,
    QueenView,
    SumView,
    TreesView,
    counter_name,
    square_name,
    square_of,
)

SAMPLE = 8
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


@pytest.fixture(scope="module", params=list(dict.fromkeys(every_game())), ids=lambda game: game.name)
def game(request):
    return request.param


@pytest.fixture(scope="module")
def finished(game):
    rng, timeline = Random(1), Timeline.of(game)
    while timeline.winner is None:
        timeline = timeline.play(game.random_move(timeline.position, rng))
    return timeline


@pytest.fixture(scope="module")
def turns(game, finished):
    """Each unfinished position, with its legal moves and a few of them."""
    rng = Random(2)
    positions = finished.positions[:-1]
    # Long games are sampled, keeping the ends, where the special moves are.
    positions = (
        positions if len(positions) < 12 else [*positions[:2], *rng.sample(positions, 2), *positions[-4:]]
    )
    listed = [(position, list(game.moves(position))) for position in positions]
    return [(position, moves, rng.sample(moves, min(SAMPLE, len(moves)))) for position, moves in listed]


def places(view):
    match view:
        case HeapsView():
            return {counter_name(heap, at + 1) for heap, size in enumerate(view.heaps) for at in range(size)}
        case CellsView():
            return set(view.layout.neighbours)
        case TreesView():
            return {edge.name for edge in view.edges}
        case OptionsView():
            return {pick for side in view.options for pick, _ in side}
        case SumView():
            return {it.prefix + place for it in view.summands for place in places(it.view)}
    name = (lambda *square: square_of(square)) if isinstance(view, QueenView) else square_name
    return {name(column, row) for column in range(view.size.columns) for row in range(view.size.rows)}


def test_moves_are_unique_and_read_back_in_any_spelling(game, turns):
    for position, moves, sample in turns:
        assert len(set(moves)) == len(moves) > 0
        for move in sample:
            assert game.read_move(position, move) == move
            assert game.read_move(position, f" {' '.join(move.upper())}\t") == move
            assert game.describe(position, move).endswith(".")


def test_nonsense_is_refused_in_one_line(game):
    for text in ["", "?", "zz99", "zz-1", "0", "\x1b[2J\n", "9" * 5000, "٣"]:
        with pytest.raises(GameError) as refusal:
            game.read_move(game.start(), text)
        assert str(refusal.value).isprintable()


def test_a_finished_game_has_no_moves(game, finished):
    assert not list(game.moves(finished.position))
    assert game.view(finished.position)
    with pytest.raises(IllegalMoveError):
        finished.play(finished.moves[-1])


def test_every_route_steps_to_its_move(game, turns):
    for position, _, sample in turns:
        for move in sample:
            for route in game.routes(position, move):
                for length, pick in enumerate(route):
                    assert pick in game.step(position, route[:length]).picks
                    assert list(game.preview(position, route[: length + 1]))
                assert game.step(position, route) == move
                assert set(game.touched(position, move)) <= places(game.view(position, route[:-1]))


def test_offered_picks_lead_to_a_move_and_others_are_refused(game, turns):
    rng = Random(3)
    for position, moves, _ in turns * 4:
        picks = ()
        while isinstance(step := game.step(position, picks), Step):
            assert step.prompt
            assert set(step.buttons) <= step.picks
            for pick in places(game.view(position, picks)) - step.picks:
                assert game.refusal(position, picks, pick)
            picks += (rng.choice(sorted(step.picks)),)
        assert step in moves


def test_the_classic_strategies_are_legal(game, turns):
    rng = Random(4)
    for position, moves, sample in turns:
        assert game.random_move(position, rng) in moves
        assert set() < set(game.greediest(position)) <= set(moves)
        for move in sample:
            after = game.play(position, move)
            reply = game.mirror(position, move, after)
            assert reply is None or reply in game.moves(after)


def test_positions_with_one_key_have_the_same_future(game, turns):
    def future(position):
        return {game.canonical(game.play(position, move)) for move in game.moves(position)}

    for position, moves, _ in turns[-4:]:
        seen = {}
        for after in (game.play(position, move) for move in moves[:40]):
            if (twin := seen.setdefault(game.canonical(after), after)) is not after:
                assert future(twin) == future(after)


def test_games_and_timelines_can_be_stored(game, finished):
    assert type(game)(**game.settings) == game
    assert pickle.loads(pickle.dumps(finished)) == finished
    assert Timeline.of(game, finished.moves) == finished


@pytest.mark.parametrize("kind", GAMES.values())
def test_a_game_with_its_own_way_to_win_says_so(kind):
    assert kind.decided_by_last_move == (kind.winner is Game.winner)


@pytest.mark.parametrize("kind", GAMES.values())
def test_the_rules_page_loads_with_a_diagram(kind):
    assert any(isinstance(part, PageDiagram) for part in rules_page(kind))
