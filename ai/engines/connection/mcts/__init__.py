"""Monte Carlo tree search for Hex and its relatives."""
