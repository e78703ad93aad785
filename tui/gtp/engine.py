"""What each GTP command does."""

import math
from collections.abc import Callable
from dataclasses import replace
from importlib.metadata import version
from inspect import signature

from ai.analyse import Limits, Question, SearchCache, analyse, analysing
from ai.core.analysis import Analysis, Outcome, Rating
from ai.core.slices import last_result
from ai.players import choosing
from games.connection.connection import SWAP
from games.errors import GameError
from games.game import Result, Side
from games.text import quoted, whole_number
from tui.gtp.board import RESIGN, SWAP_PIECES, GtpBoard
from tui.gtp.clock import GtpClock
from tui.gtp.picture import picture

_COLOURS = {"b": Side.FIRST, "black": Side.FIRST, "w": Side.SECOND, "white": Side.SECOND}
_SCORES = {Result.FIRST: "B+", Result.SECOND: "W+", Result.DRAW: "0"}
_MOVES_RATED = 10
# HexGui's menu entries, as type/label/command. It fills in %m with the colour to move.
_ANALYZE_COMMANDS = (
    "pspairs/Win chances/combi-chances %m",
    "pspairs/Heat map/combi-heat %m",
    "var/Expected line/combi-line %m",
    "plist/Shortest connection/combi-path %m",
    "string/Show board/showboard",
)


class GtpEngine:
    def __init__(self, board: GtpBoard, limits: Limits, *, swap: bool) -> None:
        self._boards = [board]
        self._limits = limits
        self._swap = swap
        self._cache = SearchCache(patient=False)
        self._clocks: dict[Side, GtpClock] = {}
        # A command's arguments are the parameters of its function.
        self._commands: dict[str, Callable[..., str | None]] = {
            "protocol_version": lambda: "2",
            "name": lambda: "combi-tui",
            "version": lambda: version("combi-tui"),
            "known_command": lambda command: str(command in self._commands).lower(),
            "list_commands": lambda: "\n".join(self._commands),
            "quit": lambda: None,
            "boardsize": self._boardsize,
            "clear_board": self._clear_board,
            "play": self._play,
            "genmove": self._genmove,
            "undo": self._undo,
            "showboard": lambda: "\n" + picture(self._board),
            "final_score": self._final_score,
            "time_left": self._time_left,
            "hexgui-analyze_commands": lambda: "\n".join(_ANALYZE_COMMANDS),
            "combi-chances": self._chances,
            "combi-heat": self._heat,
            "combi-line": self._line,
            "combi-path": self._path,
        }

    @property
    def _board(self) -> GtpBoard:
        return self._boards[-1]

    def start_compiling(self) -> None:
        """The first slice of an analysis sets its kernels loading in the background."""
        next(analysing(Question(self._board.timeline), SearchCache()))

    def answer(self, name: str, arguments: list[str]) -> str:
        if name not in self._commands:
            # Controllers look for these very words.
            raise GameError("unknown command")
        command = self._commands[name]
        parameters = signature(command).parameters.values()
        if not sum(each.default is each.empty for each in parameters) <= len(arguments) <= len(parameters):
            usage = (each.name if each.default is each.empty else f"[{each.name}]" for each in parameters)
            raise GameError(f"Write it as: {name} {' '.join(usage).upper()}".strip())
        return command(*arguments) or ""

    def _boardsize(self, columns: str, rows: str = "") -> None:
        size = columns if rows in ("", columns) else f"{columns}x{rows}"
        try:
            game = type(self._board.game)(size=size)
        except GameError as error:
            raise GameError(f"unacceptable size: {error}") from None
        self._begin(GtpBoard.empty(game, swap=self._swap))

    def _clear_board(self) -> None:
        self._begin(self._boards[0])

    def _begin(self, board: GtpBoard) -> None:
        self._boards = [board]
        self._clocks.clear()

    def _play(self, colour: str, move: str) -> None:
        side = _side(colour)
        try:
            self._boards.append(self._board.play(side, move))
        except GameError as error:
            raise GameError(f"illegal move: {error}") from None

    def _genmove(self, colour: str) -> str:
        side, board = _side(colour), self._board
        if board.winner is not None:
            return RESIGN
        limits = self._limits
        if clock := self._clocks.get(side):
            allowance = clock.allowance(board.game.empty(board.position).bit_count())
            limits = replace(limits, seconds=min(limits.seconds, allowance))
        decision = last_result(choosing("best", board.turn_of(side), limits, self._cache))
        if clock:
            self._clocks[side] = clock.after_move(decision.seconds)
        self._boards.append(board.play(side, decision.move))
        return SWAP_PIECES if decision.move == SWAP and board.game.swap_is_mirrored else decision.move

    def _undo(self) -> None:
        if len(self._boards) == 1:
            raise GameError("cannot undo")
        self._boards.pop()

    def _final_score(self) -> str:
        if self._board.winner is None:
            raise GameError("cannot score")
        return _SCORES[self._board.winner]

    def _time_left(self, colour: str, seconds: str, stones: str = "0") -> None:
        side, moves = _side(colour), whole_number(stones)
        try:
            left = float(seconds)
        except ValueError:
            left = math.nan
        if moves is None or not math.isfinite(left):
            raise GameError("Give the seconds left and a whole number of stones, like: time_left black 60 0")
        self._clocks[side] = GtpClock(left, moves)

    def _side_or_mover(self, colour: str) -> Side:
        return _side(colour) if colour else self._board.timeline.to_move

    def _analysis(self, colour: str, *, every_move: bool = False) -> Analysis:
        limits = replace(self._limits, every_move=every_move)
        return analyse(self._board.turn_of(self._side_or_mover(colour)), limits, self._cache)

    def _heat(self, colour: str = "") -> str:
        analysis = self._analysis(colour)
        heats = {it.move: 1.0 for it in analysis.ratings if it.outcome is Outcome.WIN and it.move != SWAP}
        for figure in analysis.figures:
            heats |= getattr(figure, "heats", ())
        return " ".join(f"{cell} {round(100 * heat)}" for cell, heat in heats.items())

    def _line(self, colour: str = "") -> str:
        line = self._analysis(colour, every_move=True).line
        return " ".join(SWAP_PIECES if move == SWAP else move for move in line)

    def _chances(self, colour: str = "") -> str:
        analysis = self._analysis(colour)
        labels = [(rating.move, _label(rating)) for rating in analysis.ratings if rating.move != SWAP]
        return " ".join(f"{cell} {label}" for cell, label in labels[:_MOVES_RATED] if label)

    def _path(self, colour: str = "") -> str:
        game, position = self._board.game, self._board.position
        need = game.needs(position, self._side_or_mover(colour))
        return " ".join(game.graph.named(need.path & game.empty(position))) if need else ""


def _side(colour: str) -> Side:
    if colour not in _COLOURS:
        raise GameError(f"The colour must be black or white, not {quoted(colour)}.")
    return _COLOURS[colour]


def _label(rating: Rating) -> str:
    """W, L or D for a proof. An estimate is a percentage, and never 0 or 100."""
    if rating.outcome:
        return rating.outcome[0].upper()
    return "" if rating.chance is None else str(min(max(round(rating.chance * 100), 1), 99))
