"""Finds the plug-ins and lessons that the user has installed, and loads those that pass their checks."""

from tui.plugins.finding import installed_sources

__all__ = ["LEFT_OUT", "load_plugins"]

LEFT_OUT: list[str] = []
"""What `load_plugins` last returned. The arcade shows it, since its screen hides what was printed."""


def load_plugins(*, with_lessons: bool = False) -> list[str]:
    """Make the installed games known, and return a sentence on each source that was left out."""
    sources = [source for source in installed_sources() if with_lessons or source.kind != "lesson"]
    LEFT_OUT.clear()
    if sources:
        from tui.plugins.admitting import admit

        LEFT_OUT.extend(admit(sources))
    return list(LEFT_OUT)
