"""The interface that every game implements, and the types in which it is written."""

from typing import Any

from games.interface.colours import Colours
from games.interface.listing import Family, Level, Listing
from games.interface.move_text import MAX_MOVE_TEXT, MoveText
from games.interface.picking import Step
from games.interface.prose import Prose
from games.interface.setting_up import SettingUp
from games.interface.strategies import Strategies, all_best
from games.interface.theory import Theory
from games.interface.words import Move, P, Pick, Picks, Result, Side

__all__ = [
    "MAX_MOVE_TEXT",
    "AnyGame",
    "Family",
    "Game",
    "Level",
    "Move",
    "P",
    "Pick",
    "Picks",
    "Result",
    "Side",
    "Step",
    "all_best",
]


class Game(Prose[P], MoveText[P], Theory[P], SettingUp[P], Strategies[P], Colours[P], Listing):
    """One game with its options chosen, whose positions have the type `P`.

    A game must define what `games/interface/core.py` asks for: `key`, `title`, `start`, `moves`, `play`
    and `view`. Every other part in that folder has working defaults, so a game overrides only what it needs:

        listing.py      the card on the menu, the presets and the ladder
        prose.py        sentences about the game and its moves
        move_text.py    reading a typed move
        picking.py      entering a move with the mouse or the cursor
        theory.py       symmetries, and how a position falls into parts
        setting_up.py   starting from any position: the editor, puzzles and the calculator
        strategies.py   the random, greedy and mirror opponents
        colours.py      traded colours, and shortest paths
    """


AnyGame = Game[Any]
