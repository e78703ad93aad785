"""What one new stone does on the board of a connection game: what it joins, bridges, cuts and blocks."""

from collections.abc import Iterator
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from ai.coach import connection_themes as themes
from ai.coach.ideas import Idea
from ai.engines.connection import patterns
from games.bitsets import bits
from games.connection.connection import ConnectionGame, Stones
from games.game import Side


class Anchor(NamedTuple):
    """Something to connect to: a group of stones, or an edge that no group nearby stands for."""

    name: str
    """The stone of it that is nearest, or the edge's phrase."""
    cells: int
    """The cells that touch it."""
    stones: int
    """The mask of the named stone, or 0 for an edge."""


class Placement:
    """A stone of `colour` on `cell`, between the positions before and after its move."""

    def __init__(self, game: ConnectionGame, before: Stones, after: Stones, colour: Side, cell: int) -> None:
        self._game = game
        self._graph = game.graph
        self._before = before
        self._after = after
        self._colour = colour
        self._cell = cell
        self._empty = game.empty(after)
        self._blanks = {
            "colour": colour,
            "other": colour.other,
            "cell": game.graph.names[cell],
            "way": themes.shortest_way(game),
        }

    def ideas(self) -> Iterator[Idea]:
        """Yield the best thing that it does for its own side, and the best against the other."""
        tie = self.tie()
        hindrance = self._cut() or self._obstacle()
        yield from filter(None, (tie, hindrance))
        if tie is None:
            progress = self._progress()
            if hindrance is None or progress.theme.nudge:
                yield progress

    def _anchors(self, colour: Side, stones: int) -> list[Anchor]:
        """Return a colour's groups and edges that are at most one step from the cell."""
        graph = self._graph
        touching = graph.adjacent[self._cell]
        near = touching | _around(graph.adjacent, touching)
        anchors = []
        reached = 0
        for group in graph.groups(stones & ~(1 << self._cell), colour):
            if group & near:
                stone = max(bits(group & near), key=self._closeness)
                anchors.append(Anchor(graph.names[stone], _around(graph.adjacent, group), 1 << stone))
                reached |= group
        for zone in sorted({zone for goal in graph.goals[colour] for zone in goal}):
            cells = graph.zones[zone]
            if cells & (touching | 1 << self._cell) and not cells & reached:
                anchors.append(Anchor(self._game.zone_name(zone), cells, 0))
        return anchors

    def _closeness(self, stone: int) -> tuple[int, int]:
        """Return whether a stone touches the cell, and how many empty cells touch both."""
        touching = self._graph.adjacent[self._cell]
        return touching >> stone & 1, (touching & self._graph.adjacent[stone] & self._empty).bit_count()

    def _touches(self, anchor: Anchor) -> bool:
        return bool(anchor.cells >> self._cell & 1)

    def _ways_to(self, anchor: Anchor) -> int:
        """Return the empty cells that touch both the cell and the anchor's own stone or edge."""
        cells = _around(self._graph.adjacent, anchor.stones) if anchor.stones else anchor.cells
        return self._graph.adjacent[self._cell] & cells & self._empty

    @cached_property
    def _own(self) -> list[Anchor]:
        return self._anchors(self._colour, self._after.stones[self._colour])

    def tie(self) -> Idea | None:
        """Return what the stone joins or bridges for its own side, if anything."""
        touched = [anchor for anchor in self._own if self._touches(anchor)]
        if len(touched) > 1 and touched[0].stones:
            one, another = touched[:2]
            places = self._graph.named(one.stones | another.stones)
            if another.stones:
                return themes.JOINS(places, stone=one.name, far_end=another.name, **self._blanks)
            return themes.JOINS_EDGE(places, stone=one.name, edge=another.name, **self._blanks)
        bridged = [
            anchor
            for anchor in self._own
            if not self._touches(anchor) and self._ways_to(anchor).bit_count() > 1
        ]
        for one, another in combinations(touched[:1] + bridged, 2):
            ways = [0 if self._touches(anchor) else self._ways_to(anchor) for anchor in (one, another)]
            if not ways[0] & ways[1]:
                places = self._graph.named(one.stones | another.stones | sum(ways))
                return themes.TIES(places, one=one.name, another=another.name, **self._blanks)
        if bridged:
            # Havannah has another use for the word, and in Nex one move can fill both cells.
            theme = themes.TWO_WAYS if self._game.rings_win or self._game.has_neutrals else themes.BRIDGES
            places = self._graph.named(bridged[0].stones | self._ways_to(bridged[0]))
            return theme(places, one=bridged[0].name, **self._blanks)
        return self._template()

    def _template(self) -> Idea | None:
        for template in patterns.templates(self._game, self._after, self._colour):
            if template.stone == self._cell:
                edge = self._game.zone_name(self._graph.zones.index(template.edge))
                row = len(patterns.TEMPLATES[template.name])
                return themes.TEMPLATE(self._graph.named(template.cells), edge=edge, row=row, **self._blanks)
        return None

    def _cut(self) -> Idea | None:
        other = self._colour.other
        touched = filter(self._touches, self._anchors(other, self._before.stones[other]))
        intrusion = None
        for one, another in combinations(touched, 2):
            ways_left = one.cells & another.cells & self._empty
            is_corner = another.cells == 1 << self._cell
            if not one.stones or is_corner or ways_left.bit_count() > 1:
                continue
            blanks = {"one": one.name, "another": another.name, **self._blanks}
            places = self._graph.named(one.stones | another.stones | ways_left)
            if not ways_left:
                return themes.CUTS(places, **blanks)
            intrusion = themes.INTRUDES(places, reply=self._graph.named(ways_left)[0], **blanks)
        return intrusion

    def _obstacle(self) -> Idea | None:
        game, other = self._game, self._colour.other
        before, after = game.needs(self._before, other), game.needs(self._after, other)
        theirs = self._before.stones[other]
        if before is None or not theirs or not before.useful >> self._cell & 1:
            return None
        if after is not None and after.stones > before.stones:
            return themes.SLOWS(before=before.stones, after=after.stones, **self._blanks)
        if stones := self._graph.named(self._graph.adjacent[self._cell] & theirs):
            return themes.CONFRONTS(stones[:1], stone=stones[0], **self._blanks)
        return themes.IN_THE_WAY(**self._blanks)

    def _progress(self) -> Idea:
        game = self._game
        before, after = game.needs(self._before, self._colour), game.needs(self._after, self._colour)
        needed = after.stones if before and after and after.stones < before.stones else None
        touched = next(filter(self._touches, self._own), None)
        if touched and not touched.stones:
            return themes.REACHES_EDGE(edge=touched.name, **self._blanks)
        if touched:
            theme = themes.BESIDE if needed is None else themes.EXTENDS
            return theme([touched.name], stone=touched.name, n=needed, **self._blanks)
        if self._is_central():
            return themes.CENTRAL(**self._blanks)
        return themes.APART(**self._blanks) if needed is None else themes.ADVANCES(n=needed, **self._blanks)

    def _is_central(self) -> bool:
        """Whether the cell is among the farthest from the rim, and all its neighbours are empty."""
        graph = self._graph
        rim = 0
        for zone in graph.zones:
            rim |= zone
        inner = graph.full & ~rim
        while deeper := inner & ~_around(graph.adjacent, graph.full & ~inner):
            inner = deeper
        return bool(inner >> self._cell & 1) and not graph.adjacent[self._cell] & ~self._empty


def _around(adjacent: tuple[int, ...], cells: int) -> int:
    """Return the cells that touch any of these."""
    near = 0
    for cell in bits(cells):
        near |= adjacent[cell]
    return near
