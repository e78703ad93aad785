"""The steps from a game's options to its canonical form, in words."""

from collections.abc import Callable, Iterator

from ai.values import Value, game_of
from games.game import Side

_SIDES = ("Left", "Right")
_TWICE = "{side} has {option} twice, and one goes."
_DOMINATED = "{side}'s {option} is dominated by {better}, and goes."
_REVERSES = "{side}'s {option} reverses through {reply}, and gives way to {others}."
_REVERSES_OUT = "{side}'s {option} reverses through {reply}, and goes."


def steps(lefts: list[Value], rights: list[Value], text: Callable[[Value], str]) -> Iterator[str]:
    whole = game_of(lefts, rights)
    for side, options in zip(Side, (list(lefts), list(rights)), strict=True):
        while step := _step(options, side, whole, text):
            yield step


def _step(options: list[Value], side: Side, whole: Value, text: Callable[[Value], str]) -> str:
    """Simplify one side's options once, in place."""

    def no_better(one: Value, other: Value) -> bool:
        return other <= one if side else one <= other

    for at, option in enumerate(options):
        if better := next(
            (it for place, it in enumerate(options) if place != at and no_better(option, it)), None
        ):
            del options[at]
            return (_TWICE if better is option else _DOMINATED).format(
                side=_SIDES[side], option=text(option), better=text(better)
            )
    for at, option in enumerate(options):
        if reply := next((it for it in option.options[side.other] if no_better(it, whole)), None):
            options[at : at + 1] = others = reply.options[side]
            blanks = {"option": text(option), "reply": text(reply), "others": ", ".join(map(text, others))}
            return (_REVERSES if others else _REVERSES_OUT).format(side=_SIDES[side], **blanks)
    return ""
