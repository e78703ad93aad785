"""A sum of games: a move is a move in exactly one of them."""

import re
from collections.abc import Hashable, Iterable, Iterator
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from games.errors import IllegalMoveError
from games.game import AnyGame, Family, Game, Level, Move, Pick, Picks, Side, Step
from games.options import MoverChoice, Text
from games.text import counted
from games.views import Summand, SumView

if TYPE_CHECKING:
    from games.sums.components import Component


class Boards(NamedTuple):
    """A position of a sum."""

    boards: tuple[Any, ...]
    """Each component's position, with the first side to move. In one of `parts`, the others are None."""
    to_move: Side = Side.FIRST


def prefix_of(number: int) -> str:
    """Return what begins the moves and picks of a component, counted from 0: `p1:` for the first."""
    return f"p{number + 1}:"


def _prefixed(number: int, names: Iterable[str]) -> Picks:
    return tuple(prefix_of(number) + name for name in names)


def _bare(name: str) -> str:
    """Return a move or pick as its own component spells it."""
    return name[len("p1:") :]


def _all_bare(names: Iterable[str]) -> Picks:
    return tuple(map(_bare, names))


def _number_of(name: str) -> int:
    """Return the component that a move or pick belongs to. A sum has at most nine."""
    return int(name[1]) - 1


