"""Plays a plug-in's game, to see that it keeps the contract and that what it claims of itself is true."""

from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import suppress
from random import Random
from typing import Any

from games.contract import CLAUSES, ContractError, Sample
from games.errors import BadOptionError, GameError, PluginError
from games.game import Result, Side
from games.pages import rules_page
from games.plugin.adapter import PluginGame, PluginPosition
from games.plugin.cell_game import CellGame
from games.plugin.guard import fault

_SIZES = ("1x1", "2x1", "5x1", "2x2", "3x2", "2x4", "3x3")
_BOARDS_OF_A_SIZE = 3
_EXPLORED_AT_THE_START = 1500
_EXPLORED_ELSEWHERE = 150
_LOOKED_INTO = 12
_DOES_NOT_WIN = "The verdict says that the player to move wins, and a full search disproves that."
_DOES_NOT_LOSE = "The verdict says that the player to move loses, and a full search disproves that."


def check(kind: type[PluginGame]) -> None:
    """Raise `PluginError` for the first fault that is found. The game must be in the catalog."""
    rules = type(kind.rules)
    try:
        rules_page(kind)
    except PluginError:
        raise
    except (GameError, ValueError) as error:
        cause = f"A diagram of the rules page has three lines: options, moves and a caption. {error}"
        raise fault(rules, "", cause) from None
    usual = kind()
    if usual.winner(usual.start()) is not None:
        raise fault(rules, "start", "The game is over before it has begun.")
    _Check(usual, _EXPLORED_AT_THE_START).run()
    for game in _other_starts(usual, Random(1)):
        try:
            _Check(game, _EXPLORED_ELSEWHERE).run()
        except PluginError as error:
            if isinstance(game, CellGame) and game.name != usual.name and not rules.local:
                raise PluginError(
                    f"{error} If the rules suit one size only, set fixed_size = True."
                ) from None
            raise


def _other_starts(usual: PluginGame, rng: Random) -> Iterator[PluginGame]:
    """Yield games from boards such as the editor or a command could set up."""
    if not isinstance(usual, CellGame):
        for count in (1, 2, 3) * _BOARDS_OF_A_SIZE:
            yield usual.changed(heaps=[rng.randrange(1, 9) for _ in range(count)])
        return
    signs = [".", *usual.rules.signs]
    for size in (str(usual.size), *_SIZES):
        columns, rows = map(int, size.split("x"))
        # A game of a fixed size refuses the others.
        with suppress(BadOptionError):
            if "size" in usual.options:
                yield usual.changed(size=size)
            for _ in range(_BOARDS_OF_A_SIZE):
                yield usual.changed(
                    board="/".join("".join(rng.choices(signs, k=columns)) for _ in range(rows))
                )


class _Check:
    """The checks from one start."""

    def __init__(self, game: PluginGame, most_explored: int) -> None:
        self._game = game
        self._most_explored = most_explored
        self._results: dict[PluginPosition, Result] = {}
        """Who wins each position that has been searched to its end."""

    def run(self) -> None:
        game = self._game
        self._explore(game.start())
        self._explore(game.with_mover(game.start(), Side.SECOND))
        try:
            sample = Sample(game)
            solved = Random(2).sample(list(self._results), min(len(self._results), _LOOKED_INTO))
            for position in dict.fromkeys([*(turn.position for turn in sample.turns), *solved]):
                self._look_into(position)
            for clause in CLAUSES:
                clause(sample)
        except ContractError as error:
            raise fault(type(game.rules), "moves", str(error)) from None
        for position, result in self._results.items():
            self._check_verdict(position, result)

    def _fault(self, member: str, position: PluginPosition, cause: str) -> PluginError:
        return fault(type(self._game.rules), member, f"{cause} {self._game.circumstances(position)}")

    def _explore(self, start: PluginPosition) -> None:
        """Search depth first for a while, noting who wins. Play must never come back to a position."""
        game = self._game
        path = {start: game.moves(start)}
        for _ in range(self._most_explored * 4):
            if not path:
                return
            position = next(reversed(path))
            if (move := next(path[position], None)) is None:
                self._results[position] = self._result(position)
                del path[position]
            elif (after := game.play(position, move)) in path:
                raise self._fault("moves", position, f"Every game must end, but {move} repeats a position.")
            elif after not in self._results:
                path[after] = game.moves(after)

    def _result(self, position: PluginPosition) -> Result:
        game = self._game
        results = {self._results[game.play(position, move)] for move in game.moves(position)}
        preferred = Result.won_by(position.to_move), Result.DRAW, Result.won_by(position.to_move.other)
        return game.winner(position) or next(result for result in preferred if result in results)

    def _look_into(self, position: PluginPosition) -> None:
        game = self._game
        moves = list(game.moves(position))
        again = game.ask_for_moves(position).boards
        if list(again.items()) != [(move, game.play(position, move).board) for move in moves]:
            raise self._fault("moves", position, "The same board gave other moves when it was asked again.")
        if game.impartial:
            self._check_impartial(position)
        if game.rules.local:
            self._check_local(position)
        for board, claim in game.equivalent_boards(position).items():
            twin = game.changed(**{str(game.position_option()): board, "to_move": position.to_move.label})
            if _future(twin, twin.start()) != _future(game, position):
                raise self._fault(claim, position, f"The game is not {claim}: {board} has other moves.")

    def _check_impartial(self, position: PluginPosition) -> None:
        ours = self._game.ask_for_moves(position)
        theirs = self._game.ask_for_moves(self._game.with_mover(position, position.to_move.other))
        mirrored_winner = None if ours.winner is None else ours.winner.other
        if ours.boards != theirs.boards or theirs.winner is not mirrored_winner:
            raise self._fault(
                "impartial", position, "The game is not impartial: it treats the sides unalike."
            )

    def _check_local(self, position: PluginPosition) -> None:
        game = self._game

        def groups(board: Any) -> Counter[Hashable]:
            return Counter(game.canonical(PluginPosition(group)) for group in game.pieces_of(board))

        whole = groups(position.board)
        in_the_whole = {move: groups(game.play(position, move).board) for move in game.moves(position)}
        in_the_parts = {}
        for board in game.pieces_of(position.board):
            part = PluginPosition(board, position.to_move)
            for move in game.moves(part):
                in_the_parts[move] = whole - groups(board) + groups(game.play(part, move).board)
        if in_the_whole != in_the_parts:
            cause = "The game is not local: its heaps or groups do not play alone as they do together."
            raise self._fault("local", position, cause)

    def _check_verdict(self, position: PluginPosition, result: Result) -> None:
        verdict = None if self._game.winner(position) else self._game.verdict(position)
        if verdict is None:
            return
        mover_wins, _ = verdict
        if result is not Result.won_by(position.to_move if mover_wins else position.to_move.other):
            raise self._fault("verdict", position, _DOES_NOT_WIN if mover_wins else _DOES_NOT_LOSE)


def _future(game: PluginGame, position: PluginPosition) -> tuple[Result | None, set[Hashable]]:
    return game.winner(position), {game.canonical(game.play(position, move)) for move in game.moves(position)}
