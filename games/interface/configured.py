"""How a game's options are declared, chosen and stored. No game needs to override any of this."""

from collections.abc import Mapping
from functools import partial
from typing import Any, ClassVar, Self

from games.errors import BadOptionError
from games.options import Option, Setting
from games.text import quoted


class Configured:
    """Something whose options are class attributes, and which is identified by its key and its settings."""

    key: ClassVar[str]
    title: ClassVar[str]
    options: ClassVar[Mapping[str, Option[Any]]] = {}
    """Every `Option` among the class's attributes, by name: its own first, and then those it inherits."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        options: dict[str, Option[Any]] = {}
        for ancestor in cls.__mro__:
            for name, attribute in vars(ancestor).items():
                if isinstance(attribute, Option):
                    options.setdefault(name, attribute)
        cls.options = options

    def __init__(self, **settings: object) -> None:
        for name, given in settings.items():
            if name not in self.options:
                known = ", ".join(self.options)
                raise BadOptionError(f"{self.title} has no option {quoted(name)}; it has {known}.")
            setattr(self, name, self.options[name].read(given))

    @property
    def settings(self) -> dict[str, Setting]:
        """Every option in its stored form. `type(game)(**game.settings)` equals `game`."""
        return {name: option.write(getattr(self, name)) for name, option in self.options.items()}

    def changed(self, **settings: object) -> Self:
        """Return the same game with some options changed."""
        return type(self)(**{**self.settings, **settings})

    def __eq__(self, other: object) -> bool:
        if self is other:
            return True
        return isinstance(other, Configured) and self.key == other.key and self.settings == other.settings

    def __hash__(self) -> int:
        return hash((self.key, *self.settings.values()))

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the settings alone, without the tables that a game caches."""
        return partial(type(self), **self.settings), ()

    def __repr__(self) -> str:
        settings = ", ".join(f"{name}={value!r}" for name, value in self.settings.items())
        return f"{type(self).__name__}({settings})"
