"""The parts from which `games.game.Game` is put together: the core, and those that a game may leave out."""
