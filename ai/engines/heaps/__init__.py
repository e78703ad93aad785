"""Closed forms: games whose verdict can be worked out without search."""
