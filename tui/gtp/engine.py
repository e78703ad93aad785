"""What each GTP command does."""

from collections.abc import Callable
from dataclasses import replace
from importlib.metadata import version
from inspect import signature

from ai.analyse import Limits, Question, SearchCache, Want, analyse, analysing
from ai.analysis import Analysis, Outcome, Rating
from ai.core.slices import last_result
from ai.players import choosing
from games.connection.connection import SWAP
from games.errors import GameError
from games.game import Result, Side
from games.text import quoted
from tui.gtp.board import RESIGN, SWAP_PIECES, GtpBoard
from tui.gtp.clock import GtpClock, seconds_in, stones_in
from tui.gtp.picture import picture

_BLACK_FIRST = ("black", "white")
_WHITE_FIRST = ("white", "black")
_SOLVING_SECONDS = 60.0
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
    """Answers GTP commands. It keeps every board since the last empty one, for `undo`."""

    def __init__(self, board: GtpBoard, limits: Limits, *, swap: bool, white_first: bool = False) -> None:
        self._boards = [board]
        self._limits = limits
        self._swap = swap
        self._colours = _WHITE_FIRST if white_first else _BLACK_FIRST
        self._full_clock: GtpClock | None = None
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
            "showboard": lambda: "\n" + picture(self._board, [colour.title() for colour in self._colours]),
            "final_score": self._final_score,
            "winner": self._winner,
            "komi": lambda points: None,
            "param_game": self._param_game,
            "time_left": self._time_left,
            "time_settings": self._time_settings,
            "dfpn-solve-state": self._solve,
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
        """Set the kernels loading in the background, as the first slice of an analysis does."""
        next(analysing(Question(self._board.timeline), SearchCache()))

    def answer(self, name: str, arguments: list[str]) -> str:
        """Carry a command out and return its reply, or raise `GameError`."""
        if name == "time":
            # Not listed, so that no controller takes this engine for Morat.
            self._morats_time(arguments)
            return ""
        if name not in self._commands:
            # Controllers look for these very words.
            raise GameError("unknown command")
        command = self._commands[name]
        parameters = signature(command).parameters.values()
        required = [parameter.name for parameter in parameters if parameter.default is parameter.empty]
        optional = [parameter.name for parameter in parameters if parameter.name not in required]
        if not len(required) <= len(arguments) <= len(parameters):
            usage = required + [f"[{parameter}]" for parameter in optional]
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
        self._clocks = dict.fromkeys(Side, self._full_clock) if self._full_clock else {}

    def _play(self, colour: str, move: str) -> None:
        side = self._side(colour)
        try:
            self._boards.append(self._board.for_move_by(side).play(side, move))
        except GameError as error:
            raise GameError(f"illegal move: {error}") from None

    def _genmove(self, colour: str) -> str:
        side = self._side(colour)
        board = self._board.for_move_by(side)
        if board.winner is not None:
            return RESIGN
        limits = self._limits
        if clock := self._clocks.get(side):
            allowance = clock.allowance(board.game.empty(board.position).bit_count())
            limits = replace(limits, seconds=min(limits.seconds, allowance))
        decision = last_result(choosing("best", board.turn_of(side), limits, self._cache))
        if clock:
            self._clocks[side] = clock.after_move(decision.seconds)
        move = SWAP_PIECES if decision.move == SWAP and board.game.swap_is_mirrored else decision.move
        self._boards.append(board.play(side, move))
        return move

    def _undo(self) -> None:
        if len(self._boards) == 1:
            raise GameError("cannot undo")
        self._boards.pop()

    def _final_score(self) -> str:
        if self._board.winner is None:
            raise GameError("cannot score")
        side = self._board.winner.side
        return "0" if side is None else self._colours[side][0].upper() + "+"

    def _winner(self) -> str:
        if (result := self._board.winner) is None:
            return "unknown"
        return "draw" if result.side is None else self._colours[result.side]

    def _param_game(self, name: str = "", value: str = "") -> str:
        """Show or set the swap rule, as MoHex does. It holds from the next empty board."""
        if not name:
            return f"\n[bool] allow_swap {self._swap:d}"
        if name != "allow_swap" or value not in ("0", "1", "false", "true"):
            raise GameError("Write it as: param_game allow_swap 1")
        self._swap = value in ("1", "true")
        self._boards[0] = GtpBoard.empty(self._board.game, swap=self._swap)
        return ""

    def _time_left(self, colour: str, seconds: str, stones: str = "0") -> None:
        self._clocks[self._side(colour)] = GtpClock(seconds_in(seconds), stones_in(stones))

    def _time_settings(self, main_time: str, period: str, stones: str) -> None:
        main = seconds_in(main_time)
        overtime = seconds_in(period)
        moves = stones_in(stones)
        if overtime > 0:
            # Overtime with no stones is GTP's way to say that there is no limit.
            self._set_clocks(GtpClock(overtime, moves) if moves else None)
        else:
            self._set_clocks(GtpClock(main) if main > 0 else None)

    def _set_clocks(self, clock: GtpClock | None) -> None:
        self._full_clock = clock
        self._clocks = dict.fromkeys(Side, clock) if clock else {}

    def _morats_time(self, words: list[str]) -> None:
        """Set the clocks from Morat's `time` command. Its scripts also move White first."""
        given = dict(zip(words[::2], words[1::2], strict=False))
        move, game = (seconds_in(given.get(flag, "0")) for flag in ("-m", "-g"))
        if move:
            self._set_clocks(GtpClock(move, stones=1))
        else:
            self._set_clocks(GtpClock(game) if game else None)
        if len(self._boards) == 1:
            self._colours = _WHITE_FIRST

    def _solve(self, colour: str = "", phi: str = "", delta: str = "") -> str:
        """Return the winner's colour, or `empty` as MoHex does when it has no proof."""
        timeline = self._board.turn_of(self._side_or_mover(colour))
        result = timeline.winner
        if result is None:
            limits = replace(self._limits, seconds=max(self._limits.seconds, _SOLVING_SECONDS))
            outcome = last_result(analysing(Question(timeline, Want.PROOF, limits), SearchCache())).outcome
            if outcome is Outcome.WIN:
                result = Result.won_by(timeline.to_move)
            elif outcome is Outcome.LOSS:
                result = Result.won_by(timeline.to_move.other)
        return "empty" if result is None or result.side is None else self._colours[result.side]

    def _side(self, colour: str) -> Side:
        for side in Side:
            if colour in (self._colours[side], self._colours[side][0]):
                return side
        raise GameError(f"The colour must be black or white, not {quoted(colour)}.")

    def _side_or_mover(self, colour: str) -> Side:
        return self._side(colour) if colour else self._board.timeline.to_move

    def _analysis(self, colour: str, *, every_move: bool = False) -> Analysis:
        limits = replace(self._limits, every_move=every_move)
        return analyse(self._board.turn_of(self._side_or_mover(colour)), limits, self._cache)

    def _heat(self, colour: str = "") -> str:
        analysis = self._analysis(colour)
        heats = {
            rating.move: 1.0
            for rating in analysis.ratings
            if rating.outcome is Outcome.WIN and rating.move != SWAP
        }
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
        game = self._board.game
        position = self._board.position
        need = game.needs(position, self._side_or_mover(colour))
        return " ".join(game.graph.named(need.path & game.empty(position))) if need else ""


def _label(rating: Rating) -> str:
    """Return W, L or D for a proof, and for an estimate a percentage that is never 0 or 100."""
    if rating.outcome:
        return rating.outcome[0].upper()
    return "" if rating.chance is None else str(min(max(round(rating.chance * 100), 1), 99))
