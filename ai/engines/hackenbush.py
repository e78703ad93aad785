"""The values of Hackenbush trees. An edge with a game on top is the ordinal sum of the two."""

from fractions import Fraction

from ai.core.portable_rng import PortableRng
from ai.core.slices import Work
from ai.engines.generic.puzzles import PuzzleKit, Recipe, span
from ai.values import ZERO, Value, game_of
from ai.values.value import TooLargeError
from ai.values.valuer import MOST_PARTS, Valuer, followers, total_of
from games.bitsets import bits
from games.game import AnyGame
from games.hackenbush import Hackenbush, Standing
from games.views import Piece

_LONGEST_WORKING = 8


class TreeValues(Valuer):
    def of_part(self, part: Standing, most_parts: int = MOST_PARTS) -> Work[Value]:
        edges, above = self.game.edges, dict[int, list[Value]]()
        for index in reversed(list(bits(part.edges))):
            crown = yield from total_of(above.pop(index, []))
            value = yield from self._on_an_edge(edges[index].piece, crown, most_parts)
            above.setdefault(edges[index].parent, []).append(value)
        return above[-1][0]

    def _on_an_edge(self, piece: Piece, crown: Value, most_parts: int) -> Work[Value]:
        """Whoever owns the edge may cut it, which leaves 0, and either may move in the crown."""
        known = self._known
        waiting = [] if (piece, crown) in known else followers(crown)
        if len(waiting) > most_parts:
            raise TooLargeError("This tree mixes too many colours to be valued.")
        for game in waiting:
            if (piece, game) not in known:
                left, right = ([known[piece, option] for option in side] for side in game.options)
                known[piece, game] = game_of(
                    left + [ZERO] * (piece != Piece.SECOND), right + [ZERO] * (piece != Piece.FIRST)
                )
                yield
        return known[piece, crown]

    def working(self, part: Standing) -> str:
        stalk = self.game.written(part)
        if not 1 < len(stalk) <= _LONGEST_WORKING or not set(stalk) <= set("br"):
            return ""
        run = len(stalk) - len(stalk.lstrip(stalk[0]))
        terms = (
            f"{'+-'[edge == 'r']} {Fraction(1, 2 ** max(at + 1 - run, 0))}" for at, edge in enumerate(stalk)
        )
        text = " ".join(terms)
        return text[2:] if stalk[0] == "b" else "-" + text[2:]


class HackenbushPuzzles(PuzzleKit):
    recipes = (
        Recipe(heap_counts=(2, 3), heap_sizes=span(1, 3)),
        Recipe(heap_counts=(3,), heap_sizes=span(2, 4)),
        Recipe(heap_counts=(4,), heap_sizes=span(3, 5)),
    )

    def game(self, recipe: Recipe, rng: PortableRng) -> AnyGame:
        def stalk(length: int) -> str:
            return "".join(rng.pick("bbbbrrrrg") for _ in range(length))

        def tree(edges: int) -> str:
            return (
                f"{stalk(1)}({stalk(1)},{stalk(edges - 2)})"
                if edges > 2 and rng.pick((0, 0, 1))
                else stalk(edges)
            )

        return Hackenbush(
            trees=",".join(tree(rng.pick(recipe.heap_sizes)) for _ in range(rng.pick(recipe.heap_counts)))
        )
