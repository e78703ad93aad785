"""Hackenbush edges, which differ in pattern as well as in colour, so that they can be told apart in grey."""

from games.views import Piece
from tui.drawing.look import Look
from tui.pictures.shapes import GREEN, PAPER, Line, Point

_DASHES = ((0.0, 0.2), (0.4, 0.6), (0.8, 1.0))
"""Where each dash starts and ends, as shares of the edge's length."""


def edge_lines(foot: Point, head: Point, piece: Piece, look: Look) -> list[Line]:
    """A solid line for the first side, a hollow one for the second, and dashes for a green edge."""
    first, second = look.palette.sides
    if piece == Piece.FIRST:
        return [Line([foot, head], first, 0.16)]
    if piece == Piece.SECOND:
        return [Line([foot, head], second, 0.2), Line([foot, head], PAPER, 0.09)]
    return [Line([_along(foot, head, share) for share in dash], GREEN, 0.1) for dash in _DASHES]


def _along(start: Point, end: Point, share: float) -> Point:
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])
