"""The connection games in plain words: threats first, and then what a stone ties and cuts."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from ai.analysis import Analysis
from ai.coach import connection_themes as themes
from ai.coach.general import Coach
from ai.coach.ideas import Idea
from ai.coach.placement import Placement
from ai.engines.connection import patterns
from ai.engines.connection.reasons import pieces_of
from ai.engines.connection.tactics import winning_move
from ai.figures import Connection
from ai.reasons import Reason
from games.bitsets import bits
from games.connection.connection import NO_SWAP, SWAP, SWAP_NEXT, SWAP_NOW, ConnectionGame, Stones
from games.game import Move


class ConnectionCoach(Coach):
    game: ConnectionGame

    @cached_property
    def _connection(self) -> Connection | None:
        return next((figure for figure in self.analysis.figures if isinstance(figure, Connection)), None)

    # The position

    def own_summary(self) -> Reason | None:
        game, position = self.game, self.position
        if winning_move(game, position):
            return themes.WINS_AT_ONCE(**self.sides)
        if game.threats(position, self.colour.other).bit_count() > 1:
            return themes.TWO_THREATS(**self.sides)
        if winning_move(game, position._replace(to_move=position.to_move.other, swap_in=NO_SWAP)):
            return themes.MUST_BLOCK(**self.sides)
        if position.swap_in in (SWAP_NEXT, SWAP_NOW):
            return themes.FAIR_OPENING() if position.swap_in == SWAP_NEXT else themes.SWAP_PAYS()
        if self._connection and self._connection.move and self.is_won:
            return themes.CAN_CONNECT(**self.sides)
        if self._connection and self.is_lost:
            return themes.CONNECTED(self._connection.chain, **self.sides)
        if found := patterns.intrusion(game, self.timeline, self.colour):
            return themes.STEPPED_IN([found.stone, found.cell], stone=found.stone, **self.sides)
        return self._news() or self._race()

    def _news(self) -> Reason | None:
        """Return what the last move did, if that is worth telling."""
        if self.timeline.ply == 0:
            return None
        earlier = ConnectionCoach(self.timeline.at(self.timeline.ply - 1), Analysis())
        ideas = earlier.own_ideas(self.timeline.played[-1], self.position)
        return next((idea.news() for idea in ideas if idea.theme.news), None)

    def _race(self) -> Reason | None:
        game, position = self.game, self.position
        is_empty = game.empty(position) == game.graph.full
        if is_empty and game.rings_win:
            return themes.THREE_GOALS()
        # A small board may well be won from its rim.
        if is_empty and self.analysis.outcome is None:
            return themes.EMPTY_BOARD()
        own, theirs = (game.needs(position, colour) for colour in self.sides.values())
        # The count leaves rings and neutral stones aside.
        if own is None or theirs is None or game.rings_win or position.neutral:
            return None
        return themes.RACE(own=own.stones, theirs=theirs.stones, **self.sides)

    # A move

    def comment(self, move: Move) -> tuple[Reason, ...]:
        """Return what a move does, and then the pieces of the connection that it makes, if it makes one."""
        facts = super().comment(move)
        if not self.is_won or move != self.analysis.best or any(idea.decides for idea in self.ideas(move)):
            return facts
        if self._connection and self._connection.move == move:
            after = self.game.play(self.position, move)
            connects = themes.CONNECTS(self._connection.chain, **self.sides).fact()
            pieces = pieces_of(self.game, after, self._connection, told=facts[0].places)
            return facts[0], connects, *pieces
        if forced := self._forced_line(move):
            return facts[0], forced.fact()
        return facts

    def objection(self, move: Move) -> tuple[Reason, ...]:
        """Return only what makes a move lose. What a stone ties and cuts would read as praise."""
        return tuple(idea.fact() for idea in self.ideas(move) if idea.theme.loses)

    def nudge(self) -> Reason | None:
        """Return the usual nudge, and in Nex one for the rest of the move too."""
        nudge, move = super().nudge(), self.analysis.recommended
        if nudge is None or move is None or move == SWAP or not self.game.has_neutrals:
            return nudge
        after = self.game.play(self.position, move)
        if self.position.stones[self.colour] & ~after.stones[self.colour]:
            return themes.TRADE(
                self.game.graph.named(self.position.neutral & ~after.neutral)[:1], **self.sides
            )
        if after.result is None and (neutral := self._neutral_stone(after)):
            return nudge.followed_by(themes.NEUTRAL_NUDGES[neutral.theme], **self.sides)
        return nudge

    def own_ideas(self, move: Move, after: Stones) -> Iterator[Idea]:
        if move == SWAP:
            yield themes.SWAPS()
            return
        if winning_move(self.game, after):
            yield themes.IGNORES_THREAT(**self.sides)
            return
        yield from self._threats(after)
        game, before, colour = self.game, self.position, self.colour
        gained = after.stones[colour] & ~before.stones[colour]
        given_up = game.graph.named(before.stones[colour] & ~after.stones[colour])
        if given_up:
            cells = tuple(game.graph.named(gained))
            ties = (Placement(game, before, after, colour, cell).tie() for cell in bits(gained))
            yield from islice(filter(None, ties), 1)
            yield themes.CONVERTS(cells, stone=given_up[0], cells=cells, **self.sides)
            return
        neutral = self._neutral_stone(after)
        for cell in bits(gained):
            yield from islice(Placement(game, before, after, colour, cell).ideas(), 1 if neutral else None)
        if neutral:
            yield neutral

    def _threats(self, after: Stones) -> Iterator[Idea]:
        """Yield the threat that a move meets, and the one that it makes."""
        game = self.game
        if game.threats(self.position, self.colour.other) & after.stones[self.colour]:
            yield themes.BLOCKS(**self.sides)
        if not (cells := tuple(game.graph.named(game.threats(after, self.colour)))):
            return
        if len(cells) > 1 and not game.has_neutrals and after.swap_in == NO_SWAP:
            yield themes.DOUBLE_THREAT(cells, cells=cells, **self.sides)
        elif not game.threats(self.position, self.colour):
            passed = after._replace(to_move=self.position.to_move)
            shape = game.winning_shape(game.play(passed, cells[0])) if game.rings_win else ""
            yield themes.THREATENS[shape](cells, cells=cells)

    def _neutral_stone(self, after: Stones) -> Idea | None:
        """Return what the neutral stone of a move in Nex does, if it is in the opponent's way."""
        game, other = self.game, self.colour.other
        placed = after.neutral & ~self.position.neutral
        if not placed or not placed & game.useful(self.position, other):
            return None
        cells = game.graph.named(placed)
        blocks = placed & game.threats(self.position, other)
        return (themes.NEUTRAL_BLOCKS if blocks else themes.NEUTRAL_IN_THE_WAY)(
            cells, cell=cells[0], way=themes.shortest_way(game), **self.sides
        )

    def _forced_line(self, move: Move) -> Idea | None:
        """Return the later threats of a proved win, if its line is all threats and ends in the win.

        One line shows that only if each threat leaves no choice of defence. In Nex there are always several.
        """
        game, line = self.game, self.analysis.line
        threats = () if game.has_neutrals else line[2:-2:2]
        if line[:1] != (move,) or not threats or not self.analysis.best_is_proved:
            return None
        position = self.position
        for ply, played in enumerate(line):
            if ply % 2 == 1:
                threatened = game.graph.named(game.threats(position, self.colour))
                if threatened != [played] and len(threatened) < 2:
                    return None
            position = game.play(position, played)
        if position.result is None:
            return None
        places = [cell for threat in threats for cell in game.touched(self.position, threat)]
        return themes.FORCES(places, moves=" then ".join(threats), **self.sides)
