"""Every drawing of every game."""

import re
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from ai.analysis import Analysis, Outcome, Rating
from ai.figures import Connection
from games.catalog import GAMES, create
from games.game import Side
from games.timeline import Timeline
from tui.drawing.boards import drawings
from tui.drawing.canvas import Canvas
from tui.drawing.cell_marks import cell_mark
from tui.drawing.hint_marks import hint_marks
from tui.drawing.look import PLAIN_LOOK, Look
from tui.drawing.motion import frames_of
from tui.drawing.palettes import STONE_SETS
from tui.drawing.scene import Hints, scene_of
from tui.drawing.signs import pair_letters
from tui.storage.settings import ORIENTATIONS, STONES
from tui.table.view import ALL_MOVES
from tui.text.figures import draw_figure
from tui.widgets.cursor import neighbour

LOOKS = [Look.of(), Look.of("light", ascii=True)]


def canvases(scene, look, width=100):
    for drawing in drawings(scene, look, width):
        canvas = Canvas(drawing.width, drawing.height, look)
        drawing.paint(canvas, scene)
        yield canvas


@pytest.mark.parametrize("look", LOOKS, ids=["colour", "ascii"])
@pytest.mark.parametrize("key", GAMES)
def test_every_legal_pick_can_be_clicked_and_reached_by_arrows(key, look):
    game, rng = create(key, **next(iter(GAMES[key].presets.values()))), Random(1)
    timeline = Timeline.of(game)
    for _ in range(2):
        timeline = timeline.play(game.random_move(timeline.position, rng))
    step = game.step(timeline.position, ())
    for canvas in canvases(scene_of(timeline), look):
        centres = canvas.centres
        assert step.picks - set(step.buttons) <= set(centres)
        assert all(canvas.hits[centre] == pick for pick, centre in centres.items())
        assert all(0 <= x < canvas.width and 0 <= y < canvas.height for x, y in centres.values())
        reached = [next(iter(centres))]
        for here in reached:
            reached += {neighbour(centres, here, *way) for way in ((1, 0), (-1, 0), (0, 1), (0, -1))} - set(
                reached
            )
        assert set(reached) == set(centres)
        assert not look.ascii or all(cell[0].isascii() for row in canvas.rows for cell in row)


@pytest.mark.parametrize("width", [30, 45, 100])
@pytest.mark.parametrize(("coins", "period", "before"), [(17, 4, 1), (21, 4, 0), (9, 3, 1), (100, 11, 0)])
def test_coins_are_grouped_to_show_the_remainder(coins, period, before, width):
    scene = replace(
        scene_of(Timeline.of(create("coins", coins=coins))), hints=Hints(grouping=(period, before))
    )
    for canvas in canvases(scene, LOOKS[0], width):
        assert canvas.width <= width
        spots = [canvas.centres[f"a{place}"] for place in range(1, coins + 1)]
        gaps = {place: b[0] - a[0] for place, (a, b) in enumerate(pairwise(spots), 1) if a[1] == b[1]}
        assert all(place % period == before for place, gap in gaps.items() if gap > min(gaps.values()))


def labels_on_counters(key, size):
    timeline = Timeline.of(create(key, heaps=[size]))
    scene = replace(scene_of(timeline), hints=hint_marks(timeline, (), Analysis(), 0))
    canvas = next(canvases(scene, LOOKS[0], width=400))
    spots = (canvas.centres[f"a{place}"] for place in range(1, size + 1))
    return ["".join(cell[0] for cell in canvas.rows[y][x - 1 : x + 2]).strip() for x, y in spots]


@pytest.mark.parametrize("size", [1, 3, 5, 8, 14, 21])
def test_each_counter_of_nim_bears_the_size_of_its_bundle(size):
    bundles = [bundle for bundle in (16, 8, 4, 2, 1) if size & bundle]
    assert labels_on_counters("nim", size) == [str(bundle) for bundle in bundles for _ in range(bundle)]


def test_a_game_that_only_resembles_nim_shows_no_bundles():
    assert "4" not in labels_on_counters("subtraction", 5)


def test_the_largest_nim_wraps_to_the_width():
    scene = scene_of(Timeline.of(create("nim", heaps=[255] * 26)))
    assert drawings(scene, LOOKS[0], 44)[-1].width <= 44


def test_a_proof_of_any_size_is_listed_and_drawn_whole():
    timeline = Timeline.of(create("hex", size=19))
    names = timeline.game.graph.names
    pairs = tuple(zip(names[0:120:2], names[1:120:2], strict=True))
    proof = Connection(Side.SECOND, None, (), pairs, (names[200],))
    listed = draw_figure(proof, beside_board=False).plain
    assert all(f"{one} {other}" in listed for one, other in pairs)
    assert "letters have run out" in listed
    analysis = Analysis(
        Outcome.WIN, ratings=tuple(Rating(name, Outcome.WIN) for name in names), figures=(proof,)
    )
    scene = replace(scene_of(timeline), hints=hint_marks(timeline, (), analysis, ALL_MOVES))
    signs = [cell_mark(scene.view, scene, PLAIN_LOOK, name).sign for name in (*names[:120], names[200])]
    assert signs[0:120:2] == signs[1:120:2] == [f"{letter}*" for letter, _ in pair_letters(proof.pairs)]
    assert signs[-1] == "~*"


def test_every_set_of_stones_can_be_chosen():
    assert tuple(STONE_SETS) == STONES


@pytest.mark.parametrize("orientation", ORIENTATIONS)
@pytest.mark.parametrize(("key", "size"), [("hex", 5), ("y", 5), ("havannah", 3), ("atoll", 7)])
def test_a_board_has_one_shape_and_all_its_coordinates_at_every_size(key, size, orientation):
    scene, shapes = scene_of(Timeline.of(create(key, size=size))), set()
    for look in (Look.of(orientation=orientation), Look.of(orientation=orientation, ascii=True)):
        for canvas in canvases(scene, look):
            names, spots = zip(*canvas.centres.items(), strict=True)
            shapes.add(tuple((b[0] > a[0], b[1] > a[1]) for a, b in pairwise(spots)))
            words = re.findall(
                r"[a-z]|\d+", "\n".join("".join(cell[0] for cell in row) for row in canvas.rows)
            )
            assert {name[0] for name in names} | {name[1:] for name in names} <= set(words)
    assert len(shapes) == 1


def test_counters_leave_and_a_stone_slides():
    taken = frames_of(Timeline.of(create("nim"), ["c-2"]), watched=True)
    assert [(frame.scene.last, frame.scene.progress is None) for frame in taken] == [
        ({"c4", "c5"}, False)
    ] * 3
    slid = frames_of(Timeline.of(create("clobber", board="xo"), ["a1xb1"]), watched=False)
    pictures = {
        canvas.as_text().plain for frame in slid for canvas in [next(canvases(frame.scene, LOOKS[0]))]
    }
    assert len(pictures) == len(slid) > 1


def test_a_sigma_move_is_seen_stage_by_stage():
    frames = frames_of(Timeline.of(create("sigma"), ["b+d,b-1"]), watched=True)
    assert list(dict.fromkeys(frame.scene.view.heaps for frame in frames)) == [
        (4, 4, 4, 4),
        (4, 8, 4),
        (4, 7, 4),
    ]


def test_the_winning_chain_lights_up_from_one_end():
    timeline = Timeline.of(create("hex", size=4), ["b2", "a1", "b4", "a2", "b1", "a3", "b3"])
    lit = [sorted(frame.scene.view.chain) for frame in frames_of(timeline, watched=False)]
    assert lit == [["b1"], ["b1", "b2"], ["b1", "b2", "b3"]]
