"""A plug-in's rules as a `Game`, whatever its board."""

import re
from abc import abstractmethod
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from typing import Any, ClassVar, NamedTuple, TypeVar

from games.catalog import create
from games.errors import PluginError
from games.game import Family, Move, Picks, Result, Side
from games.misere import MisereChoice
from games.options import MoverChoice, Switch
from games.plugin.guard import EndlessError, fault, file_of, guarded, located
from games.plugin.rules import Rules
from games.text import paragraphs, plain

T = TypeVar("T")
COLOURS = ("blue", "red")
"""What a plug-in calls the two sides."""
_DRAWS = "A game is drawn when it returns None and no move is left."
_MOST_MOVES = 10_000
_MOST_CLICKS = 12
_REMEMBERED = 2048


class PluginPosition(NamedTuple):
    """A position of a plug-in: the signs of its cells as one string, or the sizes of its heaps."""

    board: Any
    to_move: Side = Side.FIRST


class LegalMoves(NamedTuple):
    """All that the rules say of one position."""

    boards: dict[Move, Any]
    """The board that each legal move leaves."""
    winner: Side | None
    starts: frozenset[str] = frozenset()
    """The clicks that begin a longer move, written as a move is."""


class BadMoveError(Exception):
    """A move that a plug-in yielded, and that cannot be used. The message is a sentence."""


