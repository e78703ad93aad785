"""A sum of games: a move is a move in exactly one of them."""

import re
from collections.abc import Iterable, Iterator
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from games.errors import IllegalMoveError
from games.game import AnyGame, Family, Game, Move, Pick, Picks, Side, Step
from games.options import Text, rungs, to_move_option
from games.views import Summand, SumView

if TYPE_CHECKING:
    from games.sums.components import Component


class Boards(NamedTuple):
    boards: tuple[Any, ...]
    """Each has the first side to move. None stands for one that is left out of a part."""
    to_move: Side = Side.FIRST


def prefix_of(number: int) -> str:
    return f"p{number + 1}:"


def _prefixed(number: int, names: Iterable[str]) -> Picks:
    return tuple(prefix_of(number) + name for name in names)


def _bare(names: Iterable[str]) -> Picks:
    return tuple(name[3:] for name in names)


class Sum(Game[Boards]):
    key = "sum"
    title = "Sum"
    family = Family.GRID
    tagline = "Several games at once. Move in one."
    picture = ("*   x o", "* +    ", "*   o x")
    presets = {
        "Three games": {},
        "G - G": {"of": "hackenbush(br(b,r)) - hackenbush(br(b,r))"},
        "Switches": {"of": "{4|0} + {1|-1} + {0|-3}"},
        "Heaps": {"of": "kayles(5) + subtraction(1,3,4;9) + nim(2)"},
    }
    how_to_move = "Make one move, on any one of the boards."
    how_to_win = "Make the last move of all the boards, and you win."
    ladder = rungs(
        "of",
        "nim(3) + clobber(xxo) - domineering(oo/oo)",
        "kayles(4) + chomp(3,2,2) + nim(5)",
        "{3|0} + {0|-2} + {0|-1}",
        "hackenbush(br,rb(b,r)) + domineering(ooo/ooo) + clobber(xoxo)",
        "wythoff(4,3) + kayles(7) + domineering(ooo/ooo/ooo) + clobber(xox/oxo)",
    )
    mirror_means = "It copies the last move in a part that is the negative of that one."

    of = Text(
        "Parts",
        "Terms and values as in the calculator, joined by + and -.",
        "nim(3) + clobber(xxo) - domineering(oo/oo)",
    )
    to_move = to_move_option("Who moves first: Left is first.")

    def __init__(self, **settings: object) -> None:
        # The parts are looked up in the catalog, which itself imports this module.
        from games.sums.components import components_of

        super().__init__(**settings)
        self.of = " ".join(self.of.split())
        self.components: tuple[Component, ...] = components_of(self.of)

    @property
    def name(self) -> str:
        return f"Sum {self.of}" if len(self.of) < 50 else f"Sum of {len(self.components)} games"

    def start(self) -> Boards:
        return Boards(tuple(it.game.start() for it in self.components), Side[self.to_move.upper()])

    def _turn(self, position: Boards, number: int) -> tuple[AnyGame, Any]:
        """A component's game, and its position with the right side to move."""
        component = self.components[number]
        return component.game, component.game.with_mover(
            position.boards[number], component.side_of(position.to_move)
        )

    def _at(self, position: Boards, name: str) -> tuple[int, AnyGame, Any]:
        return (number := int(name[1]) - 1), *self._turn(position, number)

    def _open(self, position: Boards) -> Iterator[tuple[int, AnyGame, Any]]:
        """The components in which the mover can move."""
        turns = (
            (at, *self._turn(position, at)) for at, board in enumerate(position.boards) if board is not None
        )
        return ((number, game, board) for number, game, board in turns if next(game.moves(board), None))

    def moves(self, position: Boards) -> Iterator[Move]:
        return (
            prefix_of(number) + move
            for number, game, board in self._open(position)
            for move in game.moves(board)
        )

    def play(self, position: Boards, move: Move) -> Boards:
        number, game, board = self._at(position, move)
        after = game.with_mover(game.play(board, move[3:]), Side.FIRST)
        return Boards(
            (*position.boards[:number], after, *position.boards[number + 1 :]), position.to_move.other
        )

    def view(self, position: Boards, picks: Picks = ()) -> SumView:
        summands = []
        for number, component in enumerate(self.components):
            game, board = self._turn(position, number)
            view = game.view(board, _bare(pick for pick in picks if pick.startswith(prefix_of(number))))
            note = game.goal(board, component.side_of(Side.FIRST))
            summands.append(
                Summand(
                    prefix_of(number), component.text, note, view.negated() if component.negated else view
                )
            )
        return SumView(tuple(summands))

    def canonical(self, position: Boards) -> Any:
        turns = (
            self._turn(position, at) if board is not None else None
            for at, board in enumerate(position.boards)
        )
        return tuple(turn and turn[0].canonical(turn[1]) for turn in turns), position.to_move

    def random_move(self, position: Boards, rng: Random) -> Move:
        number, game, board = rng.choice(list(self._open(position)))
        return prefix_of(number) + game.random_move(board, rng)

    def parts(self, position: Boards) -> list[Boards]:
        blank = (None,) * len(position.boards)
        return [
            position._replace(boards=(*blank[:at], board, *blank[at + 1 :]))
            for at, board in enumerate(position.boards)
            if board is not None and self.components[at].game.parts(board)
        ]

    def places(self, part: Boards) -> list[Pick]:
        """A part goes by its caption."""
        return [prefix_of(at)[:-1] for at, board in enumerate(part.boards) if board is not None]

    def ending(self, position: Boards) -> str:
        return "The other side has no move on any board, and whoever cannot move loses."

    def judge(self, position: Boards, text: str) -> Move:
        if not (match := re.fullmatch(r"p?([1-9]):(.+)", text)):
            raise self.unreadable(position, text)
        if (number := int(match[1]) - 1) >= len(self.components):
            raise IllegalMoveError(f"There is no part {match[1]}; the last one is {len(self.components)}.")
        game, board = self._turn(position, number)
        if game.winner(board) is not None:
            raise IllegalMoveError(f"You have no move in part {match[1]}.")
        return prefix_of(number) + game.judge(board, match[2])

    def describe(self, position: Boards, move: Move) -> str:
        number, game, board = self._at(position, move)
        return f"Move in part {number + 1}. {game.describe(board, move[3:])}"

    def spelt_out(self, position: Boards, move: Move) -> str:
        _, game, board = self._at(position, move)
        return game.spelt_out(board, move[3:])

    def recounted(self, position: Boards, move: Move) -> str:
        _, game, board = self._at(position, move)
        return game.recounted(board, move[3:])

    def routes(self, position: Boards, move: Move) -> Iterable[Picks]:
        number, game, board = self._at(position, move)
        return [_prefixed(number, route) for route in game.routes(board, move[3:])]

    def towards(self, position: Boards, picks: Picks, move: Move) -> list[Pick]:
        number, game, board = self._at(position, move)
        elsewhere = picks and picks[0][:3] != move[:3]
        return [] if elsewhere else list(_prefixed(number, game.towards(board, _bare(picks), move[3:])))

    def step(self, position: Boards, picks: Picks) -> Step | Move:
        following: set[Pick] = set()
        for number, game, board in [self._at(position, picks[0])] if picks else self._open(position):
            if not isinstance(step := game.step(board, _bare(picks)), Step):
                return prefix_of(number) + step
            following.update(_prefixed(number, step.picks))
            if picks:
                buttons = {prefix_of(number) + pick: label for pick, label in step.buttons.items()}
                return Step(step.prompt, frozenset(following), buttons)
        return Step("Make a move on any one of the boards.", frozenset(following))

    def refusal(self, position: Boards, picks: Picks, pick: Pick) -> str:
        number, game, board = self._at(position, pick)
        if picks and picks[0][:3] != pick[:3]:
            return "Finish this move on its own board, or press Escape."
        if game.winner(board) is not None:
            return f"You have no move in part {number + 1}."
        return game.refusal(board, _bare(picks), pick[3:])

    def dragged(self, position: Boards, start: Pick, end: Pick) -> Picks:
        number, game, board = self._at(position, end)
        return _prefixed(number, game.dragged(board, start[3:], end[3:])) if start[:3] == end[:3] else (end,)

    def touched(self, position: Boards, move: Move) -> Iterable[Pick]:
        number, game, board = self._at(position, move)
        return _prefixed(number, game.touched(board, move[3:]))

    def preview(self, position: Boards, picks: Picks) -> Iterable[Pick]:
        number, game, board = self._at(position, picks[0])
        return _prefixed(number, game.preview(board, _bare(picks)))

    def answer_places(self, position: Boards, move: Move, reply: Move) -> Iterable[Pick]:
        if move[:3] != reply[:3]:
            return super().answer_places(position, move, reply)
        number, game, board = self._at(position, move)
        return _prefixed(number, game.answer_places(board, move[3:], reply[3:]))

    def vicinity(self, position: Boards, move: Move) -> list[Pick]:
        number, game, board = self._at(position, move)
        return list(_prefixed(number, game.vicinity(board, move[3:])))

    def mirror(self, before: Boards, move: Move, position: Boards) -> Move | None:
        moved, *turn = self._at(before, move)
        for number, game, board in self._open(position):
            same = game == turn[0] and (
                board == turn[1] or (game.impartial and position.boards[number] == before.boards[moved])
            )
            if number != moved and same:
                return prefix_of(number) + move[3:]
        return None
