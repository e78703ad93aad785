"""Reasons as data: a kind, the places meant, and a whole sentence with named blanks."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Self

from games.game import Pick, Side

USUAL_COLOURS = ("Blue", "Red")


@dataclass(frozen=True)
class Wording:
    """One kind of reason. Call it with its blanks. A `Side` stands for a colour, and a tuple for a list."""

    kind: str
    sentence: str
    singular: str = ""
    """The sentence when the blank `n` is 1."""

    def __call__(self, places: Iterable[Pick] = (), /, **blanks: object) -> "Reason":
        return Reason(self, frozenset(places), blanks)

    def filled(self, blanks: Mapping[str, Any], colours: tuple[str, str]) -> str:
        """Return the sentence with its blanks filled in, and with these names for the two sides."""

        def written(blank: object) -> object:
            if isinstance(blank, tuple):
                return ", ".join(map(str, blank))
            return colours[blank] if isinstance(blank, Side) else blank

        sentence = self.singular if self.singular and blanks["n"] == 1 else self.sentence
        return sentence.format_map({name: written(blank) for name, blank in blanks.items()})


class Reason(str):
    """A filled-in `Wording`. It is a string, with the usual names for the colours, and keeps its parts."""

    wording: Wording
    places: frozenset[Pick]
    blanks: Mapping[str, Any]

    def __new__(cls, wording: Wording, places: frozenset[Pick], blanks: Mapping[str, Any]) -> Self:
        reason = super().__new__(cls, wording.filled(blanks, USUAL_COLOURS))
        reason.wording = wording
        reason.places = places
        reason.blanks = blanks
        return reason

    def __reduce__(self) -> tuple[Any, ...]:
        return Reason, (self.wording, self.places, self.blanks)

    @property
    def kind(self) -> str:
        return self.wording.kind

    def followed_by(self, sentence: str, **blanks: object) -> "Reason":
        """Return the reason with one more sentence, which may have blanks of its own."""
        wording = Wording(self.kind, f"{self.wording.sentence} {sentence}")
        return Reason(wording, self.places, {**self.blanks, **blanks})

    def worded(self, colours: tuple[str, str]) -> str:
        """Return the sentence with other names for the two sides."""
        return self.wording.filled(self.blanks, colours)
