"""All that a board shows: a position's view, and the marks on it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from games.game import Pick, Picks, Side
from games.timeline import Timeline
from games.views import HeapsView, Summand, View
from tui.drawing.look import Look
from tui.drawing.palettes import Palette
from tui.drawing.signs import CHOSEN, CURSOR, Role, role_colour, role_sign

Places = frozenset[Pick]


@dataclass(frozen=True)
class Guarantee:
    """A connection that is proved to win."""

    colour: Side
    chain: Places
    letters: Mapping[Pick, str]
    """The two cells of a pair have the same letter."""
    room: Places


class MarkedMove(NamedTuple):
    role: Role
    signed: Places
    """The places that bear its sign: those to click next."""
    route: Picks = ()
    """All its picks, from which an arrow can be drawn."""
    effect: Places = frozenset()
    """The places that it would change. It is empty where so many moves are marked that they would overlap."""
    rank: int = 1


@dataclass(frozen=True)
class Hints:
    """The marks that an analysis adds."""

    moves: tuple[MarkedMove, ...] = ()
    """Where two meet, the earlier is drawn."""
    region: Places = frozenset()
    """Where a nudge says to look."""
    pairs: Mapping[Pick, str] = field(default_factory=dict)
    """A piece and its mirror image have the same letter."""
    values: Sequence[int] = ()
    """The Grundy value of a heap of each size."""
    bundles: bool = False
    """Whether each counter bears the size of its bundle, when its heap is split into powers of two."""
    safe: Places = frozenset()
    grouping: tuple[int, int] | None = None
    """For a row of coins: the size of a group, and how many coins come before the first."""
    parts: tuple[Places, ...] = ()
    """The independent parts of the board."""
    guarantee: Guarantee | None = None

    @cached_property
    def signs(self) -> Mapping[Pick, MarkedMove]:
        """The move whose sign stands on each place."""
        return {pick: move for move in reversed(self.moves) for pick in move.signed}

    @cached_property
    def effects(self) -> Mapping[Pick, MarkedMove]:
        """The move in whose colour each place is drawn."""
        return {pick: move for move in reversed(self.moves) for pick in move.effect | move.signed}

    def signed(self, role: Role) -> Places:
        """Return the places that bear the sign of a role."""
        return frozenset(pick for move in self.moves if move.role is role for pick in move.signed)


@dataclass(frozen=True)
class Scene:
    view: View
    mover: Side = Side.FIRST
    """The colour to move."""
    last: Places = frozenset()
    """The places that the last move changed."""
    last_route: Picks = ()
    trail: Mapping[Pick, tuple[int, Side]] = field(default_factory=dict)
    """For each place, the number and the player of the last move that changed it."""
    numbered: bool = False
    legal: Places | None = None
    """The picks that may come next; None while nobody is picking."""
    chosen: Places = frozenset()
    """The places of the picks that have been made."""
    preview: Places = frozenset()
    """The places that a click would change."""
    preview_route: Picks = ()
    pointed: Pick | None = None
    cursor: Pick | None = None
    lit: Places = frozenset()
    """The places of the words that are pointed at in the panel."""
    hints: Hints = field(default_factory=Hints)
    progress: float | None = None
    """From 0 to 1, while the last move is being shown in motion."""
    slide: Picks = ()
    """Where a piece in motion comes from, and where it goes."""
    annotations: Sequence[tuple[Pick, str]] = ()

    def within(self, summand: Summand) -> "Scene":
        """Return what is shown on one board of a sum."""
        prefix = summand.prefix

        def route(picks: Iterable[Pick | None]) -> Picks:
            return tuple(pick.removeprefix(prefix) for pick in picks if pick and pick.startswith(prefix))

        def own(places: Iterable[Pick | None]) -> Places:
            return frozenset(route(places))

        moves = tuple(
            move._replace(signed=own(move.signed), route=route(move.route), effect=own(move.effect))
            for move in self.hints.moves
        )
        return Scene(
            summand.view,
            self.mover,
            last=own(self.last),
            last_route=route(self.last_route),
            trail={place: self.trail[prefix + place] for place in own(self.trail)},
            numbered=self.numbered,
            legal=None if self.legal is None else own(self.legal),
            chosen=own(self.chosen),
            preview=own(self.preview),
            preview_route=route(self.preview_route),
            pointed=min(own([self.pointed]), default=None),
            cursor=min(own([self.cursor]), default=None),
            hints=Hints(moves, own(self.hints.region)),
            progress=self.progress,
            annotations=[
                (place.removeprefix(prefix), sign)
                for place, sign in self.annotations
                if place.startswith(prefix)
            ],
        )

    def is_picked(self, pick: Pick) -> bool:
        """Whether a place is part of the move that is being entered or pointed at."""
        return pick in self.preview or pick in self.chosen

    def hint_sign(self, pick: Pick, look: Look) -> str:
        """Return the sign of the marked move on a place, or "" if there is none."""
        move = self.hints.signs.get(pick)
        return role_sign(move.role, look, move.rank) if move else ""

    def hint_colour(self, pick: Pick, palette: Palette) -> str | None:
        """Return the colour of the marked move that would change a place, if there is one."""
        move = self.hints.signs.get(pick) or self.hints.effects.get(pick)
        return role_colour(move.role, palette, self.mover) if move else None

    def brackets(self, pick: Pick, look: Look) -> str:
        """Return the brackets of the cursor, or those of a picked place where colour cannot show it."""
        if pick == self.cursor:
            return CURSOR
        return CHOSEN if look.needs_shapes and self.is_picked(pick) else ""

    def move_number(self, pick: Pick) -> str:
        """Return the number of the move that last changed a place, if numbers are shown."""
        return str(self.trail[pick][0]) if self.numbered and pick in self.trail else ""


def scene_of(timeline: Timeline, picks: Picks = (), *, numbered: bool = False) -> Scene:
    """Return the scene of a position, with its last move and without hints."""
    game = timeline.game
    view = game.view(timeline.position, picks)
    # Half a move can rearrange the board, and then the last move's places would point at the wrong things.
    is_rearranged = bool(picks) and view != game.view(timeline.position)
    last: Places = frozenset()
    last_route: Picks = ()
    if timeline.ply and not is_rearranged:
        last = timeline.touched(timeline.ply)
        last_route = game.usual_route(timeline.positions[timeline.ply - 1], timeline.played[-1])
    # Heaps show no trail, and their games can last thousands of moves.
    trail = {} if isinstance(view, HeapsView) else timeline.trail()
    return Scene(view, game.colour(timeline.position, timeline.to_move), last, last_route, trail, numbered)
