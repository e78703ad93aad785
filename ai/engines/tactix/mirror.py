"""Normal play: a position is safe if a half turn leaves it the same, and no move meets its own image."""

from ai.figures import Pairing
from games.bitsets import bits
from games.game import Move
from games.grid.tactix import TacTix


def _turned(squares: int, centre: int) -> int:
    """Return the squares after a half turn. `centre` is the sum of the indices of a square and its image."""
    return sum(1 << (centre - square) for square in bits(squares))


def _centre(counters: int) -> int:
    return (counters & -counters).bit_length() + counters.bit_length() - 2


def is_mirrored(game: TacTix, counters: int) -> bool:
    """Whether the counters are safe by mirroring, as the module's docstring describes."""
    digits = f"{counters:b}".rstrip("0")
    if game.misere or not counters or digits != digits[::-1]:
        return False
    centre = _centre(counters)
    width = game.grid.columns
    # Indices that read the same backwards could also come from rows that wrap round.
    if len({square % width + (centre - square) % width for square in bits(counters)}) > 1:
        return False
    return not any(take & _turned(take, centre) for take in game.takes.values() if not take & ~counters)


def pairing(game: TacTix, counters: int) -> Pairing | None:
    """The pairing of a mirrored position, or of one that a single move makes so."""
    if game.misere:
        return None
    takes: list[tuple[Move | None, int]] = [(None, 0), *game.takes.items()]
    for move, take in takes:
        if not take & ~counters and is_mirrored(game, left := counters ^ take):
            names = game.grid.in_reading_order(left)
            return Pairing(move, tuple(zip(names[: len(names) // 2], reversed(names), strict=False)))
    return None
