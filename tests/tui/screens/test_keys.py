"""A letter means one kind of thing, whatever the screen."""

from collections import defaultdict
from importlib import import_module
from pkgutil import iter_modules

from textual.dom import DOMNode

import tui.remote.guest
import tui.screens

KINDRED = {
    "S": {"switch sides", "who moves"},
    "G": {"engines", "other engine"},
    "H": {"homework", "hide hints"},
    "h": {"hint", "hints"},
    "j": {"next mistake", "try again"},
    "l": {"learn", "lesson"},
    "m": {"moves", "review", "games", "play a miss", "marks"},
    "n": {
        "new game",
        "start again",
        "try again",
        "rematch",
        "offer a game",
        "new tournament",
        "play from here",
    },
    "p": {"lobby", "play now"},
    "x": {"resign", "end it"},
    "y": {"copy", "copy code", "copy marks"},
    "z": {"refuse", "decline", "sit out or join"},
}


def test_no_letter_has_two_meanings():
    for package in (tui.screens, tui.remote.guest):
        for module in iter_modules(package.__path__):
            import_module(f"{package.__name__}.{module.name}")
    kinds, meanings = [DOMNode], defaultdict(set)
    for kind in kinds:
        kinds += kind.__subclasses__()
        for binding in vars(kind).get("BINDINGS", []) if kind.__module__.startswith("tui.") else []:
            if len(binding.key) == 1 and binding.key.isalpha() and binding.description:
                meanings[binding.key].add(binding.description)
    assert {key: said for key, said in meanings.items() if len(said) > 1} == KINDRED
