"""Search that works for every game, through the game interface alone."""
