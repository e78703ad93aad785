"""An outside engine at the board: it is told the position, and its move is checked."""

from math import ceil
from time import perf_counter

from ai.analysis import Decision
from ai.core.slices import Work
from ai.outside.connection import GtpConnection
from ai.outside.names import Outside, OutsideError, check_game
from ai.outside.retelling import Retelling, retold
from games.connection.connection import SWAP, SWAP_NOW
from games.errors import GameError
from games.game import Move, Side
from games.text import plain, quoted
from games.timeline import Timeline

RESIGN = "resign"
PATIENCE_SECONDS = 30.0
"""For any reply. A move may also take five times the time that it was given."""
_WHITE_FIRST = ("morat", "castro")


class OutsideEngine:
    """Asks another program for moves. It is started when first needed, and again after any failure."""

    def __init__(self, player: Outside) -> None:
        self.player = player
        self._connection: GtpConnection | None = None
        self._known: list[str] = []
        """The commands that the program lists."""
        self._colours = ("black", "white")
        self._rules: object = None
        """The board size and the swap rule that it was last given."""
        self._told: list[tuple[Side, Move]] = []
        """The stones that it has on its board."""

    @property
    def keeper_pid(self) -> int | None:
        """The id of the process whose child is the program, while that is running."""
        return self._connection.keeper_pid if self._connection else None

    def close(self) -> None:
        if self._connection is not None:
            self._connection.close()
        self._connection = self._rules = None

    def decide(self, timeline: Timeline, seconds: float) -> Work[Decision]:
        """Return the program's move, which is legal or else `RESIGN`. Raises OutsideError otherwise."""
        check_game(timeline.game)
        try:
            seen = retold(timeline)
            yield from self._start()
            yield from self._tell(seen, may_swap=timeline.position.swap_in == SWAP_NOW)
            yield from self._set_time(seen.to_move, seconds)
            began = perf_counter()
            answer = yield from self._ask(f"genmove {self._colours[seen.to_move]}", 5 * seconds)
            return Decision(self._checked(answer.lower(), seen, timeline), seconds=perf_counter() - began)
        except BaseException:
            # Also when the question is dropped, since its answer would be taken for the next one's.
            self.close()
            raise

    def _ask(self, command: str, more_seconds: float = 0, *, needed: bool = True) -> Work[str]:
        """Return the text of a command's reply. A refusal is an error if the command is `needed`."""
        assert self._connection
        reply = yield from self._connection.ask(command, PATIENCE_SECONDS + more_seconds)
        if needed and not reply.accepted:
            raise OutsideError(f"{self.player} refused {quoted(command)}: {plain(reply.text)}")
        return reply.text if reply.accepted else ""

    def _start(self) -> Work[None]:
        if self._connection is None:
            self._connection = GtpConnection(self.player)
            name = yield from self._ask("name")
            self._colours = (
                ("white", "black") if name.lower().startswith(_WHITE_FIRST) else ("black", "white")
            )
            self._known = (yield from self._ask("list_commands", needed=False)).split()

    def _tell(self, seen: Retelling, *, may_swap: bool) -> Work[None]:
        """Bring the program's board up to date, afresh unless it only lacks the latest stones."""
        columns, _, rows = str(seen.game.settings["size"]).partition("x")
        rules = (columns if rows in ("", columns) else f"{columns} {rows}", may_swap)
        if rules != self._rules or list(seen.stones[: len(self._told)]) != self._told:
            if "param_game" in self._known:
                yield from self._ask(f"param_game allow_swap {may_swap:d}", needed=False)
            yield from self._ask(f"boardsize {rules[0]}")
            yield from self._ask("clear_board")
            self._rules = rules
            self._told = []
        for side, cell in seen.stones[len(self._told) :]:
            yield from self._ask(f"play {self._colours[side]} {cell}")
            self._told.append((side, cell))

    def _set_time(self, side: Side, seconds: float) -> Work[None]:
        """Give the program its time for a move, by the first of these commands that it knows.

        GTP's own commands come last: they know only whole seconds, and MoHex and Morat do not follow them.
        """
        seconds = max(seconds, 0.01)
        ways = {
            "param_mohex": f"max_time {seconds:g}",
            "time": f"-m {seconds:g} -g 0",
            "time_settings": f"0 {ceil(seconds)} 1",
            "time_left": f"{self._colours[side]} {ceil(seconds)} 1",
        }
        if command := next((f"{name} {words}" for name, words in ways.items() if name in self._known), ""):
            yield from self._ask(command, needed=False)

    def _checked(self, answer: str, seen: Retelling, timeline: Timeline) -> Move:
        """Return the program's answer as a move on our board, or raise OutsideError if it is illegal."""
        wanted = SWAP if answer.startswith(SWAP) else seen.cell(answer)
        if wanted in (SWAP, RESIGN):
            self._rules = None
        if wanted == RESIGN:
            return RESIGN
        try:
            move = timeline.game.read_move(timeline.position, wanted)
        except GameError as error:
            raise OutsideError(f"{self.player} played {quoted(answer)}, which is illegal. {error}") from None
        self._told.append((seen.to_move, answer))
        return move
