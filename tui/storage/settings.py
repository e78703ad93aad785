"""The player's preferences, in settings.json."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import field, replace
from pathlib import Path
from typing import Any

from games.frozen import Frozen
from tui.storage.folders import set_aside, write_whole
from tui.table.house import HintMode

VERSION = 1
MAX_BYTES = 1_000_000
THEMES = ("dark", "light")
STONES = ("blue-red", "red-blue", "black-white", "colour-blind")
ORIENTATIONS = ("flat", "flipped", "diamond")
THINKING_SECONDS = (0.5, 1, 2, 5, 10)


class Settings(Frozen):
    theme: str = "dark"
    stones: str = STONES[0]
    orientation: str = ORIENTATIONS[0]
    motion: bool = True
    thinking: float = 2
    """The most seconds that the computer takes over a move."""
    ascii: bool = False
    hints: HintMode = HintMode.ANALYSIS
    numbers: bool = False
    shrink: int = 0
    """How many sizes below the largest that fits to draw a board."""
    last_game: str = ""
    setups: Mapping[str, Any] = field(default_factory=dict)
    """The last choices on each game's setup screen."""
    calculations: Sequence[str] = ()
    engines: Mapping[str, str] = field(default_factory=dict)
    """The command of each outside engine, by its name."""


_ACCEPTS: dict[str, Callable[[object], bool]] = {
    "theme": lambda value: value in THEMES,
    "stones": lambda value: value in STONES,
    "orientation": lambda value: value in ORIENTATIONS,
    "motion": lambda value: isinstance(value, bool),
    "thinking": lambda value: value in THINKING_SECONDS and not isinstance(value, bool),
    "ascii": lambda value: isinstance(value, bool),
    "hints": lambda value: value in list(HintMode),
    "numbers": lambda value: isinstance(value, bool),
    "shrink": lambda value: isinstance(value, int) and 0 <= value < 20,
    "last_game": lambda value: isinstance(value, str),
    "calculations": lambda value: isinstance(value, list) and all(isinstance(it, str) for it in value),
    "setups": lambda value: isinstance(value, dict),
    "engines": lambda value: (
        isinstance(value, dict)
        and all(isinstance(it, str) and name.isprintable() for name, it in value.items())
    ),
}


class SettingsFile:
    """Never raises: when the file cannot be used, the settings last for this run and `notices` says why."""

    def __init__(self, folder: Path, *, ascii_by_default: bool = False) -> None:
        self.path = folder / "settings.json"
        self.notices: list[str] = []
        self._writable = True
        stored = self._read()
        known = {name: stored[name] for name, accepts in _ACCEPTS.items() if accepts(stored.get(name))}
        if unusable := [name for name in _ACCEPTS if name in stored and name not in known]:
            self.notices.append(f"{self.path.name} has a bad value, which is ignored: {', '.join(unusable)}.")
        if "hints" in known:
            known["hints"] = HintMode(known["hints"])
        self.current = replace(Settings(ascii=ascii_by_default), **known)

    def override(self, **changes: Any) -> None:
        """Change settings for this run only. None leaves a setting alone."""
        self.current = replace(
            self.current, **{key: value for key, value in changes.items() if value is not None}
        )

    def update(self, **changes: Any) -> None:
        self.current = replace(self.current, **changes)
        self._store(lambda stored: stored.update(changes))

    def remember_setup(self, game: str, setup: Mapping[str, Any]) -> None:
        self.current = replace(self.current, last_game=game, setups={**self.current.setups, game: setup})

        def change(stored: dict[str, Any]) -> None:
            others = stored["setups"] if isinstance(stored.get("setups"), dict) else {}
            stored.update(last_game=game, setups={**others, game: setup})

        self._store(change)

    def _store(self, change: Callable[[dict[str, Any]], None]) -> None:
        # Read afresh, to keep what another running copy has changed.
        stored = self._read() if self._writable else {}
        if not self._writable:
            return
        change(stored)
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(self.path, json.dumps({**stored, "version": VERSION}, indent=2) + "\n")
        except OSError as error:
            self._give_up(f"Settings cannot be saved in {self.path.parent}: {error.strerror}.")

    def _read(self) -> dict[str, Any]:
        try:
            return self._parse()
        except FileNotFoundError:
            pass
        except OSError as error:
            self._give_up(f"Settings cannot be kept in {self.path.parent}: {error.strerror}.")
        return {}

    def _parse(self) -> dict[str, Any]:
        with self.path.open("rb") as file:
            data = file.read(MAX_BYTES)
        try:
            stored = json.loads(data)
        except (ValueError, RecursionError):
            stored = None
        if not isinstance(stored, dict) or not isinstance(stored.get("version", VERSION), int):
            self.notices.append(f"The settings file was damaged. It has been kept as {set_aside(self.path)}.")
            return {}
        if stored.get("version", VERSION) > VERSION:
            self._give_up(
                f"{self.path} comes from a newer combi-tui. It is left as it is; changes will not be saved."
            )
            return {}
        return stored

    def _give_up(self, notice: str) -> None:
        self._writable = False
        self.notices.append(notice)
