"""Refusals. Each message is one line that a player can act on."""


class GameError(ValueError):
    """Input that the rules refuse."""


class BadOptionError(GameError):
    """An unknown game, or an option that it does not accept."""


class UnreadableMoveError(GameError):
    """Text that is not written as a move of this game."""


class IllegalMoveError(GameError):
    """A well-written move that cannot be played in this position."""


class PluginError(GameError):
    """A plug-in that cannot be loaded, or whose code has failed. The message names its file and line."""
