"""How an outside engine is named, and what alone may start one."""

import os
from collections.abc import Mapping
from pathlib import PurePath
from typing import Self

from games.errors import GameError
from games.game import AnyGame
from games.text import command_words, plain, quoted

PREFIX = "gtp:"
LONGEST_NAME = 20
LONGEST_COMMAND = 2000
_GAMES = ("hex", "y", "havannah")


class OutsideError(GameError):
    """An outside engine cannot be used, or has failed."""


class Outside(str):
    """A player's name that also holds a command. Plain text, such as a record's, starts nothing."""

    command: str

    def __new__(cls, name: str, command: str) -> Self:
        player = super().__new__(cls, PREFIX + name)
        player.command = command
        return player

    def __getnewargs__(self) -> tuple[str, str]:  # type: ignore[override]
        return self.name, self.command

    @property
    def name(self) -> str:
        return self.removeprefix(PREFIX)


def is_outside(player: str) -> bool:
    return player.startswith(PREFIX)


def plays(game: AnyGame) -> bool:
    """Whether outside engines can play this game."""
    return game.key in _GAMES


def check_game(game: AnyGame) -> None:
    if not plays(game):
        raise OutsideError(f"An outside engine can play Hex, Y and Havannah, and not {game.title}.")


def words_of(command: str) -> list[str]:
    """Split a command into words as a shell would. No shell runs it, so pipes and variables mean nothing."""
    try:
        words = command_words(command)
    except ValueError:
        raise OutsideError(f"The command {quoted(command)} has an unclosed quote.") from None
    if not words or len(command) > LONGEST_COMMAND or "\0" in command:
        raise OutsideError("Give an engine's command on one line, as in gtp:mohex.")
    return [os.path.expanduser(word) for word in words]  # noqa: PTH111 (a word need not be a path)


def named_players(engines: Mapping[str, str]) -> dict[str, Outside]:
    """Return a player for each engine in the settings, by its `gtp:NAME`."""
    return {PREFIX + name: Outside(name, command) for name, command in engines.items()}


def player_for(text: str, engines: Mapping[str, str]) -> Outside:
    """Return the player that `gtp:NAME` or `gtp:COMMAND` means. A new command is named after its program."""
    wanted = text[len(PREFIX) :].strip()
    if known := next((name for name, command in engines.items() if wanted in (name, command)), None):
        return Outside(known, engines[known])
    program = plain(PurePath(words_of(wanted)[0]).stem[: LONGEST_NAME - 3]) or "engine"
    name = program
    number = 1
    while name in engines:
        number += 1
        name = f"{program}-{number}"
    return Outside(name, wanted)
