"""The values of Hackenbush trees. An edge with a game on top is the ordinal sum of the two."""

from fractions import Fraction

from ai.core.portable_rng import PortableRng
from ai.core.slices import Work
from ai.engines.puzzles.kit import PuzzleKit, Recipe, span
from ai.theory import ZERO, Value, game_of
from ai.theory.value import TooLargeError
from ai.theory.valuer import MOST_PARTS, Valuer, followers, total_of
from games.bitsets import bits
from games.game import AnyGame
from games.hackenbush import Hackenbush, Standing
from games.views import Piece

_LONGEST_WORKING = 8


class TreeValues(Valuer):
    """Values a tree from its leaves down. An edge's crown is the sum of all that stands on it."""

    def of_part(self, part: Standing, most_parts: int = MOST_PARTS) -> Work[Value]:
        edges = self.game.edges
        above: dict[int, list[Value]] = {}
        for index in reversed(list(bits(part.edges))):
            crown = yield from total_of(above.pop(index, []))
            value = yield from self._on_an_edge(edges[index].piece, crown, most_parts)
            above.setdefault(edges[index].parent, []).append(value)
        return above[-1][0]

    def _on_an_edge(self, piece: Piece, crown: Value, most_parts: int) -> Work[Value]:
        """Return the value of a crown on an edge. Its owner may cut it, and either may move in the crown."""
        known = self._known
        waiting = [] if (piece, crown) in known else followers(crown)
        if len(waiting) > most_parts:
            raise TooLargeError("This tree mixes too many colours to be valued.")
        for game in waiting:
            if (piece, game) not in known:
                left, right = ([known[piece, option] for option in side] for side in game.options)
                if piece != Piece.SECOND:
                    left.append(ZERO)
                if piece != Piece.FIRST:
                    right.append(ZERO)
                known[piece, game] = game_of(left, right)
                yield
        return known[piece, crown]

    def working(self, part: Standing) -> str:
        stalk = self.game.written(part)
        if not 1 < len(stalk) <= _LONGEST_WORKING or not set(stalk) <= set("br"):
            return ""
        # Each edge of the first run of one colour counts 1, and each later edge half the one before.
        run = len(stalk) - len(stalk.lstrip(stalk[0]))
        text = "1" if stalk[0] == "b" else "-1"
        for height, edge in enumerate(stalk[1:], 2):
            sign = "+" if edge == "b" else "-"
            text += f" {sign} {Fraction(1, 2 ** max(height - run, 0))}"
        return text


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
            forks = edges > 2 and rng.pick((False, False, True))
            return f"{stalk(1)}({stalk(1)},{stalk(edges - 2)})" if forks else stalk(edges)

        return Hackenbush(
            trees=",".join(tree(rng.pick(recipe.heap_sizes)) for _ in range(rng.pick(recipe.heap_counts)))
        )