class Sum(Game[Boards]):
    """Several games side by side. A move is a component's own, after its prefix: `p2:a-1`."""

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
    how_to_win = "Make the last move of all the boards, and you win."
    ladder = (
        Level(
            "A move on one board gives up the turn on all.", of="nim(3) + clobber(xxo) - domineering(oo/oo)"
        ),
        Level("Different games can act like the same Nim heap.", of="kayles(4) + chomp(3,2,2) + nim(5)"),
        Level("Play first where most is at stake.", of="{3|0} + {0|-2} + {0|-1}"),
        Level("Spare moves can wait.", of="hackenbush(br,rb(b,r)) + domineering(ooo/ooo) + clobber(xoxo)"),
        Level(
            "Add up the values.", of="wythoff(4,3) + kayles(7) + domineering(ooo/ooo/ooo) + clobber(xox/oxo)"
        ),
    )
    mirror_means = "It copies the last move in a part that is the negative of that one."

    of = Text(
        "Parts",
        "Terms and values as in the calculator, joined by + and -.",
        "nim(3) + clobber(xxo) - domineering(oo/oo)",
    )
    to_move = MoverChoice("Who moves first: Left is first.")

    def __init__(self, **settings: object) -> None:
        # The parts are looked up in the catalog, which itself imports this module.
        from games.sums.components import components_of

        super().__init__(**settings)
        self.of = " ".join(self.of.split())
        self.components: tuple[Component, ...] = components_of(self.of)

    @property
    def name(self) -> str:
        titles = [component.game.title for component in self.components if component.text]
        if len(titles) != len(self.components) or len(set(titles)) != len(titles) or len(titles) > 3:
            return counted(len(self.components), "Sum of one game", "Sum of {n} games")
        *others, last = titles
        return f"Sum of {', '.join(others)} and {last}" if others else f"Sum of one {last}"

    def start(self) -> Boards:
        return Boards(
            tuple(component.game.start() for component in self.components), Side.labelled(self.to_move)
        )

    def _turn(self, position: Boards, number: int) -> tuple[AnyGame, Any]:
        """Return a component's game, and its position with the right side to move."""
        component = self.components[number]
        mover = component.side_of(position.to_move)
        return component.game, component.game.with_mover(position.boards[number], mover)

    def _at(self, position: Boards, name: str) -> tuple[int, AnyGame, Any]:
        """Return the number, game and position of the component that a move or pick belongs to."""
        number = _number_of(name)
        game, board = self._turn(position, number)
        return number, game, board

    def _open(self, position: Boards) -> Iterator[tuple[int, AnyGame, Any]]:
        """Yield the number, game and position of each component in which the mover can move."""
        for number, stored in enumerate(position.boards):
            if stored is not None:
                game, board = self._turn(position, number)
                if next(game.moves(board), None):
                    yield number, game, board

    def moves(self, position: Boards) -> Iterator[Move]:
        return (
            prefix_of(number) + move
            for number, game, board in self._open(position)
            for move in game.moves(board)
        )

    def play(self, position: Boards, move: Move) -> Boards:
        number, game, board = self._at(position, move)
        after = game.with_mover(game.play(board, _bare(move)), Side.FIRST)
        return Boards(
            (*position.boards[:number], after, *position.boards[number + 1 :]), position.to_move.other
        )

    def view(self, position: Boards, picks: Picks = ()) -> SumView:
        summands = []
        for number, component in enumerate(self.components):
            game, board = self._turn(position, number)
            own_picks = [pick for pick in picks if pick.startswith(prefix_of(number))]
            view = game.view(board, _all_bare(own_picks))
            if component.negated:
                view = view.negated()
            note = game.goal(board, component.side_of(Side.FIRST))
            summands.append(Summand(prefix_of(number), component.caption, note, view))
        return SumView(tuple(summands))

    def canonical(self, position: Boards) -> Hashable:
        keys: list[Hashable] = []
        for number, stored in enumerate(position.boards):
            if stored is None:
                keys.append(None)
            else:
                game, board = self._turn(position, number)
                keys.append(game.canonical(board))
        return tuple(keys), position.to_move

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
        """Return the name of the part's caption, such as `p1`, which stands for its whole board."""
        return [prefix_of(at).removesuffix(":") for at, board in enumerate(part.boards) if board is not None]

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
        return f"Move in part {number + 1}. {game.describe(board, _bare(move))}"

    def in_words(self, position: Boards, move: Move) -> str:
        number, game, board = self._at(position, move)
        return f"{game.in_words(board, _bare(move))} in part {number + 1}"

    def half_spelt_out(self, position: Boards, picks: Picks) -> str:
        _, game, board = self._at(position, picks[0])
        return game.half_spelt_out(board, tuple(map(_bare, picks)))

    def spelt_out(self, position: Boards, move: Move) -> str:
        _, game, board = self._at(position, move)
        return game.spelt_out(board, _bare(move))

    def recounted(self, position: Boards, move: Move) -> str:
        _, game, board = self._at(position, move)
        return game.recounted(board, _bare(move))

    def routes(self, position: Boards, move: Move) -> Iterable[Picks]:
        number, game, board = self._at(position, move)
        return [_prefixed(number, route) for route in game.routes(board, _bare(move))]

    def towards(self, position: Boards, picks: Picks, move: Move) -> list[Pick]:
        number, game, board = self._at(position, move)
        if picks and _number_of(picks[0]) != number:
            return []
        return list(_prefixed(number, game.towards(board, _all_bare(picks), _bare(move))))

    def step(self, position: Boards, picks: Picks) -> Step | Move:
        if not picks:
            return self._opening_step(position)
        number, game, board = self._at(position, picks[0])
        step = game.step(board, _all_bare(picks))
        if not isinstance(step, Step):
            return prefix_of(number) + step
        buttons = {prefix_of(number) + pick: label for pick, label in step.buttons.items()}
        return Step(step.prompt, frozenset(_prefixed(number, step.picks)), buttons)

    def _opening_step(self, position: Boards) -> Step:
        following: set[Pick] = set()
        for number, game, board in self._open(position):
            step = game.step(board, ())
            assert isinstance(step, Step)
            following.update(_prefixed(number, step.picks))
        return Step("Make a move on any one of the boards.", frozenset(following))

    def refusal(self, position: Boards, picks: Picks, pick: Pick) -> str:
        number, game, board = self._at(position, pick)
        if picks and _number_of(picks[0]) != number:
            return "Finish this move on its own board, or press Escape."
        if game.winner(board) is not None:
            return f"You have no move in part {number + 1}."
        return game.refusal(board, _all_bare(picks), _bare(pick))

    def dragged(self, position: Boards, start: Pick, end: Pick) -> Picks:
        number, game, board = self._at(position, end)
        if _number_of(start) != number:
            return (end,)
        return _prefixed(number, game.dragged(board, _bare(start), _bare(end)))

    def touched(self, position: Boards, move: Move) -> Iterable[Pick]:
        number, game, board = self._at(position, move)
        return _prefixed(number, game.touched(board, _bare(move)))

    def preview(self, position: Boards, picks: Picks) -> Iterable[Pick]:
        number, game, board = self._at(position, picks[0])
        return _prefixed(number, game.preview(board, _all_bare(picks)))

    def answer_places(self, position: Boards, move: Move, reply: Move) -> Iterable[Pick]:
        if _number_of(move) != _number_of(reply):
            return super().answer_places(position, move, reply)
        number, game, board = self._at(position, move)
        return _prefixed(number, game.answer_places(board, _bare(move), _bare(reply)))

    def vicinity(self, position: Boards, move: Move) -> list[Pick]:
        number, game, board = self._at(position, move)
        return list(_prefixed(number, game.vicinity(board, _bare(move))))

    def mirror(self, before: Boards, move: Move, position: Boards) -> Move | None:
        moved, moved_game, moved_board = self._at(before, move)
        for number, game, board in self._open(position):
            if number == moved or game != moved_game:
                continue
            # An impartial game is its own negative, so there it does not matter who is to move.
            is_impartial_twin = game.impartial and position.boards[number] == before.boards[moved]
            if board == moved_board or is_impartial_twin:
                return prefix_of(number) + _bare(move)
        return None
