"""Domineering: a solver that counts safe moves, a search that looks ahead, and the values of regions."""
