"""Measurements of the engine. They are no part of the installed program."""
