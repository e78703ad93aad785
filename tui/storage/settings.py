"""The player's preferences, in settings.json."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from tui.storage.folders import set_aside, write_whole
from tui.table.services import CoachMode, HintMode

VERSION = 1
MAX_BYTES = 1_000_000
THEMES = ("dark", "light")
STONES = ("blue-red", "red-blue", "black-white", "colour-blind")
ORIENTATIONS = ("flat", "flipped", "diamond")
THINKING_SECONDS = (0.5, 1, 2, 5, 10)


@dataclass(frozen=True)
class Settings:
    """The preferences, with their defaults."""

    theme: str = "dark"
    stones: str = STONES[0]
    orientation: str = ORIENTATIONS[0]
    motion: bool = True
    thinking: float = 2
    """The most seconds that the computer takes over a move."""
    ascii: bool = False
    hints: HintMode = HintMode.ANALYSIS
    coach: CoachMode = CoachMode.FIRST_LEVELS
    numbers: bool = False
    shrink: int = 0
    """How many sizes below the largest that fits to draw a board."""
    last_game: str = ""
    setups: Mapping[str, Any] = field(default_factory=dict)
    """The last choices on each game's setup screen."""
    calculations: Sequence[str] = ()
    engines: Mapping[str, str] = field(default_factory=dict)
    """The command of each outside engine, by its name."""


_WORDS = ("theme", "stones", "orientation", "hints", "coach")
"""The settings whose value is one of a few words, which a person may have typed in any case."""
_ACCEPTS: dict[str, Callable[[object], bool]] = {
    "theme": lambda value: value in THEMES,
    "stones": lambda value: value in STONES,
    "orientation": lambda value: value in ORIENTATIONS,
    "motion": lambda value: isinstance(value, bool),
    "thinking": lambda value: value in THINKING_SECONDS and not isinstance(value, bool),
    "ascii": lambda value: isinstance(value, bool),
    "hints": lambda value: value in list(HintMode),
    "coach": lambda value: value in list(CoachMode),
    "numbers": lambda value: isinstance(value, bool),
    "shrink": lambda value: isinstance(value, int) and 0 <= value < 20,
    "last_game": lambda value: isinstance(value, str),
    "calculations": lambda value: isinstance(value, list) and all(isinstance(line, str) for line in value),
    "setups": lambda value: isinstance(value, dict),
    "engines": lambda value: (
        isinstance(value, dict)
        and all(isinstance(command, str) and name.isprintable() for name, command in value.items())
    ),
}


class SettingsFile:
    """The file that keeps the `current` settings.

    It never raises. A change that cannot be written waits for the next `flush`, and `notices` says why.
    """

    def __init__(
        self, folder: Path, notices: list[str] | None = None, *, ascii_by_default: bool = False
    ) -> None:
        self.path = folder / "settings.json"
        self.notices = [] if notices is None else notices
        self._is_from_newer_version = False
        self._has_complained = False
        self._unsaved: dict[str, Any] = {}
        self._unsaved_setups: dict[str, Any] = {}
        stored = {}
        try:
            stored = self._read()
        except OSError as error:
            self._complain(error)
        for name in _WORDS:
            if isinstance(stored.get(name), str):
                stored[name] = stored[name].strip().lower()
        known = {name: stored[name] for name, accepts in _ACCEPTS.items() if accepts(stored.get(name))}
        if unusable := [name for name in _ACCEPTS if name in stored and name not in known]:
            self.notices.append(f"{self.path.name} has a bad value, which is ignored: {', '.join(unusable)}.")
        for name, kind in (("hints", HintMode), ("coach", CoachMode)):
            if name in known:
                known[name] = kind(known[name])
        self.current = replace(Settings(ascii=ascii_by_default), **known)

    def override(self, **changes: Any) -> None:
        """Change settings for this run only. None leaves a setting alone."""
        self.current = replace(
            self.current, **{key: value for key, value in changes.items() if value is not None}
        )

    def update(self, **changes: Any) -> None:
        """Change settings, and keep them for later runs."""
        self.current = replace(self.current, **changes)
        self._unsaved |= changes
        self.flush()

    def remember_setup(self, game: str, setup: Mapping[str, Any]) -> None:
        """Keep the choices made on a game's setup screen, and that game as the last one."""
        self.current = replace(self.current, setups={**self.current.setups, game: setup})
        self._unsaved_setups[game] = setup
        self.update(last_game=game)

    def flush(self) -> None:
        """Try to write every change that waits."""
        if not self._unsaved or self._is_from_newer_version:
            return
        try:
            # Read afresh, to keep what another running copy has changed.
            stored = self._read()
            if not self._is_from_newer_version:
                self._write(stored)
        except OSError as error:
            self._complain(error)

    def _write(self, stored: dict[str, Any]) -> None:
        changed = stored | self._unsaved | {"version": VERSION}
        if self._unsaved_setups:
            setups = stored["setups"] if isinstance(stored.get("setups"), dict) else {}
            changed["setups"] = setups | self._unsaved_setups
        self.path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(self.path, json.dumps(changed, indent=2) + "\n")
        self._unsaved.clear()
        self._unsaved_setups.clear()

    def _read(self) -> dict[str, Any]:
        """Return what the file holds, or nothing if it is missing, damaged or from a newer version."""
        try:
            with self.path.open("rb") as file:
                data = file.read(MAX_BYTES)
        except FileNotFoundError:
            return {}
        try:
            stored = json.loads(data)
        except (ValueError, RecursionError):
            stored = None
        if not isinstance(stored, dict) or not isinstance(stored.get("version", VERSION), int):
            self.notices.append(f"The settings file was damaged. It has been kept as {set_aside(self.path)}.")
            return {}
        if stored.get("version", VERSION) > VERSION:
            self._is_from_newer_version = True
            self.notices.append(
                f"{self.path} comes from a newer combi-tui. It is left as it is; changes will not be saved."
            )
            return {}
        return stored

    def _complain(self, error: OSError) -> None:
        if not self._has_complained:
            self._has_complained = True
            self.notices.append(f"Settings cannot be kept in {self.path.parent} just now: {error.strerror}.")
