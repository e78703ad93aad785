"""One folder for each method of analysis. `registry` says which serves a game."""
