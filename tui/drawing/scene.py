"""All that a board shows: a position's view, and the marks on it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from games.game import Pick, Picks, Side
from games.timeline import Timeline
from games.views import HeapsView, Summand, View
from tui.drawing.palettes import Palette

Places = frozenset[Pick]


@dataclass(frozen=True)
class Guarantee:
    """A connection that is proved to win."""

    colour: Side
    chain: Places
    letters: Mapping[Pick, str]
    """The two cells of a pair have the same letter."""
    room: Places


@dataclass(frozen=True)
class Hints:
    """The marks that an analysis adds."""

    winning: Places = frozenset()
    """Picks that are proved to lead to a win."""
    ranks: Mapping[Pick, int] = field(default_factory=dict)
    """Picks that are only estimated to be good; 1 is best."""
    named: Places = frozenset()
    """The places that the reasons or the nudge speak of."""
    reply: Places = frozenset()
    """The answer to the move that is pointed at."""
    images: Mapping[Pick, str] = field(default_factory=dict)
    """A piece and its mirror image have the same letter."""
    heats: Mapping[Pick, int] = field(default_factory=dict)
    """From 0 to 2, for the moves that an estimate favours."""
    values: Sequence[int] = ()
    """The Grundy value of a heap of each size."""
    safe: Places = frozenset()
    grouping: tuple[int, int] | None = None
    """For a row of coins: the size of a group, and how many coins come before the first."""
    parts: tuple[Places, ...] = ()
    """The independent parts of the board."""
    paths: tuple[Places, Places] = (frozenset(), frozenset())
    """Each colour's shortest connection."""
    guarantee: Guarantee | None = None


@dataclass(frozen=True)
class Scene:
    view: View
    mover: Side = Side.FIRST
    """The colour to move."""
    last: Places = frozenset()
    trail: Mapping[Pick, tuple[int, Side]] = field(default_factory=dict)
    numbered: bool = False
    legal: Places | None = None
    """The picks that may come next; None while nobody is picking."""
    chosen: Places = frozenset()
    preview: Places = frozenset()
    pointed: Pick | None = None
    cursor: Pick | None = None
    hints: Hints = field(default_factory=Hints)
    progress: float | None = None
    """From 0 to 1, while the last move is being shown in motion."""
    slide: Picks = ()
    """Where a piece in motion comes from, and where it goes."""
    annotations: Sequence[tuple[Pick, str]] = ()

    def within(self, summand: Summand) -> "Scene":
        """What is shown on one board of a sum."""
        prefix, hints = summand.prefix, self.hints

        def own(places: Iterable[Pick | None]) -> Places:
            return frozenset(it[len(prefix) :] for it in places if it and it.startswith(prefix))

        return Scene(
            summand.view,
            self.mover,
            own(self.last),
            {place: self.trail[prefix + place] for place in own(self.trail)},
            self.numbered,
            None if self.legal is None else own(self.legal),
            own(self.chosen),
            own(self.preview),
            min(own([self.pointed]), default=None),
            min(own([self.cursor]), default=None),
            Hints(own(hints.winning), named=own(hints.named), reply=own(hints.reply)),
            self.progress,
        )

    def hint_sign(self, pick: Pick) -> str:
        if pick in self.hints.reply:
            return "!"
        return "*" if pick in self.hints.winning else str(self.hints.ranks.get(pick, ""))

    def hint_colour(self, pick: Pick, palette: Palette) -> str:
        return {"!": palette.sides[self.mover.other], "*": palette.good}.get(
            self.hint_sign(pick), palette.accent
        )


def scene_of(timeline: Timeline, picks: Picks = (), *, numbered: bool = False) -> Scene:
    view = timeline.game.view(timeline.position, picks)
    # Half a move can rearrange the board, and then the last move's places would point at the wrong things.
    rearranged = picks and view != timeline.game.view(timeline.position)
    last = frozenset() if rearranged else timeline.touched(timeline.ply)
    # Heaps show no trail, and their games can last thousands of moves.
    trail = {} if isinstance(view, HeapsView) else timeline.trail()
    return Scene(view, timeline.game.colour(timeline.position, timeline.to_move), last, trail, numbered)
