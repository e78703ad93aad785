"""The few frames that show a move being made. The position after it follows them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from math import ceil
from typing import NamedTuple

from games.timeline import Timeline
from games.views import CellsView, DominoesView, GridView, QueenView
from tui.drawing.scene import Scene, scene_of

_STEP_SECONDS = 0.07
_PAUSE_SECONDS = 0.45
_MOST_CHAIN_FRAMES = 8
_MANY_COUNTERS = 6
"""More than this leave in one frame, since each frame costs bytes on a slow link."""


class Frame(NamedTuple):
    scene: Scene
    seconds: float = _STEP_SECONDS


def frames_of(after: Timeline, *, watched: bool) -> list[Frame]:
    """Return the frames of the last move. `watched` says that someone else made it, unseen so far."""
    if not after.ply:
        return []
    scene = scene_of(after)
    before = after.at(after.ply - 1)
    match scene.view:
        case CellsView() as view:
            return list(_chain_lighting_up(scene, view))
        case DominoesView() | QueenView():
            return []
        case GridView(has_colours=True) as view:
            return list(_stone_sliding(scene, view, scene_of(before)))
    stages = _stages_of_move(scene, before) if watched else ()
    return [*stages, *_counters_leaving(scene)]


def _chain_lighting_up(scene: Scene, view: CellsView) -> Iterator[Frame]:
    chain = _from_one_end(view.chain, view.layout.neighbours)
    stride = max(ceil(len(chain) / _MOST_CHAIN_FRAMES), 1)
    for length in range(1, len(chain), stride):
        yield Frame(replace(scene, view=replace(view, chain=frozenset(chain[:length]))))


def _stone_sliding(scene: Scene, view: GridView, earlier: Scene) -> Iterator[Frame]:
    if not isinstance(earlier.view, GridView) or len(scene.last_route) != 2:
        return
    source, target = scene.last_route
    pieces = dict(earlier.view.pieces)
    if source in pieces and pieces.pop(source) == view.pieces.get(target):
        sliding = replace(
            scene, view=replace(earlier.view, pieces=pieces), last=frozenset(), slide=scene.last_route
        )
        yield from (Frame(replace(sliding, progress=progress)) for progress in (0.3, 0.65))


def _stages_of_move(scene: Scene, before: Timeline) -> Iterator[Frame]:
    """Yield the halves of a move that rearranges the board before it takes, as Sigma's do."""
    game, position, route = before.game, before.position, scene.last_route
    start, middle = game.view(position), game.view(position, route[:-1])
    if middle == start:
        return
    mover = game.colour(position, before.to_move)
    yield Frame(Scene(start, mover, chosen=frozenset(game.preview(position, route[:-1]))), _PAUSE_SECONDS)
    yield Frame(Scene(middle, mover), _PAUSE_SECONDS / 2)
    yield Frame(Scene(middle, mover, chosen=frozenset(game.preview(position, route))), _PAUSE_SECONDS)


def _counters_leaving(scene: Scene) -> Iterator[Frame]:
    if scene.last:
        stages = (0.0,) if len(scene.last) > _MANY_COUNTERS else (0.0, 0.4, 0.7)
        yield from (Frame(replace(scene, progress=progress), 1.5 * _STEP_SECONDS) for progress in stages)


def _from_one_end(chain: frozenset[str], neighbours: Mapping[str, Sequence[str]]) -> list[str]:
    """Return a chain's stones in order along it. Parts that only an edge joins follow each other."""
    order: list[str] = []
    for end in sorted(chain, key=lambda stone: (len(chain.intersection(neighbours[stone])), stone)):
        part = [] if end in order else [end]
        for stone in part:
            part += [near for near in neighbours[stone] if near in chain and near not in part]
        order += part
    return order
