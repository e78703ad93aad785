"""The few frames that show a move being made. The position after it follows them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from games.timeline import Timeline
from games.views import CellsView, DominoesView, GridView, QueenView
from tui.drawing.scene import Scene, scene_of

_STEP, _PAUSE = 0.07, 0.45
_MOST_CHAIN_FRAMES = 8
_MANY = 6
"""So many counters leave in one frame, since each frame costs bytes on a slow link."""


class Frame(NamedTuple):
    scene: Scene
    seconds: float = _STEP


def frames_of(after: Timeline, *, watched: bool) -> list[Frame]:
    """`watched` is for a move that someone else made, whose stages have not been seen yet."""
    return list(_frames(after, watched)) if after.ply else []


def _frames(after: Timeline, watched: bool) -> Iterator[Frame]:
    game, before, move, scene = after.game, after.at(after.ply - 1), after.played[-1], scene_of(after)
    if isinstance(view := scene.view, CellsView):
        chain = _along(view.chain, view.layout.neighbours)
        for length in range(1, len(chain), -(-len(chain) // _MOST_CHAIN_FRAMES) or 1):
            yield Frame(replace(scene, view=replace(view, chain=frozenset(chain[:length]))))
        return
    route, earlier = next(iter(game.routes(before.position, move))), scene_of(before)
    if isinstance(view, DominoesView | QueenView):
        return
    if isinstance(view, GridView) and isinstance(earlier.view, GridView) and view.has_colours:
        pieces = dict(earlier.view.pieces)
        if len(route) == 2 and pieces.pop(route[0], None) == view.pieces.get(route[1], ""):
            sliding = replace(scene, view=replace(earlier.view, pieces=pieces), last=frozenset(), slide=route)
            yield from (Frame(replace(sliding, progress=progress)) for progress in (0.3, 0.65))
        return
    if watched and (middle := game.view(before.position, route[:-1])) != earlier.view:
        for stage, picks in ((earlier.view, route[:-1]), (middle, ()), (middle, route)):
            lit = frozenset(game.preview(before.position, picks) if picks else ())
            yield Frame(Scene(stage, earlier.mover, chosen=lit), _PAUSE if picks else _PAUSE / 2)
    if scene.last:
        stages = (0.0,) if len(scene.last) > _MANY else (0.0, 0.4, 0.7)
        yield from (Frame(replace(scene, progress=progress), 1.5 * _STEP) for progress in stages)


def _along(chain: frozenset[str], neighbours: Mapping[str, Sequence[str]]) -> list[str]:
    """From one end. Parts that only an edge joins follow each other."""
    order: list[str] = []
    for end in sorted(chain, key=lambda stone: (len(chain.intersection(neighbours[stone])), stone)):
        part = [] if end in order else [end]
        for stone in part:
            part += [near for near in neighbours[stone] if near in chain and near not in part]
        order += part
    return order
