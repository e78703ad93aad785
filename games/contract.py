"""What every game must do, ours and a plug-in's, checked along a random game."""

import pickle
from collections.abc import Hashable
from random import Random
from typing import Any, NamedTuple

from games.errors import GameError, PluginError
from games.game import AnyGame, Move, Pick, Picks, Step
from games.timeline import Timeline
from games.views import (
    CellsView,
    HeapsView,
    OptionsView,
    QueenView,
    SumView,
    TreesView,
    counter_name,
    square_name,
    square_of,
)

_MOVES_TRIED = 8
_LONGEST_GAME = 10_000
_NONSENSE = ("", "?", "zz99", "zz-1", "0", "\x1b[2J\n", "9" * 5000, "٣")


class ContractError(Exception):
    """A clause that a game does not keep."""


def _require(holds: object, complaint: str) -> None:
    if not holds:
        raise ContractError(complaint)


class Turn(NamedTuple):
    """An unfinished position, with its legal moves and a few of them to try."""

    position: Any
    moves: list[Move]
    tried: list[Move]


class Sample:
    """One game played at random to its end, and some of its turns."""

    def __init__(self, game: AnyGame) -> None:
        self.game = game
        rng = Random(1)
        timeline = Timeline.of(game)
        while timeline.winner is None:
            _require(timeline.ply < _LONGEST_GAME, f"A game had not ended after {_LONGEST_GAME:,} moves.")
            timeline = timeline.play(game.random_move(timeline.position, rng))
        self.finished = timeline
        positions = list(timeline.positions[:-1])
        if len(positions) >= 12:
            # The ends are kept, since the special moves are there.
            positions = [*positions[:2], *rng.sample(positions, 2), *positions[-4:]]
        self.turns = []
        for position in positions:
            moves = list(game.moves(position))
            self.turns.append(Turn(position, moves, rng.sample(moves, min(_MOVES_TRIED, len(moves)))))


def _places(view: Any) -> set[Pick]:
    """Return every place that a view shows."""
    match view:
        case HeapsView():
            return {counter_name(heap, at + 1) for heap, size in enumerate(view.heaps) for at in range(size)}
        case CellsView():
            return set(view.layout.neighbours)
        case TreesView():
            return {edge.name for edge in view.edges}
        case OptionsView():
            return {pick for side in view.options for pick, _ in side}
        case SumView():
            return {part.prefix + place for part in view.summands for place in _places(part.view)}
    squares = [(column, row) for column in range(view.size.columns) for row in range(view.size.rows)]
    return {square_of(square) if isinstance(view, QueenView) else square_name(*square) for square in squares}


def _refusal(game: AnyGame, position: Any, text: str) -> GameError | None:
    try:
        game.read_move(position, text)
    except PluginError:
        raise
    except GameError as error:
        return error
    return None


def moves_are_unique_and_read_back_in_any_spelling(sample: Sample) -> None:
    game = sample.game
    for position, moves, tried in sample.turns:
        _require(len(set(moves)) == len(moves) > 0, "An unfinished game must list each of its moves once.")
        for move in tried:
            for text in (move, f" {' '.join(move.upper())}\t"):
                _require(game.read_move(position, text) == move, f"{text!r} is not read as {move}.")
            _require(game.describe(position, move).endswith("."), f"{move} is not described in a sentence.")


def nonsense_is_refused_in_one_line(sample: Sample) -> None:
    for text in _NONSENSE:
        refusal = _refusal(sample.game, sample.game.start(), text)
        _require(refusal and str(refusal).isprintable(), f"{text[:20]!r} is not refused in one line.")


def a_finished_game_has_no_moves(sample: Sample) -> None:
    game, end = sample.game, sample.finished.position
    _require(not list(game.moves(end)) and game.view(end), "A finished game needs a view, and no moves.")
    for move in sample.finished.moves[-1:]:
        _require(_refusal(game, end, move), f"{move} can be played after the end.")


def every_route_steps_to_its_move(sample: Sample) -> None:
    game = sample.game
    for position, _, tried in sample.turns:
        for move in tried:
            for route in game.routes(position, move):
                for length, pick in enumerate(route):
                    step = game.step(position, route[:length])
                    _require(isinstance(step, Step) and pick in step.picks, f"{move} cannot be clicked.")
                    _require(list(game.preview(position, route[: length + 1])), f"{move} has no preview.")
                _require(game.step(position, route) == move, f"The clicks of {move} do not make it.")
                shown = _places(game.view(position, route[:-1]))
                _require(shown.issuperset(game.touched(position, move)), f"{move} changes a hidden place.")


def offered_picks_lead_to_a_move_and_others_are_refused(sample: Sample) -> None:
    game, rng = sample.game, Random(3)
    for position, moves, _ in sample.turns * 4:
        picks: Picks = ()
        while isinstance(step := game.step(position, picks), Step):
            _require(step.prompt and set(step.buttons) <= step.picks, "A step lacks its prompt or its picks.")
            for pick in _places(game.view(position, picks)) - step.picks:
                _require(game.refusal(position, picks, pick), f"{pick} is refused without a reason.")
            picks += (rng.choice(sorted(step.picks)),)
        _require(step in moves, f"Clicks that are offered lead to {step}, which is not legal.")


def the_classic_strategies_are_legal(sample: Sample) -> None:
    game, rng = sample.game, Random(4)
    for position, moves, tried in sample.turns:
        _require(game.random_move(position, rng) in moves, "A random move is not legal.")
        _require(set() < set(game.greediest(position)) <= set(moves), "A greedy move is not legal.")
        for move in tried:
            after = game.play(position, move)
            reply = game.mirror(position, move, after)
            _require(reply is None or reply in game.moves(after), f"The mirror image of {move} is not legal.")


def positions_with_one_key_have_the_same_future(sample: Sample) -> None:
    game = sample.game

    def future(position: Any) -> set[Hashable]:
        return {game.canonical(game.play(position, move)) for move in game.moves(position)}

    for position, moves, _ in sample.turns[-4:]:
        seen: dict[Hashable, Any] = {}
        for after in (game.play(position, move) for move in moves[:40]):
            twin = seen.setdefault(game.canonical(after), after)
            _require(twin is after or future(twin) == future(after), "Two boards are wrongly taken as alike.")


def games_and_timelines_can_be_stored(sample: Sample) -> None:
    game, finished = sample.game, sample.finished
    _require(type(game)(**game.settings) == game, "The settings do not give the same game back.")
    _require(pickle.loads(pickle.dumps(finished)) == finished, "A game does not survive being sent.")
    _require(Timeline.of(game, finished.moves) == finished, "The same moves do not give the same game.")


CLAUSES = (
    moves_are_unique_and_read_back_in_any_spelling,
    nonsense_is_refused_in_one_line,
    a_finished_game_has_no_moves,
    every_route_steps_to_its_move,
    offered_picks_lead_to_a_move_and_others_are_refused,
    the_classic_strategies_are_legal,
    positions_with_one_key_have_the_same_future,
    games_and_timelines_can_be_stored,
)
