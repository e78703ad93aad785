"""What a guest's app is told of their terminal: what decides its colours, and nothing else."""

import re
from collections.abc import Mapping

COLOUR_VARIABLES = ("COLORTERM", "NO_COLOR")
_TERM = re.compile(r"[A-Za-z0-9][A-Za-z0-9._+-]{0,39}")
# Clients seldom send COLORTERM, and these names alone would be taken for 16 colours.
_TRUE_COLOUR = re.compile(r"alacritty|contour|foot|ghostty|iterm2?|kitty|rio|wezterm|direct", re.IGNORECASE)


def colour_environment(given: Mapping[str, str]) -> dict[str, str]:
    """Return safe values of TERM, COLORTERM and NO_COLOR from those that a client sent."""
    term = given.get("TERM", "")
    environment = {"TERM": term if _TERM.fullmatch(term) else "xterm"}
    known = any(map(_TRUE_COLOUR.fullmatch, re.split(r"[._+-]", environment["TERM"])))
    if known or given.get("COLORTERM", "").lower() in ("truecolor", "24bit"):
        environment["COLORTERM"] = "truecolor"
    if given.get("NO_COLOR"):
        environment["NO_COLOR"] = "1"
    return environment
