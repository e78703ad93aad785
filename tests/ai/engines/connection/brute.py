"""Brute force for the games in which exactly one side connects. It knows only the rules."""

from functools import cache
from random import Random

from games.bitsets import bits, mask_of
from games.connection.connection import Stones
from games.game import Side


def scattered(game, free, seed):
    """An unfinished position with so many empty cells, in which neither colour can win at once."""
    rng, cells = Random(seed), list(range(len(game.graph.names)))
    while True:
        rng.shuffle(cells)
        stones = (mask_of(cells[free::2]), mask_of(cells[free + 1 :: 2]))
        position = Stones(stones, Side(rng.randrange(2)))
        needs = [game.needs(position, colour) for colour in Side]
        if all(need and need.stones > 1 for need in needs):
            return position


class Brute:
    def __init__(self, game):
        self.game = game
        self.connects = cache(game.wins)
        self.wins = cache(self._wins)

    def _wins(self, colour, own, empty, moving):
        """Whether a colour connects, when the opponent has every cell that is neither its own nor empty."""
        if self.connects(own, colour) or not self.connects(own | empty, colour):
            return self.connects(own, colour)
        after = (
            self.wins(colour, own | moving << cell, empty ^ 1 << cell, not moving) for cell in bits(empty)
        )
        return any(after) if moving else all(after)

    def winning_moves(self, position):
        colour, empty = position.to_move, self.game.empty(position)
        own = position.stones[colour]
        return mask_of(
            cell for cell in bits(empty) if self.wins(colour, own | 1 << cell, empty ^ 1 << cell, False)
        )

    def check_proof(self, position, proof):
        """The winner must win with the carrier alone."""
        assert not proof.carrier & ~self.game.empty(position), position
        assert (proof.move is not None) == (proof.winner == position.to_move), position
        key = 0 if proof.move is None else 1 << proof.move
        assert self.wins(proof.winner, position.stones[proof.winner] | key, proof.carrier & ~key, False), (
            position
        )

    def check_drawing(self, position, figure):
        """The chain must win within the room, whichever cell of each pair the winner is left with."""
        index = self.game.graph.index
        chain, room = (mask_of(map(index.get, cells)) for cells in (figure.chain, figure.room))
        key = 1 << index[figure.move] if figure.move else 0
        named = [*figure.room, *(cell for pair in figure.pairs for cell in pair)]
        assert len(set(named)) == len(named), position
        assert not mask_of(map(index.get, named)) & ~(self.game.empty(position) ^ key), position
        assert not chain & ~(position.stones[figure.colour] | key), position
        choices = [chain]
        for pair in figure.pairs:
            choices = [own | 1 << index[cell] for own in choices for cell in pair]
        assert all(self.wins(figure.colour, own, room, False) for own in choices), position
