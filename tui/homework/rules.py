"""The rules in a sentence or two, for a question that must stand on its own."""

from games.game import AnyGame, Family, Side
from games.sums.sum import Sum
from games.timeline import Timeline
from tui.drawing.look import Look
from tui.text.verdicts import name_of

_WHO_PLAYS_WHAT = {
    "clobber": "{first} moves the {first} stones, and {second} the {second} ones.",
    "hackenbush": "{first} cuts {first} edges, {second} cuts {second} ones, and either may cut green.",
}
_OWN_GOALS = "{first} {first_goal}, and {second} {second_goal}."
_OWN_STONES = "{first} places {first} stones, and {second} places {second} ones."
_LEFT_AND_RIGHT = "{first} has Left's moves, and {second} has Right's."
_EXCHANGED = "each side makes the moves that the rules give to the other."
_IN_A_PART = "In {part}, {roles}"

_A_MOVE = {
    "nim": "A move takes any number of counters from one heap.",
    "coins": "A move takes from 1 to {max_take} coins.",
    "subtraction": "A move takes one of these numbers of counters from one heap: {takes}.",
    "kayles": "A move knocks down one pin, or two that stand side by side.",
    "wythoff": "A move takes the queen any distance left, down, or diagonally left and down.",
    "sigma": (
        "A move splits a heap or merges two, and then takes stones from one heap. "
        "Only a heap of one stone may be emptied."
    ),
    "tactix": "A move takes counters that are next to each other in one row or one column.",
    "chomp": "A move eats a square, with all that is above it and to its right. The cross marks the poison.",
    "clobber": "A move puts one's stone on an enemy stone beside it in a row or column, which is removed.",
    "domineering": "A domino covers two free squares.",
    "hackenbush": "Whatever a cut parts from the ground goes too.",
    "sum": "A move is made in any one of the parts.",
    "nex": (
        "A move places one's own stone and a neutral one, "
        "or turns two neutral stones to one's colour and one of one's own to neutral."
    ),
}
_OCTAL = (
    "Digit k of the code {code} says when k neighbouring pins may be knocked down: "
    "it adds 1 for a whole row, 2 from an end, and 4 from inside."
)
_WITH_GAPS = "A move takes any counters from one row or one column."
_WHOLE_LAST_HEAP = "A heap that is alone may also be taken whole."


def who_plays_what(timeline: Timeline, look: Look) -> str:
    """Say which side has which moves, or nothing if both have the same."""
    game = timeline.game
    first, second = (name_of(timeline, side, look) for side in Side)
    if not isinstance(game, Sum):
        return _roles(game, timeline.position, first, second)
    sentences = [_LEFT_AND_RIGHT.format(first=first, second=second)]
    for number, part in enumerate(game.components, 1):
        # The picture of a negated part has its colours exchanged already, but not its directions.
        names = (second, first) if part.negated else (first, second)
        if part.game.rules_in_brief and part.negated and not part.game.impartial:
            sentences.append(_IN_A_PART.format(part=f"p{number}", roles=_EXCHANGED))
        elif part.game.goal(part.game.start(), Side.FIRST):
            roles = _roles(part.game, part.game.start(), *names)
            sentences.append(_IN_A_PART.format(part=f"p{number}", roles=roles))
        elif part.game.key in _WHO_PLAYS_WHAT:
            sentences.append(_roles(part.game, part.game.start(), first, second))
    return " ".join(dict.fromkeys(sentences))


def _roles(game: AnyGame, position: object, first: str, second: str) -> str:
    if game.impartial:
        return ""
    first_goal, second_goal = (game.goal(position, side) for side in Side)
    if game.key in _WHO_PLAYS_WHAT:
        sentence = _WHO_PLAYS_WHAT[game.key]
    elif first_goal != second_goal:
        sentence = _OWN_GOALS
    elif game.family is Family.CONNECTION:
        sentence = _OWN_STONES
    else:
        sentence = _LEFT_AND_RIGHT
    return sentence.format(first=first, second=second, first_goal=first_goal, second_goal=second_goal)


def what_a_move_is(game: AnyGame) -> str:
    """Say what a move does, for paper, where nobody can try one or open the rules."""
    settings = game.settings
    sentence = _A_MOVE.get(game.key, "")
    if game.key == "kayles" and settings["code"] != game.options["code"].default:
        sentence = _OCTAL
    elif game.key == "tactix" and settings["gaps"]:
        sentence = _WITH_GAPS
    elif game.key == "sigma" and settings["whole_last_heap"]:
        sentence = f"{sentence} {_WHOLE_LAST_HEAP}"
    sentence = sentence.format_map(settings) or game.rules_in_brief
    if not isinstance(game, Sum):
        return sentence
    parts = (
        f"{part.game.title} (p{number}): {move}"
        for number, part in enumerate(game.components, 1)
        if (move := what_a_move_is(part.game))
    )
    return "\n".join([sentence, *parts])
