"""A game being played, with no reference to any screen."""
