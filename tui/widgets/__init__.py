"""Reusable widgets. State flows down to them in reactives, and they answer with messages."""
