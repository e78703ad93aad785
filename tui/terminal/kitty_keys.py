"""Reads the key reports of the kitty keyboard protocol: https://sw.kovidgoyal.net/kitty/keyboard-protocol/

A report is `CSI key:shifted key:base layout key ; modifiers:event type ; text as code points u`, and all but
the key may be left out. Textual fails on alternate keys, and on a report of more than 32 characters.
"""

import re
import sys
from dataclasses import dataclass
from typing import Self

from textual import events

from tui.terminal.layouts import key_name, shifted

REPORT = re.compile(r"\x1b\[([0-9:;]+)u")
_SHIFT = 1
_ALT = 2
_CTRL = 4
_SUPER = 8
_RELEASE = 3
_OTHER_SCRIPTS = range(0x370, 0xD800)
"""From Greek onwards. A Latin layout such as Dvorak or AZERTY has its own letters for the shortcuts."""
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


@dataclass(frozen=True)
class KeyReport:
    """One press or release of a key."""

    key: int
    us_key: str
    """The US key in the same place, or nothing if the key stands for itself."""
    modifiers: int
    is_release: bool
    text: str

    @classmethod
    def parse(cls, parameters: str) -> Self:
        """Return the report with these parameters, which are all that stands between `CSI` and `u`."""
        keys, state, code_points, *_ = [*parameters.split(";"), "", ""]
        key, _, base_key, *_ = [*_numbers(keys), 0, 0]
        modifiers_plus_one, event_type, *_ = [*_numbers(state), 0]
        follows_place = key in _OTHER_SCRIPTS and ord("!") <= base_key <= ord("~")
        return cls(
            key,
            us_key=chr(base_key) if follows_place else "",
            modifiers=max(modifiers_plus_one - 1, 0),
            is_release=event_type == _RELEASE,
            text=_CONTROLS.sub("", "".join(map(chr, _numbers(code_points)))),
        )

    @property
    def types_text(self) -> bool:
        """Whether the key writes its text. Ctrl+Alt may be AltGr, but Ctrl or Super alone is a shortcut."""
        is_shortcut = self.modifiers & (_CTRL | _SUPER) and not self.modifiers & _ALT
        return bool(self.text) and not is_shortcut

    def typed_keys(self) -> list[events.Key]:
        """Return an event for each character of the text."""
        if not self.us_key or len(self.text) > 1:
            return [events.Key(key_name(character), character) for character in self.text]
        # Caps Lock makes capitals too, and in a script without capitals only Shift can tell.
        is_capital = self.text.isupper() or (self.modifiers & _SHIFT and not self.text.islower())
        us_character = shifted(self.us_key) if is_capital else self.us_key
        return [events.Key(key_name(us_character), self.text)]

    def short_form(self) -> str:
        """Return the report with only its key and modifiers, which Textual can read."""
        is_shortcut = self.modifiers & (_CTRL | _ALT | _SUPER)
        key = ord(self.us_key) if self.us_key and is_shortcut else self.key
        if self.modifiers:
            return f"\x1b[{key};{self.modifiers + 1}u"
        return f"\x1b[{key}u"


def _numbers(field: str) -> list[int]:
    """Return the numbers between the colons, with 0 for any that is missing or too great for a character."""
    numbers = [int(digits) if 0 < len(digits) <= 7 else 0 for digits in field.split(":")]
    return [number if number <= sys.maxunicode else 0 for number in numbers]
