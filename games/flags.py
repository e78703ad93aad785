"""A game's options written as command-line flags."""

import argparse
from typing import Any, NoReturn

from games.errors import BadOptionError
from games.game import AnyGame
from games.options import Switch
from games.text import plain

_PREFIX = "rule_"


class Parser(argparse.ArgumentParser):
    """An argument parser that raises one clear line where argparse would print its usage and exit."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(allow_abbrev=False, **settings)

    def print_help(self, file: Any = None) -> None:
        # Written here, because argparse would hide a failure to write.
        print(self.format_help(), end="", file=file)

    def flags_with_values(self) -> set[str]:
        """Return the flags that are followed by a value."""
        return {flag for action in self._actions if action.nargs != 0 for flag in action.option_strings}

    def error(self, message: str) -> NoReturn:
        if message.startswith("unrecognized"):
            flags = [action.option_strings[0] for action in self._actions if action.option_strings]
            message = f"{plain(message, 80)}; the options here are {', '.join(flags)}"
        raise BadOptionError(plain(message[0].upper() + message[1:], 400).removesuffix(".") + ".")


def add_rule_flags(parser: argparse.ArgumentParser, game: type[AnyGame]) -> None:
    """Add a flag for each of a game's options."""
    group = parser.add_argument_group(f"rules of {game.title}")
    for name, option in game.options.items():
        kind: dict[str, Any]
        if isinstance(option, Switch):
            kind = {"action": argparse.BooleanOptionalAction}
            summary = f"{option.summary} Default: {'on' if option.default else 'off'}."
        else:
            kind = {"metavar": name.upper()}
            summary = f"{option.summary} Give {option.accepts}."
            if default := option.write(option.default):
                summary += f" Default: {default}."
        group.add_argument(option.flag, dest=_PREFIX + name, default=argparse.SUPPRESS, help=summary, **kind)


def game_from_flags(game: type[AnyGame], flags: argparse.Namespace) -> AnyGame:
    """Return the game with the options that the flags of `add_rule_flags` gave."""
    given = vars(flags)
    return game(**{name: given[_PREFIX + name] for name in game.options if _PREFIX + name in given})


def read_rules(game: type[AnyGame], words: list[str]) -> AnyGame:
    """Return the game that words such as `--heaps 3,4,5 --misere` describe."""
    parser = Parser(add_help=False)
    add_rule_flags(parser, game)
    return game_from_flags(game, parser.parse_args(words))
