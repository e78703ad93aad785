"""Hex and its relatives: a tree search, and a solver of virtual connections."""
