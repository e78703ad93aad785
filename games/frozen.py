"""A frozen dataclass that is quick to define.

Python 3.11 compiles six methods for each frozen dataclass, which would be a tenth of the launch. Here only
`__init__` is compiled, and it is the type checker that refuses an assignment. The classes of docs/python.md
are plain frozen dataclasses, since their callers may have no type checker.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import ClassVar, dataclass_transform


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Frozen:
    def __init_subclass__(cls, *, eq: bool = True) -> None:
        super().__init_subclass__()
        # Without a docstring, `dataclass` would take longer to make one up than to do the rest.
        cls.__doc__ = cls.__doc__ or cls.__name__
        compared = [it.name for it in fields(dataclass(eq=False, repr=False)(cls)) if it.compare]  # type: ignore[arg-type]
        cls._identity = attrgetter("__class__", *compared) if eq else id

    _identity: ClassVar[Callable[[object], object]]

    def __eq__(self, other: object) -> bool:
        kind = type(self)
        return type(other) is kind and kind._identity(self) == kind._identity(other)

    def __hash__(self) -> int:
        return hash(type(self)._identity(self))

    def __repr__(self) -> str:
        shown = (f"{it.name}={getattr(self, it.name)!r}" for it in fields(self) if it.repr)  # type: ignore[arg-type]
        return f"{type(self).__qualname__}({', '.join(shown)})"
