"""Nex: Hex with neutral stones, which connect nothing but can be converted."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, permutations
from math import comb, perm
from random import Random

from games.bitsets import mask_of
from games.connection.connection import CELL, SWAP, SWAP_NOW, Stones
from games.connection.hex import Rhombus
from games.errors import IllegalMoveError
from games.game import Level, Move, Pick, Picks, Side, Step
from games.options import Diagram, Number
from games.views import CellsView


class Nex(Rhombus):
    """Nex. A move places a stone and a neutral (`f6,c3`), or converts two neutrals (`*f6,c3,d4`)."""

    key = "nex"
    title = "Nex"
    tagline = "Hex, with neutral stones to take."
    picture = (". x n", " n x o", "  x o .")
    presets = {"5x5": {"size": "5"}, "9x9": {}, "13x13": {"size": "13"}}
    how_to_win = "Join the two edges of your colour with an unbroken chain, and you win."
    ladder = (
        Level("One of your stones buys two neutral ones.", board="ox.x/on../.x.o/.no."),
        Level("Put your neutral stone in the other side's way.", size="3"),
        Level("One move can fill both cells of a bridge.", size="5"),
        Level("Keep a spare stone to trade.", size="9"),
        Level("Every neutral stone can be taken by either side.", size="5"),
    )
    greedy_means = "It plays on its own shortest connection, and puts its neutral on the opponent's."

    has_neutrals = True

    size = Number("Size", "The cells along each side.", 9, range(2, 14))
    board = Diagram(
        "A position to start from, row 1 first, with x, o and n for neutral.", "xon.", "x../.on/..."
    )

    def _can_convert(self, position: Stones) -> bool:
        return bool(position.stones[position.to_move]) and position.neutral.bit_count() > 1

    def _last_resorts(self, position: Stones) -> list[Move]:
        """Return the single-stone moves, which are legal only when neither usual kind is."""
        empty = self.empty(position)
        if empty.bit_count() > 1 or self._can_convert(position):
            return []
        return self.graph.named(empty) or [f"*{name}" for name in self.graph.named(position.neutral)]

    def placements(self, position: Stones) -> Iterator[Move]:
        named = self.graph.named
        yield from self._last_resorts(position)
        yield from map(",".join, permutations(named(self.empty(position)), 2))
        for demoted in named(position.stones[position.to_move]):
            for pair in combinations(named(position.neutral), 2):
                yield self.conversion(demoted, *pair)

    def place(self, position: Stones, colour: Side, move: Move) -> tuple[int, int, bool]:
        cells = [1 << self.graph.index[name] for name in move.lstrip("*").split(",")]
        if move.startswith("*"):
            # Each named cell changes between own and neutral.
            converted = sum(cells)
            own = position.stones[colour] ^ converted
            neutral = position.neutral ^ converted
        else:
            own = position.stones[colour] | cells[0]
            neutral = position.neutral | sum(cells[1:])
        return own, neutral, self.wins(own, colour)

    def random_move(self, position: Stones, rng: Random) -> Move:
        if resorts := self._last_resorts(position):
            return rng.choice(resorts)
        empty = self.graph.named(self.empty(position))
        own = self.graph.named(position.stones[position.to_move])
        neutral = self.graph.named(position.neutral)
        placings = perm(len(empty), 2)
        conversions = len(own) * comb(len(neutral), 2)
        swaps = 1 if position.swap_in == SWAP_NOW else 0
        draw = rng.randrange(placings + conversions + swaps)
        if draw < placings:
            return ",".join(rng.sample(empty, 2))
        if draw < placings + conversions:
            return self.conversion(rng.choice(own), *rng.sample(neutral, 2))
        return SWAP

    def threats(self, position: Stones, colour: Side) -> int:
        # The last empty cell cannot be played while that colour could convert instead.
        if self.empty(position).bit_count() == 1 and self._can_convert(position._replace(to_move=colour)):
            return 0
        return super().threats(position, colour)

    def greediest(self, position: Stones) -> list[Move]:
        empty = self.empty(position)
        named = self.graph.named
        if empty.bit_count() < 2:
            return list(self.placements(position))
        theirs = self.useful(position, position.to_move.other)
        moves = []
        for own in super().greediest(position):
            others = ~(1 << self.graph.index[own])
            for_neutral = (theirs & others) or (empty & others)
            moves += [f"{own},{neutral}" for neutral in named(for_neutral)]
        return moves

    def view(self, position: Stones, picks: Picks = ()) -> CellsView:
        view = super().view(position, picks)
        return replace(view, neutral_next=len(picks) == 1 and picks[0] not in view.pieces)

    def judge_placement(self, position: Stones, text: str) -> Move:
        if not re.fullmatch(rf"{CELL}(,{CELL})?|\*{CELL}(,{CELL},{CELL})?", text):
            raise self.unreadable(position, text)
        names = text.lstrip("*").split(",")
        cells = [self.graph.cell(name) for name in names]
        if len(set(cells)) < len(cells):
            raise IllegalMoveError("A move cannot name one cell twice.")
        if len(cells) == 1 and text not in self._last_resorts(position):
            raise IllegalMoveError(
                "Place a stone and a neutral (f6,c3), or convert two neutrals (*f6,c3,d4)."
            )
        if len(cells) == 2:
            for name in names:
                self.vacant(position, name)
        if len(cells) < 3:
            return text
        if not position.stones[position.to_move] >> cells[0] & 1:
            raise IllegalMoveError(f"There is no stone of yours on {names[0]} to turn neutral.")
        if not_neutral := self.graph.named(mask_of(cells[1:]) & ~position.neutral):
            raise IllegalMoveError(f"There is no neutral stone on {not_neutral[0]}.")
        return self.conversion(*names)

    def describe(self, position: Stones, move: Move) -> str:
        match re.findall(CELL, move):
            case [own, neutral]:
                return f"Play {own}, with the neutral on {neutral}."
            case [demoted, one, other]:
                return f"Give up {demoted} to take the neutrals {one} and {other}."
            case [last] if move.startswith("*"):
                return f"Take the last neutral, {last}."
        return super().describe(position, move)

    def in_words(self, position: Stones, move: Move) -> str:
        match re.findall(CELL, move):
            case [own, neutral]:
                return f"played {own}, neutral {neutral}"
            case [demoted, one, other]:
                return f"gave up {demoted} for {one}, {other}"
            case [last] if move.startswith("*"):
                return f"took the neutral {last}"
        return super().in_words(position, move)

    def spelt_out(self, position: Stones, move: Move) -> str:
        match re.findall(CELL, move):
            case [own, neutral]:
                return f"This would play {own}, with the neutral on {neutral}."
            case [demoted, one, other]:
                return f"This would give up {demoted} to take the neutrals {one} and {other}."
        return super().spelt_out(position, move)

    def routes(self, position: Stones, move: Move) -> list[Picks]:
        picks = tuple(move.lstrip("*").split(","))
        return [picks, (picks[0], picks[2], picks[1])] if len(picks) == 3 else [picks]

    def step(self, position: Stones, picks: Picks) -> Step | Move:
        resorts = {move.lstrip("*"): move for move in self._last_resorts(position)}
        if not picks:
            return self._opening_step(position, mask_of(self.graph.index[name] for name in resorts))
        if picks[0] == SWAP or resorts:
            return resorts.get(picks[0], SWAP)
        if self._is_empty(position, picks[0]):
            return self._placing_step(position, picks)
        return self._converting_step(position, picks)

    def _is_empty(self, position: Stones, name: Pick) -> bool:
        return bool(self.empty(position) >> self.graph.index[name] & 1)

    def _placing_step(self, position: Stones, picks: Picks) -> Step | Move:
        if len(picks) == 2:
            return ",".join(picks)
        others = frozenset(self.graph.named(self.empty(position))) - set(picks)
        return Step("Now click an empty cell for the neutral stone.", others)

    def _converting_step(self, position: Stones, picks: Picks) -> Step | Move:
        if len(picks) == 3:
            return self.conversion(*picks)
        neutrals = frozenset(self.graph.named(position.neutral)) - set(picks)
        if len(picks) == 1:
            return Step(f"You give up {picks[0]}. Click a neutral to take.", neutrals)
        return Step("Click the second neutral to take.", neutrals)

    def _opening_step(self, position: Stones, resorts: int) -> Step:
        empty = self.empty(position)
        own = position.stones[position.to_move]
        if resorts:
            return self.first_step(position, "Click the last cell that can be had.", resorts)
        if not self._can_convert(position):
            return self.first_step(position, "Click an empty cell for your stone.", empty)
        if empty.bit_count() < 2:
            return self.first_step(position, "Click a stone of yours to give up for two neutrals.", own)
        return self.first_step(
            position, "Click an empty cell, or a stone of yours to give up for two neutrals.", empty | own
        )

    def refusal(self, position: Stones, picks: Picks, pick: Pick) -> str:
        cell = 1 << self.graph.index[pick]
        if pick in picks:
            return f"You have already picked {pick}. Escape cancels the move."
        if picks and self._is_empty(position, picks[0]):
            return super().refusal(position, picks, pick)
        if picks:
            return f"There is no neutral stone on {pick}."
        if cell & self.empty(position):
            return "There is no room for the neutral, so you must convert."
        if cell & position.stones[position.to_move.other]:
            return f"The stone on {pick} is your opponent's."
        if self._can_convert(position):
            return "To take neutrals, first click a stone of yours to give up."
        return "Converting needs two neutrals and a stone of your own."
