"""Turns a scene into characters. Pure functions, with no reference to Textual."""
