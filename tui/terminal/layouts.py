"""Makes shortcuts follow a key's place on keyboard layouts that have no Latin letters.

Such a key event is named after the US key in its place, which is what bindings match. Its character stays the
one that was typed, which is what text fields insert.
"""

from textual import events
from textual.keys import _character_to_key

_US_KEYS = "`qwertyuiop[]\\asdfghjkl;'zxcvbnm,."
_LAYOUTS = {
    "Russian": "ёйцукенгшщзхъ фывапролджэячсмитьбю",
    "Ukrainian": " йцукенгшщзхїґфівапролджєячсмитьбю",
    "Greek": "  ςερτυθιοπ   ασδφγηξκλ  ζχψωβνμ  ",
}
"""The letters in the places of `_US_KEYS`, with a blank where a key has none."""
_SHIFTED_SIGNS = str.maketrans("`1234567890-=[]\\;',./", '~!@#$%^&*()_+{}|:"<>?')


def shifted(us_key: str) -> str:
    """Return what a key of the US layout types with Shift."""
    return us_key.upper().translate(_SHIFTED_SIGNS)


def key_name(character: str) -> str:
    """Return the name by which bindings know the key that types this character."""
    return _character_to_key(character)


def _us_places() -> dict[str, str]:
    """Return the US character in the place of each known key, by that key's name."""
    places = {key_name("№"): "#"}
    for letters in _LAYOUTS.values():
        for letter, us_key in zip(letters, _US_KEYS, strict=True):
            if letter != " ":
                places[letter] = us_key
                places[letter.upper()] = shifted(us_key)
    return places


_US_PLACES = _us_places()


def named_by_place(event: events.Key) -> events.Key:
    """Return the event under the name of its US key, if it is a letter of a known layout."""
    *modifiers, name = event.key.split("+")
    if name not in _US_PLACES:
        return event
    return events.Key("+".join([*modifiers, key_name(_US_PLACES[name])]), event.character)
