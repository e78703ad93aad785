"""Runs a plug-in's file or package, and adds the games that it defines."""

import logging
import sys
from contextlib import redirect_stdout
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path
from pkgutil import resolve_name
from types import ModuleType

from games.catalog import GAMES
from games.errors import PluginError
from games.plugin.adapter import PluginGame
from games.plugin.guard import guarded, located
from games.plugin.registering import AnyRules, add_unchecked
from games.plugin.rules import Rules
from games.sources import LESSON_FILES, LOADED, Source, digest_of

_SECONDS_TO_LOAD = 10


def load(source: Source) -> list[type[PluginGame]]:
    """Add a source's games or its lesson, unchecked, and return the games. Raises `PluginError`."""
    games: list[type[PluginGame]] = []
    if source.kind == "lesson":
        LESSON_FILES[Path(source.place).name] = _read(source)
    else:
        try:
            for rules in _rules_in(source):
                games.append(add_unchecked(rules))
        except PluginError:
            for game in games:
                del GAMES[game.key]
            raise
    LOADED.append(source)
    return games


def load_or_log(source: Source) -> None:
    """Load a source in a child process, where a failure must not stop the other games."""
    try:
        load(source)
    except PluginError as error:
        logging.getLogger("combi-tui").warning("%s", error)


def _read(source: Source) -> bytes:
    try:
        data = Path(source.place).read_bytes()
    except OSError as error:
        raise PluginError(located(source.place, None, f"{error.strerror}.")) from None
    if digest_of(data) != source.digest:
        raise PluginError(located(source.place, None, "It has changed. Start combi-tui again to use it."))
    return data


def _rules_in(source: Source) -> list[AnyRules]:
    """Return the class that an entry point names, or each one with a key that a module defines."""
    # What it prints must not land in a command's JSON.
    with redirect_stdout(sys.stderr):
        found = guarded(lambda: _imported(source), source.place, seconds=_SECONDS_TO_LOAD)
    if not isinstance(found, ModuleType):
        return [found]
    classes = [
        member for member in vars(found).values() if isinstance(member, type) and issubclass(member, Rules)
    ]
    own = [rules for rules in dict.fromkeys(classes) if rules.__module__ == found.__name__]
    # A class without a key is a base for the others, unless there are no others.
    games = [rules for rules in own if hasattr(rules, "key")] or own
    if not games:
        raise PluginError(located(source.place, None, "It has no subclass of Squares, Hexagons or Heaps."))
    return games


def _imported(source: Source) -> "ModuleType | AnyRules":
    if source.kind == "package":
        found: ModuleType | AnyRules = resolve_name(source.place)
        return found
    # It is run from the very bytes that were checked, and its folder is never put on the import path.
    module = module_from_spec(ModuleSpec(f"combi_tui_plugin_{source.digest[:16]}", None))
    module.__file__ = source.place
    sys.modules[module.__name__] = module
    exec(compile(_read(source), source.place, "exec"), vars(module))
    return module
