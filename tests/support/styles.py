"""One run of the tests starts hundreds of apps, which would each parse the same style sheets."""

from textual.css.stylesheet import Stylesheet


def share_parsed_styles():
    """Give all the apps of one theme a single cache of parsed rules. Textual gives each its own."""
    usual, parsed = Stylesheet._parse_rules, {}

    def parse_rules(sheet, css, **source):
        key = (css, *source.items(), *sheet._variables.items())
        if key not in parsed:
            parsed[key] = usual(sheet, css, **source)
        return parsed[key]

    Stylesheet._parse_rules = parse_rules
