"""The board in plain text, for `showboard`."""

from games.game import Side
from tui.gtp.board import GtpBoard, sign_at


def picture(board: GtpBoard, colours: list[str]) -> str:
    """Return the board, the goals and the state of play. It has no empty line, which would end a reply."""
    goals = (f"{colours[side]} ({'XO'[side]}): {board.game.goal(board.position, side)}." for side in Side)
    return "\n".join([*_cells(board), *goals, _state(board, colours)])


def _cells(board: GtpBoard) -> list[str]:
    """Return the lines of the board, with the letters above it and the numbers to its left."""
    graph = board.game.graph
    places = [(2 * q + r, r) for q, r in graph.coords]
    # A column's letter stands where the column would go on, one row above its first cell.
    slant = places[graph.index["a2"]][0] - places[graph.index["a1"]][0]
    marks: dict[tuple[int, int], str] = {}
    letters = set()
    numbers = set()
    for cell, (name, (x, y)) in enumerate(zip(graph.names, places, strict=True)):
        marks[x, y] = sign_at(board.position.stones, cell).upper()
        letter = name[0]
        number = name[1:]
        if letter not in letters:
            marks[x - slant, y - 1] = letter
        if number not in numbers:
            marks |= {(x - 2 - back, y): digit for back, digit in enumerate(reversed(number))}
        letters.add(letter)
        numbers.add(number)
    xs, ys = (range(min(axis), max(axis) + 1) for axis in zip(*marks, strict=True))
    return ["".join(marks.get((x, y), " ") for x in xs).rstrip() for y in ys]


def _state(board: GtpBoard, colours: list[str]) -> str:
    if board.winner is None:
        return f"{colours[board.timeline.to_move]} is to move."
    if board.winner.side is None:
        return "The game is drawn."
    return f"{colours[board.winner.side]} has won."
