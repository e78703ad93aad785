"""What the marks on a board claim, against the solvers; and that cells are drawn touching where they do."""

from functools import cache
from itertools import combinations
from math import dist

import pytest

from ai.analysis import Outcome
from ai.core.question import Want
from games.catalog import GAMES, create
from games.game import Step
from games.timeline import Timeline
from tests.ai.oracle import ask, random_game
from tui.drawing.boards import drawings
from tui.drawing.canvas import Canvas
from tui.drawing.cell_shapes import hexagons, polygons
from tui.drawing.hint_marks import hint_marks
from tui.drawing.look import Look
from tui.drawing.scene import scene_of
from tui.drawing.signs import Role
from tui.table.help import Help, HelpLevel
from tui.table.view import ALL_MOVES

SMALL = {
    "nim": {"heaps": "2,3,4"},
    "coins": {"coins": 10},
    "subtraction": {"heaps": "6,4"},
    "kayles": {"heaps": "6"},
    "wythoff": {"heaps": "4,6"},
    "sigma": {"heaps": "2,3"},
    "tactix": {"size": 3},
    "chomp": {"rows": "4,3,3"},
    "clobber": {"size": 3},
    "domineering": {"size": 3},
    "hex": {"size": 3},
    "y": {"size": 4},
    "havannah": {"size": 3},
    "pex": {"size": 2},
    "atoll": {"size": 7},
    "nex": {"size": 3},
}


def moves_through(timeline, picks):
    """Return every move that can be entered by going on from these picks."""
    step = timeline.game.step(timeline.position, picks)
    if not isinstance(step, Step):
        return {step}
    game = timeline.game
    return {
        move
        for move in game.moves(timeline.position)
        if any(route[: len(picks)] == picks for route in game.routes(timeline.position, move))
    }


@pytest.mark.parametrize("key", GAMES)
def test_no_mark_of_advice_lies_on_a_losing_move(key):
    game = create(key, **SMALL.get(key, {}))

    @cache
    def mover_wins(position):
        if (result := game.winner(position)) is not None:
            return result.side is position.to_move
        return any(wins(position, move) for move in game.moves(position))

    def wins(position, move):
        after = game.play(position, move)
        result = game.winner(after)
        return result.side is position.to_move if result else not mover_wins(after) and not is_drawn(after)

    def is_drawn(position):
        return (
            key in ("nex", "havannah")
            and ask(Timeline(game, (), (position,), 0), Want.PROOF).outcome == "draw"
        )

    marked = 0
    for seed in range(3):
        played = random_game(game, seed, lasting=True)
        for ply in range(max(played.ply - (2 if key == "nex" else 4), 0), played.ply):
            timeline = played.at(ply).cut()
            if len(list(game.moves(timeline.position))) > 9 and game.family == "Connection games":
                continue
            analysis, position = ask(timeline), timeline.position
            hints = hint_marks(timeline, (), analysis, ALL_MOVES)
            assert not hints.signed(Role.GUESS)
            for move in hints.moves:
                marked += 1
                assert all(wins(position, whole) for whole in moves_through(timeline, move.route))
                assert all(
                    any(wins(position, it) for it in moves_through(timeline, (pick,))) for pick in move.signed
                )
            unasked = hint_marks(timeline, (), analysis, 0)
            assert not (unasked.moves or unasked.region)
            nudged = hint_marks(timeline, (), analysis, 0, Help(HelpLevel.NUDGE))
            assert not nudged.moves
            assert analysis.outcome is not Outcome.LOSS or not (nudged.region or hints.moves)
    assert marked


def touching_on_screen(shapes):
    """Return the pairs of cells that have a gutter between them."""
    return {
        frozenset(quarter)
        for quarters in shapes.mosaic._chars.values()
        for quarter in quarters
        if quarter[0] != quarter[1]
    }


@pytest.mark.parametrize("key", ["hex", "y", "havannah", "atoll", "nex", "pex"])
def test_cells_are_drawn_touching_just_where_they_do(key):
    game = create(key, size=7)
    layout = game.view(game.start()).layout
    sizes = [polygons(layout, 20)] if key == "pex" else [hexagons(layout, "flat", n, n) for n in (2, 3, 4)]
    neighbours = {frozenset((name, near)) for name, nears in layout.neighbours.items() for near in nears}
    for shapes in sizes:
        assert touching_on_screen(shapes) == neighbours


def test_every_cell_of_pex_is_a_convex_pentagon():
    game = create("pex", size=4)
    for corners in game.view(game.start()).layout.outlines.values():
        points = [complex(*corner) for corner in corners]
        sides = [end - start for start, end in zip(points, points[1:] + points[:1], strict=True)]
        turns = [(after / before).imag for before, after in zip(sides, sides[1:] + sides[:1], strict=True)]
        assert len(corners) == 5
        assert all(turn > 0.1 for turn in turns) or all(turn < -0.1 for turn in turns)
        assert min(dist(one, other) for one, other in combinations(corners, 2)) > 0.15


def test_the_stones_of_a_group_are_joined_and_others_are_not():
    look, scene = Look.of(), scene_of(Timeline.of(create("hex", size=4), ["a2", "c2", "b2", "d4"]))
    drawing = next(drawing for drawing in drawings(scene, look, 60) if drawing.width <= 60)
    canvas = Canvas(drawing.width, drawing.height, look)
    drawing.paint(canvas, scene)

    def colours_between(one, other):
        (x, y), (to_x, _) = canvas.centres[one], canvas.centres[other]
        return {colour for _, ink, paper, _ in canvas.rows[y][x + 1 : to_x - 1] for colour in (ink, paper)}

    assert colours_between("a2", "b2") == {look.palette.sides[0]}
    assert look.palette.background in colours_between("b2", "c2")
