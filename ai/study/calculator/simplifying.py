"""The steps from a game's options to its canonical form, in words."""

from collections.abc import Callable, Iterator

from ai.theory import Value, game_of
from games.game import Side

_SIDES = ("Left", "Right")
_REPEATED = "{side} has {option} more than once, and keeps one."
_DOMINATED = "{side}'s {option} is dominated by {better}, and goes."
_REVERSES = "{side}'s {option} reverses through {reply}, and gives way to {others}."
_REVERSES_OUT = "{side}'s {option} reverses through {reply}, and goes."


def steps(lefts: list[Value], rights: list[Value], text: Callable[[Value], str]) -> Iterator[str]:
    """Yield a sentence for each dominated or reversible option, until none is left."""
    whole = game_of(lefts, rights)
    for side, options in zip(Side, (list(lefts), list(rights)), strict=True):
        while step := _step(options, side, whole, text):
            yield step


def _step(options: list[Value], side: Side, whole: Value, text: Callable[[Value], str]) -> str:
    """Simplify one side's options once, in place, and return a sentence on what was done, if anything."""

    def no_better(one: Value, other: Value) -> bool:
        return other <= one if side else one <= other

    for at, option in enumerate(options):
        rivals = options[:at] + options[at + 1 :]
        if better := next((rival for rival in rivals if no_better(option, rival)), None):
            options[:] = [other for other in options if other is not option]
            if better is option:
                options.insert(at, option)
            sentence = _REPEATED if better is option else _DOMINATED
            return sentence.format(side=_SIDES[side], option=text(option), better=text(better))
    for at, option in enumerate(options):
        if reply := next((answer for answer in option.options[side.other] if no_better(answer, whole)), None):
            options[at : at + 1] = others = reply.options[side]
            blanks = {"option": text(option), "reply": text(reply), "others": ", ".join(map(text, others))}
            sentence = _REVERSES if others else _REVERSES_OUT
            return sentence.format(side=_SIDES[side], **blanks)
    return ""
