"""Starting a game from any position, which the editor, the puzzles and the calculator all need."""

from typing import ClassVar, Self

from games.interface.core import Core
from games.interface.words import P, Pick
from games.views import View


class SettingUp(Core[P]):
    """A game takes part by having an option that `sets_position`, and by defining `written` and `edited`.

    `HeapGame` and `DiagramGame` define those two for their kinds of board.
    """

    term: ClassVar[str] = ""
    """What goes between the brackets of the calculator's example. If it is empty, the usual start does."""

    @classmethod
    def position_option(cls) -> str | None:
        """Return the name of the option that sets a position up, or None if the game has none."""
        return next((name for name, option in cls.options.items() if option.sets_position), None)

    def written(self, position: P) -> str:
        """Return a position as the text of the option that sets it up."""
        raise NotImplementedError(f"{self.title} cannot write a position down.")

    def starting_at(self, position: P) -> Self:
        """Return the game that has the same rules, and starts from a position met in play."""
        if position == self.start():
            return self
        settings = {str(self.position_option()): self.written(position)}
        for name, option in self.options.items():
            if option.sets_mover:
                settings[name] = position.to_move.label
        return self.changed(**settings)

    @property
    def diagram_places(self) -> list[list[Pick]]:
        """The places in the order of the board's diagram, row by row. It is empty if there is no diagram."""
        return []

    def editing_view(self) -> View:
        """Return the start as the editor shows it, with any places that the board could grow into."""
        return self.view(self.start())

    def edited(self, pick: Pick) -> Self:
        """Return the game whose start is changed by a pick in the editor."""
        return self

    @classmethod
    def from_term(cls, arguments: str) -> Self:
        """Return the game in normal play that the calculator's `key(arguments)` stands for."""
        return cls(**{str(cls.position_option()): arguments})

    @property
    def as_term(self) -> str:
        """The calculator's term for the start: `nim(3,4,5)`."""
        return f"{self.key}({self.written(self.start())})"
