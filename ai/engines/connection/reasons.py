"""What a player would say of a position, in the game's own terms."""

from functools import cached_property
from itertools import islice

from ai.analysis import Analysis, Outcome
from ai.engines.connection import patterns
from ai.engines.connection.tactics import winning_move
from ai.figures import Connection
from ai.reasons import Reason, Wording
from games.connection.connection import NO_SWAP, ConnectionGame, Stones
from games.game import Side
from games.timeline import Timeline

_MOST_REASONS = 4
_MOST_PIECES = 2
_MOST_LISTED = 8
_LARGEST_REGION = 24
WINS_AT_ONCE = Wording("wins-at-once", "{colour} can win at once.")
THREAT = {
    "": Wording("threat", "{colour} threatens to win at {cells}."),
    "ring": Wording("threat-ring", "{colour} threatens a ring at {cells}."),
    "bridge": Wording("threat-bridge", "{colour} threatens a bridge between two corners, at {cells}."),
    "fork": Wording("threat-fork", "{colour} threatens a fork to three sides, at {cells}."),
}
DOUBLE_THREAT = Wording("double-threat", "{colour} has a double threat: a stone at any of {cells} would win.")
TAKING = Wording("taking", "{colour} threatens to win by taking {cells}.")
# By whether the bridge goes to the edge, and whether the analysis agrees with saving it.
INTRUSIONS = {
    (False, True): Wording(
        "bridge", "{cell} intrudes on {colour}'s bridge {stone}-{far_end}; {reply} keeps it."
    ),
    (True, True): Wording(
        "edge-bridge", "{cell} intrudes on {colour}'s edge bridge from {stone}; {reply} keeps it."
    ),
    (False, False): Wording("intrusion", "{cell} intrudes on {colour}'s bridge {stone}-{far_end}."),
    (True, False): Wording("edge-intrusion", "{cell} intrudes on {colour}'s edge bridge from {stone}."),
}
LADDER = Wording(
    "ladder", "This is a ladder: {colour} pushes along row {row} from its edge, and {other} blocks."
)
TEMPLATES = {
    "ziggurat": Wording("ziggurat", "An edge template, the ziggurat, joins {colour}'s {stone} to the edge."),
    "fourth-row": Wording("fourth-row", "A fourth-row edge template joins {colour}'s {stone} to the edge."),
}
MUST_PLAY = Wording(
    "must-play",
    "{other} threatens to connect, so {colour} must play at one of {cells}.",
    "{other} threatens to connect, so {colour} must play at {cells}.",
)
MUST_PLAY_REGION = Wording(
    "must-play-region", "{other} threatens to connect, so {colour} must play in a region of {n} cells."
)
NEEDS = Wording("needs", "{colour} needs {n} more stones.", "{colour} needs 1 more stone.")
NEEDS_NO_RING = Wording(
    "needs-no-ring",
    "{colour} needs {n} more stones for a bridge or fork.",
    "{colour} needs 1 more stone for a bridge or fork.",
)
NEEDS_NO_NEUTRAL = Wording(
    "needs-no-neutral",
    "{colour} needs {n} more stones on empty cells alone.",
    "{colour} needs 1 more stone on empty cells alone.",
)
ONLY_RING = Wording("only-ring", "{colour} can no longer make a bridge or fork.")
CUT_OFF = Wording("cut-off", "{colour} cannot connect on empty cells alone.")
PIECE = Wording("piece", "Either {one} or {other} joins {stone} to {far_end}.")
PAIR = Wording("pair", "{one} and {other} answer each other.")
MORE_PAIRS = Wording("more-pairs", "There are {n} more such pairs.", "There is one more such pair.")
ROOM = Wording("room", "{colour} also relies on {n} other empty cells, and has a reply to any stone there.")


def pieces_of(
    game: ConnectionGame, position: Stones, connection: Connection, told: frozenset[str] = frozenset()
) -> tuple[Reason, ...]:
    """Return a sentence for each gap of a proved connection, but for those among the cells in `told`.

    The position has the connection's move in it.
    """
    pairs = [pair for pair in connection.pairs if not told.issuperset(pair)]
    graph = game.graph
    own = position.stones[connection.colour]
    pieces = []
    for one, other in pairs[:_MOST_PIECES]:
        through = patterns.bridges_at(graph, connection.colour, own, graph.index[one])
        bridge = next((bridge for bridge in through if bridge.reply == graph.index[other]), None)
        if bridge is None:
            pieces.append(PAIR((one, other), one=one, other=other))
            continue
        zone = bridge.far_end - len(graph.names)
        far_end = game.zone_name(zone) if zone >= 0 else graph.names[bridge.far_end]
        stone = graph.names[bridge.stone]
        pieces.append(PIECE((one, other, stone), one=one, other=other, stone=stone, far_end=far_end))
    if rest := pairs[_MOST_PIECES:]:
        pieces.append(MORE_PAIRS([cell for pair in rest for cell in pair], n=len(rest)))
    if connection.room:
        pieces.append(ROOM(connection.room, colour=connection.colour, n=len(connection.room)))
    return tuple(pieces)


