"""Cram, as a plug-in for combi-tui."""

from collections.abc import Iterator

from games.plugin import Board, Squares


class Cram(Squares):
    """
    ## How to play

    Take turns to lay a domino, upright or flat, on two free squares. Each free square shows a
    counter, and your domino takes those two counters away.

    Click the two squares. Typed, a move is `a1-b1`.

    ## How to win

    Whoever **cannot move loses**.
    """

    key = "cram"
    title = "Cram"
    tagline = "Lay the last domino."
    signs = {"o": "neutral"}
    start = "oooo/oooo/oooo"
    impartial = True  # Both sides have the same moves.
    local = True  # Groups of squares that do not touch are separate games.
    symmetric = True  # A board plays like its mirror images.

    def moves(self, board: Board, side: str) -> Iterator[tuple[list[str], Board]]:
        for square in board.holding("o"):
            for other in (board.step(square, 1, 0), board.step(square, 0, 1)):
                if board.get(other) == "o":
                    yield [square, other], board.changed({square: ".", other: "."})
