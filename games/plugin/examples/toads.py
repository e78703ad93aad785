"""Toads and Frogs, as a plug-in for combi-tui."""

from collections.abc import Iterator

from games.plugin import Board, Squares


class ToadsAndFrogs(Squares):
    """
    ## How to play

    Blue's toads move to the right, and Red's frogs to the left. A piece steps onto the empty square
    ahead of it, or jumps over one piece of the other kind onto an empty square. Nothing is captured.

    Click a piece, and then where it goes. Typed, a move is `b1-c1`.

    ```diagram
    --board TT.FF
    b1-c1 d1-b1
    A toad has stepped, and a frog has jumped over it.
    ```

    ## How to win

    Whoever **cannot move loses**.
    """

    key = "toads"
    title = "Toads and Frogs"
    tagline = "Step or jump, and never go back."
    signs = {"T": "blue", "F": "red"}
    start = "TTT..FFF"

    def moves(self, board: Board, side: str) -> Iterator[tuple[list[str], Board]]:
        own, other, forwards = ("T", "F", 1) if side == "blue" else ("F", "T", -1)
        for square in board.holding(own):
            target = board.step(square, forwards, 0)
            if board.get(target) == other:
                target = board.step(target, forwards, 0)
            if board.get(target) == ".":
                yield [square, target], board.changed({square: ".", target: own})
