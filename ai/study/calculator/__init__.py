"""Reads expressions about games, and works them out."""
