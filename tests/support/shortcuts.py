"""One run of the tests starts hundreds of apps. These shortcuts make each cheaper, and change no screen."""

import textual.strip
from textual.css.stylesheet import Stylesheet


def take_shortcuts():
    _share_parsed_styles()
    # Each strip of text is born with seven bounded caches. In an app that lasts a second, they need no bound.
    textual.strip.FIFOCache = lambda size: {}


def _share_parsed_styles():
    """Give all the apps of one theme a single cache of parsed rules. Textual gives each its own."""
    usual, parsed = Stylesheet._parse_rules, {}

    def parse_rules(sheet, css, **source):
        key = (css, *source.items(), *sheet._variables.items())
        if key not in parsed:
            parsed[key] = usual(sheet, css, **source)
        return parsed[key]

    Stylesheet._parse_rules = parse_rules
