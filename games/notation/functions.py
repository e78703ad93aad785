"""The functions of the notation. Every game that has values is one."""

from collections.abc import Mapping

from games.errors import GameError
from games.game import AnyGame
from games.notation.terms import LAST_DAY
from games.text import quoted, whole_number

Catalog = Mapping[str, type[AnyGame]]
METHODS = {
    "Cool": 1,
    "Heat": 1,
    "Freeze": 0,
    "Mean": 0,
    "Temperature": 0,
    "LeftStop": 0,
    "RightStop": 0,
    "Birthday": 0,
    "AtomicWeight": 0,
    "CanonicalForm": 0,
    "Thermograph": 0,
    "LeftOptions": 0,
    "RightOptions": 0,
    "Options": 0,
}
"""Each with its number of arguments."""
_OTHER_NAMES = {"octal": "kayles", "toadsandfrogs": "toads"}


def method_named(name: str) -> str | None:
    """Return the method that a name means, whatever its case and underscores, or None."""
    wanted = name.lower().replace("_", "")
    return next((method for method in METHODS if method.lower() == wanted), None)


def games_with_terms(catalog: Catalog) -> Catalog:
    """Return the games that can be set up, and played so that whoever cannot move loses."""
    return {
        key: kind for key, kind in catalog.items() if kind.position_option() and kind.decided_by_last_move
    }


def is_function(name: str, catalog: Catalog) -> bool:
    """Return whether a name already means a game or a method, and so cannot be assigned to."""
    return name.lower() in (*games_with_terms(catalog), *_OTHER_NAMES, "born_by") or bool(method_named(name))


def example(kind: type[AnyGame]) -> str:
    """Return a term that shows how a game is written, such as `nim(3,4,5)`."""
    return f"{kind.key}({kind.term})" if kind.term else kind().as_term


def position_of(name: str, arguments: str, catalog: Catalog) -> AnyGame:
    """Return the game that the term `name(arguments)` stands for, or raise `GameError`."""
    games = games_with_terms(catalog)
    key = _OTHER_NAMES.get(name, name)
    if name == "born_by":
        raise GameError("born_by(2) is a list of games, so it must stand alone.")
    if key in catalog and key not in games:
        raise GameError(
            f"{catalog[key].title} has no term: that needs a game which is lost by having no move."
        )
    if key not in games:
        raise GameError(
            f"There is no function {quoted(name)}. The functions are {', '.join(games)}, octal, born_by."
        )
    if not arguments.strip():
        raise GameError(f"Give {name} a position, like {example(games[key])}.")
    return games[key].from_term(_unquoted(key, arguments))


def _unquoted(key: str, arguments: str) -> str:
    """Return the arguments without CGSuite's quotes. Inside those, a dot of Domineering is a free square."""
    bare = arguments.replace('"', "")
    if key == "domineering" and bare != arguments and "o" not in bare.lower():
        return bare.replace(".", "o").replace("#", ".")
    return bare


def day_of(arguments: str) -> int:
    """Return the day that `born_by(arguments)` asks for, or raise `GameError`."""
    day = whole_number(arguments.strip())
    if day is None or day > LAST_DAY:
        raise GameError(f"Give born_by a day from 0 to {LAST_DAY}. Day 4 has too many values to count.")
    return day
