"""What the engine knows about a position."""

from ai.core.analysis import Analysis, Outcome, Rating

__all__ = ["Analysis", "Outcome", "Rating"]