class PluginGame(MisereChoice[PluginPosition]):
    """The base of the classes that `register` makes. A move is written as its clicks: `a1-b1`."""

    family = Family.PLUGIN
    rules: ClassVar[Rules[Any]]
    _stopped: ClassVar[EndlessError | None] = None
    """Once the rules have looped, they are not run again, since each try would hold the screen up."""

    misere = Switch("Misère", "In misère play, moving last loses.", False, ("last wins", "last loses"))
    to_move = MoverChoice("Who moves first: Blue, who is Left, is first.")

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the key, since the class has no module from which to import it."""
        return partial(create, self.key, **self.settings), ()

    # What each kind of board defines

    @abstractmethod
    def to_rules(self, board: Any) -> Any:
        """Return a position's board in the form that the rules take."""

    @abstractmethod
    def from_rules(self, board: object) -> Any:
        """Return a board from the rules in the form that a position holds, or raise `BadMoveError`."""

    @abstractmethod
    def has_place(self, board: Any, place: str) -> bool:
        """Whether a place can be clicked on a board."""

    @abstractmethod
    def pieces_of(self, board: Any) -> Iterator[Any]:
        """Yield each heap or group, alone on the board, in reading order."""

    @abstractmethod
    def equivalent_boards(self, position: PluginPosition) -> Mapping[str, str]:
        """Return boards that must play just like this one, written down, each with the claim that says so."""

    # Asking the rules

    def _ask(self, position: PluginPosition, question: Callable[[Any, str], T]) -> T:
        if self._stopped is not None:
            raise self._stopped.with_traceback(None)
        call = partial(question, self.to_rules(position.board), COLOURS[position.to_move])
        try:
            return guarded(call, self._file, partial(self.circumstances, position))
        except EndlessError as error:
            type(self)._stopped = error
            raise

    @cached_property
    def _file(self) -> str:
        return file_of(type(self.rules))

    def circumstances(self, position: PluginPosition) -> str:
        """Return the sentence that tells an author where a fault showed itself."""
        return f"The board was {self.written(position)}, with {COLOURS[position.to_move]} to move."

    def ask_for_moves(self, position: PluginPosition) -> LegalMoves:
        """Run the rules on a position. `_legal_moves` remembers the answers."""
        return self._ask(position, partial(self._list_moves, position))

    @cached_property
    def _legal_moves(self) -> Callable[[PluginPosition], LegalMoves]:
        return lru_cache(_REMEMBERED)(self.ask_for_moves)

    def _list_moves(self, position: PluginPosition, board: Any, side: str) -> LegalMoves:
        if (winner := self.rules.winner(board, side)) is not None:
            if winner not in COLOURS:
                cause = f'winner must return "blue", "red" or None, and not {plain(repr(winner))}. {_DRAWS}'
                raise fault(type(self.rules), "winner", cause)
            return LegalMoves({}, Side(COLOURS.index(winner)))
        boards: dict[Move, Any] = {}
        moves = self.rules.moves(board, side)
        try:
            if moves is None:
                raise BadMoveError("moves must yield each move, and not return it.")
            for offered in moves:
                move, after = self._checked(position, offered)
                if move in boards:
                    raise BadMoveError(f"Two moves have the clicks {move}. Each needs clicks of its own.")
                if len(boards) == _MOST_MOVES:
                    raise BadMoveError(f"A position may have at most {_MOST_MOVES:,} moves.")
                boards[move] = after
        except BadMoveError as error:
            frame = getattr(moves, "gi_frame", None)
            line = frame.f_lineno if frame else self.rules.moves.__code__.co_firstlineno
            raise PluginError(located(self._file, line, f"{error} {self.circumstances(position)}")) from None
        starts = (move[: dash.start()] for move in boards for dash in re.finditer("-", move))
        return LegalMoves(boards, None, frozenset(starts))

    def _checked(self, position: PluginPosition, offered: object) -> tuple[Move, Any]:
        match offered:
            case [[*clicks], after] if 0 < len(clicks) <= _MOST_CLICKS:
                for click in clicks:
                    if not (isinstance(click, str) and self.has_place(position.board, click)):
                        raise BadMoveError(f"A move clicks {plain(repr(click))}, which is not on the board.")
                return "-".join(map(str, clicks)), self.from_rules(after)
        raise BadMoveError(
            f"For each move, yield a list of 1 to {_MOST_CLICKS} clicks, and then the board that it leaves."
        )

    def verdict(self, position: PluginPosition) -> tuple[bool, str] | None:
        """Return whether the plug-in's formula says that the mover wins, and why. It knows no misère."""

        def ask(board: Any, side: str) -> tuple[bool, str] | None:
            match self.rules.verdict(board, side):
                case None:
                    return None
                case [bool(wins), str(reason)]:
                    return wins, paragraphs(reason)
            raise ValueError("verdict must return None, or else True or False and a sentence")

        return None if self.misere else self._ask(position, ask)

    # The game interface

    def moves(self, position: PluginPosition) -> Iterator[Move]:
        return iter(self._legal_moves(position).boards)

    def play(self, position: PluginPosition, move: Move) -> PluginPosition:
        return PluginPosition(self._legal_moves(position).boards[move], position.to_move.other)

    def winner(self, position: PluginPosition) -> Result | None:
        if self.decided_by_last_move:
            return super().winner(position)
        legal = self._legal_moves(position)
        if legal.winner is not None:
            return Result.won_by(legal.winner)
        return None if legal.boards else Result.DRAW

    @property
    def how_to_win(self) -> str:
        return super().how_to_win if self.decided_by_last_move else plain(self.rules.how_to_win)

    def ending(self, position: PluginPosition) -> str:
        if self.decided_by_last_move:
            return super().ending(position)
        return (
            "No move is left, and nobody has won."
            if self.winner(position) is Result.DRAW
            else self.how_to_win
        )

    def routes(self, position: PluginPosition, move: Move) -> Sequence[Picks]:
        """Return the move's clicks. Where a longer move starts with them, the last is made twice."""
        clicks = tuple(move.split("-"))
        return [(*clicks, clicks[-1]) if move in self._legal_moves(position).starts else clicks]

    def judge(self, position: PluginPosition, text: str) -> Move:
        """Accept the clicks of any route, and so also a move that is written backwards where that is one."""
        clicks = tuple(text.split("-"))
        meant = (move for move in self.moves(position) if clicks in self.routes(position, move))
        return super().judge(position, next(meant, text))

    def prompt(self, position: PluginPosition, picks: Picks) -> str:
        if "-".join(picks) in self._legal_moves(position).boards:
            return f"Click the next place of the move, or {picks[-1]} again to stop there."
        return "Click the next place of the move." if picks else "Click where to play."

    def parts(self, position: PluginPosition) -> list[PluginPosition]:
        if not self.rules.local:
            return super().parts(position)
        return [
            PluginPosition(board, position.to_move)
            for board in self.pieces_of(position.board)
            if self._lives(board)
        ]

    def _lives(self, board: Any) -> bool:
        """Whether either side can move. It is worked out once for each shape, wherever that lies."""
        shape = self.canonical(PluginPosition(board))
        if shape not in self._living:
            if len(self._living) > 20 * _REMEMBERED:
                self._living.clear()
            self._living[shape] = any(self._legal_moves(PluginPosition(board, side)).boards for side in Side)
        return self._living[shape]

    @cached_property
    def _living(self) -> dict[Hashable, bool]:
        return {}

    def _turn(self, position: PluginPosition) -> Side | None:
        """Return whose turn it is, unless that makes no difference to the player to move."""
        return None if self.impartial and self.decided_by_last_move else position.to_move