class Commentary:
    """The sentences about one position. What depends on the board alone is worked out once."""

    def __init__(self, game: ConnectionGame, timeline: Timeline) -> None:
        self._game = game
        self._timeline = timeline
        self._position = timeline.position
        self._colour = game.colour(self._position, timeline.to_move)

    def reasons(
        self, analysis: Analysis, must_play: int, connection: Connection | None
    ) -> tuple[Reason, ...]:
        """Return the few most telling reasons. None points at a move that the analysis rejects.

        `must_play` is the mask of the cells outside which every move is proved to lose.
        """
        # The pieces of a connection that is yet to be made would give its move away.
        if (
            connection
            and not connection.move
            and (pieces := pieces_of(self._game, self._position, connection))
        ):
            return pieces
        sentences = (
            self._urgent or self._must_play(analysis, must_play) or self._intrusion(analysis),
            self._shape,
            *(() if analysis.outcome else self._needs),
        )
        return tuple(islice(filter(None, sentences), _MOST_REASONS)) or self._needs

    @cached_property
    def _urgent(self) -> Reason | None:
        """A sentence on a win in one for either side, if there is one."""
        game = self._game
        position = self._position
        rival = self._colour.other
        passed = position._replace(to_move=position.to_move.other, swap_in=NO_SWAP)
        if winning_move(game, position):
            return WINS_AT_ONCE(colour=self._colour)
        if cells := tuple(game.graph.named(game.threats(position, rival))):
            shape = game.winning_shape(game.play(passed, cells[0])) if game.rings_win else ""
            wording = DOUBLE_THREAT if len(cells) > 1 else THREAT[shape]
            return wording(cells, colour=rival, cells=cells)
        if position.neutral and (move := winning_move(game, passed)):
            # In Nex, `*a1,b2,c3` gives up a1 and takes the two neutral stones that are named last.
            cells = tuple(move.lstrip("*").split(",")[-2:])
            return TAKING(cells, colour=rival, cells=cells)
        return None

    def _must_play(self, analysis: Analysis, region: int) -> Reason | None:
        game = self._game
        position = self._position
        cells = tuple(game.graph.named(region))
        narrow = 0 < len(cells) <= min(_LARGEST_REGION, game.empty(position).bit_count() // 2)
        if not narrow or analysis.outcome is Outcome.LOSS or position.swap_in != NO_SWAP:
            return None
        # A list of cells reads as a list of candidates, so it is given only if none of them is known to lose.
        listed = len(cells) <= _MOST_LISTED and all(
            analysis.rating(cell).outcome is not Outcome.LOSS for cell in cells
        )
        wording = MUST_PLAY if listed else MUST_PLAY_REGION
        return wording(cells, colour=self._colour, other=self._colour.other, cells=cells, n=len(cells))

    def _intrusion(self, analysis: Analysis) -> Reason | None:
        if (found := patterns.intrusion(self._game, self._timeline, self._colour)) is None:
            return None
        outcome = analysis.rating(found.reply).outcome
        agreed = outcome is Outcome.WIN or (outcome is None and analysis.best == found.reply)
        to_edge = not found.far_end
        places = [found.stone] if to_edge else [found.stone, found.far_end]
        if agreed:
            places.append(found.reply)
        return INTRUSIONS[to_edge, agreed](places, colour=self._colour, **found._asdict())

    @cached_property
    def _shape(self) -> Reason | None:
        """A ladder, or else the template of one of the last two stones."""
        game = self._game
        played = self._timeline.played
        if ladder := patterns.ladder(game, self._timeline):
            return LADDER(ladder.stones, colour=ladder.pusher, other=ladder.pusher.other, row=ladder.row)
        found = {
            game.graph.names[template.stone]: (colour, template)
            for colour in Side
            for template in patterns.templates(game, self._position, colour)
        }
        if stone := next((name for name in reversed(played[-2:]) if name in found), None):
            colour, template = found[stone]
            return TEMPLATES[template.name](
                [stone], colour=colour, stone=stone, cells=game.graph.named(template.cells)
            )
        return None

    @cached_property
    def _needs(self) -> tuple[Reason, ...]:
        return tuple(map(self._need, Side))

    def _need(self, colour: Side) -> Reason:
        """How far a colour is from its goal. The count leaves rings and neutrals aside, and says so."""
        game = self._game
        need = game.needs(self._position, colour)
        if need is None:
            return ONLY_RING(colour=colour) if game.rings_win else CUT_OFF(colour=colour)
        if game.rings_win:
            return NEEDS_NO_RING(colour=colour, n=need.stones)
        if self._position.neutral:
            return NEEDS_NO_NEUTRAL(colour=colour, n=need.stones)
        return NEEDS(colour=colour, n=need.stones)
